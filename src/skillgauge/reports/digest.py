"""Each skill's facts as short phrases and tables, worded once for every format."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skillgauge.agents.profile import AGENT_IDS, agent, expand_targets
from skillgauge.reports import wording
from skillgauge.reports.tones import RISK_TONES, Tone, tier_tone
from skillgauge.reports.wording import DOT, LABELLED
from skillgauge.results.finding import Finding
from skillgauge.results.loads import VERDICT_RANK, Verdict
from skillgauge.results.quality import Category, QualityAssessment
from skillgauge.results.report import SkillReport, Summary
from skillgauge.results.risk import RiskAssessment
from skillgauge.results.section import Section
from skillgauge.text.messages import Text, join, verbatim

_PERCENTILE = Text("percentile {percentile}", "第 {percentile} 百分位")
_RISK_SCORE = Text("risk {score}/100", "风险 {score}/100")
_RISK_LEVEL = Text("severity {level}", "级别：{level}")
_INCOMPLETE = Text("scan incomplete", "扫描不完整")
_UNREAD = Text("Not read, so not known to be safe", "未读取，因此无法确认安全")
_TOKENS = Text(
    "tokens: {always:,} always, {invoke:,} on invoke, {demand:,} on demand",
    "token：常驻 {always:,}，调用时 {invoke:,}，按需 {demand:,}",
)
_REPEATS = Text("Repeated text", "重复的文字")
_LEAST_SHARE_SAVED = 0.03
_RECOVERABLE = Text(
    "Keeping one copy of repeated text would save {tokens:,} tokens.",
    "重复的文字只保留一份，可节省 {tokens:,} 个 token。",
)
_ACCEPTED_BY = {
    "baseline": Text("accepted in the baseline", "已在基线中接受"),
    "comment": Text("accepted by a comment", "已通过注释接受"),
    "config": Text("turned off in the config", "已在配置中关闭"),
}
_FIXABLE = {
    "safe": Text("`skillgauge fix` repairs this", "可用 `skillgauge fix` 修复"),
    "unsafe": Text("`skillgauge fix --unsafe` repairs this", "可用 `skillgauge fix --unsafe` 修复"),
}
_CONFIDENCE = {"medium": Text("medium confidence", "置信度中"), "low": Text("low confidence", "置信度低")}
_FOUND_BY = Text("found by {engine}", "由 {engine} 发现")
_RUBRICS = Text("Rubrics", "各评分标准")
_RUBRIC_COLUMN = Text("Rubric", "评分标准")


class Gauge(NamedTuple):
    """One of a skill's headline figures, from 0 to 100."""

    name: Text
    score: int
    tier: Text
    tone: Tone
    detail: Text


class LoadProblem(NamedTuple):
    verdict: Verdict
    agents: Text
    reason: Text


def quality_gauge(quality: QualityAssessment) -> Gauge:
    details = [wording.RUBRIC.fill(rubric=quality.rubric)]
    if quality.percentile is not None:
        details.append(_PERCENTILE.fill(percentile=quality.percentile))
    return Gauge(wording.QUALITY, quality.score, quality.tier_label, tier_tone(quality), join(details, DOT))


def risk_gauge(risk: RiskAssessment) -> Gauge:
    details: list[str] = [_RISK_LEVEL.fill(level=wording.RISK_SEVERITIES[risk.risk_severity])]
    if not risk.complete:
        details.append(_INCOMPLETE)
    details += (f"{result.engine} {result.risk_score}" for result in risk.engines)
    tier, tone = wording.RECOMMENDATIONS[risk.recommendation], RISK_TONES[risk.recommendation]
    return Gauge(wording.RISK, risk.risk_score, tier, tone, join(details, DOT))


def risk_figures(risk: RiskAssessment) -> Text:
    return join((_RISK_SCORE.fill(score=risk.risk_score), risk_gauge(risk).detail), DOT)


def gauges(skill: SkillReport) -> list[Gauge]:
    """Quality, risk and cost."""
    cost = skill.cost_assessment
    tokens = _TOKENS.fill(always=cost.always_on, invoke=cost.on_invoke, demand=cost.on_demand)
    return [
        quality_gauge(skill.quality_assessment),
        *([risk_gauge(skill.risk_assessment)] if skill.risk_assessment else []),
        Gauge(wording.COST, cost.score, cost.tier_label, tier_tone(cost), tokens),
    ]


def earned(category: Category) -> str:
    """`24/30`, or the bare adjustment of a category that has no points of its own."""
    points = f"{round(category.earned, 1):g}"
    if category.max > 0:
        return f"{points}/{round(category.max, 1):g}"
    return points if category.earned else "–"


def caveats(skill: SkillReport) -> list[Text]:
    """The rubric's notes, and the tokens that could be saved, if they are enough to be worth an edit."""
    cost = skill.cost_assessment
    is_worth_it = cost.recoverable > _LEAST_SHARE_SAVED * (cost.on_invoke + cost.on_demand)
    return [
        *skill.quality_assessment.notes,
        *([_RECOVERABLE.fill(tokens=cost.recoverable)] if is_worth_it else []),
    ]


