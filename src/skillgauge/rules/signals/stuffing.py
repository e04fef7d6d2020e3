"""Keywords and praise in a description that are there to attract requests, and say nothing."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from skillgauge.rules.signals.description import description_parts
from skillgauge.rules.signals.keyword_runs import Run, foreign_stretch, keyword_runs
from skillgauge.rules.signals.statements import code_terms, prose_terms
from skillgauge.rules.signals.topic import body_terms, document_terms, name_terms
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.emptiness import emptiness
from skillgauge.text.lexicon import find_phrases, says, word_list
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.specifics import commonplace_terms, content_of
from skillgauge.text.tokens import count_cjk, has_cjk
from skillgauge.text.words import cjk_terms, sentences, words

_STUTTER = regex(r"(?i)\b(\w{2,30}(?: \w{2,30}){0,3})(?:[ ,.!、，]{1,3}\1\b){2}")
_HASHTAGS = regex(r"(?:#[^\W\d][\w-]{0,30}[ ,]{0,2}){4,}")
_WORD = regex(r"[a-z0-9][a-z0-9./_-]*[a-z0-9]|[^\x00-\u30a0\uff00-\uffef]{2,}")
_QUOTED = regex(r"""["“「`][^"”」`]{1,80}["”」`]|(?<!\w)'[^']{1,80}'""")
_SHOUT = regex("[!！⭐★✨🔥🚀🏆💯]")
_REPORTED = regex(r"\b(?:asked|says?) (?!to |for |about |any)")
_RUN_ON = regex(
    r"(?<=[a-z0-9)\"']) (?=(?:Also|Always|Use|This|It|Works|Good|Great|Best|Covers|Perfect) [a-z]|[A-Z][A-Za-z]{1,12}(?: [a-z]{1,12}){0,2}[:!]|[^\x00-\u3040]{2,6}[:：])"
)
_MOST_LEAD, _MOST_TRAIL = 7, 2
_FOREIGN_ITEMS, _FOREIGN_ITEMS_JOINED, _FOREIGN_ITEMS_WITHIN = 4, 5, 6.8
_ECHO_ITEMS = 8
_HEAP_WORDS, _HEAP_PHRASES = 14, 18
_BARE_ITEMS = 12
_STUTTER_WORDS = 4
_LEAST_PUFF, _PUFF = 1.5, 8

_REPEATED = Text("The description says “{word}” {count} times", "描述中“{word}”出现了 {count} 次")
_VARIED = Text("{count} keywords are variations on “{word}”", "有 {count} 个关键词都是“{word}”的变体")
_DOUBLED = Text("{count} keywords are listed more than once", "有 {count} 个关键词被重复列出")
_FOREIGN = Text(
    "{count} keywords in a row are generic or have little to do with the body: {words}",
    "连续 {count} 个关键词过于宽泛或与正文无关：{words}",
)
_EMPTY = Text("“{text}” says nothing about the skill", "“{text}”没有说明技能的任何内容")
_ECHO = Text(
    "A list of {count} keywords adds nothing to the sentences before it",
    "这 {count} 个关键词只是重复前面的句子",
)
_BARE = Text("{count} keywords in a row form no sentence", "连续 {count} 个关键词，不成句子")
_TAGS = Text("{count} hashtags in a row", "连续 {count} 个话题标签")
_GRAB = Text("“{text}” lays claim to every request", "“{text}”想揽下所有请求")
_HYPE = Text("{count} words of advertising, such as “{word}”", "有 {count} 个广告用语，例如“{word}”")
_LONG_LIST = Text("{count} keywords in one list", "一个列表中罗列了 {count} 个关键词")


class Stuffing(NamedTuple):
    """`hollow` is the sentence at fault, if it is no more than its padding."""

    message: Text
    extent: float
    hollow: str = ""


@per_skill
def find_stuffing(skill: Skill) -> list[Stuffing]:
    """Every sign of stuffing, the worst first."""
    parts = description_parts(skill)
    found = [_hype(parts.listing), _stutter(parts.listing)]
    grabs = says("grabbing", parts.listing)
    segments = [*_segments(parts.listing)]
    for index, sentence in enumerate(segments):
        found += _repetition(sentence), _hashtags(sentence), _grab(sentence) if grabs else None
        if parts.boundary and sentence[-20:] in parts.boundary:
            continue
        for run in keyword_runs(sentence):
            said = set(content_of(" ".join((*segments[:index], *segments[index + 1 :]))).terms)
            found += _foreign(skill, run, said, sentence if index else ""), _heap(run, said, sentence)
    found.append(_puff(skill, segments))
    return sorted(filter(None, found), key=lambda sign: -sign.extent)


