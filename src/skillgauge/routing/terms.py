"""Turns a request or a description into terms: its words, and the meanings that they share with others."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import Stemmer

from skillgauge.text.patterns import regex

# A run of letters and digits in a spaced script, a run of katakana, or one of Han or Hangul.
_RUN = regex(
    r"([A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]+(?:'[a-z]{1,2}\b|\+\+|#)?)"
    "|([\u30a1-\u30fa\u30fc]+|[^\x00-\u33ff\ua000-\U0010ffff]+|[^\x00-\uabff\ud7a4-\U0010ffff]+)"
)
_CAMEL_PART = regex(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_STEMMER = Stemmer.Stemmer("english", 0)
# Particles, and the endings that make a verb of a noun.
_KOREAN_ENDING = regex(
    "(?<=..)(?:[하해했합할한함되된됩됐될].{0,5}|시[켜키].{0,4}|.?니다|들?(?:에서|에게|으로|부터|까지|이나|이랑|처럼|[에로와과])[는도의]?"
    "|들?[은는이가을를의도만]|들)$|(?<=^.)[을를은는]$"
)
_FIRST_HANGUL, _LAST_KATAKANA = "\uac00", "\u30fc"
_LONGEST_UNSPACED_WORD = 9
# The stemmer would give each of these the stem of an unrelated word.
_UNSTEMMED = frozenset(
    {"excel", "authorization", "authorize", "production", "accessibility", "accessible", "general", "generic"}
    | {"organization", "experiment", "experiments", "ios", "ads", "localization", "localize", "accounting"}
)
_LONGEST_WORD = 40
_LONGEST_RUN = 200


class Token(NamedTuple):
    """`word` is as it was written. `term` is its stem or a pair of CJK characters, and `meaning` its line of
    the thesaurus; either may be empty.
    """

    word: str
    term: str
    meaning: str

    @property
    def concept(self) -> str:
        """The same for two words that mean the same."""
        return self.meaning or self.term


class Vocabulary(NamedTuple):
    stop_words: frozenset[str]
    common: frozenset[str]
    meanings: dict[str, str]
    kindred: dict[str, frozenset[str]]
    programs: frozenset[str]
    products: frozenset[str]


@cache
def vocabulary() -> Vocabulary:
    meanings: dict[str, str] = {}
    for line in _lines("thesaurus"):
        for entry in line:
            meanings.setdefault(" ".join(map(_stem, entry.split("-"))), "=" + line[0])
    for english, *others in (*_lines("thesaurus-ja"), *_lines("thesaurus-ko")):
        for entry in others:
            meanings.setdefault(entry, "=" + english)
    common = {_stem(word) for word in _words("common-words")}
    common |= {meaning for meaning in meanings.values() if _stem(meaning[1:]) in common}
    groups = (frozenset("=" + word for word in line) for line in _lines("kindred"))
    kindred = {meaning: group for group in groups for meaning in group}
    return Vocabulary(
        _words("stop-words"), frozenset(common), meanings, kindred, _words("programs"), _words("products")
    )


@cache
def _phrase_openers() -> frozenset[str]:
    return frozenset(phrase.partition(" ")[0] for phrase in vocabulary().meanings if " " in phrase)


@cache
def _longest_words() -> dict[str, int]:
    """The length of the longest known word, by its first two characters."""
    return {
        word[:2]: len(word) for word in sorted((*vocabulary().meanings, *vocabulary().stop_words), key=len)
    }


def _stem(word: str) -> str:
    if word in _UNSTEMMED:
        return word + "_"
    return str(_STEMMER.stemWord(word)) if word.isascii() else word


def _words(name: str) -> frozenset[str]:
    return frozenset(word for line in _lines(name) for word in line)


def _lines(name: str) -> list[list[str]]:
    text = (Path(__file__).parent / "vocabulary" / f"{name}.txt").read_text("utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


def tokens(text: str) -> list[Token]:
    """The content words of a text, in order."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
    meanings, openers = vocabulary().meanings, _phrase_openers()
    found: list[Token] = []
    before = stem_before = ""
    for word, unspaced in _RUN.findall(text):
        if unspaced:
            found += _unspaced(unspaced[:_LONGEST_RUN])
            stem_before = ""
            continue
        stem, own = _spaced(word[:_LONGEST_WORD])
        if stem_before in openers and (phrase := meanings.get(f"{stem_before} {stem}")):
            # "Pull request" means neither "pull" nor "request".
            if found and found[-1].word == before:
                found[-1] = found[-1]._replace(meaning="")
            found.append(Token(f"{before} {word}", stem if own else "", phrase))
        else:
            found += own
        before, stem_before = word, stem
    return found


@lru_cache(maxsize=100_000)
def _spaced(word: str) -> tuple[str, tuple[Token, ...]]:
    """A word's stem, and its tokens: `getConfig` also stands for `get` and `config`."""
    known = vocabulary()
    lower = word.lower()
    is_plural_acronym = word[-1] == "s" and word[:-1].isupper() and len(word) > 2
    stem = _stem(lower[:-1] if is_plural_acronym else lower)
    if lower in known.stop_words or lower.isdigit() or (len(word) < 2 and word not in "CR"):
        return stem, ()
    whole = Token(word, stem, known.meanings.get(stem, ""))
    parts = _CAMEL_PART.findall(word)
    if len(parts) < 2 or whole.meaning:
        return stem, (whole,)
    return stem, (whole, *(token._replace(word=word) for part in parts for token in _spaced(part)[1]))


@lru_cache(maxsize=20_000)
def _unspaced(run: str) -> tuple[Token, ...]:
    """Known words by longest match, and what lies between them."""
    known = vocabulary()
    if run[0] >= _FIRST_HANGUL and run not in known.meanings:
        run = "" if run in known.stop_words else _KOREAN_ENDING.sub("", run)
    found: list[Token] = []
    start = index = 0
    while index < len(run):
        word = _known_word_at(run, index)
        if word:
            found += _unknown(run[start:index])
            if word in known.meanings:
                found.append(Token(word, word, known.meanings[word]))
            start = index + len(word)
        index += len(word) or 1
    return (*found, *_unknown(run[start:]))


def _known_word_at(run: str, index: int) -> str:
    known = vocabulary()
    longest = _longest_words().get(run[index : index + 2], 0)
    for size in range(min(longest, _LONGEST_UNSPACED_WORD, len(run) - index), 1, -1):
        if (piece := run[index : index + size]) in known.meanings or piece in known.stop_words:
            return piece
    # One Hangul syllable is a word only when it stands alone.
    return run[index] if run[index] in known.stop_words and run[index] < _FIRST_HANGUL else ""


def _unknown(run: str) -> list[Token]:
    """Katakana spells one borrowed word. Otherwise each pair of characters stands in for a word."""
    if not run or run in vocabulary().stop_words:
        return []
    meanings = vocabulary().meanings
    if len(run) == 1 or run[0] <= _LAST_KATAKANA:
        return [Token(run, run.rstrip("ー"), meanings.get(run, ""))] if run != "ー" else []
    pairs = [Token(run, pair, "") for pair in map(str.__add__, run, run[1:])]
    # A verb of one character leads its object: 写周记.
    return [Token(run, "", meanings[run[0]]), *pairs] if len(run) > 2 and run[0] in meanings else pairs
