"""What the walkers of syntax trees share."""

import re
from operator import attrgetter
from typing import TYPE_CHECKING

from skillgauge.limits import MAX_NESTING
from skillgauge.security.code.site import Site
from skillgauge.security.code.values import Value, literal
from skillgauge.security.record import CROWDED
from skillgauge.skill.syntax import TooTangled, parse_tree, too_deep_at, too_many_pipes_at
from skillgauge.text.messages import Text
from skillgauge.text.patterns import regex

if TYPE_CHECKING:
    from tree_sitter import Node

# One level of nesting takes about two nodes of a tree.
MAX_DEPTH = MAX_NESTING * 2
_PLACE = attrgetter("byte_range")

_TANGLED = Text(
    "code too tangled to parse; only its start was examined", "代码过于纠缠，无法解析；只检查了开头部分"
)
_ESCAPED = {"n": "\n", "t": "\t"}
# Leaves `_` for the first byte of each character beyond ASCII, and drops its other bytes.
_FIRST_BYTES, _FURTHER_BYTES = bytes(range(0x80)).ljust(256, b"_"), bytes(range(0x80, 0xC0))
_ESCAPE = regex(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-cA-Ce-fE-F][0-9a-fA-F]{3})|([0-3][0-7]{2})|(.))", re.DOTALL)


def parse(code: str, grammar: str, site: Site) -> "Node":
    """The root of a tree whose byte offsets are offsets into `code`. What the parser cannot take is left unread."""
    site.locate = _PLACE
    if grammar == "shell" and (end := too_many_pipes_at(code)) is not None:
        code = code[:end]
        site.record.leave_unread(site.file, CROWDED)
    if (end := too_deep_at(code)) is not None:
        code = code[:end]
        site.too_deep()
    plain = code.encode("utf-8", "surrogatepass")
    if len(plain) > len(code):
        plain = plain.translate(_FIRST_BYTES, _FURTHER_BYTES)
    while True:
        try:
            return parse_tree(plain, grammar).root_node
        except TooTangled:
            site.record.leave_unread(site.file, _TANGLED)
            plain = plain[: len(plain) // 4]


def unescape(text: str) -> Value:
    """The value of a string with backslash escapes. Plain letters spelt as numbers count as encoded."""
    if "\\" not in text:
        return literal(text)
    spelt = 0

    def character(escape: re.Match[str]) -> str:
        nonlocal spelt
        if escape[4]:
            return _ESCAPED.get(escape[4], escape[4])
        found = chr(int(escape[3], 8) if escape[3] else int(escape[1] or escape[2], 16))
        spelt += found.isascii() and found.isalpha()
        return found

    value = literal(_ESCAPE.sub(character, text))
    return value.marked("decoded") if spelt > 3 else value
