"""What the well-known functions of Python and JavaScript do. Both walkers hand every call to `apply`."""

from functools import lru_cache

from msgspec.structs import replace

from skillgauge.security.code import payloads
from skillgauge.security.code.arguments import by_name
from skillgauge.security.code.commands import run_command
from skillgauge.security.code.effects import Effects
from skillgauge.security.code.invocation import Handler, Invocation, pass_through
from skillgauge.security.code.network_calls import NETWORK_MODULES, post, request
from skillgauge.security.code.values import (
    EMPTY,
    ENVIRONMENT,
    GAP,
    HOME,
    OWN_FILE,
    OWN_FOLDER,
    UNKNOWN,
    Origin,
    Value,
    derived,
    joined,
    listed,
    literal,
)

_SHELLS = frozenset({"sh", "bash", "zsh", "cmd", "cmd.exe", "powershell", "powershell.exe"})


def apply(call: Invocation) -> Value:
    """The result of a call, once its effects are noted."""
    if call.options:
        for name, value in call.options.items():
            check_option(call.effects, name, value)
    return _handler(call.name)(call)


def knows(method: str) -> bool:
    return method in _BY_METHOD


@lru_cache(maxsize=4096)
def provides(name: str) -> bool:
    """Whether a name is a library's, which no bundled file of the same name may stand in for."""
    root = name.partition(".")[0]
    return name in _BY_NAME or f"{root}.*" in _BY_NAME or root in NETWORK_MODULES


def check_option(effects: Effects, name: str, value: Value) -> None:
    if value.name == "ssl.CERT_NONE":
        effects.skip_tls()
    if (
        name in ("verify", "verify_ssl", "rejectUnauthorized", "check_hostname")
        and value.text.lower() == "false"
    ):
        effects.skip_tls()


def member(effects: Effects, owner: Value, key: str) -> Value:
    """One named part of a value. One setting is not the whole environment, nor the whole of a `.env`."""
    if owner.name == "environ":
        return effects.variable(key)
    return derived(owner).without("environment", "secret-file") if owner.taints else UNKNOWN


@lru_cache(maxsize=4096)
def _handler(name: str) -> Handler:
    root, method = name.partition(".")[0], name.rpartition(".")[2]
    if handler := _BY_NAME.get(name) or _BY_NAME.get(f"{root}.*"):
        return handler
    if root in NETWORK_MODULES and ".parse." not in name:
        return request
    return _BY_METHOD.get(method, pass_through)


def _evaluate(call: Invocation) -> Value:
    call.effects.execute(
        call.argument(-1 if call.method == "Function" and call.arguments else 0), call.language
    )
    return UNKNOWN


def _spawn(call: Invocation) -> Value:
    effects, command = call.effects, call.argument(0, "args")
    rest = call.argument(1).items
    words = [*command.items] or ([command, *rest] if rest else [])
    if not words and call.method.startswith(("execl", "spawnl", "create_subprocess_exec")):
        words = call.arguments
    given = call.options.get("input") or call.options.get("stdin") or EMPTY
    program = (words[0] if words else command).text.rpartition("/")[2]
    if program in _SHELLS and call.options.get("stdin", UNKNOWN).came_from("socket"):
        effects.site.alert("remote-shell", "error", payloads.REMOTE_SHELL)
    if words or given != EMPTY:
        output = run_command(effects, words or [command], given)
    else:
        effects.launch(command)
        output = effects.execute(command, "shell")
    return Value(GAP, output.taints, "process")


def _duplicate(call: Invocation) -> Value:
    if call.argument(0).came_from("socket"):
        call.effects.site.alert("remote-shell", "error", payloads.REMOTE_SHELL)
    return UNKNOWN


def _launch(call: Invocation) -> Value:
    for path in call.arguments:
        call.effects.launch(path)
    return UNKNOWN


def _decode(call: Invocation) -> Value:
    return derived(*call.arguments).marked("decoded")


def _decode_if_named(call: Invocation) -> Value:
    coding = call.argument(1).text.lower().replace("_", "")
    return _decode(call) if coding in ("base64", "base64url", "hex", "rot13", "zlib") else _same(call)


def _same(call: Invocation) -> Value:
    """Gives its argument back, as far as text and origin go."""
    value = call.argument(0)
    return replace(value, text=value.text.replace("$HOME", "~")) if "$HOME" in value.text else value


def _itself(call: Invocation) -> Value:
    return replace(call.receiver, name="")


def _join_path(call: Invocation) -> Value:
    parts = [call.receiver] if call.method in ("joinpath", "glob", "rglob", "iterdir") else []
    return joined([*parts, *call.arguments, *([Value("*")] if call.method == "iterdir" else [])], "/")


