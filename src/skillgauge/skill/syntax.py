"""Which language a file or a fence is in, and the parsers that are loaded on demand."""

import re
import sys
from functools import cache
from itertools import islice
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from skillgauge.text.patterns import regex

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

Syntax = Literal["markdown", "python", "shell", "javascript", "typescript", "powershell", "other-code"]

_NAMES: dict[Syntax, str] = {
    "markdown": "md markdown mdx mdc",
    "python": "py pyw python python2 python3 uv",
    "shell": "sh bash zsh ksh dash shell console shell-session terminal command",
    "javascript": "js mjs cjs jsx javascript node nodejs",
    "typescript": "ts mts cts tsx typescript deno bun ts-node",
    "powershell": "ps1 psm1 powershell pwsh",
    "other-code": "rb ruby pl perl php go rs lua r swift java kt cs bat cmd vbs fish applescript osascript",
}
_BY_NAME = {name: syntax for syntax, names in _NAMES.items() for name in names.split()}
_GRAMMARS = {
    "shell": ("tree_sitter_bash", "language"),
    "javascript": ("tree_sitter_javascript", "language"),
    "typescript": ("tree_sitter_typescript", "language_typescript"),
    "tsx": ("tree_sitter_typescript", "language_tsx"),
}
_INTERPRETER = regex(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-z-]+)")
# Far above the limit on nesting, since brackets in strings and comments are counted too.
_MAX_BRACKETS = 5000
_MAX_PIPES = 1000
_BRACKET = regex(r"[()\[\]{}]")
_AS_ROUND = bytes.maketrans(b"[]{}", b"()()")
_NOT_BRACKETS = bytes(range(256)).translate(None, b"()[]{}")
_PIPE = regex(r"(?<!\|)\|(?!\|)")
# A lexer that fails at the end of the text goes back and tries again from the next character.
_CHUNK, _MAX_READINGS, _SPARE_CHUNKS = 1024, 12, 10_000
# In TypeScript each `<` may open type arguments, and after an error the parser builds every reading.
_MAX_OPEN_ANGLES = 1000


def syntax_named(name: str) -> Syntax | None:
    """The syntax for a fence's language, an extension without its dot, or an interpreter."""
    return _BY_NAME.get(name)


def syntax_of(suffix: str, head: str) -> Syntax | None:
    """A file's syntax, from its extension or else its `#!` line."""
    if known := _BY_NAME.get(suffix[1:]):
        return known
    interpreter = _INTERPRETER.match(head)
    return _BY_NAME.get(interpreter[1], "other-code") if interpreter else None


@cache
def grammar(name: str) -> "Language":
    """The tree-sitter grammar for `shell`, `javascript`, `typescript` or `tsx`."""
    from tree_sitter import Language

    package, function = _GRAMMARS[name]
    return Language(getattr(_compiled_part(package) or _whole_package(package), function)())


def _compiled_part(package: str) -> ModuleType | None:
    """A grammar's extension module alone. Its package imports `importlib.resources`, which takes 10 ms."""
    from importlib.machinery import PathFinder

    parent = None if getattr(sys, "frozen", False) else PathFinder.find_spec(package)
    spec = parent and PathFinder.find_spec(f"{package}._binding", parent.submodule_search_locations or [])
    if not spec or not spec.loader or not (module := spec.loader.create_module(spec)):
        return None
    spec.loader.exec_module(module)
    return module


def _whole_package(package: str) -> ModuleType:
    # Written out, so that the builder of the standalone binary finds them.
    import tree_sitter_bash  # noqa: F401
    import tree_sitter_javascript  # noqa: F401
    import tree_sitter_typescript  # noqa: F401

    return sys.modules[package]


def too_many_pipes_at(shell: str) -> int | None:
    """Where to stop, since the parser takes quadratic time over one very long pipeline."""
    if shell.count("|") <= _MAX_PIPES:
        return None
    excess = next(islice(_PIPE.finditer(shell), _MAX_PIPES, None), None)
    return excess.start() if excess else None


def too_deep_at(code: str) -> int | None:
    """Where to stop, since the parser overflows its stack on deep enough brackets."""
    if len(code) <= _MAX_BRACKETS:
        return None
    # Taking out the innermost pairs lowers the depth by one at most, and real code soon has few left.
    brackets = code.encode("ascii", "ignore").translate(_AS_ROUND, _NOT_BRACKETS)
    for levels in range(32):
        if brackets.count(b"(") + levels <= _MAX_BRACKETS:
            return None
        brackets = brackets.replace(b"()", b"")
    depth = 0
    for bracket in _BRACKET.finditer(code):
        depth = depth + 1 if bracket[0] in "([{" else max(depth - 1, 0)
        if depth > _MAX_BRACKETS:
            return bracket.start()
    return None


class TooTangled(Exception):
    """Code on which a grammar would take quadratic time or memory, or overflow its stack."""


def parse_tree(source: bytes, name: str) -> "Tree":
    """Raises `TooTangled`. Work is counted and not timed, so that every machine gives the same answer."""
    from tree_sitter import Parser

    parser = Parser(grammar(name))
    if len(source) <= _CHUNK:
        return parser.parse(source)
    if _looks_tangled(source.decode(), name):
        raise TooTangled
    chunks_left = _SPARE_CHUNKS + _MAX_READINGS * len(source) // _CHUNK

    def read(offset: int, _: object) -> bytes:
        nonlocal chunks_left
        chunks_left -= 1
        return source[offset : offset + _CHUNK] if chunks_left >= 0 else b""

    tree = parser.parse(read)
    if chunks_left < 0:
        raise TooTangled
    return tree


def _looks_tangled(code: str, name: str) -> bool:
    if too_deep_at(code) is not None:
        return True
    if name == "shell":
        return too_many_pipes_at(code) is not None
    return name != "javascript" and any(run.count("<") > _MAX_OPEN_ANGLES for run in re.split("[>;]", code))
