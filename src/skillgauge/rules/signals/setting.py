"""What stands around a path: its line, its sentence, its fence and its command."""

from bisect import bisect_right

from skillgauge.skill.files import File
from skillgauge.skill.markdown import Fence, Markdown
from skillgauge.skill.references import Mention
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span
from skillgauge.text.words import sentences

REACH = 160
HEDGE = regex(
    r"(?i)\b(?:e\.g|example|instance|such as|like|if|optional\w*|not?|never|avoid|instead)\b|n['’]t|例|比如|不要|如[果有]|若|可选"
)
CLAUSE_BREAK = regex(r"[;；，。、]")
IF = regex(r"(?i)\b(?:if|optional(?:ly)?)\b|若|如果")
_RUNS = regex(
    r"(?:^|[\s`(])(?:python[\d.]*|uv run|node|bun|deno run|tsx|bash|sh|zsh|source|pwsh|ruby|perl|Rscript"
    r"|php|go run|lua|julia|swift|ts-node|osascript)(?: -[\w-]+(?:(?<=--with)[ =][\w.,=-]+)?)* [\"']?$"
)
_COMMAND_START = regex(r"(?:^\s*(?:\$ )?(?:[A-Z_]+=\S+ )*|&& |; |\| |\$\(|`)[\"']?$")


def line_before(file: File, span: Span) -> str:
    return file.text[max(span.start - REACH, 0) : span.start].rpartition("\n")[2]


def is_run_directly(file: File, mention: Mention) -> bool:
    """Whether the path is itself the command, with no interpreter before it."""
    lead = line_before(file, mention.span)
    if mention.form == "command":
        continued = file.text.endswith("\\\n", 0, mention.span.start - len(lead))
        is_listing = (
            file.text.startswith(("   ", " #", " →", " ->", " - "), mention.span.end)
            and "./" not in mention.written
        )
        return not continued and not is_listing and _COMMAND_START.search(lead) is not None
    has_arguments = file.text.startswith((" ", '" '), mention.span.end)
    is_command = has_arguments or mention.written.startswith("./")
    return mention.form == "code" and is_command and lead.endswith(("`", '`"'))


def sentence_around(file: File, span: Span) -> Span:
    """The sentence, or the table row, that holds a span."""
    block = file.markdown.block_at(span.start)
    if block is None:
        return span
    near = Span(max(block.span.start, span.start - REACH * 2), min(block.span.end, span.end + REACH * 2))
    if block.kind == "row":
        return near
    found = (part.shifted(near.start) for part in sentences(near.of(file.markdown.prose)))
    part = next((part for part in found if part.end >= span.start - 1), near)
    return Span(min(part.start, span.start), max(part.end, span.end))


def is_interpreted(file: File, mention: Mention) -> bool:
    return _RUNS.search(line_before(file, mention.span)) is not None


def fence_at(markdown: Markdown, span: Span) -> Fence | None:
    index = bisect_right(markdown.fences, span.start, key=lambda fence: fence.span.start) - 1
    return markdown.fences[index] if index >= 0 and span.end <= markdown.fences[index].span.end else None
