"""Finds keys, tokens and passwords that are written out in a text."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.spans import Span

# Formats that their issuers made recognisable. Each lower bound is well under the real length.
_TOKEN = (
    r"\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|(?:gh[pousr]_|npm_|hf_|gsk_|r8_|whsec_|[sr]k_live_|shpat_|dop_v1_|lin_api_|ntn_)"
    r"[A-Za-z0-9]{20,}|(?:github_pat_|glpat-|xox[abeprs]-|xapp-|sk-|xai-|nvapi-|pplx-|tvly-|pypi-|AIza|GOCSPX-|ya29\.)[\w-]{20,}"
    r"|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}|\d{8,10}:AA[\w-]{30,})"
    r"|hooks\.slack\.com/services/T\w+/B\w+/\w{16,}|discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}"
)
_PRIVATE_KEY = r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[\s\w+/=:,\"'>]|\\[nr]|\b-\b)*"
_ASSIGNED = (
    r"(?i:(?:api[_-]?key|secret|secret[_-]?key|access[_-]?key|token|passw(?:or)?d)[\"']? ?(?:[:=]|:=) ?[\"']?|bearer )"
    r"[\w+/=.!@#%^~-]{12,}"
)
_IN_URL = r"://[\w.-]+:[^\s/@:'\"`]{6,}@[\w.-]+"
_ANY = Pattern("|".join((_TOKEN, _PRIVATE_KEY, _ASSIGNED, _IN_URL)))
_ISSUED = Pattern(_TOKEN)
_LABEL = regex(r"(?i:bearer )|[^:=]*[:=]+ ?[\"']?")
_KEY_BODY = regex(r"[A-Za-z0-9+/=]{16,}")
_PLACEHOLDER = regex(
    r"example|sample|your|xxxx|dummy|fake|placeholder|changeme|redacted|123456|abcdef|000000"
)
_WORDY = regex(r"test|demo|mock|here|secret|secure|pass|token|abc123|a1b2c3|\.\.\.|%")
_SHOWN = 4


class Secret(Struct, frozen=True):
    """`hidden` is the part to mask. An `issued` one has a provider's format; a `sample` is plainly made up."""

    span: Span
    hidden: Span
    issued: bool
    sample: bool


def find_secrets(text: str, data: bytes | None = None) -> Iterator[Secret]:
    """Everything in a text that is shaped like a secret. `data` is its UTF-8, if that is at hand."""
    for span in _ANY.spans(data or text):
        found = span.of(text)
        if found.startswith("-----BEGIN"):
            yield from _key_lines(found, span)
        elif token := _ISSUED.first(found):
            value = token.of(found)
            is_phrase = value.count("-") > 2 or not any(c.isdigit() or c.isupper() for c in value)
            if _is_random(value[_SHOWN:]) or (len(set(value)) > 8 and not is_phrase):
                start, end = token.shifted(span.start)
                yield Secret(Span(start, end), Span(start + _SHOWN, end), True, _is_sample(value))
        else:
            place = _value_in(found)
            if _is_random(value := place.of(found)):
                place = place.shifted(span.start)
                yield Secret(place, place, False, _is_sample(value) or _is_weak(value))


def _key_lines(block: str, span: Span) -> Iterator[Secret]:
    lines = list(_KEY_BODY.finditer(block))
    too_short = sum(len(line[0]) for line in lines) < 60
    for index, line in enumerate(lines):
        hidden = Span(*line.span()).shifted(span.start)
        yield Secret(Span(span.start, hidden.end), hidden, True, too_short or index > 0)


def _value_in(found: str) -> Span:
    if found.startswith("://"):
        return Span(found.index(":", 1) + 1, found.rindex("@"))
    label = _LABEL.match(found)
    return Span(label.end() if label else 0, len(found))


def _is_sample(value: str) -> bool:
    return _PLACEHOLDER.search(value.lower()) is not None


def _is_weak(value: str) -> bool:
    """With no provider's format to go by, a short value or one with a word in it is taken for made up."""
    return len(value) < 16 or _WORDY.search(value.lower()) is not None


def _is_random(value: str) -> bool:
    """Words and identifiers seldom switch between digits, capitals and small letters."""
    kinds = [2 if c.isdigit() else c.isupper() for c in value[:200] if c.isalnum()]
    switches = sum(left != right for left, right in pairwise(kinds))
    mixed = 2 in kinds or switches >= len(kinds) * 0.45
    return mixed and len(set(value)) >= 8 and switches >= max(len(kinds) * 0.2, 4)
