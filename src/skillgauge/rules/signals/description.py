"""The parts of a description: what the skill does, when to use it, and when not to."""

from typing import NamedTuple

from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.language import detect_language
from skillgauge.text.lexicon import find_phrases, says
from skillgauge.text.patterns import regex
from skillgauge.text.specifics import Content, content_of, stems_of
from skillgauge.text.tokens import has_cjk
from skillgauge.text.words import sentences, stem, words

# Far past every agent's limit; what follows reaches no model.
_MAX_LISTING = 4000
_LABEL = regex(
    r"(?i)\b(?:triggers?|use[ -]cases?|usage|scenarios?|examples?) ?[:：—]|^(?:for|after|before) (?!.*\b(?:use|see)\b)|^use [\w.-]+ for "
)
# One that runs into a sentence of another language, with no full stop.
_ENGLISH_SENTENCE = regex(r"(?:[!-~]{1,40} ){6,200}")
# What a template left to be filled in.
_SLOT = regex(r"\[[a-z]+(?: [a-z]+){2,12}\](?!\()")
_QUOTED_REQUEST = regex(r"""["“「『‘][^"”」』’]{2,80}["”」』’]|(?<![A-Za-z])'[^']{2,80}'(?![a-z])""")


class Parts(NamedTuple):
    """`listing` cut into three. `judged` is false in a language that has no word lists."""

    listing: str
    what: str
    when: str
    boundary: str
    content: Content
    judged: bool


@per_skill
def description_parts(skill: Skill) -> Parts:
    listing = skill.listing[:_MAX_LISTING]
    extra_start = len(" ".join(skill.description.split()))
    what, when, boundary = [], [], []
    excludes = says("boundary", listing)
    for span in sentences(listing):
        sentence = span.of(listing)
        if excludes and (exclusion := next(find_phrases("boundary", sentence), None)):
            # Japanese and Korean negate at the end of the clause.
            start = (
                _clause_start(sentence, exclusion.start)
                if has_cjk(exclusion.of(sentence))
                else exclusion.start
            )
            sentence, excluded = sentence[:start], sentence[start:]
            boundary.append(excluded)
        opening = 0 if span.start >= extra_start else _trigger_start(sentence)
        what.append(sentence[:opening])
        when.append("" if opening is None else sentence[opening:])
    joined = (" ".join(filter(None, part)).strip() for part in (what, when, boundary))
    what_text, when_text, boundary_text = joined
    content = content_of(f"{what_text} {when_text}")
    return Parts(listing, what_text, when_text, boundary_text, content, detect_language(listing) != "other")


def _clause_start(sentence: str, offset: int) -> int:
    return max(sentence.rfind(mark, 0, offset) for mark in (*"；;，（(", " - ")) + 1


def _trigger_start(sentence: str) -> int | None:
    if cue := next(find_phrases("trigger", sentence), None):
        # In Chinese, Japanese and Korean the situation comes before the cue as often as after it.
        if cue.of(sentence).isascii() or sentence[cue.start] in "当當":
            return cue.start
        english = _ENGLISH_SENTENCE.match(sentence)
        return english.end() if english else 0
    if label := _LABEL.search(sentence):
        return label.start()
    requests = list(_QUOTED_REQUEST.finditer(sentence))
    return requests[0].start() if len(requests) >= 2 else None


@per_skill
def trigger_size(skill: Skill) -> float:
    """How many specific words say when to use the skill. “Use when needed” has none."""
    when = _SLOT.sub(" ", description_parts(skill).when)
    size = content_of(when).specific
    if not when.isascii():
        size -= sum(
            content_of(cue.of(when)).specific
            for cue in find_phrases("trigger", when)
            if cue.end - cue.start < 7
        )
    # The requests that a cue leads into are often sentences of their own.
    requests = _QUOTED_REQUEST.findall(description_parts(skill).listing)
    return max(size, sum(content_of(request).specific >= 1 for request in requests))


@per_skill
def subject_size(skill: Skill) -> float:
    """How many distinct words of the description tell this skill from others.

    A generic word counts if the skill is named for it, as `code-review` is.
    """
    parts = description_parts(skill)
    terms = set(parts.content.terms)
    size = parts.content.specific * len(terms) / len(parts.content.terms) if terms else 0
    broad = terms & stems_of("broad_words")
    stems, named = _listing_stems(skill), _stems_shared_with_name(skill)
    borderline = (stems & stems_of("borderline_words")) - named - terms
    return size - 0.75 * len(broad) + 0.5 * len(borderline) + len(named - terms) + 0.5 * len(named & broad)


@per_skill
def _listing_stems(skill: Skill) -> set[str]:
    return set(map(stem, words(description_parts(skill).listing))) - {""}


def _stems_shared_with_name(skill: Skill) -> set[str]:
    return _listing_stems(skill).intersection(map(stem, words(skill.name[:200])))


def shares_a_word_with_its_name(skill: Skill) -> bool:
    return bool(_stems_shared_with_name(skill))


def is_retired(skill: Skill) -> bool:
    """Whether the skill only says where its work has gone, and so needs no trigger and no instructions."""
    return says("retired", skill.description[:30])


def describes(skill: Skill, phrase_list: str) -> bool:
    """Whether the description, apart from its exclusions, has a phrase of some list."""
    parts = description_parts(skill)
    return says(phrase_list, f"{parts.what} {parts.when}")
