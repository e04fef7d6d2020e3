"""Everything that is done for one skill on its own.

Given several, each step is done for all of them before the next. That is a sixth quicker than skill by skill,
since the whole analysis does not fit in a CPU's cache and one step does.
"""

from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter

from skillgauge.agents.loading import obstacles, verdict
from skillgauge.agents.profile import expand_targets
from skillgauge.policy.levels import is_enabled, rules_to_run, with_levels
from skillgauge.policy.settings import Settings
from skillgauge.policy.suppressions import with_suppressions
from skillgauge.results.collection import Standing
from skillgauge.results.finding import by_place
from skillgauge.results.report import SkillReport, Skipped
from skillgauge.rules.rule import Context, Detection
from skillgauge.rules.runner import run_rules_on_each
from skillgauge.rules.signals.statements import statements
from skillgauge.scoring.cost import assess_cost
from skillgauge.scoring.registry import rubric
from skillgauge.scoring.rubric import Evidence, Scored
from skillgauge.security.inspection import Inspection, inspect_each
from skillgauge.security.masking import redact
from skillgauge.skill.model import Skill
from skillgauge.skill.references import entry_mentions

Analysis = tuple[SkillReport, tuple[Skipped, ...]]

# Each is remembered on the skill, and many later steps ask for it.
_GROUNDWORK = (
    attrgetter("frontmatter"),
    attrgetter("body"),
    attrgetter("language"),
    statements,
    entry_mentions,
    obstacles,
)


def detect(skill: Skill, settings: Settings) -> list[Detection]:
    """Run the enabled quality rules."""
    return _detect_in_each([skill], settings)[0]


def gather_evidence(
    skill: Skill, settings: Settings, inspection: Inspection, standing: Standing | None = None
) -> Evidence:
    """All that any rubric needs to price a skill."""
    return _evidence(skill, settings, detect(skill, settings), inspection, standing)


def analyse(skill: Skill, settings: Settings) -> Analysis:
    """One skill's report, without the findings that depend on its neighbours, and any engine that failed on it."""
    return analyse_each([skill], settings, [None])[0]


def analyse_each(
    skills: Sequence[Skill], settings: Settings, standings: Sequence[Standing | None]
) -> list[Analysis]:
    for measure in _GROUNDWORK:
        for skill in skills:
            # The rule that asks for it fails in its turn, and the others still run.
            with suppress(Exception):
                measure(skill)
    inspected = zip(skills, inspect_each(skills), strict=True)
    inspections, failures = zip(*(_with_engines(*pair, settings) for pair in inspected), strict=True)
    known = zip(skills, _detect_in_each(skills, settings), inspections, standings, strict=True)
    evidence = [
        _evidence(skill, settings, detections, inspection, standing)
        for skill, detections, inspection, standing in known
    ]
    scores = [*map(rubric(settings.rubric).assess, evidence)]
    reports = [_report(own, scored, settings) for own, scored in zip(evidence, scores, strict=True)]
    return [*zip(reports, failures, strict=True)]


def _with_engines(
    skill: Skill, own: Inspection, settings: Settings
) -> tuple[Inspection, tuple[Skipped, ...]]:
    if not settings.engines:
        return own, ()
    from skillgauge.security.external.merging import with_external

    inspection, failures = with_external(own, skill, settings.engines)
    return inspection, tuple(Skipped(skill.path, failure) for failure in failures)


def _context(own: Settings) -> Context:
    return Context(expand_targets(own.targets))


def _detect_in_each(skills: Sequence[Skill], settings: Settings) -> list[list[Detection]]:
    found = run_rules_on_each(
        [(skill, _context(settings.for_skill(skill.path))) for skill in skills], rules_to_run(settings)
    )
    return [
        [one for one in own if is_enabled(one.rule, skill.path, one.hit.file or skill.entry.path, settings)]
        for skill, own in zip(skills, found, strict=True)
    ]


def _evidence(
    skill: Skill,
    settings: Settings,
    detections: Sequence[Detection],
    inspection: Inspection,
    standing: Standing | None,
) -> Evidence:
    settings = settings.for_skill(skill.path)
    return Evidence(
        skill=skill,
        context=_context(settings),
        detections=tuple(detections),
        cost=assess_cost(skill, settings.cost),
        risk=inspection.risk,
        security_findings=inspection.findings,
        standing=standing,
        origin=settings.origin,
        calibration=settings.calibration,
    )


def _report(evidence: Evidence, scored: Scored, settings: Settings) -> SkillReport:
    skill = evidence.skill
    security = scored.security_findings or evidence.security_findings
    findings = with_suppressions(skill, (*scored.findings, *security), evidence.detections, settings)
    found = obstacles(skill)
    report = SkillReport(
        name=skill.name,
        description=skill.description or None,
        path=skill.path,
        entry=skill.entry.path,
        language=skill.language,
        loads={agent: verdict(reasons) for agent, reasons in found.items()},
        load_reasons={agent: reasons for agent, reasons in found.items() if reasons},
        quality_assessment=scored.quality,
        risk_assessment=evidence.risk,
        cost_assessment=evidence.cost,
        findings=tuple(sorted(with_levels(findings, skill.path, settings), key=by_place)),
        rubrics=scored.others,
    )
    return redact(skill, report)
