"""One call in Python or JavaScript, as the walkers hand it over."""

from collections.abc import Callable

from msgspec import Struct

from skillgauge.security.code.effects import Effects, Language
from skillgauge.security.code.keys import is_sign_in_field
from skillgauge.security.code.values import (
    UNKNOWN,
    Value,
    derived,
)


class Invocation(Struct, gc=False):
    """A call of `name`, which for a method is called on `receiver`."""

    effects: Effects
    language: Language
    name: str
    receiver: Value
    arguments: list[Value]
    options: dict[str, Value]

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def inputs(self) -> list[Value]:
        return [*self.arguments, *self.options.values()]

    def argument(self, index: int, *names: str) -> Value:
        if index < len(self.arguments):
            return self.arguments[index]
        return next((self.options[name] for name in names if name in self.options), UNKNOWN)


Handler = Callable[[Invocation], Value]

TEMPORARY_FILE = Value("$temporary")


def as_field(name: str, value: Value) -> Value:
    """A value as it counts under a key of a dictionary, or as a keyword argument."""
    return value.signing_in() if value.taints and is_sign_in_field(name) else value


def pass_through(call: Invocation) -> Value:
    return derived(call.receiver, *call.arguments, *call.options.values())
