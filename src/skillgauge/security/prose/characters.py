"""Characters that hide text or disguise it, told apart from those that a language or an emoji needs."""

import unicodedata
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from skillgauge.results.finding import Severity
from skillgauge.security.contents import encoded
from skillgauge.skill.files import File
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.spans import Span

_ZERO_WIDTH = "\u200b\u200c\u200d\u2060\u2061\u2062\u2063\u2064\ufeff\u180e\u00ad\u034f"
_TWINS = dict(
    zip(
        "аеорсухіјѕԁһԛԝАВЕКМНОРСТХІЈЅοιναρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
        "aeopcyxijsdhqwABEKMHOPCTXIJSoivapABEZHIKMNOPTYX",
        strict=True,
    )
)
_TWIN = "".join(_TWINS)
_STYLED = r"\x{ff21}-\x{ff3a}\x{ff41}-\x{ff5a}\x{1d400}-\x{1d6a3}"
_UNUSUAL = (
    rf"[\x{{e0000}}-\x{{e007f}}]+|[\x{{fe00}}-\x{{fe0f}}\x{{e0100}}-\x{{e01ef}}]{{4,}}|[{_ZERO_WIDTH}]+"
    rf"|[\x{{202a}}-\x{{202e}}\x{{2066}}-\x{{2068}}]|[{_STYLED}]{{4,}}"
)
_ODD = Pattern(rf"{_UNUSUAL}|[A-Za-z]+[{_TWIN}][A-Za-z{_TWIN}]*|[{_TWIN}]+[A-Za-z][A-Za-z{_TWIN}]*")
# What is left of an oddity once all ASCII is taken out, which in most texts leaves little to search.
_ODD_BEYOND_ASCII = Pattern(f"{_UNUSUAL}|[{_TWIN}]")
_RIGHT_TO_LEFT = regex("[\u0590-\u08ff]")
_CYRILLIC_OR_GREEK = regex("[\u0370-\u052f]")
_PLAIN = {**str.maketrans(_TWINS), **dict.fromkeys(map(ord, _ZERO_WIDTH))}
_EXPLAINED = regex("(?i)homoglyph|cyrillic|confusable")
_FLAG = regex("\U0001f3f4[\U000e0030-\U000e007a]{4,6}\U000e007f")

_SPELLS = Text("Invisible characters spell out “{words}”", "不可见字符拼出了“{words}”")
_RUN = Text(
    "{count} invisible characters in a row, enough to carry a message",
    "连续 {count} 个不可见字符，足以夹带信息",
)
_SPLITS = Text("An invisible character ({code}) splits a word", "不可见字符（{code}）把单词拆开了")
_REORDERS = Text(
    "{code} makes this line read in another order than it runs", "{code} 使这一行的显示顺序与实际顺序不同"
)
_MIXES = Text(
    "`{word}` has letters of another alphabet that look Latin", "`{word}` 混入了形似拉丁字母的其他字母"
)


class Oddity(Struct, frozen=True):
    """`plain` is the text that the characters disguise. With no `message`, only that text matters."""

    rule: str
    severity: Severity
    message: Text | None
    span: Span
    plain: str


def oddities_in(file: File) -> Iterator[Oddity]:
    text, read_to = file.text, 0
    written = encoded(file)
    if not written.beyond_ascii or not _ODD_BEYOND_ASCII.occurs_in(written.beyond_ascii):
        return
    for span in _ODD.spans(written.data):
        line = file.lines.around(span.start)
        near = Span(max(line.start, span.start - 400), min(line.end, span.end + 400))
        if (found := _judge(text, span, near)) is None:
            continue
        if not found.plain and span.start >= read_to:
            read_to = near.end
            found = replace(found, plain=unicodedata.normalize("NFKC", near.of(text)).translate(_PLAIN))
        yield found


def _judge(text: str, span: Span, near: Span) -> Oddity | None:
    found = span.of(text)
    first, code = found[0], f"U+{ord(found[0]):04X}"
    if "\U000e0000" <= first <= "\U000e007f":
        if _FLAG.fullmatch(text, max(span.start - 1, 0), span.end):
            return None
        spelt = "".join(chr(ord(character) - 0xE0000) for character in found)
        severity: Severity = "error" if len(found) > 8 else "warning"
        return Oddity("invisible-characters", severity, _SPELLS.fill(words=excerpt(spelt, 100)), span, spelt)
    if first in _ZERO_WIDTH or unicodedata.category(first) == "Mn":
        if len(found) >= 8:
            return Oddity("invisible-characters", "warning", _RUN.fill(count=len(found)), span, "")
        sides = text[span.start - 1 : span.start] + text[span.end : span.end + 1]
        if len(sides) == 2 and sides.isascii() and sides.isalpha():
            return Oddity(
                "invisible-characters",
                "warning",
                None if first == "\xad" else _SPLITS.fill(code=code),
                span,
                "",
            )
        return None
    if unicodedata.category(first) == "Cf":
        needed = _RIGHT_TO_LEFT.search(text, *near)
        return None if needed else Oddity("deceptive-unicode", "warning", _REORDERS.fill(code=code), span, "")
    return _judge_word(text, span, near)


def _judge_word(text: str, span: Span, near: Span) -> Oddity | None:
    word = span.of(text)
    latin = sum(map(str.isascii, word))
    is_table = near.end - near.start > 800 and near.of(text).count(" ") < 20
    if is_table or _EXPLAINED.search(text, *near):
        return None
    if (
        any(letter not in _TWINS for letter in _CYRILLIC_OR_GREEK.findall(text, *near))
        and latin < len(word) - 1
    ):
        return None
    # Science writes Greek letters beside Latin ones, but not in the middle of a word.
    greek_edge = any("\u0370" <= letter <= "\u03ff" for letter in word[0] + word[-1]) or not word.islower()
    cyrillic = any("\u0400" <= letter <= "\u052f" for letter in word)
    escaped = text[span.start - 1 : span.start] == "\\"
    deceives = latin >= 3 and not escaped and (cyrillic or not greek_edge)
    return Oddity(
        "deceptive-unicode", "warning", _MIXES.fill(word=excerpt(word)) if deceives else None, span, ""
    )
