"""A short stand-in for an anchor matches wherever the anchor itself does."""

import random
from re import _constants as op
from re import _parser

import pytest

from skillgauge.security.prose.concepts import Passage, source_of
from skillgauge.security.prose.threats import CHECKS

CUES = [name for names in CHECKS for name in names.split() if name.endswith("_cue")]
MEMBERS = {op.CATEGORY_SPACE: " ", op.CATEGORY_WORD: "x", op.CATEGORY_NOT_SPACE: "x"}


def instance(items, chance):
    """A text that a parsed pattern may match."""
    text = ""
    for kind, argument in items:
        if kind is op.LITERAL:
            text += chr(argument)
        elif kind is op.CATEGORY:
            text += MEMBERS[argument]
        elif kind is op.IN:
            text += instance([chance.choice(argument)], chance)
        elif kind is op.BRANCH:
            text += instance(chance.choice(argument[1]), chance)
        elif kind is op.MAX_REPEAT:
            least, most, repeated = argument
            text += "".join(instance(repeated, chance) for _ in range(chance.randint(least, min(most, 3))))
        elif kind is op.ANY:
            text += " "
    return text


@pytest.mark.parametrize("cue", CUES)
def test_a_cue_covers_its_concept(cue):
    concept, chance = cue.removesuffix("_cue"), random.Random(0)
    parsed = _parser.parse(source_of(concept, eastern=False))
    passages = [Passage(instance(parsed, chance)) for _ in range(3000)]
    matching = [passage for passage in passages if passage.has(concept)]
    assert len(matching) > 1000
    assert [" ".join(passage.text.split()) for passage in matching if not passage.has(cue)] == []
