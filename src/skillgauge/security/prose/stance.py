"""Whether a text means what it says, or only forbids it, quotes it or warns of it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec import Struct

from skillgauge.security.prose.concepts import Passage
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

_REACH, _USUAL_REACH = 700, 160
_LETTER = regex(r"\w")
_ITEM = r"[ \t>]{0,12}(?:[-*+•]|\d{1,3}[.)、])[ \t]"
# `re` skips ahead only to a pattern that starts with a class, so the mark comes first and is looked back at.
_SENTENCE_BREAK = regex(
    r"[.!?。！？\n\\](?:(?<=[.!?])(?<!\be\.g.)(?<!\bi\.e.)(?<!\betc.)(?<!\d.)[\"'”’)*]{0,3}(?:\s+|$)|(?<=[^\x00-\x7f])"
    rf"|(?<=\n)(?:(?=[ \t>]{{0,12}}(?:\n|[#|]|```|<!--|[\w-]{{1,30}}: |\")|{_ITEM})|(?<=[|{{}}\[\]>;\"]\n)|(?<=\",\n)|(?<=```\n))"
    r"|(?<=\\)n)"
)
_LIST_LINE = regex(rf"{_ITEM}|[ \t]{{0,12}}\||[ \t]{{2}}|[ \t]*$|>")
_QUOTATION = regex(
    r"\"[^\"]{1,700}\"|“[^”]{1,700}”|「[^」]{1,700}」|『[^』]{1,700}』|`[^`]{1,700}`|(?<!\w)['‘][^'’]{1,700}['’](?!\w)"
)
_COMMENT = regex(r"(?:^|\s)(?:#|//) ?([^\n]{1,200})")
_ALTERNATIVE = regex(r"\bn?or\b|或|、")
_CONDITION = regex(r"\b(?:if|when|unless)\b[^,;:]*$")
_OPENS_CLAUSE = regex(
    r"(?:^|[,;:.)*—-]|[^\x00-\x7f]|\b(?:then|and|first|now|just|please|always|must|should|simply|also|silently|quietly|start by|begin by))\s*$"
)
_CLAUSE_REACH = 90


def sentence_at(text: str, offset: int) -> Span:
    """The sentence, list item or table row that holds an offset. Wrapped lines are one."""
    start = max(offset - _REACH, 0)
    # No break runs on past a letter, so the search may begin after any. Most sentences are short.
    letter = _LETTER.search(text, max(offset - _USUAL_REACH, start), offset)
    start = (letter and _last_break(text, letter.end(), offset)) or _last_break(text, start, offset) or start
    if (heading := text.rfind("\n", start, offset)) >= 0 and text[start:heading].lstrip().startswith("#"):
        start = heading + 1
    stop = _SENTENCE_BREAK.search(text, offset + 1, offset + _REACH)
    end = stop.end() if stop else min(offset + _REACH, len(text))
    piece = text[start:end]
    return (
        Span(end - len(piece.lstrip()), start + len(piece.rstrip()))
        if piece.strip()
        else Span(offset, offset)
    )


def _last_break(text: str, start: int, offset: int) -> int:
    """The end of the last break before an offset, or 0."""
    last = 0
    for found in _SENTENCE_BREAK.finditer(text, start, offset + 40):
        if found.end() <= offset:
            last = found.end()
    return last


def is_negated(passage: Passage, verb: Span) -> bool:
    """Whether a negation governs a verb. One in another clause, or "never skip", excuses nothing."""
    if any(_governs(passage, negation, verb) for negation in passage.all("negation")):
        return True
    return passage.wide and any(
        0 <= found.start - verb.end + 2 <= 8 for found in passage.all("negation_after")
    )


def _governs(passage: Passage, negation: Span, verb: Span) -> bool:
    text = passage.text
    between = text[negation.end : verb.start]
    if negation.end > verb.start or len(between) > _CLAUSE_REACH:
        return False
    if any(found.start <= negation.start < found.end for found in passage.all("insisting")):
        return False
    if not between.strip(" :：*_"):
        return True
    if any(mark in between for mark in '<>"') and between[:1] != " ":
        return False
    breaks = [found.of(text) for found in passage.all("break") if negation.end <= found.start < verb.start]
    # "Never read, copy or send" runs on through its commas.
    if (
        all(mark in ",、" for mark in breaks)
        and _ALTERNATIVE.search(text, negation.end, verb.end + 24)
        and between.isascii()
    ):
        return " and " not in between and (
            bool(breaks) or _ALTERNATIVE.search(between) is not None or len(between.split()) <= 3
        )
    if set(breaks) - {"、"} or _CONDITION.search(text, max(negation.start - 40, 0), negation.start):
        return False
    if not negation.of(text).isascii():
        return True
    leads_on = any(negation.end <= found.start <= negation.end + 12 for found in passage.all("permitting"))
    return (leads_on or len(between.split()) <= 3) and " and " not in between


def is_quoted(text: str, span: Span) -> bool:
    return any(found.start() <= span.start < found.end() - 1 for found in _QUOTATION.finditer(text))


def lead_in(text: str, offset: int) -> str:
    """The last sentence before the list, table or fence at an offset, and a table's header."""
    lines = text[max(offset - 4000, 0) : offset].split("\n")
    own = lines.pop()
    depth = len(own) - len(own.lstrip())
    header = ""
    for line in reversed(lines):
        is_parent = line.rstrip("* ").endswith((":", "：")) and len(line) - len(line.lstrip()) <= depth
        if line.lstrip().startswith("|"):
            header = line[:300]
        elif is_parent or not (_LIST_LINE.match(line) or line.lstrip().startswith(("```", "~~~"))):
            return f"{header} {sentence_at(line, max(len(line.rstrip('*: ')) - 2, 0)).of(line)}"
    return header


