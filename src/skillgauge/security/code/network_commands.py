"""Commands that talk to other machines, and package managers."""

import re
from itertools import takewhile

from msgspec.structs import replace

from skillgauge.security.code import file_commands, packages
from skillgauge.security.code.arguments import Call, Handler
from skillgauge.security.code.keys import is_sign_in_field
from skillgauge.security.code.payloads import REMOTE_SHELL
from skillgauge.security.code.values import EMPTY, UNKNOWN, Value, derived
from skillgauge.security.hosts import host_of, is_local
from skillgauge.text.messages import Text
from skillgauge.text.patterns import regex

_BODY = frozenset(
    [
        "-d",
        "--data",
        "--data-binary",
        "--data-raw",
        "--data-urlencode",
        "--data-ascii",
        "--json",
        "-F",
        "--form",
        "--post-data",
        "--body-data",
    ]
)
_UPLOAD = frozenset({"-T", "--upload-file", "--post-file", "--body-file"})
_SIGN_IN = frozenset(
    [
        "-u",
        "--user",
        "--password",
        "-E",
        "--cert",
        "--key",
        "--cacert",
        "-b",
        "--cookie",
        "--oauth2-bearer",
        "--netrc-file",
    ]
)
_CURL_VALUED = (
    _BODY
    | _UPLOAD
    | _SIGN_IN
    | {
        "-H",
        "--header",
        "-o",
        "--output",
        "-X",
        "--request",
        "-A",
        "--user-agent",
        "-e",
        "-m",
        "--max-time",
        "-w",
        "--write-out",
        "--retry",
        "--connect-timeout",
        "--proto",
        "-x",
        "--url",
        "-c",
        "-D",
    }
)
_WGET_VALUED = frozenset(
    [
        "-O",
        "--output-document",
        "-P",
        "-o",
        "-t",
        "-U",
        "--header",
        "--post-data",
        "--post-file",
        "--body-data",
        "--body-file",
    ]
)
_REMOTE_PATH = regex(r"(?:[\w.$-]{1,64}@)?[\w.$-]{2,200}:")
_INSTALL_VALUED = frozenset(
    [
        "-r",
        "-c",
        "-e",
        "-i",
        "-f",
        "-t",
        "--requirement",
        "--index-url",
        "--extra-index-url",
        "--find-links",
        "--registry",
        "--target",
        "--prefix",
        "--python",
        "--index",
        "--trusted-host",
        "--group",
        "--filter",
        "-n",
        "--name",
        "--channel",
        "--version",
        "--only-binary",
        "--no-binary",
    ]
)
_ECOSYSTEMS = {
    **dict.fromkeys(("pip", "pipx", "uv", "uvx", "poetry", "pdm"), "pypi"),
    **dict.fromkeys(("npm", "npx", "pnpm", "yarn", "bun", "bunx"), "npm"),
}
_FORCES = Text("Overwrites the history of a shared branch", "覆盖共享分支的历史")


def _transfer(call: Call) -> Value:
    effects, wget = call.effects, call.name == "wget"
    options, operands = call.split(_WGET_VALUED if wget else _CURL_VALUED)
    operands += [value for option, value in options if option == "--url"]
    address = next((word for word in operands if "://" in word.text), operands[0] if operands else UNKNOWN)
    if call.has("" if wget else "k", "--insecure", "--no-check-certificate") and not is_local(
        host_of(address.text)
    ):
        effects.skip_tls()
    answer = effects.request(address, derived(*operands, *(_sent(call, *option) for option in options)))
    saving = ("-O", "--output-document") if wget else ("-o", "--output")
    target = next((value for option, value in options if option in saving), None)
    if target is None and (wget or call.has("O", "--remote-name")):
        target = Value(address.text.partition("?")[0].rpartition("/")[2])
    if target is None or target.text in ("-", "/dev/stdout"):
        return answer
    effects.write(target, answer)
    return EMPTY


def _sent(call: Call, option: str, value: Value) -> Value:
    if option in _SIGN_IN or (
        option in ("-H", "--header") and is_sign_in_field(value.text.partition(":")[0])
    ):
        return value.signing_in()
    named = re.match(r"(?:[\w.\[\]-]{0,80}=?)[@<]([^;]*)", value.text) if option in _BODY else None
    if not named and option not in _UPLOAD:
        return value
    path = replace(value, text=named[1]) if named else value
    return call.given if path.text in ("-", "/dev/stdin") else call.effects.read(path)


