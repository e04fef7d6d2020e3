"""Passages that could stand in any skill, whatever it is about."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby, islice
from operator import attrgetter

from skillgauge.rules.signals.statements import Statement, code_terms, prose_terms, statements
from skillgauge.rules.signals.topic import listed_terms
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.emptiness import emptiness
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span
from skillgauge.text.specifics import commonplace_terms, content_of
from skillgauge.text.tokens import estimate_tokens, has_cjk

# Set where real skills have next to no sound passage above it.
_HOLLOW = 12.6
# A sign-off is the commonest filler, and a skill has only one closing passage to be wrong about.
_CLOSING_LEEWAY = 2.6
# One sentence amid others that say something is more often a link between them.
_AMID_OTHERS = 2.5
_MOST_FROM_CONTEXT = 5
_PLAIN = 3
_MOST_FOUND = 50
_LEAST_WORDS = 2
_LEAST_ITEMS = 3
_TONE_SAMPLE = 80
_STOPS = tuple(".。!！…")
_QUOTE = regex("[\"“”「」]|(?<!\\w)'")
# What a sample, a slot, a formula, a question or a credit has, and a platitude has not.
_PARTICULAR = regex(r"[\[\]<>=→|]|[:：?？]$|\b(?:[Cc]reated|[Ww]ritten|[Ii]nspired|[Aa]dapted) (?:by|from) ")
_ASIDE = regex(r"(?i)\W*(?:note|important|remember|reminder|(?:pro )?tip|注意|提示|重要)\b")


def is_own_words(statement: Statement) -> bool:
    """A skill about writing quotes the very phrases that it warns against."""
    return statement.block.kind in ("paragraph", "item") and not _QUOTE.search(statement.text)


@per_skill
def platitudes(skill: Skill) -> list[Span]:
    """The passages that sound empty and have no tie to the rest of the skill."""
    return list(islice(_hollow_spans(skill), _MOST_FOUND))


def _hollow_spans(skill: Skill) -> Iterator[Span]:
    for passage in _passages(skill):
        is_closing = passage[-1].block is skill.body.blocks[-1]
        limit = _HOLLOW - _CLOSING_LEEWAY * is_closing
        if _is_hollow(skill, passage, limit):
            # A plain order at either end is no part of the filler beside it.
            is_list = passage[0].block.kind == "item"
            empty = [one for one in passage if is_list or emptiness(one.text) >= _PLAIN] or passage
            yield Span(empty[0].span.start, empty[-1].span.end)
        elif len(passage) > 1 and passage[0].block.kind == "paragraph":
            plain = (one for one in passage if one.content.specific <= one.content.generic + 1)
            yield from (one.span for one in plain if _is_hollow(skill, [one], limit + _AMID_OTHERS))


def _passages(skill: Skill) -> Iterator[list[Statement]]:
    """Each paragraph, and each list as a whole."""
    for kind, run in groupby(statements(skill), key=attrgetter("block.kind")):
        if kind == "paragraph":
            yield from (list(group) for _, group in groupby(run, key=attrgetter("block.span")))
        elif kind == "item":
            yield list(run)


def _is_hollow(skill: Skill, passage: Sequence[Statement], limit: float) -> bool:
    """The weights here are rounded from a regression of real passages against filler."""
    if not _is_plain(skill, passage):
        return False
    text = " ".join(sentence.text for sentence in passage).rstrip("* ")
    if (score := emptiness(text)) < limit - _MOST_FROM_CONTEXT or _PARTICULAR.search(text):
        return False
    is_list = passage[0].block.kind == "item" and len(passage) >= _LEAST_ITEMS
    if not all(map(is_own_words, passage)) or not (is_list or text.endswith(_STOPS)):
        return False
    length = 0.9 * min(len(passage), 3) + min(estimate_tokens(text) / 30, 1.6)
    margin = score + length - _leaning(skill, passage) - limit
    # The code's terms and the tone are costly to find, and can only speak for a passage.
    return margin >= _ties(skill, passage, set()) and (
        margin >= _ties(skill, passage, code_terms(skill)) + _tone(skill) / 2
    )


def _is_plain(skill: Skill, passage: Sequence[Statement]) -> bool:
    """Turns most text away before its words are weighed."""
    generic = specific = 0.0
    for sentence in passage:
        if sentence.has_code:
            return False
        generic += sentence.content.generic
        specific += sentence.content.specific
    if generic + specific < _LEAST_WORDS:
        return False
    if specific <= generic + 1:
        return True
    # Fine words are as empty as plain ones, if the skill hardly uses them.
    uses = [prose_terms(skill)[term] for sentence in passage for term in sentence.content.terms]
    return uses.count(1) * 3 >= len(uses) and _ties(skill, passage, set()) <= 1


def _ties(skill: Skill, passage: Sequence[Statement], in_code: Set[str]) -> float:
    """Each term that the rest of the skill uses is a tie, and each that it never uses tells against one."""
    own = [term for sentence in passage for term in sentence.content.terms]
    terms = set(own) - commonplace_terms()
    used = prose_terms(skill)
    shared = sum(term in in_code or used[term] > own.count(term) for term in islice(sorted(terms), 60))
    # A word of Chinese, Japanese or Korean makes several terms.
    strange = min((len(terms) - shared) * (0.2 if has_cjk(passage[0].text) else 0.5), 4)
    return shared + 0.6 * len(terms & listed_terms(skill)) - strange


def _leaning(skill: Skill, passage: Sequence[Statement]) -> float:
    """An item, a labelled entry, a link or what follows a colon leans on what is around it, and need not stand alone."""
    block, text = passage[0].block, skill.entry.text
    source = text[max(block.span.start - 2, 0) : passage[-1].span.end]
    is_labelled = "**" in source and not _ASIDE.match(source)
    before = skill.body.block_before(block.span.start)
    lead = before.span.of(text).rstrip("* \r\n") if before else ""
    is_led_into = lead.endswith((":", "："))
    if block.kind == "item":
        leaning = 1.3 + 2.5 * is_labelled + 4 * is_led_into
    else:
        leaning = 4.5 * is_labelled + 1.5 * is_led_into
    leaning += 5 * ("[" in source)
    if before and (is_led_into or before.kind == "heading"):
        # It answers a lead-in or a heading that is on the skill's subject.
        terms = set(content_of(lead[-200:]).terms) - commonplace_terms()
        leaning += 4 * any(prose_terms(skill)[term] > 2 for term in terms)
    return leaning


@per_skill
def _tone(skill: Skill) -> float:
    """A skill about people or writing is all in plain words, so more is asked of a platitude there."""
    prose = [statement.text for statement in statements(skill)[:_TONE_SAMPLE]]
    return max(emptiness(" ".join(prose)), 0)
