"""Builds the Markdown model from pyromark's events."""

import re
from itertools import islice
from typing import Any

import pyromark

from skillgauge.limits import MAX_MARKDOWN_MARKS, MAX_NESTING
from skillgauge.skill.markdown import CODE_MARK, Block, BlockKind, Fence, Heading, InlineCode, Link, Markdown
from skillgauge.text.messages import Text
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span, as_span

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_TASKLISTS
_INLINE = frozenset({"Emphasis", "Strong", "TableCell", "Link", "Image", "Table"})
_NO_DETAIL: Any = None
# Prompts are often divided by tags such as `<steps>`. Markdown would take all that follows one for HTML.
_SECTION_TAG = regex(
    r"<(?<![^\n]<)/?(?!(?i:div|span|p|details|summary|table|script|style|pre|a|img|iframe|svg|textarea|font)\b)"
    r"[A-Za-z][\w-]{0,40}(?: (?:name|id|type|title)=\"[^\"\n]{0,100}\")?>$",
    re.MULTILINE,
)
# Whatever can open an element. The parser hands over all its events at once, at a kilobyte or so for each.
_MARK = regex(r"[\n|*_\[<>]|`+|[-+.)][ \t]")
_TOO_DEEP = Text(
    "lists or quotes are nested more than {limit} deep; the Markdown after that was not parsed",
    "列表或引用的嵌套超过 {limit} 层；其后的 Markdown 未被解析",
).fill(limit=MAX_NESTING)
_TOO_LONG = Text(
    "past the limit of {limit:,} line breaks and marks for a document; the Markdown after that was not parsed",
    "超过单个文档 {limit:,} 个换行与标记的上限；其后的 Markdown 未被解析",
).fill(limit=MAX_MARKDOWN_MARKS)


def parse_markdown(text: str, start: int = 0) -> Markdown:
    """Parse `text` from `start`, which is where its frontmatter ends."""
    return _Builder(text, start).build()


def _end_of_parsing(text: str, start: int) -> int:
    if len(text) > MAX_MARKDOWN_MARKS:
        for mark in islice(_MARK.finditer(text, start), MAX_MARKDOWN_MARKS, None):
            return mark.start()
    return len(text)


