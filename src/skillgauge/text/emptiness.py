"""How much a text sounds like talk about nothing, by a table of word weights."""

from functools import cache
from itertools import repeat

from skillgauge.packaged import packaged_path
from skillgauge.text.patterns import regex
from skillgauge.text.tokens import has_cjk
from skillgauge.text.words import words

# Kana, Han and Hangul. Hiragana counts here, since the tone of Japanese lies in its endings.
_CJK_RUN = regex("[^\x00-\u3040\u3100-\u33ff\ud7a4-\U0010ffff]+")
# A few words prove little, so every text is taken to have this many more, which weigh nothing.
DOUBT = 3
# Stands in the table for every word that is not in it.
OTHER = "*"


def cjk_units(text: str) -> list[str]:
    """Each character and each pair of them, which stand in for words."""
    runs = _CJK_RUN.findall(text) if has_cjk(text) else ()
    return [unit for run in runs for unit in (*run, *map(str.__add__, run, run[1:]))]


@cache
def _weights(script: str) -> dict[str, int]:
    """Each line of a table is a weight and the words that have it. `tools/derive_word_weights.py` writes them."""
    table: dict[str, int] = {}
    with open(packaged_path(f"text/lexicons/weights-{script}.txt"), encoding="utf-8") as file:
        for line in file:
            weight, *units = line.split()
            table.update(zip(units, repeat(int(weight))))
    return table


def _total(units: list[str], script: str) -> int:
    if not units:
        return 0
    table = _weights(script)
    return sum(map(table.get, units, repeat(table[OTHER])))


def emptiness(text: str) -> float:
    """The mean weight of the words: below 0 for most real instructions, and above 5 for most platitudes."""
    spaced, unspaced = words(text), cjk_units(text)
    # Two characters and their two pairs make about one word.
    total = _total(spaced, "latin") + _total(unspaced, "cjk") / 4
    return total / (len(spaced) + len(unspaced) / 4 + DOUBT)
