"""How much two descriptions claim the same requests, and which pairs are worth measuring."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from skillgauge.routing.entry import Entry
from skillgauge.routing.terms import vocabulary

NEAR_COPY = 0.85
# Rarity is judged as if this many other skills were present, so that a small collection does not distort it.
_UNSEEN_SKILLS = 60
_COMMON_WEIGHT = 0.35
# These three bound the work for one skill, whatever the size of the collection.
_KEYS = 20
_HOLDERS_OF_A_KEY = 12
_CANDIDATES = 8


class Overlaps:
    """The entries, named by their index, as vectors of concepts.

    A concept weighs more the rarer it is, and double where the skill's name repeats it.
    """

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.claims = [tuple(map(sys.intern, entry.claims.split())) for entry in entries]
        self.counts = Counter(chain.from_iterable(self.claims))
        total, common = len(entries) + _UNSEEN_SKILLS, vocabulary().common
        # Squares, and whole numbers so that no sum depends on its order.
        self.weights = {
            concept: round(
                (10 * math.log(1 + total / max(count, 2)) * (_COMMON_WEIGHT if concept in common else 1)) ** 2
            )
            for concept, count in self.counts.items()
        }
        self.masses = [self.weigh(claims) for claims in self.claims]
        self.titles = [
            tuple(set(entry.title.split()).intersection(claims))
            for entry, claims in zip(entries, self.claims, strict=True)
        ]
        self.lengths = [
            math.sqrt(mass + 3 * self.weigh(title))
            for mass, title in zip(self.masses, self.titles, strict=True)
        ]

    def weigh(self, concepts: Iterable[str]) -> int:
        return sum(map(self.weights.__getitem__, concepts))

    def shared(self, a: int, b: int) -> set[str]:
        return set(self.claims[a]).intersection(self.claims[b])

    def between(self, a: int, b: int) -> float:
        """The cosine of two entries, with or without their names, whichever is higher; for copies, their share."""
        if not (shared := self.shared(a, b)):
            return 0.0
        if (share := self._share(a, b, len(shared))) >= NEAR_COPY:
            return share
        first, second = shared.intersection(self.titles[a]), shared.intersection(self.titles[b])
        plain = self.weigh(shared)
        named = plain + self.weigh((*first, *second, *first & second)) if first or second else plain
        return max(
            plain / math.sqrt(self.masses[a] * self.masses[b]), named / (self.lengths[a] * self.lengths[b])
        )

    def are_copies(self, a: int, b: int) -> bool:
        """Among a thousand copies the shared words are no longer rare, so these are counted, not weighed."""
        return self._share(a, b, len(self.shared(a, b))) >= NEAR_COPY

    def _share(self, a: int, b: int, shared: int) -> float:
        return 2 * shared / (len(self.claims[a]) + len(self.claims[b]))

    def apart_from(self, left_out: set[str], a: int, b: int) -> float:
        """The plain cosine without some concepts; 1 if one entry has no others."""
        shared = self.shared(a, b)
        less = self.weigh(shared & left_out)
        product = (self.masses[a] - less) * (self.masses[b] - less)
        return (self.weigh(shared) - less) / math.sqrt(product) if product else 1.0

    def likely_pairs(self) -> Iterator[tuple[int, int]]:
        """Each entry with the few earlier ones that share most of its rarest concepts."""
        holders: dict[str, list[int]] = defaultdict(list)
        twins: dict[str, int] = {}
        for index, claims in enumerate(self.claims):
            keys = [concept for concept in claims if self.counts[concept] > 1]
            keys.sort(key=self.weights.__getitem__, reverse=True)
            met: list[int] = []
            for key in keys[:_KEYS]:
                met += holders[key][-_HOLDERS_OF_A_KEY:]
                holders[key].append(index)
            votes = Counter(met)
            others = sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES]
            twin = twins.setdefault(self.entries[index].claims, index)
            if claims and twin != index and twin not in others:
                others.append(twin)
            for other in others:
                yield other, index