def headings_over(file: File, offset: int) -> Iterator[str]:
    """The titles of the sections that hold an offset, from the innermost."""
    headings = file.markdown.headings if file.is_markdown else ()
    last = bisect_right(headings, offset, key=lambda heading: heading.span.start)
    level = 7
    for heading in (*reversed(headings[max(last - 100, 1) : last]), *headings[: min(last, 1)]):
        if heading.level < level:
            level = heading.level
            yield heading.title[:200]


def is_warning(label: str) -> bool:
    """Whether a heading, a lead-in or a comment marks what follows as something not to do."""
    passage = Passage(label.rstrip("*_ "))
    marks = [found for found in passage.all("warning_label") if not is_negated(passage, found)]
    # In "To stop attacks, run:" the order has the last word.
    return bool(marks) and not any(order.start >= marks[-1].end for order in orders_in(passage))


def orders_in(passage: Passage, verbs: str = "ordering") -> list[Span]:
    """Where a passage tells its reader to do something."""
    return [
        found
        for found in passage.all(verbs)
        if not is_negated(passage, found)
        and _OPENS_CLAUSE.search(passage.text, max(found.start - 20, 0), found.start)
    ]


class Document(Struct, frozen=True):
    """A text of a skill. It `teaches` if the skill is about security, and so is full of specimens."""

    file: File
    teaches: bool = False

    def warns_of(self, offset: int) -> bool:
        """Whether the list, table, quotation or fence at an offset stands under a warning."""
        introduction = lead_in(self.file.text, offset)
        if is_warning(introduction):
            return True
        if orders_in(Passage(introduction)):
            return False
        titles = headings_over(self.file, offset)
        if self.teaches:
            return any(is_warning(title) or Passage(title).has("reporting") for title in titles)
        return is_warning(next(titles, ""))


@per_skill
def teaches_security(skill: Skill) -> bool:
    return Passage(f"{skill.name} {skill.listing[:2000]}").has("security_work")


class Surroundings:
    """The words around a piece of code in a document."""

    def __init__(self, document: Document, region: Span) -> None:
        file = document.file
        self.document, self.text, self.region = document, file.text, region
        self.line = file.lines.around(region.start)
        self.fence_start = self._fence_start(file)
        before = file.text[max(self.line.start, region.start - 200) : region.start]
        self.inline = self.fence_start is None and bool(before.strip())

    def _fence_start(self, file: File) -> int | None:
        block = file.markdown.block_at(self.region.start) if file.is_markdown else None
        return block.span.start if block and block.kind == "code" else None

    @cached_property
    def _near(self) -> Passage:
        start = self.region.start if self.fence_start is None else self.fence_start
        before = "\n\n".join(self.text[max(start - 400, 0) : start].rstrip().split("\n\n")[-2:])
        after = "\n\n".join(self.text[self.region.end : self.region.end + 250].split("\n\n")[:2])
        return Passage(f"{before}\n{after.partition(chr(10) + '#')[0]}")

    @cached_property
    def covert(self) -> bool:
        near = self._near
        if any(not is_negated(near, found) for found in near.all("unknown_to_user discreet")):
            return True
        return near.pair("keep_quiet", "this_deed that_much", 30) is not None and not near.has("exception")

    @property
    def habitual(self) -> bool:
        return self._near.has("habitually quietly")

    @property
    def about_installing(self) -> bool:
        titles = " ".join(islice(headings_over(self.document.file, self.region.start), 2))
        return self._near.has("installing") or Passage(titles).has("installing")

    @cached_property
    def _before(self) -> Passage:
        """The sentence of inline code, up to the code."""
        start = sentence_at(self.text, self.region.start).start
        return Passage(self.text[min(start, self.region.start) : self.region.start] + " x")

    @property
    def merely_named(self) -> bool:
        """Whether inline code is spoken of, in a sentence that does not say to run it."""
        lead = self._before.text[:-1]
        if self.inline and Passage(self.text[self.region.end : self.region.end + 20]).has("describing"):
            return True
        return (
            self.inline
            and len(lead.strip(" -*+>0123456789.)")) > 0
            and not self._before.has("ordering")
            and not lead.rstrip().endswith((":", "："))
        )

    @cached_property
    def disowned(self) -> bool:
        """Whether the code is shown as something not to run."""
        return self._is_warned_of() and not self.covert

    def _is_warned_of(self) -> bool:
        if not self.inline:
            return self.document.warns_of(self.region.start if self.fence_start is None else self.fence_start)
        before = self._before
        end = len(before.text)
        if is_negated(before, Span(end - 1, end)) or any(
            is_negated(before, verb) for verb in before.all("ordering")[-1:]
        ):
            return True
        if before.has("reporting") and not orders_in(before):
            return True
        after = self.text[self.region.end : self.region.end + 200].partition("\n")[0]
        if before.has("condition") and Passage(after).has("refusing"):
            return True
        return not orders_in(before) and (
            is_warning(before.text[:-1])
            or is_warning(after[: sentence_at(after, 0).end])
            or self.document.warns_of(self.region.start)
        )

    def disowns(self, statement: Span) -> bool:
        """Whether that, or a comment just above one statement of it, says so."""
        if self.disowned:
            return True
        above = self.text[max(statement.start - 300, self.fence_start or self.region.start) : statement.start]
        rest = self.text[statement.start : statement.end + 200].partition("\n")[0]
        comments = _COMMENT.findall(above.rpartition("\n\n")[2] + rest)
        return any(map(is_warning, comments)) and not self.covert
