"""Words, content terms and sentences, in spaced and unspaced scripts."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import Stemmer

from skillgauge.text.lexicon import word_list
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span, as_span
from skillgauge.text.tokens import beyond_ascii, has_cjk

_WORD = regex(r"[a-z0-9\u00df-\u00f6\u00f8-\u052f]+(?:'[a-z]+)?")
_OTHER_LETTER = regex("[\u00df-\u00f6\u00f8-\u052f]")
# Splitting is three times as quick as a pattern. No skill's text has a carriage return, so one can part texts.
_SPACE_OUT = bytes(byte if bytes([byte]).isalnum() or byte in b"'\r" else 0x20 for byte in range(256)).lower()
# An apostrophe that is no part of a word, or the end of a word that has one.
_APOSTROPHE = regex(r"'(?:(?<=[a-z0-9]')([a-z]+)(?:'|(?=[0-9]))|(?<![a-z0-9]')|(?![a-z]))")
# Katakana, then Han and Hangul. Hiragana is grammar, and so is no part of a term.
CJK_WORD = regex("[\u30a1-\u30fa\u30fc]+|[^\x00-\u33ff\ud7a4-\U0010ffff]+")
# `re` skips ahead quickly only to a pattern that starts with one character, so each mark has its own.
_STOPS = {mark: regex(rf"""\{mark}(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)["'”’)]?(?= |$)""") for mark in ".!?"} | {
    mark: regex(mark) for mark in "。！？"
}
_LINE_BREAK = regex("\n")
_STEMMER = Stemmer.Stemmer("english", 0)


def words(text: str) -> list[str]:
    """The lower-case words of the alphabetic scripts."""
    return _WORD.findall(_lowered(text)) if _has_other_letters(text) else _spaced_out(text).split()


def words_of_each(texts: Sequence[str]) -> Iterator[list[str]]:
    """`map(words, texts)` at half the cost, for many short texts."""
    whole = "\r".join(texts)
    if _has_other_letters(whole) or whole.count("\r") >= len(texts):
        return map(words, texts)
    return map(str.split, _spaced_out(whole).split("\r"))


def _lowered(text: str) -> str:
    return text.lower().replace("’", "'")


def _has_other_letters(text: str) -> bool:
    return not text.isascii() and _OTHER_LETTER.search(beyond_ascii(text).lower()) is not None


def _spaced_out(text: str) -> str:
    """A text's ASCII words in lower case, with spaces for all else."""
    spaced = text.replace("’", "'").encode("ascii", "replace").translate(_SPACE_OUT).decode()
    return _APOSTROPHE.sub(_without_stray_apostrophe, spaced) if "'" in spaced else spaced


def _without_stray_apostrophe(found: re.Match[str]) -> str:
    return f"'{found[1]} " if found[1] else " "


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The stem of a content word; empty for a function word or a number."""
    if len(word) < 2 or word.isdigit() or word in word_list("stop_words", "en"):
        return ""
    return str(_STEMMER.stemWord(word))


def cjk_terms(text: str) -> list[str]:
    """Overlapping pairs of characters, which stand in for words where nothing separates them."""
    if not has_cjk(text):
        return []
    stop = _cjk_stop_characters()
    return [
        run[index : index + 2]
        for run in CJK_WORD.findall(text)
        for index in range(len(run) - 1)
        if run[index] not in stop and run[index + 1] not in stop
    ]


@lru_cache(maxsize=1)
def _cjk_stop_characters() -> frozenset[str]:
    return word_list("stop_words", "zh") | word_list("stop_words", "ko")


def terms(text: str) -> list[str]:
    """What a text is about: the stems of its content words, then its CJK character pairs."""
    return [*filter(None, map(stem, words(text))), *cjk_terms(text)]


def sentence_stops(text: str) -> list[int]:
    """Where each mark that ends a sentence does itself end, in order."""
    stops: list[int] = []
    for mark, pattern in _STOPS.items():
        if mark in text:
            stops += map(re.Match.end, pattern.finditer(text))
    return sorted(stops)


def sentences(text: str) -> Iterator[Span]:
    """Where each sentence lies. A line break ends one too."""
    ends = sentence_stops(text)
    if "\n" in text:
        ends = sorted([*ends, *map(re.Match.end, _LINE_BREAK.finditer(text))])
    start = 0
    for end in (*ends, len(text)):
        piece = text[start:end]
        if stripped := piece.strip():
            first = end - len(piece.lstrip())
            yield as_span((first, first + len(stripped)))
        start = end
