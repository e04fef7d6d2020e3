"""The body as a row of statements, each with the terms that it adds."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from skillgauge.skill.markdown import CODE_MARK, Block
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.spans import Span, as_span
from skillgauge.text.specifics import Content, content_of_each, distinct_terms
from skillgauge.text.words import sentence_stops

# Forty times what the guides allow. The size rule speaks for the rest.
MAX_JUDGED = 200_000
_MAX_STATEMENTS = 5000


class Statement(Struct, frozen=True, gc=False):
    """A sentence of a paragraph or an item, a table row, or a heading. `text` has inline code as a mark."""

    span: Span
    block: Block
    text: str
    content: Content

    @property
    def has_code(self) -> bool:
        return CODE_MARK in self.text


@per_skill
def judged_prose(skill: Skill) -> str:
    return skill.body.prose[:MAX_JUDGED]


@per_skill
def statements(skill: Skill) -> tuple[Statement, ...]:
    prose = judged_prose(skill)
    blocks, spans = _cut_into_statements(skill.body.blocks, prose)
    texts = [prose[start:end] for start, end in spans]
    return tuple(map(Statement, spans, blocks, texts, content_of_each(texts)))


def _cut_into_statements(blocks: Iterable[Block], prose: str) -> tuple[list[Block], list[Span]]:
    """Each statement's block and span. One search of the whole prose is far quicker than one for each block."""
    stops = sentence_stops(prose)
    holders: list[Block] = []
    spans: list[Span] = []
    for block in blocks:
        start, last = block.span
        if start >= MAX_JUDGED or len(spans) >= _MAX_STATEMENTS:
            break
        if block.kind in ("row", "heading"):
            holders.append(block)
            spans.append(block.span if last <= len(prose) else Span(start, len(prose)))
        elif block.kind in ("paragraph", "item"):
            last = min(last, len(prose))
            for end in (*stops[bisect_right(stops, start) : bisect_left(stops, last)], last):
                if piece := prose[start:end].lstrip():
                    holders.append(block)
                    spans.append(as_span((first := end - len(piece), first + len(piece.rstrip()))))
                start = end
    return holders[:_MAX_STATEMENTS], spans[:_MAX_STATEMENTS]


@per_skill
def prose_terms(skill: Skill) -> Counter[str]:
    """How often the body's sentences and headings use each specific term."""
    return Counter(chain.from_iterable([statement.content.terms for statement in statements(skill)]))


@per_skill
def code_terms(skill: Skill) -> frozenset[str]:
    """The specific terms of the body's code and HTML."""
    body = skill.body
    parts = (*(code.code for code in body.inline_code), *(fence.code for fence in body.fences))
    text = " ".join((*parts, *(span.of(body.text) for span in body.html)))
    return distinct_terms(text[:MAX_JUDGED])
