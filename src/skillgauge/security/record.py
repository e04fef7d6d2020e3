"""What the checks have seen in one skill so far."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeVar

from msgspec import Struct

from skillgauge.results.finding import Confidence, Severity
from skillgauge.results.risk import Capabilities, Capability
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, Unread
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.spans import Span

Ability = Literal[
    "hosts", "commands", "environment", "sensitive_paths", "writes", "packages", "hooks", "tools"
]

T = TypeVar("T")

MAX_PLACES = 1000
CROWDED = Text(
    "more than {limit} commands or doubtful passages; the rest was not examined",
    "命令或可疑段落超过 {limit} 处；其余部分未检查",
).fill(limit=MAX_PLACES)


class Crowded(Exception):
    """A file has more places to examine than any real one does."""


def limited(places: Iterable[T]) -> Iterator[T]:
    for count, place in enumerate(places):
        if count == MAX_PLACES:
            raise Crowded
        yield place


class Alert(Struct, frozen=True):
    """A finding before it is placed. `rule` is the id of a security rule. Those of one `family` are one finding."""

    rule: str
    severity: Severity
    message: Text
    file: File
    span: Span
    confidence: Confidence = "high"
    family: str = ""


class Record:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.alerts: list[Alert] = []
        self.unread: dict[str, Unread] = {}
        self._abilities: dict[Ability, dict[str, Capability]] = {}

    def alert(
        self,
        rule: str,
        severity: Severity,
        message: Text,
        file: File,
        span: Span,
        confidence: Confidence = "high",
        family: str = "",
    ) -> None:
        self.alerts.append(Alert(rule, severity, message, file, span, confidence, family))

    def can(self, ability: Ability, value: str, file: File, offset: int) -> None:
        """Note a capability, at the first place that shows it."""
        known = self._abilities.setdefault(ability, {})
        value = excerpt(value, 120)
        if value and value not in known:
            known[value] = Capability(value, file.path, file.lines.position(offset)[0])

    def leave_unread(self, file: File, reason: Text) -> None:
        self.unread.setdefault(file.path, Unread(file.path, reason))

    @contextmanager
    def examining(self, file: File) -> Iterator[None]:
        """Give up on a crowded file, which leaves the scan incomplete."""
        try:
            yield
        except Crowded:
            self.leave_unread(file, CROWDED)

    def knows(self, ability: Ability, value: str) -> bool:
        return value in self._abilities.get(ability, ())

    def capabilities(self) -> Capabilities:
        return Capabilities(
            **{
                ability: tuple(known[value] for value in sorted(known))
                for ability, known in self._abilities.items()
            }
        )
