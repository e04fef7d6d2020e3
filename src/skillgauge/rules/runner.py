"""Runs rules on a skill, and turns their hits into findings."""

from collections.abc import Iterable, Sequence
from itertools import islice

from skillgauge.agents.loading import obstacles
from skillgauge.results.finding import Finding, Severity
from skillgauge.rules import guides
from skillgauge.rules.rule import Context, Detection, Hit, Rule
from skillgauge.skill.model import Skill
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.spans import Span

MAX_HITS_PER_RULE = 50
_SNIPPET_WIDTH = 240
_SNIPPET_LEAD = 60

RULE_CRASHED = Rule(
    id="rule-crashed",
    family="skillgauge",
    severity="warning",
    summary=Text("A rule failed to run", "某条规则运行失败"),
    reason=Text(
        "This is a fault in the rule, not in the skill. The other rules still ran, and no points are lost.",
        "这是规则自身的故障，与技能无关。其他规则照常运行，也不会扣分。",
    ),
    fix=Text("Report it to the rule's maintainers, with the skill.", "请连同该技能一起反馈给规则的维护者。"),
    source=guides.SPEC,
    axis="policy",
)
_CRASH = Text("The rule `{rule}` crashed: {error}", "规则 `{rule}` 崩溃：{error}")


def run_rules(skill: Skill, context: Context, rules: Iterable[Rule]) -> list[Detection]:
    """Every hit of some rules. A hit that makes a selected agent drop the skill is an error."""
    return run_rules_on_each([(skill, context)], rules)[0]


def run_rules_on_each(
    subjects: Sequence[tuple[Skill, Context]], rules: Iterable[Rule]
) -> list[list[Detection]]:
    """`run_rules` for several skills, rule by rule, so that a rule's code and patterns stay in the CPU's cache."""
    found: list[list[Detection]] = [[] for _ in subjects]
    every = [(skill, context, own) for (skill, context), own in zip(subjects, found, strict=True)]
    readable = [subject for subject in every if subject[0].entry.kind == "text"]
    for rule in rules:
        if (check := rule.check) is None:
            continue
        for skill, context, own in every if rule.family == "entry" else readable:
            try:
                for hit in islice(check(skill, context), MAX_HITS_PER_RULE):
                    own.append(Detection(rule, hit, hit.severity or _severity(rule, skill, context)))
            except Exception as error:
                message = _CRASH.fill(rule=rule.id, error=excerpt(f"{type(error).__name__}: {error}", 120))
                own.append(Detection(RULE_CRASHED, Hit(message, Span(0, 0)), RULE_CRASHED.severity))
    return found


def _severity(rule: Rule, skill: Skill, context: Context) -> Severity:
    found = (item for target in context.targets for item in obstacles(skill)[target])
    return "error" if any(item.rule == rule.id and item.verdict == "no" for item in found) else rule.severity


def _snippet_start(text: str, line: Span, culprit: Span) -> int:
    """The line's start if the culprit shows from there, or else the start of a word shortly before it."""
    if (
        min(culprit.end, line.end) - line.start <= _SNIPPET_WIDTH
        or culprit.start - line.start <= _SNIPPET_LEAD
    ):
        return line.start
    start = culprit.start - _SNIPPET_LEAD
    space = text.find(" ", start - 1, start + _SNIPPET_LEAD // 2)
    return start if space < 0 else space + 1


def make_finding(
    skill: Skill, rule: Rule, hit: Hit, severity: Severity | None = None, points: int = 0
) -> Finding:
    """Place a hit by line and column, with its source line."""
    path = hit.file or skill.entry.path
    file = skill.file(path)
    line = column = end_line = end_column = snippet_column = 1
    snippet = ""
    if file and file.text:
        line, column = file.lines.position(hit.span.start)
        end_line, end_column = file.lines.position(max(hit.span))
        whole = file.lines.span(line)
        start = _snippet_start(file.text, whole, hit.span)
        snippet_column = start - whole.start + 1
        snippet = file.text[start : min(start + _SNIPPET_WIDTH, whole.end)]
    return Finding(
        rule=rule.id,
        severity=severity or hit.severity or rule.severity,
        confidence=hit.confidence,
        message=hit.message,
        file=path,
        line=line,
        column=column,
        end_line=end_line,
        end_column=end_column,
        points=points,
        fix=hit.fix or rule.fix,
        fixable=hit.patch is not None,
        fix_safety=hit.patch.safety if hit.patch else None,
        source=rule.source,
        axis=rule.axis,
        snippet=snippet,
        snippet_column=snippet_column,
    )
