"""What the analysis knows about a value: its text as far as that is written out, and where it came from."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

Origin = Literal[
    "login",
    "secret-file",
    "private",
    "environment",
    "key",
    "variable-name",
    "machine",
    "fetched",
    "decoded",
    "socket",
]

# Stands in a text for a part that is only known when the code runs.
GAP = "…"
_MAX_TEXT = 4000
_MAX_TAINTS = 24
_TEXT = attrgetter("text")


class Taint(NamedTuple):
    """`label` names the file, variable or URL. One that `signs_in` stands where a client proves who it is."""

    origin: Origin
    label: str
    signs_in: bool = False


class Value(Struct, frozen=True, gc=False):
    """`name` is the dotted name of the library object that it is, such as `requests.post`.

    A list has its `items`, and their texts one a line.
    """

    text: str = GAP
    taints: frozenset[Taint] = frozenset()
    name: str = ""
    items: tuple["Value", ...] = ()

    def marked(self, origin: Origin, label: str = "") -> "Value":
        return replace(self, taints=self.taints | {Taint(origin, label)})

    def came_from(self, *origins: Origin) -> Taint | None:
        return min((taint for taint in self.taints if taint.origin in origins), default=None)

    def without(self, *origins: Origin) -> "Value":
        return replace(self, taints=frozenset(t for t in self.taints if t.origin not in origins))

    def signing_in(self) -> "Value":
        return Value(GAP, frozenset(taint._replace(signs_in=True) for taint in self.taints))


UNKNOWN = Value()
_CLEAN = UNKNOWN.taints
EMPTY = Value("")
HOME = Value("~")
OWN_FILE = Value("<this file>")
OWN_FOLDER = Value("<this skill>")
ENVIRONMENT = Value(GAP, frozenset({Taint("environment", "")}), "environ")


def _clipped(text: str) -> str:
    """A long text keeps its two ends."""
    return text[: _MAX_TEXT // 2] + GAP + text[-_MAX_TEXT // 2 :]


def literal(text: str) -> Value:
    return Value(text if len(text) <= _MAX_TEXT else _clipped(text))


def taints_of(values: Iterable[Value]) -> frozenset[Taint]:
    found = _CLEAN
    for value in values:
        if value.taints:
            found = found | value.taints if found else value.taints
            if len(found) > _MAX_TAINTS:
                found = frozenset({(t.origin, t.signs_in): t for t in sorted(found)}.values())
    return found


def derived(*values: Value) -> Value:
    """Something computed from some values."""
    for value in values:
        if value.taints:
            return Value(GAP, taints_of(values))
    return UNKNOWN


def joined(values: Sequence[Value], separator: str = "") -> Value:
    text = separator.join(map(_TEXT, values))
    return Value(text if len(text) <= _MAX_TEXT else _clipped(text), taints_of(values))


def listed(values: Sequence[Value]) -> Value:
    whole = joined(values, "\n")
    return Value(whole.text, whole.taints, "", tuple([Value(v.text, v.taints) for v in values[:64]]))
