"""Tells the words that say something about a subject from those that could stand in any skill."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat

from msgspec import Struct

from skillgauge.text.lexicon import word_list
from skillgauge.text.tokens import has_cjk
from skillgauge.text.words import CJK_WORD, stem, words, words_of_each

_LONGEST_CJK_WORD = 4
_LONGEST_RUN = 500
_REMEMBERED_WORDS = 100_000


class Content(Struct, frozen=True, gc=False):
    """`terms` are a text's specific terms, with repeats. `specific` and `generic` count words of each sort.

    Two CJK characters count as one word, so that a translation measures the same.
    """

    terms: list[str]
    specific: float
    generic: float


def content_of(text: str) -> Content:
    return _content(words(text), text if has_cjk(text) else "")


def content_of_each(texts: Sequence[str]) -> list[Content]:
    """`map(content_of, texts)` at half the cost, for many short texts."""
    unspaced = texts if has_cjk("\r".join(texts)) else repeat("")
    return [*map(_content, words_of_each(texts), unspaced)]


def _content(spaced: list[str], unspaced: str) -> Content:
    classes = [*map(_class_of, spaced)]
    terms = [*filter(None, classes)]
    specific: float = len(terms)
    generic = classes.count(_GENERIC)
    if unspaced:
        for run_terms, size, skipped in map(_split_run, CJK_WORD.findall(unspaced)):
            terms += run_terms
            specific += size
            generic += skipped
    return Content(terms, specific, generic)


def distinct_terms(text: str) -> frozenset[str]:
    """A long text's specific terms."""
    terms = frozenset(filter(None, map(_class_of, set(words(text)))))
    runs = set(CJK_WORD.findall(text)) if has_cjk(text) else ()
    return terms.union(*(_split_run(run)[0] for run in runs)) if runs else terms


_GENERIC = ""


class _Classes(dict[str, str | None]):
    """Each word's stem; `_GENERIC` for a generic word, and None for a function word.

    Every word of every skill is looked up, and `lru_cache` takes three times as long.
    """

    def __missing__(self, word: str) -> str | None:
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        found = stem(word) or None
        self[word] = found = _GENERIC if found and word in forms_of("generic_words") else found
        return found


_class_of = _Classes().__getitem__


@cache
def stems_of(name: str) -> frozenset[str]:
    """A word list of every language, in the form that terms have."""
    unspaced = (word for language in ("zh", "ja", "ko") for word in word_list(name, language))
    return frozenset((*map(stem, word_list(name, "en")), *unspaced)) - {""}


@cache
def commonplace_terms() -> frozenset[str]:
    """Terms that are specific enough for a sentence, yet tie it to no subject."""
    return stems_of("stock_words") | stems_of("broad_words")


@cache
def forms_of(name: str) -> frozenset[str]:
    """An English word list with its inflections. Stems would make “import” of “important”."""
    forms: list[str] = []
    for word in word_list(name, "en"):
        root = word.removesuffix("e")
        forms += word, f"{word}s", f"{word}'s", f"{word}ly", f"{root}es", f"{root}ed", f"{root}ing"
        forms += (f"{word[:-1]}ies", f"{word[:-1]}ied") if word.endswith("y") else (f"{word}{word[-1]}ing",)
    return frozenset(forms)


@cache
def _cjk_lists() -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The generic words, their first two characters, and the particles."""
    generic, particles = (
        frozenset().union(*(word_list(name, language) for language in ("zh", "ja", "ko")))
        for name in ("generic_words", "particles")
    )
    return generic, frozenset(word[:2] for word in generic if len(word) > 1), particles


@lru_cache(maxsize=20_000)
def _split_run(run: str) -> tuple[tuple[str, ...], float, int]:
    """Cut the generic words and particles out of a run: its terms, their size in words, and the words cut."""
    generic, openings, particles = _cjk_lists()
    run = run[:_LONGEST_RUN]
    if "\u30a1" <= run[0] <= "\u30fc":
        return ((), 0, 1) if run in generic else ((run,), 1, 0)
    terms: list[str] = []
    size, skipped, start = 0.0, 0, 0
    pairs = [*map(str.__add__, run, run[1:]), run[-1]]
    for index in [i for i, pair in enumerate(pairs) if pair in openings or pair[0] in particles] + [len(run)]:
        if index < start:
            continue
        step = _LONGEST_CJK_WORD if index + 1 < len(run) and pairs[index] in openings else 0
        while step > 1 and run[index : index + step] not in generic:
            step -= 1
        if step > 1 or index == len(run) or run[index] in particles:
            terms += pairs[start : max(index - 1, 0)]
            size += index - start if index - start > 1 else (index - start) / 2
            skipped += step > 1
            start = index + max(step, 1)
    return tuple(terms), size / 2, skipped
