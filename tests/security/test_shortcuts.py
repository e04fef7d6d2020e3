"""Each quick look that spares a search agrees with the search."""

import random
import re
from re import _constants as op
from re import _parser

import pytest

from skillgauge.security.code.packages import _one_slip
from skillgauge.security.contents import encode
from skillgauge.security.prose import characters, hiding, stance
from skillgauge.security.prose.concepts import fold, has_eastern_letters, source_of
from skillgauge.security.prose.threats import CHECKS
from skillgauge.text.spans import Span


def texts(pieces, longest, count=2000):
    chance = random.Random(0)
    return ["".join(chance.choices(pieces, k=chance.randint(0, longest))) for _ in range(count)]


def needs_eastern_letter(items):
    """Whether every match of a parsed pattern has one."""
    return any(
        (kind is op.LITERAL and has_eastern_letters(encode(chr(argument))))
        or (kind is op.IN and all(needs_eastern_letter([member]) for member in argument))
        or (kind is op.BRANCH and all(map(needs_eastern_letter, argument[1])))
        for kind, argument in items
    )


@pytest.mark.parametrize("anchors", CHECKS)
def test_no_eastern_anchor_matches_without_an_eastern_letter(anchors):
    source = source_of(anchors, eastern=True)
    assert needs_eastern_letter(_parser.parse(source))
    assert not needs_eastern_letter(_parser.parse(f"{source}|ssh"))


def test_folding_keeps_every_character_in_its_place():
    for text in texts([*"aZ*`’É中 \ud800", "**"], 10):
        lowered = "".join(c.lower() if c.isascii() else c for c in text.replace("\ud800", "?"))
        assert fold(encode(text)).decode() == lowered.replace("’", "'").replace("**", "  ").replace("`", " ")


def test_every_oddity_shows_among_the_characters_beyond_ascii():
    odd = [
        text
        for text in texts([*"ab é中\u0430\u200b\u202e\U000e0041", "\ufe0f\ufe0f", "\uff21\uff22"], 4)
        if characters._ODD.occurs_in(text)
    ]
    assert len(odd) > 500
    assert all(characters._ODD_BEYOND_ASCII.occurs_in(encode(text).beyond_ascii) for text in odd)


def test_all_padding_is_searched_for():
    pieces = ["x", "\n" * 20, " \t\n" * 20, "\n", " " * 100, "\u3000\xa0" * 50, "\u2003" * 100]
    padded = [text.encode() for text in texts(pieces, 6) if hiding._PADDING.occurs_in(text)]
    assert len(padded) > 100
    assert all(hiding._may_be_padded(data, data.translate(hiding._CLASSES)) for data in padded)


def test_runs_of_base64():
    for text in texts(["Ab3+/" * 4, "a" * 19, "z", "=", "==", " ", "中"], 12):
        data = text.encode()
        expected = [run.span() for run in re.finditer(r"[A-Za-z0-9+/]{40,}={0,2}", text)]
        assert [*hiding._base64_runs(data, data.translate(hiding._CLASSES))] == expected


def test_a_sentence_starts_where_a_search_from_afar_would_have_it(monkeypatch):
    pieces = [*".!。\n\n  \"')*#|n1é", "\\", "- ", "e.g", "word " * 8, " " * 30, "\n" * 30]
    places = [(text, len(text) * 3 // 4) for text in texts(pieces, 120)]
    found = [stance.sentence_at(*place) for place in places]
    monkeypatch.setattr(stance, "_USUAL_REACH", 0)
    assert found == [stance.sentence_at(*place) for place in places]
    assert stance.sentence_at("One. Two three. Four", 10) == Span(5, 15)


@pytest.mark.parametrize("typed", ["equests", "rrequests", "erquests", "requesst", "request", "requestz"])
def test_a_slip_at_either_end_of_a_name(typed):
    assert _one_slip(typed, "requests")