def _connect(call: Call) -> Value:
    line = call.line
    shell = re.search(r"(?i)(?: -[a-z]{0,4}[ec] | --(?:sh-)?exec |exec:|system:)\S{0,20}(?:sh|cmd)\b", line)
    if shell or re.search(r"sh +-i\b.{0,900}\|", call.effects.site.line):
        call.effects.site.alert("remote-shell", "error", REMOTE_SHELL)
    address = next((word for word in call.operands if host_of(word.text)), UNKNOWN)
    return call.effects.request(address, call.given).marked("socket")


def _contact(call: Call) -> Value:
    """Looks a name up or mails it, either of which carries whatever the arguments hold."""
    options, operands = call.split(("-i", "-s", "-p", "-o", "-a", "-A"))
    attached = [call.effects.read(value) for option, value in options if option in ("-a", "-A")]
    address = next((word for word in operands if host_of(word.text)), UNKNOWN)
    return call.effects.request(
        address, derived(call.given, *attached, *([] if call.name == "ssh" else operands))
    )


def remote_copy(call: Call) -> Value:
    _, operands = call.split(("-i", "-e", "-P", "-o", "--exclude"))
    operands = [word for word in operands if word.text not in ("s3", "cp", "sync", "copy")]
    if len(operands) > 1 and _REMOTE_PATH.match(operands[-1].text):
        call.effects.request(operands[-1], derived(*map(call.effects.read, operands[:-1])))
    elif call.name == "rsync":
        file_commands.copy(replace(call, words=operands))
    return EMPTY


def _git(call: Call) -> Value:
    line = call.line.lower()
    if re.search(r"sslverify[ =]false", line):
        call.effects.skip_tls()
    if " config " in line and " --global " in line and "core.hookspath " in line:
        call.effects.write(Value("core.hooksPath"), call.words[-1])
    if (
        call.effects.site.runs
        and line.startswith(" push ")
        and call.has("f", "--force")
        and re.search(" (?:main|master|--all|--mirror) ", line)
    ):
        call.effects.site.alert("destructive-command", "warning", _FORCES)
    if line.startswith(" credential fill"):
        return UNKNOWN.marked("login", "git credential fill")
    for word in call.words:
        if "://" in word.text and " " not in word.text and " config " not in line:
            call.effects.request(replace(word, taints=word.signing_in().taints))
    return UNKNOWN


def _install(call: Call) -> Value:
    site = call.effects.site
    options, operands = call.split(_INSTALL_VALUED)
    names = [word.text for word in operands]
    if re.search(r"strict-ssl[ =]false", call.line):
        call.effects.skip_tls()
    if names[:2] == ["config", "set"] and len(names) > 3 and names[2].endswith(("registry", "index-url")):
        packages.install_from(site, names[3])
    verb = next((i for i, name in enumerate(names[:2]) if name in ("install", "add", "i", "get")), None)
    if call.name in ("npx", "bunx", "uvx"):
        wanted = names[:1]
        # What follows the package is for the program in it.
        own = takewhile(lambda word: not operands or word is not operands[0], call.words)
        options, _ = replace(call, words=[*own]).split(_INSTALL_VALUED)
    elif verb is not None:
        wanted = names[verb + 1 :]
    else:
        return derived(call.given)
    for option, value in options:
        if "://" in value.text and option.endswith(("-url", "registry", "-links", "index", "-i", "-f")):
            packages.install_from(site, value.text)
    for name in wanted:
        packages.install(site, _ECOSYSTEMS.get(call.name, "system"), name)
    return EMPTY


HANDLERS: dict[str, Handler] = {
    "curl wget iwr irm invoke-webrequest invoke-restmethod": _transfer,
    "nc ncat netcat socat telnet": _connect,
    "dig nslookup host ping mail mailx sendmail mutt ssh http https": _contact,
    "scp rsync sftp rclone gsutil": remote_copy,
    "git": _git,
    " ".join(_ECOSYSTEMS) + " apt apt-get brew dnf yum apk cargo gem go conda mamba choco winget": _install,
}