class _Builder:
    def __init__(self, text: str, start: int) -> None:
        self.text, self.start = text, start
        # With `?` for each non-ASCII character, the parser's byte offsets are character offsets.
        self.ascii = text[: _end_of_parsing(text, start)].encode("ascii", "replace").decode()
        self.cut_short = _TOO_LONG if len(self.ascii) < len(text) else None
        if "<" in text:
            self.ascii = _SECTION_TAG.sub(lambda tag: " " * len(tag[0]), self.ascii)
        self.prose: list[str] = []
        self.written = 0
        self.blocks: list[Block] = []
        self.headings: list[Heading] = []
        self.fences: list[Fence] = []
        self.inline_code: list[InlineCode] = []
        self.links: list[Link] = []
        self.html: list[Span] = []
        self.numbered: list[bool] = []
        self.quotes = 0
        self.kind: BlockKind = "paragraph"
        self.step = False
        self.first = self.last = -1

    def build(self) -> Markdown:
        # A blank line stands in for the frontmatter, so that offsets are those of the file.
        blank = "\n".rjust(self.start) if self.start else ""
        self.read(
            pyromark.events_with_range(blank + self.ascii[self.start :], options=_OPTIONS, merge_text=True)
        )
        prose = "".join(self.prose)[: len(self.text)].ljust(len(self.text))
        found = (self.blocks, self.headings, self.fences, self.inline_code, self.links, self.html)
        return Markdown(self.text, self.start, prose, *map(tuple, found), self.cut_short)  # type: ignore[call-arg, arg-type]

    def read(self, events: Any) -> None:
        """This runs some 700 times a file, so the commonest events come first and make no call."""
        text, prose = self.text, self.prose
        for event, place in events:
            if "Text" in event:
                start, end = place["start"], place["end"]
                piece = text[start:end]
            elif "Start" in event:
                tag = event["Start"]
                if (type(tag) is not str or tag not in _INLINE) and not self.open(tag, place, events):
                    return
                continue
            elif "End" in event:
                tag = event["End"]
                if type(tag) is not str or tag not in _INLINE:
                    self.close(tag, place)
                continue
            else:
                start, end = place["start"], place["end"]
                piece = self.stand_in(event, start, end)
            # The indent of an HTML block comes as a text of no width.
            if piece:
                if self.first < 0:
                    self.first = start
                self.last = end
                if start >= self.written:
                    prose.append(piece.rjust(end - self.written))
                    self.written = end

    def stand_in(self, event: Any, start: int, end: int) -> str:
        """Note an inline element, and give what takes its place in the prose."""
        if "Code" in event:
            source = self.text[start:end]
            ticks = len(source) - len(source.lstrip("`"))
            self.inline_code.append(InlineCode(source[ticks:-ticks], as_span((start + ticks, end - ticks))))
            return CODE_MARK.ljust(end - start)
        if "InlineHtml" in event:
            self.html.append(Span(start, end))
            return " " * (end - start)
        if "TaskListMarker" in event:
            self.step = True
        return ""

    def end_block(self) -> None:
        self.blocks.append(Block(self.kind, as_span((self.first, self.last)), self.step, self.quotes > 0))
        self.prose.append("\n")
        self.written += 1
        self.kind, self.step, self.first = "paragraph", False, -1

    def open(self, tag: Any, place: Any, events: Any) -> bool:
        """False once the nesting is too deep."""
        name, detail = (tag, _NO_DETAIL) if type(tag) is str else tag.popitem()
        if name in _INLINE:
            if name != "Table":
                self.link(detail["dest_url"], Span(place["start"], place["end"]), name == "Image")
            return True
        if self.first >= 0:
            self.end_block()
        if name == "Item":
            self.kind, self.step = "item", self.numbered[-1]
        elif name in ("TableRow", "TableHead"):
            self.kind = "row"
        elif name == "CodeBlock":
            self.code_block(detail != "Indented", Span(place["start"], place["end"]), events)
        elif name == "HtmlBlock":
            self.html.append(Span(place["start"], place["end"]))
            self.blocks.append(Block("html", self.html[-1]))
        elif name in ("List", "BlockQuote"):
            if name == "List":
                self.numbered.append(detail is not None)
            else:
                self.quotes += 1
            if len(self.numbered) + self.quotes > MAX_NESTING:
                self.cut_short = _TOO_DEEP
                return False
        return True

    def close(self, tag: Any, place: Any) -> None:
        name, detail = (tag, _NO_DETAIL) if type(tag) is str else tag.popitem()
        if name == "Heading":
            title = self.text[self.first : self.last] if self.first >= 0 else ""
            start = place["start"]
            whole = as_span((start, start + len(self.text[start : place["end"]].rstrip())))
            self.headings.append(Heading(int(detail[1]), " ".join(title.split()), whole))
            self.kind = "heading"
            self.first, self.last = whole
        if self.first >= 0:
            self.end_block()
        if name == "Item":
            self.kind, self.step = "paragraph", False
        elif name == "List":
            self.numbered.pop()
        elif name == "BlockQuote":
            self.quotes -= 1

    def link(self, target: str, span: Span, image: bool) -> None:
        found = self.ascii.rfind(target, *span) if target else -1
        place = Span(found, found + len(target)) if found >= 0 else span
        if found < 0 and "?" in target and len(self.links) < 1000:
            found = self.ascii.rfind(target)
        if found >= 0:
            target = self.text[found : found + len(target)]
        self.links.append(Link(target, span, place, image))

    def code_block(self, fenced: bool, span: Span, events: Any) -> None:
        first = last = -1
        for event, place in events:
            if "End" in event:
                break
            last = place["end"]
            first = first if first >= 0 else place["start"]
        opener = span.of(self.text).partition("\n")[0].strip()
        content = (
            Span(first, last) if first >= 0 else Span(span.start + len(opener), span.start + len(opener))
        )
        info = opener.lstrip("`~").split() if fenced else []
        is_cut = span.end == len(self.ascii) < len(self.text)
        closed = not fenced or is_cut or opener[:3] in self.text[content.end : span.end]
        language = info[0].lower() if info else ""
        self.fences.append(Fence(language, content.of(self.text), span, content, fenced, closed))
        self.blocks.append(Block("code", span, quoted=self.quotes > 0))
