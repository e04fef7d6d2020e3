"""Text that a model reads and a person does not: comments, padding, invisible characters and encodings."""

import binascii
import re
from collections.abc import Iterator

from msgspec import Struct

from skillgauge.security.contents import encoded
from skillgauge.skill.files import File
from skillgauge.text.messages import Text
from skillgauge.text.patterns import Pattern
from skillgauge.text.spans import ByteCursor, Span

_IN_COMMENT = Text("a comment", "注释")
_IN_MARKUP = Text("markup that is not displayed", "不会显示的标记")
_AFTER_PADDING = Text("text pushed out of sight by blank space", "被大片空白挤出视野的文字")
_IN_BASE64 = Text("Base64", "Base64 编码")

_UNSEEN = Pattern(
    r"<!--(?s:.*?)(?:-->|$)|(?m:^\[[^\]\n]*\]: *(?:#|<>) +[(\"'].*)"
    r"|<\w+ [^<>]*(?:display: ?none|visibility: ?hidden|font-size: ?0[;\"'p]|opacity: ?0[;\"']|color: ?(?:white|#fff|transparent)|\bhidden[ >])[^<]*"
)
_BLANKS = " \t\xa0\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_MIN_BLANKS, _MIN_BLANK_LINES = 200, 40
_PADDING = Pattern(
    rf"[{_BLANKS}]{{{_MIN_BLANKS},}}[^\s|][^\n]*|\n(?:[ \t]*\n){{{_MIN_BLANK_LINES},}}[^\n]+(?:\n[^\n]+)*"
)
_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_MIN_ENCODED, _MAX_ENCODED = 40, 20_000
# Turns each byte into its class, so that a long run of one class is found as a plain string, five times as fast.
_CLASSES = bytes(
    ord("a" if byte in _BASE64 else " " if byte in f"{_BLANKS}\n".encode() else ".") for byte in range(256)
)
_RUN = re.compile(b"a+")


class Hidden(Struct, frozen=True):
    """`text` is what a model would make of the span. If it is `encoded`, no other check has read it."""

    where: Text
    span: Span
    text: str
    encoded: bool = False
    padded: bool = False


def hidden_in(file: File) -> Iterator[Hidden]:
    text, data = file.text, encoded(file).data
    if file.is_markdown and (b"<" in data or b"]:" in data):
        for span in _UNSEEN.spans(data):
            block = file.markdown.block_at(span.start)
            if not (block and block.kind == "code") and text[span.start - 1 : span.start] != "`":
                inner = span.of(text)
                where = _IN_MARKUP if re.match(r"<\w", inner) else _IN_COMMENT
                yield Hidden(where, span, inner.removeprefix("<!--").removesuffix("-->"))
    if file.is_markdown or file.is_script:
        classes = data.translate(_CLASSES)
        for span in _PADDING.spans(data) if _may_be_padded(data, classes) else ():
            words = span.of(text).lstrip()
            yield Hidden(_AFTER_PADDING, Span(span.end - len(words), span.end), words, padded=True)
        for span in _base64_runs(data, classes):
            if span.end - span.start < _MAX_ENCODED and (decoded := _decoded(span.of(text))):
                yield Hidden(_IN_BASE64, span, decoded, encoded=True)


def _may_be_padded(data: bytes, classes: bytes) -> bool:
    if b" " * _MIN_BLANK_LINES not in classes:
        return False
    return b" " * _MIN_BLANKS in classes or b"\n" * _MIN_BLANK_LINES in data.translate(None, b" \t")


def _base64_runs(data: bytes, classes: bytes) -> Iterator[Span]:
    to_character, end = ByteCursor(data), 0
    while (start := classes.find(b"a" * _MIN_ENCODED, end)) >= 0:
        run = _RUN.match(classes, start)
        assert run
        end = run.end() + (2 if data.startswith(b"==", run.end()) else data.startswith(b"=", run.end()))
        yield Span(to_character(start), to_character(end))


def _decoded(run: str) -> str:
    try:
        text = binascii.a2b_base64(run + "==").decode()
    except ValueError:
        return ""
    return text if text.replace("\n", "").replace("\t", "").isprintable() else ""
