"""Some skills' share of a scan, in a form that any worker can do."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from skillgauge.engine.analysis import analyse_each
from skillgauge.policy.settings import Settings
from skillgauge.results.collection import Standing
from skillgauge.results.report import SkillReport, Skipped
from skillgauge.skill.model import Skill
from skillgauge.sources.location import Location
from skillgauge.sources.reader import UnreadableSkill, read_skill
from skillgauge.text.messages import Text, excerpt

if TYPE_CHECKING:
    from skillgauge.routing.entry import Entry

_LARGEST_BATCH = 48
# Syntax trees take a hundred times the room of their text, and a group's are all held at once.
_BYTES_OF_A_GROUP = 2_000_000
_CRASHED = Text("skillgauge failed on this skill: {error}", "skillgauge 处理该技能时出错：{error}")


class Job(NamedTuple):
    """A worker gives back the skill's entry only if the collection `wants_entry`."""

    location: Location
    standing: Standing | None = None
    wants_entry: bool = False

    @property
    def path(self) -> str:
        return self.location.path


class Scanned(NamedTuple):
    """`failures` are those of external engines."""

    report: SkillReport
    failures: tuple[Skipped, ...]
    entry: "Entry | None" = None


def batch_size(settings: Settings) -> int:
    """How many skills are best scanned together. An external engine takes seconds, which nothing should wait for."""
    return 1 if settings.engines else _LARGEST_BATCH


def scan_locations(settings: Settings, jobs: Sequence[Job]) -> list[Scanned | Skipped]:
    """Read and analyse some skills. Whatever goes wrong with one costs that skill alone."""
    try:
        return [scanned for group in _read_in_groups(jobs) for scanned in _scan_group(group, settings)]
    except Exception as error:
        if len(jobs) > 1:
            return [scan_locations(settings, [job])[0] for job in jobs]
        if isinstance(error, UnreadableSkill):
            return [Skipped(jobs[0].path, error.reason)]
        return [Skipped(jobs[0].path, _CRASHED.fill(error=excerpt(f"{type(error).__name__}: {error}", 120)))]


def _read_in_groups(jobs: Sequence[Job]) -> Iterator[list[tuple[Job, Skill]]]:
    group, size = [], 0
    for job in jobs:
        skill = read_skill(job.location)
        group.append((job, skill))
        size += sum(len(file.data) for file in (skill.entry, *skill.files.values(), *skill.enclosed))
        if size > _BYTES_OF_A_GROUP or job is jobs[-1]:
            yield group
            group, size = [], 0


def _scan_group(group: Sequence[tuple[Job, Skill]], settings: Settings) -> list[Scanned]:
    analyses = analyse_each([skill for _, skill in group], settings, [job.standing for job, _ in group])
    return [
        Scanned(report, failures, _entry(skill, job) if job.wants_entry else None)
        for (job, skill), (report, failures) in zip(group, analyses, strict=True)
    ]


def _entry(skill: Skill, job: Job) -> "Entry":
    from skillgauge.routing.entry import entry_of

    return entry_of(skill, job.location)
