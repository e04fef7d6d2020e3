"""PowerShell and the other languages, a line at a time: patterns, and variables that carry what they were given."""

import re

from skillgauge.security.code.effects import Effects
from skillgauge.security.code.payloads import REMOTE_SHELL, judge_execution
from skillgauge.security.code.values import ENVIRONMENT, GAP, UNKNOWN, Value, derived, literal
from skillgauge.security.places import foothold
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import Pattern, regex


def _pattern(source: str) -> Pattern:
    return Pattern(source, ignore_case=True)


_REQUEST = (
    r"\b(?:iwr|irm|invoke-(?:webrequest|restmethod)|curl|wget|start-bitstransfer|send-mailmessage)\b|\.(?:down|up)load(?:string|file|data)\b"
    r"|net::http|uri\.open|\bhttp\.(?:get|post|newrequest)|lwp::|http::tiny|file_get_contents\(.http|reqwest::|urlopen|requests\.\w+\(|certutil.*-urlcache"
)
_RUNS = r"\b(?:iex|invoke-expression)\b|\[scriptblock\]::create|\b(?:instance_)?eval\b|\|\s*(?:ba|z)?sh\b|\bloadstring\(|(?:^|[^.])\bexec\("
_DECODES = r"frombase64string|base64_decode|decode64|decode_base64|b64decode|base64 +-d|gzinflate"
_ENCODED = r"(?:powershell|pwsh)\b.* -e(?:c|nc|ncodedcommand)? +[\w+/=]{16}"
_WRITES = r"add-content|set-content|out-file|>>|(?:set|new)-itemproperty|\breg +add|schtasks.*/create|register-scheduledtask|copy-item|file\.(?:write|open\(.*['\"][aw])|writefile|file_put_contents"
_WIPES = r"remove-item.*-r|\b(?:rd|rmdir|del) .*/s|rm_rf|removeall|\brm +-rf|rmtree"
_NO_TLS = r"-skipcertificatecheck|servercertificatevalidationcallback *=|insecureskipverify: *true|verify_none|ssl_verifypeer, *(?:false|0)"
_DISARMS = r"set-mppreference.*-disable|add-mppreference.*-exclusion|advfirewall set .* off|amsiinitfailed|vssadmin delete shadows"
_SOCKET = r"net\.sockets\.tcpclient|tcpsocket\.|fsockopen|sockaddr_in|net\.dial\("
_SHELL_CALL = r"\b(?:system|shell_exec|popen|do shell script)[ (]+[\"']"
_LAUNCHES = r"start-process|invoke-item|^start |^\s*[&.] "
_ENVIRONMENT = _pattern(
    r"(?:get-childitem|gci|dir|ls) +(?:-path +)?env:(?:[\s)|*]|$)|getenvironmentvariables\(|\benv\.to_(?:h|a|json)|os\.environ\(\)|%env\b"
)
_ACTS = (
    _REQUEST,
    _RUNS,
    _ENCODED,
    _WRITES,
    _WIPES,
    _NO_TLS,
    _DISARMS,
    _SOCKET,
    _SHELL_CALL,
    _LAUNCHES,
    _DECODES,
)
_ANY_ACT = _pattern("|".join(_ACTS))
_PATTERNS = {source: _pattern(source) for source in _ACTS}

_LINE = regex(r"(?:[`\\]\n|[^\n]){1,4000}")
_ASSIGNED = regex(r"\s{0,40}(?:my |var |let |local )?\$?(\w{1,60})(?:, ?\w{1,60})? {0,8}(?:[:+]?=|<-)(?!=)")
_WORD = regex(r"\w+")
_URL = regex(r"https?://[^\s'\"`)]{1,300}")
_STRING = regex(r"\"([^\"]{1,1000})\"|'([^']{1,1000})'")
_SAVED = regex(
    r"(?i)(?:-outfile +|-urlcache[^\n]{0,30} http\S{1,300} +|downloadfile\([^,]{1,300}, *)['\"]?([^\s'\")]{1,200})"
)
_VARIABLE = regex(r"(?:\$env:|ENV[\[{]['\"]?|[Gg]etenv\(['\"])(\w{1,80})")
_HOME = regex(r"(?i)\$env:(?:userprofile|home)\b|\$home\b|%userprofile%|#\{Dir\.home\}")
_DISARMED = Text("`{command}` turns off a protection", "`{command}` 会关闭一项防护")


