"""Which language a text is written in, as far as the word lists care."""

from typing import Literal

from skillgauge.text.lexicon import word_list
from skillgauge.text.patterns import regex
from skillgauge.text.tokens import beyond_ascii, count_cjk
from skillgauge.text.words import words

Language = Literal["en", "zh", "ja", "ko", "other"]

_SAMPLE = 6000
_KANA = regex("[\u3041-\u30fa]")
_HANGUL = regex("[^\x00-\uabff\ud7a4-\U0010ffff]")
# Greek, Cyrillic, Hebrew, Arabic, the Indic scripts, Thai, and the letters that only Vietnamese has.
_OTHER_LETTER = regex("[\u0370-\u10ff\u1ea0-\u1ef9]")
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else 0x20 for byte in range(256))


def detect_language(text: str) -> Language:
    """`other` is a language with no word lists, where wording checks do not apply."""
    sample = " ".join(text[: _SAMPLE * 2].split())[:_SAMPLE]
    rest = "" if sample.isascii() else beyond_ascii(sample)
    cjk, other_letters = count_cjk(rest), len(_OTHER_LETTER.findall(rest))
    if cjk or other_letters:
        latin_words = len(sample.encode("ascii", "replace").translate(_LETTERS_ONLY).split())
        if cjk > latin_words * 0.8:
            if len(_HANGUL.findall(rest)) > cjk * 0.3:
                return "ko"
            return "ja" if len(_KANA.findall(rest)) > cjk * 0.1 else "zh"
        if other_letters > latin_words * 0.25:
            return "other"
    found = words(sample)
    foreign_words = word_list("foreign_words", "en")
    if foreign_words.isdisjoint(found):
        return "en"
    foreign = sum(map(foreign_words.__contains__, found))
    english = sum(map(word_list("stop_words", "en").__contains__, found))
    return "other" if foreign > max(english, 1) else "en"