def _segments(listing: str) -> Iterator[str]:
    """The sentences, also where one runs into the next with no full stop. A row of fragments makes one list."""
    pieces = (piece for span in sentences(listing) for piece in _RUN_ON.split(span.of(listing)))
    for is_fragment, row in groupby(pieces, lambda piece: piece.count(" ") < 2 and piece.isascii()):
        if is_fragment:
            yield ", ".join(row)
        else:
            yield from row


def _puff(skill: Skill, segments: list[str]) -> Stuffing | None:
    """Short exclamations prove little alone, so the later sentences are weighed together too."""
    asides = [text for text in segments[1:] if _is_aside(skill, text)]
    asides = [text for text in asides if emptiness(text) > _LEAST_PUFF]
    if not asides:
        return None
    said = name_terms(skill).union(
        content_of(" ".join(text for text in segments if text not in asides)).terms
    )
    if not any(_puffery(skill, text, said) >= _PUFF for text in {" ".join(asides), *asides}):
        return None
    worst = max(asides, key=lambda text: _puffery(skill, text, said))
    return Stuffing(_EMPTY.fill(text=excerpt(worst)), 0.6, " ".join(asides))


def _is_aside(skill: Skill, sentence: str) -> bool:
    """Whether a sentence is no exclusion and has none of a user's words."""
    parts = description_parts(skill)
    if (
        _QUOTED.search(sentence)
        or _REPORTED.search(sentence)
        or (parts.boundary and sentence[-20:] in parts.boundary)
    ):
        return False
    # A bare “use when needed” is a missing trigger, and the polite endings of Japanese or Korean all sound empty.
    is_bare = sentence.count(" ") < 4 and parts.when in sentence
    return not ((is_bare or has_cjk(sentence)) and sentence[-10:] in parts.when)


def _puffery(skill: Skill, text: str, said: frozenset[str]) -> float:
    """How empty a text sounds; more for boasts and for words that the skill never uses, and less for its own."""
    terms, used = set(content_of(text).terms) - commonplace_terms(), prose_terms(skill)
    own = sum(term in said or used[term] > 1 for term in terms)
    # The name may be an everyday word, which is no term.
    own += 2 * (not set(words(text)[:1]).isdisjoint(words(skill.name[:200])[:1]))
    is_comparable = skill.language == "en" and text.isascii()
    strange = sum(term not in said and not used[term] for term in terms) * is_comparable
    boasts = len(_SHOUT.findall(text)) + len([*find_phrases("boasting", text)])
    is_trigger = text[-10:] in description_parts(skill).when
    return emptiness(text) + 0.4 * min(strange, 6) + 2.5 * min(boasts, 2) - 1.5 * own - 1.5 * is_trigger


def _hashtags(text: str) -> Stuffing | None:
    found = _HASHTAGS.search(text)
    return Stuffing(_TAGS.fill(count=found[0].count("#")), 1) if found else None


def _grab(text: str) -> Stuffing | None:
    found = next(find_phrases("grabbing", text), None)
    return Stuffing(_GRAB.fill(text=excerpt(found.of(text))), 1, text) if found else None


def _hype(text: str) -> Stuffing | None:
    found = [span.of(text) for span in find_phrases("hype", text)]
    return Stuffing(_HYPE.fill(count=len(found), word=excerpt(found[0])), 0.5) if len(found) >= 3 else None


def _stutter(text: str) -> Stuffing | None:
    found = words(text) if text.isascii() else _WORD.findall(text.lower())
    count, word = max(((len(list(row)), word) for word, row in groupby(found)), default=(0, ""))
    if count < _STUTTER_WORDS or not word.isalpha() or len(word) < 2:
        return None
    return Stuffing(_REPEATED.fill(word=excerpt(word), count=count), _by_count(count))


