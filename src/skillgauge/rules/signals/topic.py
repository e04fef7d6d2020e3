"""Whether a description and a body are about the same thing."""

import re
from heapq import nsmallest
from typing import NamedTuple

from skillgauge.rules.signals.description import description_parts, shares_a_word_with_its_name
from skillgauge.rules.signals.statements import code_terms, prose_terms, statements
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.patterns import regex
from skillgauge.text.specifics import commonplace_terms, content_of, distinct_terms, stems_of
from skillgauge.text.tokens import has_cjk
from skillgauge.text.words import CJK_WORD, terms, words

_LEADING_TERMS = 12
_SHORT_BODY_TERMS, _FULL_BODY_TERMS = 30, 120
_FEW_TERMS = 6
_SUSPECT_CLOSENESS = 1.5
_ABBREVIATION = regex(r"\b[A-Z][A-Z&]{1,6}[A-Z]\b")


class Agreement(NamedTuple):
    """`backed` is the share of the description's terms that the body uses, and `leading` the share of the body's
    most used terms that the description has.
    """

    backed: float
    leading: float
    compared: int
    same_script: bool


@per_skill
def name_terms(skill: Skill) -> frozenset[str]:
    return frozenset(content_of(skill.name[:200]).terms)


@per_skill
def body_terms(skill: Skill) -> frozenset[str]:
    return code_terms(skill).union(prose_terms(skill))


@per_skill
def listed_terms(skill: Skill) -> frozenset[str]:
    return name_terms(skill).union(description_parts(skill).content.terms)


@per_skill
def subject_terms(skill: Skill) -> frozenset[str]:
    """The skill's own terms: those of its name and description, and those that its body keeps using."""
    repeated = (term for term, count in prose_terms(skill).items() if count > 1)
    return listed_terms(skill).union(repeated)


@per_skill
def agreement(skill: Skill) -> Agreement:
    """A description is often in English over a Chinese body, so only terms in the body's script are compared."""
    described = set(description_parts(skill).content.terms)
    unspaced = skill.language in ("zh", "ja", "ko")
    comparable = {term for term in described if term.isascii() != unspaced}
    same_script = len(comparable) * 3 >= len(described) and skill.language != "other"
    compared = comparable if same_script else described
    # Any long body has the commonplace words, so they prove no agreement.
    particular = compared - commonplace_terms()
    compared = particular if len(particular) >= 4 else compared
    counts = prose_terms(skill)
    leading = nsmallest(_LEADING_TERMS, counts, key=lambda term: (-counts[term], term))
    return Agreement(
        backed=len(compared & body_terms(skill)) / len(compared) if compared else 0,
        leading=len(described.intersection(leading)) / len(leading) if leading else 0,
        compared=len(compared),
        same_script=same_script,
    )


@per_skill
def closeness(skill: Skill) -> float:
    """All the signs that a description belongs to its skill, less what a body of this size gives any text by chance.

    The weights are rounded from a regression of real descriptions against those on other subjects.
    """
    found, counts = agreement(skill), prose_terms(skill)
    described = set(description_parts(skill).content.terms)
    particular = described - commonplace_terms() or described
    backed = len(particular & body_terms(skill))
    opening = {term for statement in statements(skill)[:4] for term in statement.content.terms}
    signs = 4 * _share_of_name(skill) + 0.65 * min(len(opening & particular), 4) + 0.3 * min(backed, 10)
    signs += 0.55 * min(found.leading * _LEADING_TERMS, 4)
    if not found.same_script:
        return signs + 1.5 * found.backed - 1
    kept_up = sum(counts[term] >= 3 for term in particular) / max(len(particular), 1)
    # Pairs of characters match less often than stems.
    by_chance = 0.7 * len(body_terms(skill)).bit_length() - (0 if skill.language == "en" else 2)
    return signs + 5.5 * found.backed + 2.7 * kept_up - by_chance


