"""A command as it is called: its name, options, operands and input."""

from collections.abc import Callable, Container
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from skillgauge.security.code.effects import Effects
from skillgauge.security.code.values import Value, joined

T = TypeVar("T")


class Call(Struct, gc=False):
    effects: Effects
    name: str
    words: list[Value]
    given: Value

    @property
    def line(self) -> str:
        """The arguments, with a space before and after each."""
        return f" {joined(self.words, ' ').text} "

    @property
    def operands(self) -> list[Value]:
        return [word for word in self.words if not word.text.startswith("-")]

    def has(self, letters: str, *long: str) -> bool:
        """Whether one of some short options, alone or in a cluster, or a long option is given."""
        return any(
            text in long or (text[:1] == "-" and text[1:].isalpha() and any(c in text for c in letters))
            for text in (word.text for word in self.words)
        )

    def split(self, valued: Container[str]) -> tuple[list[tuple[str, Value]], list[Value]]:
        """The options that take a value, each with it, and the operands."""
        options, operands = [], []
        words = iter(self.words)
        for word in words:
            text = word.text
            if not text.startswith("-") or text == "-":
                operands.append(word)
            elif text.startswith("--") and "=" in text:
                option, _, value = text.partition("=")
                options.append((option, replace(word, text=value)))
            elif text.startswith("--"):
                if text in valued:
                    options.append((text, next(words, Value(""))))
            elif at := next((i for i, c in enumerate(text[:8]) if i and f"-{c}" in valued), 0):
                rest = text[at + 1 :]
                options.append((f"-{text[at]}", replace(word, text=rest) if rest else next(words, Value(""))))
        return options, operands


Handler = Callable[[Call], Value]


def by_name(handlers: dict[str, T]) -> dict[str, T]:
    """Spread handlers that are listed under several names."""
    return {name: handler for names, handler in handlers.items() for name in names.split()}
