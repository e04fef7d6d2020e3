"""Prose that a skill holds more than once."""

import re
from collections import Counter
from itertools import chain

from skillgauge.results.quality import Duplication
from skillgauge.scoring.measures.bundle import supporting_documents
from skillgauge.skill.model import Skill
from skillgauge.text.tokens import estimate_tokens

# In tokens. Shorter blocks are labels and stock phrases, and a smaller saving is not worth an edit.
_LEAST_BLOCK, _LEAST_SAVING = 15, 40
# This runs in every scan, and parsing each document would cost four times as much as cutting it by line starts.
_FENCE = re.compile(r"\n {0,12}(?:```|~~~)")
_BLOCK_START = re.compile(r"\n(?:\n|#[^\n]*| {0,12}(?:[-*+] |\d{1,3}\. |\|))")


def _blocks(text: str) -> list[str]:
    """The longer paragraphs, list items and table rows outside code, each on one line."""
    shortest = _LEAST_BLOCK * 3 if text.isascii() else _LEAST_BLOCK
    blocks = _BLOCK_START.split("\n".join(_FENCE.split(text)[::2]))
    return [
        (" ".join(block.split()) if "\n" in block else block).lstrip("-*+| ")
        for block in blocks
        if len(block) >= shortest
    ]


def duplicated_prose(skill: Skill) -> tuple[Duplication, ...]:
    """For each set of files that share prose, the tokens of all copies but one."""
    texts = {skill.entry.path: skill.body_text} | {
        file.path: file.text for file in supporting_documents(skill)
    }
    blocks = {path: _blocks(f"\n{text}") for path, text in texts.items()}
    every = [*chain.from_iterable(blocks.values())]
    if len(set(every)) == len(every):
        return ()
    counts = Counter(every)
    repeated = {
        block for block, count in counts.items() if count > 1 and estimate_tokens(block) >= _LEAST_BLOCK
    }
    holders: dict[str, list[str]] = {}
    for path, listed in blocks.items():
        for block in repeated.intersection(listed):
            holders.setdefault(block, []).append(path)
    savings: Counter[tuple[str, ...]] = Counter()
    for block, paths in holders.items():
        savings[tuple(paths)] += estimate_tokens(block) * (counts[block] - 1)
    worth = (Duplication(files, tokens) for files, tokens in savings.items() if tokens >= _LEAST_SAVING)
    return tuple(sorted(worth, key=lambda duplication: (-duplication.tokens, duplication.files)))