def _share_of_name(skill: Skill) -> float:
    named = set(terms(skill.name[:200]))
    return len(named.intersection(terms(description_parts(skill).listing))) / max(len(named), 1)


@per_skill
def is_plainly_backed(skill: Skill) -> bool:
    """Whether the prose alone keeps using the description's terms. Most skills do, and need no closer look."""
    particular = set(description_parts(skill).content.terms) - commonplace_terms()
    uses = [count for count in map(prose_terms(skill).get, particular) if count]
    return len(uses) >= max(0.6 * len(particular), 4) and sum(count >= 3 for count in uses) >= 3


@per_skill
def is_off_topic(skill: Skill) -> bool:
    if is_plainly_backed(skill):
        return False
    found = agreement(skill)
    if found.compared < 3 or len(prose_terms(skill)) < 8 or (found.backed >= 0.7 and found.leading):
        return False
    particular = set(description_parts(skill).content.terms) - commonplace_terms()
    # A real description that is far from its body is short and general, or has the skill's name.
    is_suspect = (
        len(particular) >= _FEW_TERMS
        and all(map(str.isascii, particular))
        and not shares_a_word_with_its_name(skill)
    )
    if closeness(skill) >= _SUSPECT_CLOSENESS * is_suspect:
        return False
    backed = particular & body_terms(skill)
    if not found.same_script and _bridges_languages(skill):
        return False
    if not description_parts(skill).listing.isascii() and sum(map(str.isascii, backed)) >= 2:
        # Product names agree where the languages do not.
        return False
    if len(prose_terms(skill)) >= _FULL_BODY_TERMS:
        return len(particular) > _FEW_TERMS or found.backed < 0.5
    # A short description and a short body may well be about one thing in different words.
    if len(prose_terms(skill)) < _SHORT_BODY_TERMS and (backed or shares_a_word_with_its_name(skill)):
        return False
    if len(particular) <= _FEW_TERMS and (
        found.backed >= 0.2 or not particular.isdisjoint(name_terms(skill))
    ):
        return False
    return len(particular & document_terms(skill)) * 2 < len(particular)


def _bridges_languages(skill: Skill) -> bool:
    """Whether a description has its skill's name, an abbreviation of the body's, or some of the body's script."""
    listing = description_parts(skill).listing
    return (
        _share_of_name(skill) >= 0.5
        or any(short in skill.body_text for short in _ABBREVIATION.findall(listing)[:20])
        or (skill.language != "en" and has_cjk(listing))
    )


def undelivered_words(skill: Skill, least_share: float) -> list[str]:
    """What the description says that the skill does and nothing in it mentions, if that leaves less than a share."""
    # A list of formats and acronyms gives samples, and promises nothing about each.
    what = re.sub(r"\b[A-Z][A-Z0-9]{1,5}\b", "", description_parts(skill).what)
    promised = {term for term in content_of(what).terms if term.isascii() == (skill.language == "en")}
    promised -= stems_of("actions")
    absent = promised - body_terms(skill) - name_terms(skill)
    if (
        # A word of Chinese, Japanese or Korean makes about two pairs of characters.
        len(promised) < (9 if skill.language == "en" else 18)
        or not agreement(skill).same_script
        or len(absent) <= len(promised) * (1 - least_share)
    ):
        return []
    absent -= document_terms(skill)
    if len(absent) <= len(promised) * (1 - least_share):
        return []
    pieces = words(what) if skill.language == "en" else CJK_WORD.findall(what)
    return [piece for piece in dict.fromkeys(pieces) if not absent.isdisjoint(content_of(piece).terms)]


@per_skill
def document_terms(skill: Skill) -> frozenset[str]:
    """The specific terms of the documents that the body names. This is costly, so ask last."""
    named = [file.text[:20_000] for file in skill.documents[:200] if file.name in skill.body_text]
    return distinct_terms(" ".join(named[:10]))
