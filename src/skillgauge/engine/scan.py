"""A whole scan: every skill, then the collection, then the totals and the gates."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from skillgauge.agents.profile import expand_targets
from skillgauge.engine.job import Job, Scanned, batch_size, scan_locations
from skillgauge.engine.pool import map_in_batches
from skillgauge.engine.tally import Tally
from skillgauge.policy.run_policy import RunPolicy
from skillgauge.policy.settings import Settings
from skillgauge.results.finding import by_place
from skillgauge.results.report import Report, SkillReport, Skipped
from skillgauge.results.stream import SkillName, Stream
from skillgauge.scoring.registry import rubric
from skillgauge.sources.location import Discovery, Location
from skillgauge.sources.surroundings import forget_surroundings

if TYPE_CHECKING:
    from skillgauge.engine.collecting import CollectionCheck
    from skillgauge.routing.entry import Entry

Progress = Callable[[int, int], None]


def run_scan(
    discovery: Discovery, settings: Settings, progress: Progress | None = None, stream: Stream | None = None
) -> Report:
    """Scan what was discovered. `progress` is told how many skills are done, and of how many.

    With a `stream`, the skills go there as they are done, and the report has neither `skills` nor `sections`.
    """
    forget_surroundings()
    chosen = rubric(settings.rubric)
    expand_targets(settings.targets)
    policy = RunPolicy(settings)
    discovery, bystanders = policy.narrow(discovery)
    locations, run = discovery.locations, _Run(settings, policy, progress, stream)
    # A lone skill is no collection: the skills that it names may well be installed beside it.
    is_collection = bool(locations) and len(locations) + len(bystanders) > 1
    check = None
    if locations and chosen.needs_collection:
        jobs, check = _with_standings(locations, bystanders, settings)
        run.scan(jobs)
    else:
        run.scan([Job(location, wants_entry=is_collection) for location in locations])
    if is_collection:
        check = check or _collection_of(run.entries, bystanders, settings)
        run.add_findings_of(check)
    conflicts, overlapping = check.conclude() if check else ((), ())
    skipped = sorted((*discovery.skipped, *run.skipped), key=lambda item: item.path)
    unscanned = not (run.reported or bystanders) or any(item.failed for item in skipped)
    return Report(
        skills=tuple(run.kept),
        skipped=tuple(skipped),
        conflicts=conflicts,
        sections=chosen.overview(run.kept) if chosen.overview else (),
        notices=policy.finish(),
        summary=run.tally.summary(overlapping, unscanned=unscanned),
        quality_assessment=run.tally.lowest_quality,
        risk_assessment=run.tally.highest_risk,
    )


def _collection_of(
    entries: "Sequence[Entry]", bystanders: Sequence[Location], settings: Settings
) -> "CollectionCheck":
    from skillgauge.engine.collecting import CollectionCheck, survey

    others, _ = survey(bystanders, settings.jobs)
    return CollectionCheck([*(other.entry for other in others), *entries], settings, bystanders)


def _with_standings(
    locations: Sequence[Location], bystanders: Sequence[Location], settings: Settings
) -> "tuple[list[Job], CollectionCheck]":
    """For a rubric that prices each skill's standing, the collection has to be known before any is scored."""
    from skillgauge.engine.collecting import survey

    surveyed, _ = survey(locations, settings.jobs, with_cases=True)
    check = _collection_of([own.entry for own in surveyed], bystanders, settings)
    standings = check.standings(surveyed)
    return [Job(location, standings.get(location)) for location in locations], check


def _outcomes(jobs: Sequence[Job], settings: Settings) -> Generator[Scanned | Skipped, None, None]:
    if settings.scheduler is None:
        return map_in_batches(partial(scan_locations, settings), jobs, settings.jobs, batch_size(settings))
    from skillgauge.engine.workers.cluster import scan_on_cluster

    return scan_on_cluster(settings.scheduler, jobs, settings)


class _Run:
    """Judges and counts each skill as it arrives. Its report is `kept`, unless there is a stream to take it."""

    def __init__(
        self, settings: Settings, policy: RunPolicy, progress: Progress | None, stream: Stream | None
    ) -> None:
        self.settings, self.policy, self.progress, self.stream = settings, policy, progress, stream
        self.tally = Tally(settings)
        self.reported: list[tuple[Location, SkillName]] = []
        self.kept: list[SkillReport] = []
        self.skipped: list[Skipped] = []
        self.entries: list[Entry] = []

    def scan(self, jobs: Sequence[Job]) -> None:
        with closing(_outcomes(jobs, self.settings)) as outcomes:
            for done, (job, outcome) in enumerate(zip(jobs, outcomes, strict=True), 1):
                if isinstance(outcome, Skipped):
                    self.skipped.append(outcome)
                else:
                    self._take(job.location, outcome)
                if self.progress:
                    self.progress(done, len(jobs))

    def _take(self, location: Location, scanned: Scanned) -> None:
        skill = self.policy.judge(scanned.report)
        self.tally.add(skill)
        self.reported.append((location, SkillName(skill.name, skill.path, skill.entry)))
        self.skipped += scanned.failures
        if scanned.entry:
            # The worker sent back a copy of the location, which need not be kept too.
            self.entries.append(replace(scanned.entry, location=location))
        if self.stream:
            self.stream.skill(skill)
        else:
            self.kept.append(skill)

    def add_findings_of(self, check: "CollectionCheck") -> None:
        for number, (location, name) in enumerate(self.reported):
            if not (found := check.findings(location)):
                continue
            findings = self.policy.judge_further(name, sorted(found, key=by_place))
            check.record(location, findings)
            self.tally.add_findings(number, findings)
            if self.stream:
                self.stream.findings(name, findings)
            else:
                merged = sorted((*self.kept[number].findings, *findings), key=by_place)
                self.kept[number] = replace(self.kept[number], findings=tuple(merged))
