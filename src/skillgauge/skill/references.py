"""The paths that a Markdown file names, and where in the skill each one leads."""

import posixpath
import re
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span, as_span
from skillgauge.text.urls import percent_decoded

Form = Literal["link", "code", "command", "sample", "prose"]

MAX_PATH = 300
_MAX_MENTIONS = 2000
_PATH_CHARACTER = r"\w\u0300-\u036f\u3099\u309a.$~{}<>@*:%+\-"
_PATH = regex(rf"(?<![{_PATH_CHARACTER}])[{_PATH_CHARACTER}]*+[/\\][{_PATH_CHARACTER}/\\]*+")
# Chinese and Japanese put no space between a path and the words around it.
_UNSPACED_LEAD = regex(r"^[^/\\]*[^\x00-\x7f](?=[A-Za-z.${<~][\x21-\x7e]*[/\\])")
_UNSPACED_TAIL = regex(r"(\.[A-Za-z0-9]{1,5})[^\x00-\x7f].*")
_LINE_SUFFIX = regex(r"(?<=\w)(?::L?\d[\d:-]{0,300}|::?[A-Za-z_]\w*)$")
_SKILL_FOLDER = regex(
    r"(?:\$\{?|\{\{?|<)(?:claude_|this[-_]|path[-_]to[-_](?:this[-_])?)?"
    r"(?:skill(?:[-_]?(?:base[-_]?)?(?:dir(?:ectory)?|root|path|folder|home))?|basedir)(?:\}\}?|>)?/",
    re.IGNORECASE,
)
_SCHEME = regex(r"[A-Za-z][A-Za-z0-9+.-]*:|//|www\.")
_PLACEHOLDER = regex(
    r"[*<>{}$%\[\]|…]|\.\.\.|path/to|YYYY|\bN{2,}\b|\b[Xx]{3,}|(?:^|[/_-])(?:foo|bar|xx+|your|my|some)[/_.-]"
    r"|(?:^|/)(?:[xyXY]|file(?:name)?\d?|name|topic)\.\w+$"
)
_COMMAND_LANGUAGES = frozenset(
    {"", "!", "bash", "sh", "shell", "zsh", "console", "powershell", "pwsh", "ps1", "cmd", "bat"}
)
_TREE_LINE = regex(r"[│├└]|^\s*(?:#|[|+`]--)")


class Mention(NamedTuple):
    """A path as `written`. `path` is the same from the skill's folder, with `/`; it starts with `../` if it leaves.

    An `anchored` mention says that it is in the skill's folder, as `${CLAUDE_SKILL_DIR}/…` does. `target` is
    the bundled file or folder that it leads to. A `command` stands in a shell fence, a `sample` in any other.
    """

    written: str
    span: Span
    form: Form
    path: str
    anchored: bool
    target: str | None

    @property
    def is_placeholder(self) -> bool:
        return _PLACEHOLDER.search(self.path) is not None

    @property
    def escapes(self) -> bool:
        return self.path.startswith("../")


@per_skill
def bundled_paths(skill: Skill) -> frozenset[str]:
    """Every file and folder under the skill's folder."""
    found = {".", skill.entry.path, *skill.files, *(file.path for file in skill.enclosed)}
    for path in tuple(found):
        while (path := path.rpartition("/")[0]) and path not in found:
            found.add(path)
    return frozenset(found)


@per_skill
def entry_mentions(skill: Skill) -> tuple[Mention, ...]:
    """The relative paths in the body of SKILL.md, in order."""
    found = [*links_in(skill, skill.entry), *_written_paths(skill, skill.entry)]
    return tuple(sorted(found, key=attrgetter("span")))


def links_in(skill: Skill, file: File) -> Iterator[Mention]:
    """A file's Markdown links and images that lead to a relative path."""
    for link in file.markdown.links[:_MAX_MENTIONS]:
        written = link.target.partition("#")[0].partition("?")[0]
        if written and (mention := _resolve(skill, file, written, link.target_span, "link")):
            exact = file.text.startswith(written, link.target_span.start)
            start = link.target_span.start
            yield mention._replace(span=Span(start, start + len(written))) if exact else mention


