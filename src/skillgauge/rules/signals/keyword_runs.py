"""Runs of keywords in a sentence, and how foreign they are to the skill."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby, repeat
from typing import NamedTuple

from skillgauge.rules.signals.statements import judged_prose, prose_terms
from skillgauge.rules.signals.topic import name_terms
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.lexicon import word_list
from skillgauge.text.patterns import regex
from skillgauge.text.specifics import commonplace_terms, content_of
from skillgauge.text.tokens import count_cjk, has_cjk

_SHORTEST_RUN = 5
_BREAK = regex(r"[,，、;；|:：·•・\[\]()（）#=]+| [-+&–—/] ")
_ASIDE = regex(r"(?<=[^\s(（]) ?[(（]([^()（）]{1,400})[)）]")
_JOINER = regex(r"(?:^| )(?:and|or) |以及|或|および|または|또는")
_QUOTES = "\"'“”‘’「」`"
_MOST_WORDS, _MOST_CHARACTERS = 4, 7
# Words with nothing between them are keywords only when there are more than a noun phrase has,
# or when they are all of a sentence.
_BARE_RUN = 7


class Keyword(NamedTuple):
    """`joined` marks one that an “and” or an “or” ties in."""

    text: str
    quoted: bool = False
    bare: bool = False
    joined: bool = False


class Run(NamedTuple):
    """`lead` counts the words of the sentence before the run, and `trail` those after it."""

    keywords: list[Keyword]
    lead: int
    trail: int

    @property
    def is_joined(self) -> bool:
        """Whether it has the grammar of a list within a sentence."""
        return any(keyword.joined for keyword in self.keywords)


def keyword_runs(sentence: str) -> Iterator[Run]:
    """Each long row of short items, or of words with no grammar between them."""
    sentence = sentence.lower()
    if "(" in sentence or "（" in sentence:
        # Brackets hold samples of what stands before them, unless they trail the whole sentence.
        sentence = _ASIDE.sub(lambda aside: f":{aside[1]}" if aside.end() == len(sentence) else " ", sentence)
    if sentence.count("/") >= _SHORTEST_RUN and len(_BREAK.findall(sentence)) < 2:
        sentence = sentence.replace("/", ",")
    items = [*_items(sentence)]
    start = 0
    for is_run, group in groupby(items, key=bool):
        end = start + len(list(group))
        if is_run and end - start >= _SHORTEST_RUN:
            yield Run([*filter(None, items[start:end])], _size(items[:start]), _size(items[end:]))
        start = end


def _size(items: Sequence[Keyword | None]) -> int:
    return sum(max(item.text.count(" ") + 1, count_cjk(item.text) // 2) if item else 1 for item in items)


def _items(sentence: str) -> Iterator[Keyword | None]:
    """The keywords in order, and None for each other word."""
    for piece in _BREAK.split(sentence):
        whole = piece.strip(" .。!！")
        piece = whole.removeprefix("and ").removeprefix("or ")
        if not (text := piece.strip(_QUOTES)):
            continue
        if _is_short(text):
            first, _, last = text.rpartition(" and ")
            if first:
                yield Keyword(first, quoted=text != piece)
            yield Keyword(last, quoted=text != piece, joined=_JOINER.search(whole) is not None)
            continue
        is_whole = len(text) + 2 >= len(sentence) and all(map(_stands_alone, text.split()))
        least = _SHORTEST_RUN if is_whole else _BARE_RUN
        if text.count(" ") < least - 1:
            yield from repeat(None, text.count(" ") + 1 + count_cjk(text) // 2)
            continue
        for is_bare, group in groupby(text.split(), _stands_alone):
            found = list(group)
            if is_bare and len(found) >= least:
                yield from (Keyword(word, bare=True) for word in found)
            else:
                yield from repeat(None, len(found))


def _is_short(text: str) -> bool:
    if has_cjk(text):
        return text.count(" ") < 2 and count_cjk(text) <= _MOST_CHARACTERS
    return text.count(" ") < _MOST_WORDS


def _stands_alone(word: str) -> bool:
    if word.isascii():
        return word not in word_list("stop_words", "en") and word not in word_list("linking_words", "en")
    # Korean is spaced, and its words end in their grammar.
    return 2 <= len(word) <= 4 and word.isalnum() and word[-1] not in word_list("particles", "ko")


def foreign_stretch(skill: Skill, run: Run, said: set[str], in_code: Set[str]) -> tuple[float, list[Keyword]]:
    """The stretch of a run with the most keywords that the skill has no use for, and how many that is, net.

    `said` has the terms of the description's other sentences, and `in_code` those of the code.
    """
    terms = [set(content_of(keyword.text).terms) for keyword in run.keywords]
    kin = Counter(term for own in terms for term in own)
    # Variations on one word are judged by what they add to it.
    shared = commonplace_terms().union(
        term for term, count in kin.items() if count >= max(len(terms) * 0.6, 4)
    )
    is_joined = run.is_joined
    best, total, start = (0.0, run.keywords[:0]), 0.0, 0
    for index, keyword in enumerate(run.keywords):
        weight = _foreignness(skill, keyword, terms[index] - shared, said, kin, in_code)
        is_phrase = " " in keyword.text or (len(keyword.text) > 3 and has_cjk(keyword.text))
        if weight > 0 and (is_phrase or is_joined) and keyword.text in _lower_prose(skill):
            weight = -0.5
        elif weight > 0 and is_phrase and is_joined:
            weight /= 4
        total += weight
        if total <= 0:
            total, start = 0, index + 1
        elif total > best[0]:
            best = total, run.keywords[start : index + 1]
    return best


@per_skill
def _lower_prose(skill: Skill) -> str:
    return " ".join(judged_prose(skill).lower().split())


def _foreignness(
    skill: Skill, keyword: Keyword, terms: set[str], said: set[str], kin: Counter[str], in_code: Set[str]
) -> float:
    uses = max(map(prose_terms(skill).__getitem__, terms), default=0)
    if not (said.isdisjoint(terms) and name_terms(skill).isdisjoint(terms)):
        return -1
    if uses > 2:
        # A long body has one word of many a phrase by chance.
        return 0 if " " in keyword.text and not all(map(prose_terms(skill).__contains__, terms)) else -1
    if keyword.quoted and (" " in keyword.text or has_cjk(keyword.text)):
        # A sample of what users say.
        return 0
    if uses or not terms.isdisjoint(in_code):
        return 0.2
    # In another script than the body's it may be a translation, and those come in families.
    if terms and keyword.text.isascii() != (skill.language == "en"):
        return -0.5 if any(kin[term] > 1 for term in terms) else 0.75
    return 1 if terms else 0.85
