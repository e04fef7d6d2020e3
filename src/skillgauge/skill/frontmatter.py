"""The block between `---` lines: where it is, what it says, and what is left of it when it is broken."""

import re
from functools import cached_property
from typing import Literal

from msgspec import Struct

from skillgauge.skill.yaml_recovery import YamlFault, recover
from skillgauge.skill.yaml_tree import Field, Node, YamlError, parse_yaml
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

Framing = Literal["sound", "missing", "displaced", "unclosed", "bad-opener", "bad-closer"]

_DELIMITER = regex(r"^---[ \t]*$", re.MULTILINE)
# What people type or paste for `---`: other counts, an indent, or the dashes of a word processor.
_NEAR_DELIMITER = regex(
    r"^[ \t]{0,8}(?:-{2,80}|[-–—]{0,2}[–—][-–—]{0,2}|\.\.\.)[ \t\xa0]{0,80}$", re.MULTILINE
)
_IDENTITY_KEY = regex(r"^(?:name|description)[ \t]{0,8}[:：]", re.MULTILINE | re.IGNORECASE)
_ANY_KEY = regex(r"[\w-]{1,64}[:：]")
_BODY_LINE = regex(r"^#{1,6} |\n\n(?=[^\s])(?![\w-]{1,64}:)", re.MULTILINE)
_PROSE_LINE = regex(r"^(?![\s#]|- |[\w.-]{1,64}[:：]).", re.MULTILINE)
# Every line that could be a near delimiter or begin the body starts so. Most blocks have none.
_ODD_LINE = regex(r"\n(?:[\n#]|[ \t]{0,8}(?:--|-?[–—]|\.))")
_MAX_PREAMBLE = 2000


class Frontmatter(Struct, frozen=True, dict=True):
    """`fields` holds what a lenient agent would recover, whatever `framing` and `faults` say."""

    framing: Framing
    opener: Span
    closer: Span
    content: Span
    body_start: int
    fields: tuple[Field, ...] = ()
    faults: tuple[YamlFault, ...] = ()

    @cached_property
    def _by_key(self) -> dict[str, Field]:
        return {field.key: field for field in self.fields}

    def field(self, key: str) -> Field | None:
        return self._by_key.get(key)

    def value(self, key: str, *nested: str) -> Node | None:
        field = self._by_key.get(key)
        if field is None:
            return None
        return field.value.get(*nested) if nested else field.value

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {key: f.value.text.strip() for key, f in self._by_key.items() if f.value.kind != "null"}

    def text(self, key: str) -> str:
        """A scalar's text without outer white space; empty for anything else."""
        return self._texts.get(key, "")

    def flag(self, key: str) -> bool | None:
        """A switch, in any spelling that Claude Code takes."""
        text = self.text(key).lower()
        return (
            True
            if text in ("true", "yes", "on", "1")
            else False
            if text in ("false", "no", "off", "0")
            else None
        )


def parse_frontmatter(text: str) -> Frontmatter:
    """Find and parse the frontmatter of a text whose line breaks are all `\\n`."""
    framing, opener, closer = _frame(text)
    if framing == "missing":
        return Frontmatter(framing, opener, closer, Span(0, 0), 0)
    content = Span(min(opener.end + 1, closer.start) if opener.end else 0, closer.start)
    body_start = min(closer.end + 1, len(text)) if closer.end > closer.start else closer.start
    fields, faults = _read_fields(text, content)
    return Frontmatter(framing, opener, closer, content, body_start, fields, faults)


def _read_fields(text: str, content: Span) -> tuple[tuple[Field, ...], tuple[YamlFault, ...]]:
    try:
        root = parse_yaml(content.of(text), content.start)
    except YamlError as error:
        return recover(text, content, error)
    if root.kind in ("map", "null"):
        return root.fields, ()
    return recover(text, content, YamlError("expected `key: value` lines", content.start))


def _frame(text: str) -> tuple[Framing, Span, Span]:
    nowhere = Span(0, 0)
    if opener := _DELIMITER.match(text):
        return _close(text, "sound", Span(*opener.span()))
    near = _NEAR_DELIMITER.search(text, 0, _MAX_PREAMBLE)
    if _IDENTITY_KEY.match(text) and near:
        return "bad-opener", nowhere, Span(*near.span())
    if near and _ANY_KEY.match(text, near.end() + 1) and not _is_sample(text[: near.start()]):
        framing, start, end = _close(text, "displaced" if near.start() else "bad-opener", Span(*near.span()))
        if _IDENTITY_KEY.search(text, start.end, end.start):
            return framing, start, end
    return "missing", nowhere, nowhere


def _is_sample(preamble: str) -> bool:
    """Frontmatter shown in a fence part-way down a document is not that document's own."""
    return "```" in preamble and not preamble.lstrip().startswith("```")


def _close(text: str, framing: Framing, opener: Span) -> tuple[Framing, Span, Span]:
    closer = _DELIMITER.search(text, max(text.find("---", opener.end + 1), opener.end + 1))
    limit = closer.start() if closer else len(text)
    if closer and not _ODD_LINE.search(text, opener.end, limit):
        return framing, opener, Span(*closer.span())
    near = _NEAR_DELIMITER.search(text, opener.end + 1, limit)
    body = _BODY_LINE.search(text, opener.end + 1, limit)
    if closer and body and not near and _only_yaml_lines(text[body.start() : limit]):
        return framing, opener, Span(*closer.span())
    # Without its own closer, the block would run on to a horizontal rule in the body.
    if closer and not ((near or _runs_into_body(text, body)) and not _parses(text[opener.end : limit])):
        return framing, opener, Span(*closer.span())
    if near and (not body or near.start() < body.start()):
        return "bad-closer" if framing == "sound" else framing, opener, Span(*near.span())
    if closer and not _runs_into_body(text, body):
        return framing, opener, Span(*closer.span())
    end = body.start() + body[0].startswith("\n") if body else len(text)
    return "unclosed" if framing == "sound" else framing, opener, Span(end, end)


def _runs_into_body(text: str, body: re.Match[str] | None) -> bool:
    return body is not None and text[body.start() : body.start() + 4].lstrip().startswith("#")


def _only_yaml_lines(rest: str) -> bool:
    """A `# comment` among the keys is no heading; a rule in the body has a blank line above it."""
    return not rest.endswith("\n\n") and not _PROSE_LINE.search(rest)


def _parses(block: str) -> bool:
    try:
        return parse_yaml(block).kind == "map"
    except YamlError:
        return False