def _written_paths(skill: Skill, file: File) -> Iterator[Mention]:
    for count, (span, form) in enumerate(_candidates(file)):
        if count == _MAX_MENTIONS:
            return
        if mention := _resolve(skill, file, span.of(file.text), span, form):
            yield mention


def _candidates(file: File) -> Iterator[tuple[Span, Form]]:
    markdown, text = file.markdown, file.text
    links = [link.span for link in markdown.links]
    next_link = 0
    for code in markdown.inline_code:
        while next_link < len(links) and links[next_link].end <= code.span.start:
            next_link += 1
        is_label = next_link < len(links) and links[next_link].start <= code.span.start
        if not is_label and ("/" in code.code or "\\" in code.code):
            yield from ((span, "code") for span in _paths_in(text, code.span))
    for fence in markdown.fences:
        runs = fence.language in _COMMAND_LANGUAGES
        for span in _paths_in(text, fence.content):
            lead = text[max(span.start - 200, 0) : span.start].rpartition("\n")[2]
            yield span, "command" if runs and not _TREE_LINE.search(lead) else "sample"
    next_link = 0
    for span in _paths_in(markdown.prose, Span(markdown.start, len(text))):
        while next_link < len(links) and links[next_link].end <= span.start:
            next_link += 1
        if next_link == len(links) or span.start < links[next_link].start:
            yield span, "prose"


def _path_matches(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """`_PATH.finditer`, but from slash to slash, since it is slow over the words between."""
    slashes = text[start:end].replace("\\", "/")
    base = start
    while (slash := slashes.find("/", start - base)) >= 0:
        match = _PATH.search(text, max(text.rfind(" ", start, base + slash), start), end)
        if not match:
            return
        yield match
        start = match.end()


def _paths_in(text: str, within: Span) -> Iterator[Span]:
    for match in _path_matches(text, *within):
        written, start = match[0], match.start()
        if len(written) > MAX_PATH:
            continue
        if not written.isascii():
            lead = _UNSPACED_LEAD.match(written)
            start += lead.end() if lead else 0
            written = _UNSPACED_TAIL.sub(r"\1", written[start - match.start() :])
        if written.startswith(("@", ">")):
            start, written = start + 1, written[1:]
        written = written.rstrip(".:\\")
        if written := _LINE_SUFFIX.sub("", written) if ":" in written else written:
            yield as_span((start, start + len(written)))


def _resolve(skill: Skill, file: File, written: str, span: Span, form: Form) -> Mention | None:
    path = (percent_decoded(written) if form == "link" else written).replace("\\", "/")
    if len(path) > MAX_PATH or "://" in path:
        return None
    inside = _within_skill(skill, path)
    if inside is None and (path.startswith(("/", "~")) or _SCHEME.match(path)):
        return None
    known = bundled_paths(skill)
    from_root = posixpath.normpath(path if inside is None else inside)
    resolved = from_root
    if inside is None and (folder := file.path.rpartition("/")[0]):
        # The spec reads paths from the skill's folder, and Markdown from the file's own. Both are in use.
        beside = posixpath.normpath(f"{folder}/{path}")
        resolved = from_root if from_root in known and beside not in known else beside
    resolved = resolved.removeprefix(f"../{skill.folder}/")
    return Mention(written, span, form, resolved, inside is not None, resolved if resolved in known else None)


def _within_skill(skill: Skill, path: str) -> str | None:
    """The rest of a path that starts by naming this skill's folder."""
    if prefix := _SKILL_FOLDER.match(path):
        return path[prefix.end() :]
    if "skills/" not in path:
        return None
    # claude.ai mounts skills one level further down.
    _, own_folder, rest = path.replace("/mnt/skills/user/", "skills/").partition(f"skills/{skill.folder}/")
    return rest if own_folder else None
