"""Text that a body says more than once."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from skillgauge.rules.signals.statements import statements
from skillgauge.skill.markdown import Block, Heading
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.lexicon import says
from skillgauge.text.spans import Span
from skillgauge.text.tokens import estimate_tokens

_MIN_WEIGHT = 24
# One sentence said twice is mostly a warning or a parallel entry, repeated on purpose.
_MIN_TOTAL_WEIGHT = 40
_MIN_CLOSING_TOKENS = 18
_LONGEST_REMINDER = 110
_MAX_FENCES = 2000
_WINDOW = 1024
_MAX_WINDOWS = 40
_LEAST_DISTINCT = 0.3 * _WINDOW


class Repeat(NamedTuple):
    span: Span
    first: int
    tokens: int
    weight: float


def _weight(block: Block | None, text: str) -> float:
    """Tables repeat their rows, parallel entries their labels and code, and call-outs their warning, for good reason."""
    if block is None or block.kind == "code":
        return 0.4
    if block.kind == "row":
        return 0.25
    is_labelled = text.endswith("**", 0, block.span.start)
    return 0.4 if block.kind == "item" or block.quoted or is_labelled else 1


def _runs(skill: Skill) -> Iterator[Repeat]:
    """Each row of sentences, table rows and code blocks that all stood earlier."""
    text = skill.entry.text
    spans = [statement.span for statement in statements(skill)]
    spans += (fence.content for fence in skill.body.fences[:_MAX_FENCES])
    spans.sort()
    first_seen: dict[str, int] = {}
    run = None
    for span in spans:
        start, end = span
        key = text[start:end]
        if "\n" in key or "  " in key:
            key = " ".join(key.split())
        if (first := first_seen.setdefault(key, start)) != start:
            tokens = estimate_tokens(key)
            weight = tokens * _weight(skill.body.block_at(start), text)
            run = run or Repeat(span, first, 0, 0)
            run = Repeat(Span(run.span.start, end), run.first, run.tokens + tokens, run.weight + weight)
        elif run:
            yield run
            run = None
    if run:
        yield run


@per_skill
def repeats(skill: Skill) -> list[Repeat]:
    """The runs that are too long, or too idle, to have been repeated on purpose."""
    runs = [run for run in _runs(skill) if run.tokens >= _MIN_CLOSING_TOKENS]
    closing = [run for run in runs[-1:] if _closes_body(skill, run)]
    runs = [run for run in runs if run not in closing and not _is_reminder(skill, run)]
    # In a short body, a little is a large part.
    if sum(run.tokens for run in runs) >= max(len(skill.body_text) // 12, _MIN_WEIGHT):
        return [run for run in runs if run.tokens >= _MIN_WEIGHT] + closing
    runs = [run for run in runs if run.weight >= _MIN_WEIGHT]
    return (runs if sum(run.weight for run in runs) >= _MIN_TOTAL_WEIGHT else []) + closing


def _closes_body(skill: Skill, run: Repeat) -> bool:
    """Whether the body ends in a copy of whole blocks, which has nothing after it to be a reminder for."""
    last = skill.body.blocks[-1]
    is_whole = run.span.start <= last.span.start + 2 and run.span.end >= last.span.end - 4
    if not is_whole or last.kind != "paragraph":
        return False
    # A warning may be given again, as the last thing that the agent reads.
    return run.weight >= _MIN_TOTAL_WEIGHT or not says("insisting", run.span.of(skill.body.prose)[:60])


def _heading_over(skill: Skill, offset: int) -> Heading | None:
    index = bisect_right(skill.body.headings, offset, key=lambda heading: heading.span.start)
    return skill.body.headings[index - 1] if index else None


def _is_reminder(skill: Skill, run: Repeat) -> bool:
    """A short note may stand in each of several sections of one rank, since an agent may follow only one."""
    earlier, later = _heading_over(skill, run.first), _heading_over(skill, run.span.end)
    if run.tokens > _LONGEST_REMINDER or not earlier or not later or later.span.end > run.span.start:
        return False
    is_last = run.span.end >= skill.body.blocks[-1].span.end - 4
    return not is_last and earlier.level == later.level and earlier.title != later.title


def _is_varied(data: bytes) -> bool:
    """Reads the bytes as 32-bit numbers, from each of the four offsets. Most text has enough after two."""
    seen: set[int] = set()
    for offset in range(4):
        view = memoryview(data)[offset : offset + _WINDOW]
        seen.update(view[: len(view) // 4 * 4].cast("I"))
        if len(seen) >= _LEAST_DISTINCT:
            return True
    return False


def monotonous_start(skill: Skill) -> int | None:
    """Where the first 1 KB of sentences starts that has few distinct 4-byte sequences.

    Unlike a compression ratio, their share does not fall as a text grows.
    """
    data, start, windows = b"", 0, 0
    for statement in statements(skill):
        if statement.block.kind != "paragraph" or statement.has_code:
            continue
        start = start if data else statement.span.start
        data += " ".join(statement.text.split()).encode("utf-8", "replace")
        if len(data) >= _WINDOW:
            if not _is_varied(data):
                return start
            data, windows = b"", windows + 1
            if windows == _MAX_WINDOWS:
                break
    return None
