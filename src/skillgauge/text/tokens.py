"""An estimate of what a text costs a model, with no tokenizer."""

from skillgauge.text.patterns import regex
from skillgauge.text.remembering import remembering_bodies

# Written as what is not CJK, since `re` takes milliseconds to compile a class of 30,000 characters.
_CJK_RUN = regex("[^\x00-\u3000\ud7a4-\uf8ff\ufb00-\uff00\ufff0-\U0001ffff]+")
ASCII_BYTES = bytes(range(0x80))


@remembering_bodies
def beyond_ascii(text: str) -> str:
    """A text's other characters. Finding them so is ten times as quick as any pattern."""
    return without_ascii(text.encode("utf-8", "surrogatepass"))


def without_ascii(utf8: bytes) -> str:
    return utf8.translate(None, ASCII_BYTES).decode("utf-8", "surrogatepass")


def has_cjk(text: str) -> bool:
    return not text.isascii() and _CJK_RUN.search(beyond_ascii(text)) is not None


def count_cjk(text: str) -> int:
    """How many characters are Chinese, Japanese or Korean, their punctuation included."""
    return 0 if text.isascii() else sum(map(len, _CJK_RUN.findall(beyond_ascii(text))))


def estimate_tokens(text: str) -> int:
    """One token a CJK character, and one for every four other characters."""
    cjk = count_cjk(text)
    return cjk + (len(text) - cjk + 3) // 4