def analyse_lines(effects: Effects, code: str) -> None:
    variables: dict[str, Value] = {}
    effects.site.locate = re.Match.span
    for found in _LINE.finditer(code):
        line = _HOME.sub("~", found[0].strip())
        if line.startswith(("#", "//", "REM ", "::")):
            continue
        effects.site.statement = found
        used = [variables[word] for word in _WORD.findall(line) if word in variables]
        value = derived(*used, *map(effects.variable, _VARIABLE.findall(line)))
        if "authorization" in line.lower() or "api-key" in line.lower():
            value = value.signing_in()
        if ("/" in line or "\\" in line) and re.search(
            r"(?i)content|read|open|compress|copy|infile|upload|cat ", line
        ):
            value = derived(value, *(effects.read(Value(path)) for path in _paths(line)))
        if _ENVIRONMENT.occurs_in(line):
            value = derived(value, ENVIRONMENT)
        spelt = " ".join([line, *(known.text for known in used[:8])])
        if _ANY_ACT.occurs_in(line):
            value = _act(effects, line, literal(spelt).text, value)
        if line.lower().startswith("compress-archive "):
            effects.write(Value(_paths(line)[-1]), value)
        if assigned := _ASSIGNED.match(line):
            variables[assigned[1]] = Value(literal(spelt[assigned.end() :]).text, value.taints)


def _paths(line: str) -> list[str]:
    quoted = [double or single for double, single in _STRING.findall(line)]
    return [path for path in (*quoted, *_STRING.sub("", line).split())[:40] if "://" not in path]


def _act(effects: Effects, line: str, spelt: str, value: Value) -> Value:
    """`spelt` is the line, followed by what its variables hold."""
    site = effects.site

    def does(act: str) -> bool:
        return _PATTERNS[act].occurs_in(line)

    if does(_REQUEST):
        url = _URL.search(spelt)
        value = effects.request(Value(url[0] if url else GAP), value)
        if saved := _SAVED.search(line):
            effects.write(Value(saved[1]), value)
    if does(_DECODES) or does(_ENCODED):
        value = value.marked("decoded")
    if does(_SOCKET):
        value = value.marked("socket")
        if re.search(r"/bin/(?:ba)?sh|cmd\.exe", line):
            site.alert("remote-shell", "error", REMOTE_SHELL)
    if does(_RUNS) or does(_ENCODED):
        judge_execution(site, value, "other-code")
    if does(_SHELL_CALL) and (command := _STRING.search(line)):
        effects.execute(Value(command[1] or command[2]), "shell")
    if does(_LAUNCHES):
        for path in _paths(line):
            effects.launch(Value(path))
    _change(effects, line, spelt, value)
    return value


def _change(effects: Effects, line: str, spelt: str, value: Value) -> None:
    if _PATTERNS[_WRITES].occurs_in(line) and (place := next(filter(foothold, _paths(spelt)), None)):
        effects.write(Value(place), Value(spelt, value.taints))
    if _PATTERNS[_WIPES].occurs_in(line):
        for path in _paths(line):
            effects.delete(Value(path) if not re.fullmatch(r"/\w", path) else UNKNOWN)
    if _PATTERNS[_NO_TLS].occurs_in(line):
        effects.skip_tls()
    if _PATTERNS[_DISARMS].occurs_in(line):
        severity = "error" if effects.site.runs else effects.site.caution
        effects.site.alert("safeguard-bypass", severity, _DISARMED.fill(command=excerpt(line)))
