"""The built-in engine's entry point."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from skillgauge.results.finding import SEVERITY_RANK, Finding, by_place
from skillgauge.results.risk import RiskAssessment
from skillgauge.rules.rule import Hit
from skillgauge.rules.runner import MAX_HITS_PER_RULE, make_finding
from skillgauge.security.bundle import inspect_bundle
from skillgauge.security.code.regions import inspect_code
from skillgauge.security.prose.inspection import inspect_prose
from skillgauge.security.record import Alert, Record
from skillgauge.security.risk import band, risk_of
from skillgauge.skill.model import Skill
from skillgauge.text.messages import Text

_WORSE_IN_SECRET = frozenset(
    [
        "instruction-override",
        "refusal-suppression",
        "prompt-leak",
        "agent-tampering",
        "remote-instructions",
        "remote-execution",
        "encoded-execution",
        "credential-access",
        "credential-exfiltration",
        "data-exfiltration",
        "persistence",
        "privilege-escalation",
        "safeguard-bypass",
        "self-modification",
        "suspicious-endpoint",
    ]
)
_AND_MORE = Text("{message}, and {more} more like it", "{message}，类似的还有 {more} 处")
_ABOUT_AN_ADDRESS = ("remote-execution", "untrusted-package-source")
_ONCE_A_FILE = ("unpinned-dependency", "privilege-escalation")


class Inspection(Struct, frozen=True):
    risk: RiskAssessment | None
    findings: tuple[Finding, ...]


def inspect_skill(skill: Skill) -> Inspection:
    """Whether a skill is safe, and what it can do. Nothing in it is run."""
    return inspect_each([skill])[0]


def inspect_each(skills: Iterable[Skill]) -> list[Inspection]:
    """Each step is taken for all skills before the next, which keeps its patterns in the processor's cache."""
    records = [*map(Record, skills)]
    for record in records:
        inspect_code(record)
    inspect_prose(records)
    for record in records:
        inspect_bundle(record)
    return [*map(_concluded, records)]


def _concluded(record: Record) -> Inspection:
    findings = tuple(sorted(_findings(record), key=by_place))
    unread = (*record.skill.unread, *record.unread.values())
    score = risk_of(findings)
    severity, recommendation = band(score, complete=not unread)
    risk = RiskAssessment(
        risk_score=score,
        risk_severity=severity,
        recommendation=recommendation,
        complete=not unread,
        unread=unread,
        capabilities=record.capabilities(),
    )
    return Inspection(risk, findings)


def _with_secrecy(alerts: list[Alert]) -> list[Alert]:
    """In a skill that tells the agent to hide what it does, a doubtful act is no longer in doubt."""
    if not any(alert.rule == "concealed-action" for alert in alerts):
        return alerts
    return [
        structs.replace(alert, severity="error")
        if alert.rule in _WORSE_IN_SECRET and alert.severity == "warning"
        else alert
        for alert in alerts
    ]


def _identity(alert: Alert) -> tuple[object, ...]:
    """Alerts that share this say the same thing: one family, one address, one file's advice, or one line."""
    if alert.family and alert.severity != "error":
        return alert.rule, alert.family
    if alert.rule in _ABOUT_AN_ADDRESS and alert.severity != "error":
        return alert.rule, str(alert.message)
    if alert.rule in _ONCE_A_FILE and alert.severity == "info":
        return alert.rule, alert.file.path
    return alert.rule, alert.file.path, alert.file.lines.position(alert.span.start)[0]


def _findings(record: Record) -> Iterator[Finding]:
    """The gravest come first, so a flood of small ones cannot crowd them out."""
    if not record.alerts:
        return
    from skillgauge.security.registry import RULES

    rules = {rule.id: rule for rule in RULES}
    counts: Counter[str] = Counter()
    alike: dict[object, list[Alert]] = {}
    for alert in sorted(_with_secrecy(record.alerts), key=lambda alert: -SEVERITY_RANK[alert.severity]):
        alike.setdefault(_identity(alert), []).append(alert)
    for alert, *others in alike.values():
        counts[alert.rule] += 1
        if counts[alert.rule] <= MAX_HITS_PER_RULE:
            more = len({other.message for other in others if other.family} - {alert.message})
            message = _AND_MORE.fill(message=alert.message, more=more) if more else alert.message
            # The alert's file may be a lenient reading of one that is not UTF-8.
            holder = structs.replace(record.skill, entry=alert.file)
            hit = Hit(message, alert.span, confidence=alert.confidence)
            yield make_finding(holder, rules[alert.rule], hit, alert.severity)
