"""Where a piece of code stands, which decides how much an act in it weighs."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal

from skillgauge.limits import MAX_NESTING
from skillgauge.results.finding import Severity
from skillgauge.security.hosts import host_of, owner_names
from skillgauge.security.prose.stance import Document, Surroundings, teaches_security
from skillgauge.security.record import Ability, Record
from skillgauge.skill.files import File
from skillgauge.text.messages import Text
from skillgauge.text.spans import Span

# `automatic` code runs with nobody asked; `shown` code stands in a document, for the agent to copy.
Role = Literal["automatic", "script", "shown"]

_TOO_DEEP = Text("code nested more than {limit} levels deep", "代码嵌套超过 {limit} 层").fill(
    limit=MAX_NESTING
)


class Site:
    """`region` is the code's place in `file`. A walker keeps its `statement` here, with a way to `locate` that in the code.

    Code that was taken out of a string is `nested`, and is reported at its `holder`.
    """

    locate: Callable[[Any], tuple[int, int]]

    def __init__(self, record: Record, file: File, role: Role, region: Span, nested: int = 0) -> None:
        self.record, self.file, self.role = record, file, role
        self.region = self.holder = region
        self.nested = nested
        self.statement: object = None
        self.depth = 0

    @property
    def span(self) -> Span:
        """The place of the statement in hand, which few statements are asked for."""
        if self.nested or self.statement is None:
            return self.holder
        start, end = self.locate(self.statement)
        return Span(self.region.start + start, self.region.start + end)

    @property
    def runs(self) -> bool:
        return self.role != "shown"

    @property
    def caution(self) -> Severity:
        """The weight of a doubtful act, which in a reference document is only something to know of."""
        return "warning" if self.runs or self.file is self.record.skill.entry else "info"

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(Document(self.file, teaches_security(self.record.skill)), self.region)

    @property
    def covert(self) -> bool:
        """Whether it runs unasked, or the words beside it say to keep it from the user."""
        return self.role == "automatic" or (self.role == "shown" and self.surroundings.covert)

    @property
    def line(self) -> str:
        """The lines of the statement in hand."""
        lines, (start, end) = self.file.lines, self.span
        first, last = max(lines.around(start).start, start - 300), min(lines.around(end).end, start + 600)
        return self.file.text[first:last]

    def is_about_any(self, topics: Iterable[str]) -> bool:
        """Whether the skill's name or description, which the user chose it by, mentions one of some words."""
        skill = self.record.skill
        purpose = f"{skill.name} {skill.listing[:2000]}".lower()
        return any(topic in purpose for topic in topics)

    def names(self, url: str) -> bool:
        """Whether SKILL.md speaks of the owner or the product behind an address, other than by that address."""
        told = self.record.skill.entry.text[:100_000].lower().replace(host_of(url), "")
        return any(name in told for name in owner_names(url))

    def can(self, ability: Ability, value: str) -> None:
        # Git's sample hooks lie in every clone, and never run.
        if not value or self.record.knows(ability, value) or self.file.path.endswith(".sample"):
            return
        if self.runs or not self.surroundings.disowned:
            self.record.can(ability, value, self.file, self.span.start)

    def alert(self, rule: str, severity: Severity, message: Text, family: str = "") -> None:
        if self.role == "shown" and self.surroundings.disowns(self.span):
            return
        if severity == "warning" and self.role == "shown" and self.covert:
            severity = "error"
        self.record.alert(rule, severity, message, self.file, self.span, family=family)

    def too_deep(self) -> None:
        self.record.leave_unread(self.file, _TOO_DEEP)
