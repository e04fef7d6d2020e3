"""What patterns can tell of a bundled document, which spares most documents the much dearer parse."""

import posixpath

import pyromark
from msgspec.structs import replace

from skillgauge.skill.files import File
from skillgauge.skill.markdown import Heading
from skillgauge.skill.markdown_parser import parse_markdown
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

_LONGEST_SKIMMED = 100_000
# Where a link's target starts, inline or in a definition, and the target if it is plainly written.
_TARGET = regex(r"\](?:\((?:https?://|#|([\w./-]{1,200})[#)])?|:(?: https?://)?)")
_DEFINITION_START = regex(r"[ \t>*+\d.)-]{0,40}\[[^\]]*$|[^\[]*$")
_FENCE_OR_HEADING = regex(r"\n(?: {0,12}+(`{3,}|~{3,})([^\n]*)|#{1,6} [^\n]*|<)")
_MARKUP = regex(r"[*_`<\\#&]")
_HTML_HEADING = regex(r"<h([1-6])>")


def may_have_dead_links(file: File, known: frozenset[str]) -> bool:
    """False only if all that looks like a link leads to a heading, a web page or one of the `known` paths."""
    text, folder = file.text, file.path.rpartition("/")[0]
    if len(text) > _LONGEST_SKIMMED:
        return True
    for match in _TARGET.finditer(text):
        if path := match[1]:
            if path not in known and posixpath.normpath(posixpath.join(folder, path)) not in known:
                return True
        elif match[0] == "](" or (match[0] == "]:" and _may_define_a_link(text, match.start())):
            return True
    return False


def _may_define_a_link(text: str, end: int) -> bool:
    return _DEFINITION_START.match(text[max(end - 1000, 0) : end].rpartition("\n")[2]) is not None


def headings_of(file: File) -> tuple[Heading, ...]:
    """`file.markdown.headings`."""
    lines = _heading_lines(file) if len(file.text) <= _LONGEST_SKIMMED else None
    if lines is None:
        return file.markdown.headings
    return tuple(_heading(line.of(file.text), line.start) for line in lines)


def _heading(line: str, start: int) -> Heading:
    span = Span(start, start + len(line.rstrip()))
    if _MARKUP.search(line, line.index(" ")):
        return replace(parse_markdown(line).headings[0], span=span)
    marks, *title = line.split()
    return Heading(len(marks), " ".join(title), span)


def _heading_lines(file: File) -> list[Span] | None:
    """The `#` lines outside fences, or None unless the renderer, which is quick, finds just the same levels."""
    start = file.frontmatter.body_start
    body, fence, lines, levels = "\n" + file.text[start:], "", [], []
    for match in _FENCE_OR_HEADING.finditer(body):
        line, marks = match.group(0, 1)
        if fence:
            if marks and marks.startswith(fence) and not match[2].strip():
                fence = ""
        elif marks:
            fence = marks
        elif line == "\n<" or "[" in line:
            # Only the parser knows a section's tag from HTML, and where a link in a title is defined.
            return None
        else:
            lines.append(Span(start + match.start(), start + match.end() - 1))
            levels.append(str(line.index(" ") - 1))
    return lines if _HTML_HEADING.findall(pyromark.html(body)) == levels else None