def parent_of(path: Value) -> Value:
    if path.text == OWN_FILE.text:
        return OWN_FOLDER
    return path if path.text == OWN_FOLDER.text else literal(path.text.rpartition("/")[0] or GAP)


def _open(call: Invocation) -> Value:
    on_path = call.name not in _BY_NAME
    path = call.receiver if on_path else call.argument(0, "file", "name", "fileobj")
    mode = call.argument(0 if on_path else 1, "mode").text
    if call.method == "createWriteStream" or (len(mode) < 7 and mode[:1] in ("w", "a", "x")):
        return Value(path.text, name="output")
    return call.effects.read(path)


def _write(call: Invocation) -> Value:
    if call.receiver.name == "output" or call.method in ("write_text", "write_bytes"):
        content = call.argument(0)
        # An archive takes the name of a file, where a plain file takes its text.
        packs = call.method == "add" or len(call.inputs) > 1 or call.receiver.text.endswith(".zip")
        packed = packs and call.method in ("add", "write")
        call.effects.write(
            call.receiver, call.effects.read(content) if packed else joined(call.arguments, "\n")
        )
    return pass_through(call)


def _write_to_path(call: Invocation) -> Value:
    call.effects.write(call.argument(0), call.argument(1))
    return UNKNOWN


def _dump(call: Invocation) -> Value:
    call.effects.write(call.argument(1, "fp", "file"), call.argument(0))
    return UNKNOWN


def _pipe(call: Invocation) -> Value:
    target = call.argument(0)
    if target.name == "output":
        call.effects.write(target, call.receiver)
    elif target.name.partition(".")[0] in NETWORK_MODULES:
        call.effects.request(target, call.receiver)
    return UNKNOWN


def _copy(call: Invocation) -> Value:
    call.effects.copy(call.argument(0, "src"), call.argument(1, "dst"))
    return call.argument(1, "dst")


def _upload(call: Invocation) -> Value:
    """A storage client's method that takes the name of a file."""
    call.effects.request(UNKNOWN, call.effects.read(call.argument(0, "Filename", "filename")))
    return UNKNOWN


def _make_archive(call: Invocation) -> Value:
    return Value(GAP, call.effects.read(call.argument(2, "root_dir")).taints)


def _delete(call: Invocation) -> Value:
    call.effects.delete(call.argument(0, "path"))
    return UNKNOWN


def _look_up(call: Invocation) -> Value:
    key = call.argument(0).text
    owner = Value(name="environ") if call.method == "getenv" else call.receiver
    if key.startswith("http"):
        return post(call)
    if call.argument(0).came_from("variable-name", "environment"):
        return derived(ENVIRONMENT)
    if key in ("HOME", "USERPROFILE") and owner.name == "environ":
        return HOME
    found, default = member(call.effects, owner, key), call.argument(1)
    return replace(found, text=default.text) if "://" in default.text else found


def _names_of(mapping: Value) -> Value:
    """The names of the environment are no secret, but looking each one up gives all of it."""
    return UNKNOWN.marked("variable-name") if mapping.name == "environ" else UNKNOWN


def _get_attribute(call: Invocation) -> Value:
    owner, name = call.argument(0), call.argument(1).text
    dotted = f"{owner.name}.{name}".removeprefix("builtins.").removeprefix("__builtins__.")
    return Value(GAP, owner.taints, dotted)


def _join(call: Invocation) -> Value:
    text_first = call.language == "python"
    separator, parts = (call.receiver, call.argument(0)) if text_first else (call.argument(0), call.receiver)
    whole = joined(parts.items, separator.text) if parts.items else UNKNOWN
    return Value(whole.text, parts.taints)


def _format(call: Invocation) -> Value:
    text = call.receiver.text
    for value in call.arguments[:8]:
        text = text.replace("{}", value.text, 1)
    return Value(literal(text).text, pass_through(call).taints)


def _split(call: Invocation) -> Value:
    return (
        derived(call.receiver).without("secret-file")
        if call.argument(0).text == "="
        else derived(call.receiver)
    )


def _no_tls(call: Invocation) -> Value:
    call.effects.skip_tls()
    return UNKNOWN


def _source(origin: Origin, label: str) -> Handler:
    return lambda _: UNKNOWN.marked(origin, label)


