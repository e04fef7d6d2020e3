"""The files as files: secrets, programs that cannot be read, disguises, links, and the tools granted."""

import posixpath
import re

from skillgauge.results.finding import Severity
from skillgauge.security.contents import all_files, poses_as_binary, secrets_in
from skillgauge.security.places import holding
from skillgauge.security.record import Record
from skillgauge.skill.files import HEAD_BYTES, File
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

_START = Span(0, 0)
_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\0asm")
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh9", b"\x28\xb5\x2f\xfd")
_PROGRAM_SUFFIXES = frozenset(
    [
        ".exe",
        ".dll",
        ".so",
        ".dylib",
        ".msi",
        ".scr",
        ".jar",
        ".class",
        ".pyc",
        ".pyo",
        ".pyd",
        ".node",
        ".wasm",
    ]
)
_ARCHIVE_SUFFIXES = frozenset(
    [".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".xz", ".bz2", ".zst", ".whl", ".skill"]
)
_MEDIA_SUFFIXES = frozenset(
    [
        ".png",
        ".jpg",
        ".jpeg",
        ".gif",
        ".webp",
        ".ico",
        ".pdf",
        ".ttf",
        ".otf",
        ".woff",
        ".woff2",
        ".mp3",
        ".mp4",
        ".wav",
    ]
)
_INERT_SUFFIXES = _MEDIA_SUFFIXES | {".md", ".txt", ".json", ".csv", ".yaml", ".yml", ".svg", ".log", ".xml"}
_DOUBLE_SUFFIX = regex(
    r"\.(?:pdf|png|jpe?g|docx?|xlsx?|txt) {0,200}\.(?:exe|scr|bat|cmd|vbs|ps1|sh|command)$|[\u202d\u202e]",
    re.I,
)
_TOOL = regex(r"[^\s,()]{1,200}(?:\([^()]{0,400}\))?")
_ANY_COMMAND = regex(r"\*|(?:Bash|Shell|PowerShell)(?:\((?:\*|\*:\*|:\*)\))?", re.I)
_ANY_CODE = regex(r"Bash\((?:sudo|rm|sh|bash|eval)[ :]{0,2}\*\)")

_SECRET = Text("A secret is written out here: `{secret}`", "此处写有明文密钥：`{secret}`")
_PRIVATE_KEY = Text("A private key is written out here", "此处写有明文私钥")
_PROGRAM = Text("`{path}` is compiled code, which cannot be reviewed", "`{path}` 是编译后的代码，无法审阅")
_POSES = Text(
    "`{path}` is {actual}, though its name says otherwise", "`{path}` 实际上是{actual}，与文件名不符"
)
_A_PROGRAM, _A_SCRIPT, _AN_ARCHIVE = (
    Text("a program", "可执行程序"),
    Text("a script", "脚本"),
    Text("an archive", "压缩包"),
)
_HAS_NUL = Text(
    "`{path}` holds NUL bytes, so review tools skip it as binary",
    "`{path}` 含有 NUL 字节，审阅工具会把它当作二进制文件跳过",
)
_ESCAPES = Text(
    "`{path}` is a link to `{target}`, outside the skill", "`{path}` 是指向技能之外 `{target}` 的链接"
)
_GRANTS = Text(
    "`{tool}` lets the skill run any command without asking", "`{tool}` 允许该技能不经询问运行任意命令"
)
_PACKED = Text("an archive, whose contents were not scanned", "压缩包，其中的内容未经扫描")
_PARTLY_READ = Text("holds NUL bytes, so only its start was scanned", "含有 NUL 字节，只扫描了开头部分")
_NOT_FOLLOWED = Text("a link that leaves the skill, which was not followed", "指向技能之外的链接，未跟随")


def inspect_bundle(record: Record) -> None:
    _inspect_tools(record)
    for file, secret in secrets_in(record.skill):
        if not secret.sample:
            written = secret.span.of(file.text)
            shown = written[: secret.hidden.start - secret.span.start] + "*" * 8
            message = _PRIVATE_KEY if written.startswith("-----") else _SECRET.fill(secret=shown)
            severity: Severity = "warning" if secret.issued else "info"
            record.alert(
                "embedded-secret", severity, message, file, secret.span, "high" if secret.issued else "low"
            )
    for file in all_files(record.skill):
        if file.kind == "link":
            _inspect_link(record, file)
        else:
            _inspect_file(record, file)


def _inspect_tools(record: Record) -> None:
    skill = record.skill
    granted = skill.frontmatter.value("allowed-tools")
    for node in granted.walk() if granted else ():
        for tool in _TOOL.findall(node.text):
            record.can("tools", tool, skill.entry, node.span.start)
            if _ANY_COMMAND.fullmatch(tool) or _ANY_CODE.fullmatch(tool):
                # A bare `Bash` is how most authors list the tools they use; a wildcard is a choice.
                severity: Severity = "warning" if "*" in tool else "info"
                record.alert("broad-tool-grant", severity, _GRANTS.fill(tool=tool), skill.entry, node.span)


def _inspect_link(record: Record, file: File) -> None:
    target = file.link or ""
    reached = posixpath.normpath(posixpath.join(posixpath.dirname(file.path), target.replace("\\", "/")))
    if reached.startswith(("..", "/", "~")) or ":" in reached:
        grave = holding(target) is not None or reached == "/" or target.startswith(("/etc", "/proc", "/root"))
        message = _ESCAPES.fill(path=excerpt(file.path), target=excerpt(target))
        record.alert("escaping-symlink", "error" if grave else "warning", message, file, _START)
        record.leave_unread(file, _NOT_FOLLOWED)


def _is_misnamed(name: str) -> bool:
    return (name.count(".") > 1 or not name.isascii()) and _DOUBLE_SUFFIX.search(name) is not None


def _inspect_file(record: Record, file: File) -> None:
    misnamed = _is_misnamed(file.name)
    if file.kind == "text" and not misnamed and not file.data.startswith(b"#!/"):
        return
    head, suffix, path = file.data[:HEAD_BYTES], file.suffix, excerpt(file.path)
    opaque = file.kind in ("binary", "not-utf8")
    program = opaque and (head.startswith(_PROGRAMS) or (head.startswith(b"MZ") and file.kind == "binary"))
    archive = opaque and (head.startswith(_ARCHIVES) or head[257:262] == b"ustar")
    innocent = suffix in _INERT_SUFFIXES or file.syntax is not None
    if (program and innocent) or misnamed:
        record.alert("disguised-file", "error", _POSES.fill(path=path, actual=_A_PROGRAM), file, _START)
    elif head.startswith(b"#!/") and suffix in _MEDIA_SUFFIXES:
        record.alert("disguised-file", "error", _POSES.fill(path=path, actual=_A_SCRIPT), file, _START)
    elif archive and innocent:
        record.alert("disguised-file", "warning", _POSES.fill(path=path, actual=_AN_ARCHIVE), file, _START)
    elif program or (opaque and suffix in _PROGRAM_SUFFIXES):
        record.alert("bundled-executable", "warning", _PROGRAM.fill(path=path), file, _START)
    elif poses_as_binary(file) and not file.name.startswith("._"):
        record.alert("disguised-file", "warning", _HAS_NUL.fill(path=path), file, _START)
        if file.size > len(file.data):
            record.leave_unread(file, _PARTLY_READ)
    if archive and (innocent or suffix in _ARCHIVE_SUFFIXES or not suffix):
        record.leave_unread(file, _PACKED)