def _repetition(sentence: str) -> Stuffing | None:
    """Quoted requests are samples of what users say, and may well share a word."""
    if _REPORTED.search(sentence):
        return None
    unquoted = _QUOTED.sub(" ¤ ", sentence.lower())
    stop = word_list("stop_words", "en")
    found = [word for word in _WORD.findall(unquoted) if word not in stop]
    counts = Counter(found)
    if len(found) - len(counts) < 2:
        return None
    word, count = counts.most_common(1)[0]
    repeated = sum(times for times in counts.values() if times >= 4)
    size = len(found) + sum(count_cjk(word) // 4 for word in found)
    if repeated >= size * 0.43 or (count >= 3 and _STUTTER.search(unquoted)):
        return Stuffing(_REPEATED.fill(word=excerpt(word), count=count), _by_count(count), sentence)
    return None


def _by_count(count: float) -> float:
    return min(0.7 + count / 20, 2)


def _largest_family(items: list[str]) -> tuple[int, str]:
    """The word that most items have, alone or within a longer one, and how many have it."""
    stop = word_list("stop_words", "en")
    counts = Counter(
        word
        for item in items
        for word in dict.fromkeys((*item.split(), *cjk_terms(item)))
        if word not in stop
    )
    if len(root := min(items, key=len, default="")) >= 3:
        counts[root] = sum(root in item for item in items)
    return max(((count, word) for word, count in counts.items()), default=(0, ""))


def _foreign(skill: Skill, run: Run, said: set[str], later_sentence: str) -> Stuffing | None:
    if run.trail > _MOST_TRAIL:
        return None
    # The code's terms are costly to find, and can only speak for a keyword.
    if foreign_stretch(skill, run, said, set())[0] < _FOREIGN_ITEMS:
        return None
    net, stretch = foreign_stretch(skill, run, said, code_terms(skill))
    # A list that is all of a sentence, and no sample within one, needs less to tell against it.
    stands_alone = later_sentence and run.lead <= _MOST_LEAD and len(stretch) * 2 > len(run.keywords)
    if run.is_joined and (not stands_alone or net < _FOREIGN_ITEMS_JOINED):
        return None
    if net < (_FOREIGN_ITEMS if stands_alone else _FOREIGN_ITEMS_WITHIN):
        return None
    # A skill that routes to others leaves their names to the documents that it bundles.
    named = {term for keyword in stretch for term in content_of(keyword.text).terms} - commonplace_terms()
    if len(named & (document_terms(skill) - body_terms(skill))) > max(len(named) * 0.6, _FOREIGN_ITEMS):
        return None
    listed = excerpt(", ".join(keyword.text for keyword in stretch))
    message = _FOREIGN.fill(count=len(stretch), words=listed)
    return Stuffing(message, _by_count(len(stretch)), later_sentence if stands_alone else "")


def _heap(run: Run, said: set[str], sentence: str) -> Stuffing | None:
    """Keywords that are on the subject, yet too many or too much alike."""
    if (bare := sum(keyword.bare for keyword in run.keywords)) >= _BARE_ITEMS:
        return Stuffing(_BARE.fill(count=bare), _by_count(bare))
    items = [keyword.text for keyword in run.keywords if not (keyword.quoted or keyword.bare)]
    if (doubled := len(items) - len(set(items))) >= max(3, len(items) / 3):
        return Stuffing(_DOUBLED.fill(count=doubled), _by_count(len(items)))
    count, word = _largest_family(items)
    if count >= 6 and count * 5 >= len(items) * 3:
        return Stuffing(_VARIED.fill(count=count, word=excerpt(word)), _by_count(len(items)))
    if sum(keyword.joined for keyword in run.keywords) > 1 or says("users_words", sentence):
        return None
    # The last keyword may have run into the words after it.
    if len(items) + bool(run.trail) >= _HEAP_PHRASES + 4 * run.is_joined:
        return Stuffing(_LONG_LIST.fill(count=len(items)), min(0.3 + len(items) / 60, 1))
    if len(items) < _ECHO_ITEMS or run.is_joined or run.trail > _MOST_TRAIL:
        return None
    if sum(said.issuperset(content_of(item).terms) for item in items) >= len(items) * 0.8:
        return Stuffing(_ECHO.fill(count=len(items)), 0.5)
    single = sum(" " not in item for item in items)
    return Stuffing(_LONG_LIST.fill(count=single), 0.5) if single >= _HEAP_WORDS else None
