"""The part of a run that needs all its skills at once. A scan of one skill does not import it."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from skillgauge.engine.pool import map_in_order
from skillgauge.errors import SkillgaugeError
from skillgauge.policy.gates import conflict_failures
from skillgauge.policy.settings import Settings
from skillgauge.results.collection import Conflict, ConflictKind, Standing
from skillgauge.results.finding import Finding
from skillgauge.results.report import GateFailure, Skipped
from skillgauge.routing.collection import Collection
from skillgauge.routing.conflicts import conflicts_among
from skillgauge.routing.entry import Entry, entry_of
from skillgauge.routing.findings import Finder
from skillgauge.routing.rules import RULE_OF_KIND
from skillgauge.sources.location import Discovery, Location, is_within
from skillgauge.sources.reader import UnreadableSkill, entry_if_readable, read_skill

if TYPE_CHECKING:
    from skillgauge.routing.evals.cases import CaseFile

# Reading only the main file is quick, so it takes many skills to repay the start of a pool.
_WORTH_A_POOL, _LARGEST_BATCH = 400, 64


class Surveyed(NamedTuple):
    entry: Entry
    files: "list[CaseFile]"


def require_skills(discovery: Discovery) -> None:
    if not discovery.locations:
        reasons = [f"{item.path}: {item.reason}" for item in discovery.skipped if item.failed]
        raise SkillgaugeError(reasons[0] if reasons else "no skill found")


def only_skill(discovery: Discovery, command: str) -> Location:
    """Skills inside the named one, such as fixtures for its evals, are not the subject."""
    require_skills(discovery)
    outermost = min(discovery.locations, key=lambda place: len(place.entry))
    if not all(is_within(place.entry, os.path.dirname(outermost.entry)) for place in discovery.locations):
        raise SkillgaugeError(
            f"{command} takes one skill, but {len(discovery.locations)} were found; name its folder"
        )
    return outermost


def survey(
    locations: Sequence[Location], jobs: int | None, *, with_cases: bool = False
) -> tuple[list[Surveyed], list[Skipped]]:
    """The entries of some skills, without scanning them, and those that cannot be read."""
    jobs = jobs if len(locations) >= _WORTH_A_POOL else 1
    found = list(map_in_order(partial(_survey_one, with_cases), locations, jobs, _LARGEST_BATCH))
    return [item for item in found if isinstance(item, Surveyed)], [
        i for i in found if isinstance(i, Skipped)
    ]


def _survey_one(with_cases: bool, location: Location) -> Surveyed | Skipped:
    try:
        skill = read_skill(location, entry_only=not with_cases)
    except UnreadableSkill as error:
        return Skipped(location.path, error.reason)
    if not with_cases:
        return Surveyed(entry_of(skill, location), [])
    from skillgauge.routing.evals.reading import case_files

    return Surveyed(entry_of(skill, location), case_files(skill))


class CollectionCheck:
    """Gives each reported skill its findings, is told what the policy made of them, then lists the conflicts."""

    def __init__(
        self, entries: Iterable[Entry], settings: Settings, bystanders: Iterable[Location] = ()
    ) -> None:
        self.settings = settings
        self.collection = Collection(entries, settings.targets, settings.max_overlap)
        self._finder = Finder(self.collection, lru_cache(maxsize=8)(entry_if_readable), frozenset(bystanders))
        self._shown: set[tuple[int, str]] = set()
        self._accepted: set[tuple[int, str]] = set()

    def standings(self, surveyed: Iterable[Surveyed]) -> dict[Location, Standing]:
        from skillgauge.routing.standing import standings

        return standings(self.collection, {entry.location: files for entry, files in surveyed})

    def findings(self, location: Location) -> list[Finding]:
        return self._finder.findings(location)

    def record(self, location: Location, judged: Iterable[Finding]) -> None:
        """Note which of a skill's findings the config and the baseline left."""
        if found := self.collection.find(location):
            for finding in (finding for finding in judged if finding.axis == "collection"):
                self._shown.add((found[0], finding.rule))
                if finding.accepted:
                    self._accepted.add((found[0], finding.rule))

    def conclude(self) -> tuple[tuple[Conflict, ...], tuple[GateFailure, ...]]:
        """The conflicts of reported skills, less those whose rule is off. One that is accepted fails no gate."""
        pairs = (p for p in self.collection.pairs if self._any(self._shown, p[:2], p.kind))
        found = list(conflicts_among(self.collection, pairs))
        still_open = self._shown - self._accepted
        gated = (conflict for conflict, members in found if self._any(still_open, members, conflict.kind))
        return tuple(conflict for conflict, _ in found), tuple(conflict_failures(gated, self.settings))

    @staticmethod
    def _any(noted: set[tuple[int, str]], indexes: Iterable[int], kind: ConflictKind) -> bool:
        return any((index, RULE_OF_KIND[kind].id) in noted for index in indexes)
