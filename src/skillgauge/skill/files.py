"""One file of a skill, and what can be derived from it alone."""

import ast
import warnings
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from skillgauge.skill.frontmatter import Frontmatter, parse_frontmatter
from skillgauge.skill.markdown import Markdown
from skillgauge.skill.markdown_parser import parse_markdown
from skillgauge.skill.syntax import Syntax, parse_tree, syntax_of
from skillgauge.text.spans import Lines

if TYPE_CHECKING:
    from tree_sitter import Tree

FileKind = Literal["text", "binary", "not-utf8", "too-large", "link", "special", "unreadable"]

HEAD_BYTES = 8192
_BOM = b"\xef\xbb\xbf"
_WIDE_BOMS = (b"\xff\xfe", b"\xfe\xff", b"\x00\x00\xfe\xff")


class File(Struct, frozen=True, dict=True, eq=False):
    """`path` is relative to the skill. `text` has no BOM and only `\\n` line breaks; spans point into it.

    `data` is the whole content, or only the first bytes of a binary or oversized file. `link` is where a
    symbolic link points; one of kind `link` was not followed. `executable` is None where it is unknown.
    """

    path: str
    kind: FileKind
    size: int = 0
    data: bytes = b""
    text: str = ""
    executable: bool | None = None
    link: str | None = None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        """The lower-case extension, with its dot."""
        stem, dot, suffix = self.name.rpartition(".")
        return dot + suffix.lower() if stem else ""

    @property
    def has_bom(self) -> bool:
        return self.data.startswith(_BOM)

    @cached_property
    def syntax(self) -> Syntax | None:
        """The language, by extension or `#!` line; None for data and plain text."""
        return syntax_of(self.suffix, self.text[:200])

    @property
    def is_markdown(self) -> bool:
        return self.kind == "text" and self.syntax == "markdown"

    @property
    def is_script(self) -> bool:
        return self.kind == "text" and self.syntax not in (None, "markdown")

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def frontmatter(self) -> Frontmatter:
        return parse_frontmatter(self.text)

    @cached_property
    def markdown(self) -> Markdown:
        return parse_markdown(self.text, self.frontmatter.body_start)

    @cached_property
    def python(self) -> ast.Module | SyntaxError:
        """The file as Python, or why this interpreter cannot parse it."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text)
        except SyntaxError as error:
            # Its traceback would keep this file, and all that its callers hold, in memory for good.
            return error.with_traceback(None)
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(str(error) or "too deeply nested")

    @cached_property
    def tree(self) -> "Tree":
        """The tree-sitter tree of a shell, JavaScript or TypeScript file, over `text.encode()`."""
        return parse_tree(self.text.encode(), "tsx" if self.suffix == ".tsx" else self.syntax or "")


def is_binary(head: bytes) -> bool:
    """Whether a file's first bytes are no text in any encoding."""
    return (b"\0" in head and not head.startswith(_WIDE_BOMS)) or head.startswith(b"%PDF-")


def file_from_bytes(path: str, data: bytes, executable: bool | None = None, link: str | None = None) -> File:
    """Make a file from its whole content."""
    if is_binary(data[:HEAD_BYTES]):
        return File(path, "binary", len(data), data[:HEAD_BYTES], "", executable, link)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return File(path, "not-utf8", len(data), data, "", executable, link)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return File(path, "text", len(data), data, text, executable, link)
