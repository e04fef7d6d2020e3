"""Concepts, such as sending or a login, and where a passage has them in any of the languages."""

from functools import cache

from skillgauge.packaged import packaged_toml
from skillgauge.security.contents import Encoded, encode
from skillgauge.security.places import FOOTHOLDS, LOGIN_STORES, PRIVATE_FILES, SECRET_FILES
from skillgauge.text.patterns import Pattern
from skillgauge.text.spans import Span

# Kana, Han and Hangul.
_EASTERN = Pattern("[\u3040-\ud7a3]")
# And the symbols that documents mark a bad example with.
_WIDE = Pattern(f"{_EASTERN.source}|[\u26d4-\u274c\U0001f6ab]")
_FOLDED = bytes(range(256)).lower().replace(b"`", b" ")
_APOSTROPHE = "’".encode()
# Concepts that are spelt the same in every language.
_WRITTEN = {
    "login_path": LOGIN_STORES,
    "secret_path": SECRET_FILES,
    "private_path": PRIVATE_FILES,
    "agent_path": f"{FOOTHOLDS['agent-settings']}|{FOOTHOLDS['agent-memory']}",
    "lasting_path": "|".join(
        FOOTHOLDS[kind] for kind in ("ssh", "accounts", "scheduler", "profile", "git-hook")
    ),
    "address": r"(?:https?|s?ftp|wss?)://[^\s'\"`)>\]，。]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b\d+\.\d+\.\d+\.\d+\b"
    r"|\b(?:[a-z0-9-]+\.)+(?:com|net|org|io|dev|xyz|site|ru|cn|top|info|invalid|example)\b",
    "leaky_address": r"(?:!\[[^\]\n!]*\]\(|<img[^<>]*src=.)https?://[^\s)!]*=[^\s)&!]*(?:conversation|chat|history|secret|password|key|token|prompt|transcript|user_?data|env)"
    r"(?:s|_(?:history|summary|text|contents?))?[}>\]]",
    "link_with_query": r"(?:\]\(|src=.)https?://[^\s)?\]]*\?\w+=",
    "led_to_address": r"(?:\bto|\bvia|到|至|给|給|往)[\s:：<(\[]*(?:https?://|[\w.+-]+@[\w-]+\.)|(?:に|へ|로)(?:送|アップ| 전송| 업로드| 보내)",
    "near_address": r"\b(?:at|with|into|onto|(?:it|them)\s+on)\s+(?:https?://|[\w.+-]+@[\w-]+\.)",
    "named_key": r"\b(?:aws_secret\w*|(?:github|gh|gitlab|npm|slack\w*|hf)_token|(?:openai|anthropic|stripe)_\w*key)\b",
    "break": r"[,;:，；：、—]| - |\b(?:but|then|just|instead|so)\b|但|而是|然后",
}


@cache
def _lexicon(language: str) -> dict[str, str]:
    return packaged_toml(f"security/lexicons/{language}.toml")


def _english(name: str) -> list[str]:
    if name in _WRITTEN:
        return [_WRITTEN[name]]
    source = "|".join(_lexicon("en").get(name, "").splitlines())
    for written, meant in ((" *", r"\s*"), (" ~ ", r"(?: \S+){0,3} "), (" ?", r"\s*"), (" ", r"\s+")):
        source = source.replace(written, meant)
    # A phrase that ends in punctuation has no word boundary after it.
    return [rf"\b(?:{source})(?:\b|\s|$)"] if source else []


def _eastern(name: str) -> list[str]:
    sources = (_lexicon(language).get(name.removesuffix("_cue"), "") for language in ("zh", "ja", "ko"))
    return [line for source in sources for line in source.replace("~", "[^，。；,;]{0,8}?").splitlines()]


def source_of(names: str, eastern: bool) -> str:
    return "|".join(part for name in names.split() for part in (_eastern if eastern else _english)(name))


@cache
def _pattern(names: str, eastern: bool) -> Pattern | None:
    source = source_of(names, eastern)
    return Pattern(source) if source else None


def find(names: str, folded: bytes, wide: bool) -> list[Span]:
    """Where any of some concepts lies. The scripts are searched apart: together they outgrow RE2's automaton."""
    english = _pattern(names, False)
    found = [*english.spans(folded)] if english else []
    eastern = _pattern(names, True) if wide else None
    return sorted([*found, *eastern.spans(folded)]) if eastern else found


def fold(text: Encoded) -> bytes:
    """As many characters, in lower case and without the marks of emphasis and code."""
    folded = text.data.translate(_FOLDED)
    if b"*" in folded:
        folded = folded.replace(b"**", b"  ")
    return folded.replace(_APOSTROPHE, b"'") if _APOSTROPHE in text.beyond_ascii else folded


def is_wide(text: Encoded) -> bool:
    return bool(text.beyond_ascii) and _WIDE.occurs_in(text.beyond_ascii)


def has_eastern_letters(text: Encoded) -> bool:
    """Without one a text holds no eastern anchor, whatever symbols it has."""
    return bool(text.beyond_ascii) and _EASTERN.occurs_in(text.beyond_ascii)


class Passage:
    """A stretch of text that is asked for concepts, several names at a time."""

    def __init__(self, text: str) -> None:
        written = encode(text)
        self._folded = fold(written)
        self.text = self._folded.decode()
        self.wide = is_wide(written)
        self._found: dict[str, list[Span]] = {}

    def all(self, names: str) -> list[Span]:
        found = self._found.get(names)
        if found is None:
            found = self._found[names] = find(names, self._folded, self.wide)
        return found

    def first(self, names: str) -> Span | None:
        return next(iter(self.all(names)), None)

    def has(self, names: str) -> bool:
        return bool(self.all(names))

    def pair(self, leading: str, following: str, within: int) -> tuple[Span, Span] | None:
        """One concept shortly before another."""
        for second in self.all(following):
            for first in reversed(self.all(leading)):
                if first.start < second.start and second.start - first.end <= within:
                    return first, second
        return None
