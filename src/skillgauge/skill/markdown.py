"""A Markdown file as blocks, inline code, links and prose, each with its span."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from skillgauge.text.messages import Text
from skillgauge.text.spans import Span

BlockKind = Literal["heading", "paragraph", "item", "row", "code", "html"]

# Stands in `Markdown.prose` for inline code, so that no phrase matches inside or across it.
CODE_MARK = "¤"


class Block(Struct, frozen=True, gc=False):
    """A leaf block. An `item` is the first text of a list item; `step` marks a numbered or task item."""

    kind: BlockKind
    span: Span
    step: bool = False
    quoted: bool = False


class Heading(Struct, frozen=True, gc=False):
    level: int
    title: str
    span: Span


class Fence(Struct, frozen=True, gc=False):
    """A code block. `content` is where `code` lies in the file; an indented block is not `fenced`."""

    language: str
    code: str
    span: Span
    content: Span
    fenced: bool
    closed: bool


class InlineCode(Struct, frozen=True, gc=False):
    """A code span; `span` leaves out the backticks."""

    code: str
    span: Span


class Link(Struct, frozen=True, gc=False):
    """A link or an image. `target_span` is the target's own text, where it is written inline."""

    target: str
    span: Span
    target_span: Span
    image: bool


class Section(NamedTuple):
    """A heading and the blocks up to the next heading of any level. The first section may have none."""

    heading: Heading | None
    blocks: tuple[Block, ...]


class Markdown(Struct, frozen=True, dict=True):
    """All spans are offsets into `text`, the whole file.

    `prose` is as long as `text` and keeps only what is read as sentences: markup, frontmatter, code
    blocks and HTML are spaces, wrapped lines are joined, and each block ends in a line break.
    `cut_short` names the limit at which parsing stopped, if it did.
    """

    text: str
    start: int
    prose: str
    blocks: tuple[Block, ...]
    headings: tuple[Heading, ...]
    fences: tuple[Fence, ...]
    inline_code: tuple[InlineCode, ...]
    links: tuple[Link, ...]
    html: tuple[Span, ...]
    cut_short: Text | None

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        headings = iter(self.headings)
        found: list[tuple[Heading | None, list[Block]]] = [(None, [])]
        for block in self.blocks:
            if block.kind == "heading":
                found.append((next(headings), []))
            else:
                found[-1][1].append(block)
        return tuple(Section(heading, tuple(blocks)) for heading, blocks in found if heading or blocks)

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.span.start for block in self.blocks]

    def block_at(self, offset: int) -> Block | None:
        index = bisect_right(self._block_starts, offset) - 1
        return self.blocks[index] if index >= 0 and offset <= self.blocks[index].span.end else None

    def block_before(self, offset: int) -> Block | None:
        """The block before the one that holds `offset`."""
        index = bisect_right(self._block_starts, offset) - 2
        return self.blocks[index] if index >= 0 else None
