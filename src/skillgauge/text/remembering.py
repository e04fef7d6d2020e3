"""Spares working out the same thing about one body for every rule."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

# A shorter text is quicker done again, and a longer one is too much to hold on to.
_SHORTEST, _LONGEST = 1000, 200_000
# More than there are skills in a batch.
_TEXTS = 64


def remembering_bodies(measure: Callable[[str], T]) -> Callable[[str], T]:
    recent = lru_cache(maxsize=_TEXTS)(measure)

    @wraps(measure)
    def remembered(text: str) -> T:
        return recent(text) if _SHORTEST <= len(text) <= _LONGEST else measure(text)

    return remembered