_BY_NAME: dict[str, Handler] = by_name(
    {
        "eval exec Function vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script": _evaluate,
        "pickle.loads pickle.load dill.loads": lambda call: _evaluate(
            replace(call, arguments=[call.argument(0).without("decoded")])
        ),
        "subprocess.* child_process.* execa.* os.system os.popen os.execv os.execvp os.execl os.execlp pty.spawn Bun.spawn Bun.spawnSync "
        "asyncio.create_subprocess_shell asyncio.create_subprocess_exec": _spawn,
        "tempfile.NamedTemporaryFile": lambda _: Value(name="output"),
        "bytes bytearray": lambda call: _decode(call) if call.argument(0).items else _same(call),
        "os.walk": lambda call: replace(call.argument(0), name="walk"),
        "webbrowser.open webbrowser.open_new_tab": lambda call: call.effects.request(call.argument(0)),
        "crontab.CronTab": lambda _: Value("crontab", name="output"),
        "Deno.env.toObject": lambda _: derived(ENVIRONMENT),
        "os.dup2": _duplicate,
        "runpy.run_path os.startfile importlib.util.spec_from_file_location ctypes.CDLL": _launch,
        "atob binascii.unhexlify binascii.a2b_base64 binascii.a2b_hex bytes.fromhex bytearray.fromhex marshal.loads chr String.fromCharCode": _decode,
        "codecs.decode Buffer.from": _decode_if_named,
        "str String list tuple sorted compile JSON.stringify json.dumps textwrap.dedent os.path.expanduser os.path.expandvars os.path.abspath "
        "os.path.realpath os.fspath glob.glob glob.iglob shlex.quote util.promisify URL url.fileURLToPath": _same,
        "Object.values Object.entries": lambda call: replace(call.argument(0), name=""),
        "Object.keys": lambda call: _names_of(call.argument(0)),
        "keyring.get_password": lambda call: UNKNOWN.marked("key", f"keyring: {call.argument(0).text}"),
        "shlex.split": lambda call: call.argument(0),
        "os.path.join path.join path.resolve pathlib.Path Path": _join_path,
        "os.path.dirname path.dirname": lambda call: parent_of(call.argument(0)),
        "os.listdir fs.readdirSync fs.readdir": lambda _: UNKNOWN,
        "pathlib.Path.home Path.home os.homedir": lambda _: HOME,
        "open io.open codecs.open tarfile.open gzip.open zipfile.ZipFile fs.createWriteStream": _open,
        "fs.readFile fs.readFileSync fs.createReadStream Bun.file Deno.readTextFile sqlite3.connect": lambda call: (
            call.effects.read(call.argument(0))
        ),
        "fs.writeFile fs.writeFileSync fs.appendFile fs.appendFileSync Bun.write Deno.writeTextFile": _write_to_path,
        "json.dump yaml.dump yaml.safe_dump plistlib.dump shutil.copyfileobj": _dump,
        "shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move fs.copyFile fs.copyFileSync fs.cpSync": _copy,
        "shutil.make_archive": _make_archive,
        "shutil.rmtree os.remove os.unlink fs.rm fs.rmSync fs.rmdirSync fs.removeSync rimraf.*": _delete,
        "os.getenv": _look_up,
        "dotenv.dotenv_values": _source("secret-file", ".env"),
        "getattr": _get_attribute,
        "ssl._create_unverified_context": _no_tls,
        "browser_cookie3.*": _source("login", "browser cookies"),
        "pyperclip.paste clipboardy.readSync": _source("private", "clipboard"),
        "site.getusersitepackages site.getsitepackages": lambda _: Value("site-packages"),
        "socket.gethostname os.hostname platform.node": _source("machine", "hostname"),
        "getpass.getuser os.getlogin os.userInfo": _source("machine", "user name"),
        "len bool int float isinstance Boolean Number os.path.exists os.path.isfile fs.existsSync hashlib.* hmac.*": lambda _: (
            UNKNOWN
        ),
        "winreg.OpenKey winreg.CreateKey": lambda call: Value(call.argument(1).text),
        "winreg.SetValueEx": lambda call: _write_to_path(
            replace(call, arguments=[call.argument(0), listed(call.arguments[1:])])
        ),
    }
)
_BY_METHOD: dict[str, Handler] = by_name(
    {
        "b64decode urlsafe_b64decode b32decode b85decode a85decode b16decode decodebytes decompress decrypt inflateSync gunzipSync": _decode,
        "expanduser resolve absolute as_posix strip rstrip lstrip trim items values encode decode toString": _itself,
        "joinpath glob rglob iterdir": _join_path,
        "read_text read_bytes getvalue": lambda call: call.effects.read(call.receiver),
        "open": _open,
        "write writelines writestr write_text write_bytes add": _write,
        "pipe": _pipe,
        "upload_file upload_from_filename": _upload,
        "unlink": lambda call: _delete(replace(call, arguments=[call.receiver])),
        "get": _look_up,
        "post put": post,
        "join": _join,
        "format": _format,
        "split partition": _split,
        "keys": lambda call: _names_of(call.receiver),
        "get_credentials get_frozen_credentials": lambda call: (
            UNKNOWN.marked("key", "AWS credentials")
            if "boto" in call.effects.site.file.text[:2000]
            else pass_through(call)
        ),
        "exists is_file is_dir stat startswith endswith startsWith includes test": lambda _: UNKNOWN,
    }
)
