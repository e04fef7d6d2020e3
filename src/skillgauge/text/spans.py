"""Places in a text, and every conversion between offsets, lines and columns."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import NamedTuple


class Span(NamedTuple):
    """A half-open range of character offsets."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, offset: int) -> "Span":
        return as_span((self.start + offset, self.end + offset))


# `Span(start, end)` runs Python code, and takes three times as long: this is for loops that make thousands.
as_span: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)


class Lines:
    """Turns offsets into lines and columns and back. Both count from 1, in characters."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *accumulate([len(line) + 1 for line in text.split("\n")])]
        self._count = len(self._starts) - 1

    def __len__(self) -> int:
        return self._count

    def position(self, offset: int) -> tuple[int, int]:
        line = min(bisect_right(self._starts, offset), self._count)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int = 1) -> int:
        line = min(max(line, 1), self._count)
        return min(self._starts[line - 1] + max(column, 1), self._starts[line]) - 1

    def span(self, line: int) -> Span:
        """One line, without its line break."""
        line = min(max(line, 1), self._count)
        return Span(self._starts[line - 1], self._starts[line] - 1)

    def around(self, offset: int) -> Span:
        """The line that holds an offset."""
        return self.span(self.position(offset)[0])


class ByteCursor:
    """Turns UTF-8 offsets into character offsets; linear overall when they come roughly in order."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._ascii = data.isascii()
        self._byte = self._character = 0

    def __call__(self, byte: int) -> int:
        if self._ascii:
            return byte
        if byte >= self._byte:
            self._character += len(self._data[self._byte : byte].decode("utf-8", "ignore"))
        else:
            self._character -= len(self._data[byte : self._byte].decode("utf-8", "ignore"))
        self._byte = byte
        return self._character


def utf16_length(text: str) -> int:
    """Length as JavaScript and the Language Server Protocol count it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