def unread(skills: Sequence[SkillReport], *, verbose: bool, limit: int = 10) -> list[Section]:
    """What makes a scan incomplete."""
    lines = [
        LABELLED.fill(label=f"{skill.path}/{part.path}" if len(skills) > 1 else part.path, text=part.reason)
        for skill in skills
        for part in (skill.risk_assessment.unread if skill.risk_assessment else ())
    ]
    if not verbose and len(lines) > limit + 1:
        lines[limit:] = [wording.MORE_WITH_VERBOSE.fill(count=f"{len(lines) - limit:,}")]
    return [Section(key="unread", title=_UNREAD, lines=tuple(lines))] if lines else []


def repeats(skill: SkillReport) -> list[Section]:
    """Where the tokens that could be saved are."""
    rows = tuple(
        (verbatim(f"{found.tokens:,}"), join(found.files)) for found in skill.cost_assessment.duplicates
    )
    columns = (wording.TOKENS, wording.PLACE)
    return [Section(key="repeats", title=_REPEATS, columns=columns, rows=rows)] if rows else []


def other_rubrics(skill: SkillReport) -> list[QualityAssessment]:
    """Under `--rubric all`, the results besides the main one."""
    return [other for other in skill.rubrics if other.rubric != skill.quality_assessment.rubric]


def rubrics_side_by_side(skill: SkillReport) -> list[Section]:
    rows = tuple((verbatim(q.rubric), verbatim(str(q.score)), q.tier_label) for q in skill.rubrics)
    columns = (_RUBRIC_COLUMN, wording.SCORE, wording.TIER)
    return [Section(key="rubrics", title=_RUBRICS, columns=columns, rows=rows)] if rows else []


def rubric_sections(quality: QualityAssessment, *, leading: bool) -> list[Section]:
    return [section for section in quality.sections if section.leading == leading]


def selected(summary: Summary) -> tuple[str, ...]:
    """The ids of the agents and strict targets that the run was for."""
    return expand_targets(summary.targets)


def agent_name(identifier: str) -> str:
    return agent(identifier).name


def agents_and_strict(skill: SkillReport) -> tuple[list[str], list[str]]:
    return [i for i in skill.loads if i in AGENT_IDS], [i for i in skill.loads if i not in AGENT_IDS]


def load_tally(skill: SkillReport, targets: Sequence[str]) -> tuple[str, Verdict]:
    """`~ 7/8`: the worst verdict among the targets, and how many are known to load the skill."""
    verdicts = [skill.loads[target] for target in targets]
    worst = max(verdicts, key=VERDICT_RANK.__getitem__)
    count = sum(verdict in ("yes", "degraded") for verdict in verdicts)
    return f"{wording.VERDICT_MARKS[worst]} {count}/{len(targets)}", worst


def tokens_when_used(skill: SkillReport) -> int:
    return skill.cost_assessment.always_on + skill.cost_assessment.on_invoke


def load_problems(skill: SkillReport, targets: Iterable[str]) -> list[LoadProblem]:
    """Each reason once, with all the agents that it affects, worst first."""
    affected: dict[tuple[Verdict, Text], list[str]] = {}
    for target in targets:
        for obstacle in skill.load_reasons.get(target, ()):
            affected.setdefault((obstacle.verdict, obstacle.reason), []).append(agent_name(target))
    problems = (LoadProblem(verdict, join(names), reason) for (verdict, reason), names in affected.items())
    return sorted(problems, key=lambda problem: -VERDICT_RANK[problem.verdict])


def capabilities(skills: Sequence[SkillReport]) -> dict[Text, dict[str, str]]:
    """By kind, each capability of some skills once, with the first place that has it."""
    kinds: dict[Text, dict[str, str]] = {}
    for kind, label in wording.CAPABILITY_KINDS.items():
        for skill in skills:
            folder = f"{skill.name}/" if len(skills) > 1 else ""
            for found in getattr(skill.risk_assessment.capabilities, kind) if skill.risk_assessment else ():
                kinds.setdefault(label, {}).setdefault(found.value, f"{folder}{found.file}:{found.line}")
    return kinds


def acceptance(finding: Finding) -> Text | None:
    if not finding.accepted:
        return None
    by, reason = _ACCEPTED_BY[finding.accepted.by], finding.accepted.reason
    return LABELLED.fill(label=by, text=reason) if reason else by


def remarks(finding: Finding) -> list[Text]:
    """What else there is to know of a finding: who found it, how surely, and whether it is dealt with."""
    found = (
        _FOUND_BY.fill(engine=finding.engine) if finding.engine else None,
        _CONFIDENCE.get(finding.confidence),
        acceptance(finding) or _FIXABLE.get(finding.fix_safety or ""),
    )
    return [remark for remark in found if remark]


def marked_snippet(finding: Finding) -> tuple[str, str, str]:
    """The source line as the text before, of and after the finding."""
    text = finding.snippet
    indent = len(text) - len(text.lstrip())
    start = max(finding.column - finding.snippet_column, indent)
    end = (
        max(finding.end_column - finding.snippet_column, start) if finding.end_line == finding.line else None
    )
    return text[:start], text[start:end], "" if end is None else text[end:]
