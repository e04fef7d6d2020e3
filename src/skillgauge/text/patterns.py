"""Regular expressions for untrusted text: linear in time, and compiled on first use."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

import re2

from skillgauge.text.remembering import remembering_bodies
from skillgauge.text.spans import ByteCursor, Span

# RE2 builds its automaton as it reads, and starts over when memory runs out. A word list outgrows the usual 8 MB.
_LARGE_SOURCE, _LARGE_MEMORY = 2000, 64 << 20


def _utf8(text: str | bytes) -> bytes:
    if isinstance(text, bytes):
        return text
    return text.encode() if text.isascii() else _recent_utf8(text)


@remembering_bodies
def _recent_utf8(text: str) -> bytes:
    """One text is searched for many patterns in a row, and encoding it takes as long as a search."""
    return text.encode("utf-8", "replace")


class Pattern:
    """An RE2 pattern. There is no look-around, and `\\b`, `\\s` and `\\w` are ASCII.

    A text may be given as UTF-8. Spans count characters either way.
    """

    def __init__(self, source: str, *, ignore_case: bool = False) -> None:
        self.source = f"(?i:{source})" if ignore_case else source

    @cached_property
    def _compiled(self) -> Any:
        options = re2.Options()
        options.log_errors = False
        if len(self.source) > _LARGE_SOURCE:
            options.max_mem = _LARGE_MEMORY
        return re2.compile(self.source.encode(), options)

    def occurs_in(self, text: str | bytes) -> bool:
        return self._compiled.search(_utf8(text)) is not None

    def spans(self, text: str | bytes, group: int = 0) -> Iterator[Span]:
        """Where each match, or one group of it, lies in `text`."""
        data = _utf8(text)
        to_character = None
        for match in self._compiled.finditer(data):
            start, end = match.span(group)
            if start >= 0:
                to_character = to_character or ByteCursor(data)
                yield Span(to_character(start), to_character(end))

    def first(self, text: str | bytes, group: int = 0) -> Span | None:
        return next(self.spans(text, group), None)


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(*self._arguments), name)
        setattr(self, name, found)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, put off until the first use: most scans of one skill use few of a module's patterns."""
    return cast("re.Pattern[str]", _Deferred(source, flags))
