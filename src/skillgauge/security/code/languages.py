"""Hands a piece of code to the walker for its language, which is imported only then."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from skillgauge.security.code.effects import Effects
from skillgauge.security.code.site import Site
from skillgauge.security.code.values import EMPTY, GAP, UNKNOWN, Value, derived
from skillgauge.skill.files import File
from skillgauge.text.patterns import regex

if TYPE_CHECKING:
    from skillgauge.security.code.program import Program

Sibling = Callable[[str], "Program[Any] | None"]

_MAX_NESTED = 4
# A value that the outer code filled in, which the shell's single quotes do not keep out.
_GAP = regex(rf"'(?:{GAP}|\$\w{{1,80}})'|{GAP}")
# What documents add to a command: a prompt before it, and `<placeholders>` that would parse as redirections.
_DECORATION = regex(r"^ {0,8}[$%>] |<(?=[^\s<(&])(?:[^\n<>|&;$]{0,60}[^\s<>|&;$])>", re.MULTILINE)


def analyse_shell(
    effects: Effects, code: str, variables: dict[str, Value], unset: Value = UNKNOWN, given: Value = EMPTY
) -> Value:
    from skillgauge.security.code.shell import Shell

    if effects.site.role == "shown":
        code = _DECORATION.sub(lambda found: ("_" if found[0][0] == "<" else " ") * len(found[0]), code)
    return Shell(effects, code, variables, unset).analyse(given)


def analyse(
    effects: Effects, file: File, language: str, sibling: Sibling = lambda _: None
) -> "Program[Any] | None":
    """Walk the text of `file`, which may stand in for a fence or a string. Returns what a sibling can call into."""
    if language == "shell":
        analyse_shell(effects, file.text, {})
    elif language == "python" and not isinstance(file.python, SyntaxError):
        from skillgauge.security.code.python import Python

        python = Python(effects, file.lines, sibling)
        python.analyse(file.python)
        return python
    elif language in ("javascript", "typescript"):
        from skillgauge.security.code.javascript import JavaScript
        from skillgauge.security.code.trees import parse

        script = JavaScript(effects, file.text, sibling)
        script.analyse(parse(file.text, "tsx" if file.suffix == ".tsx" else language, effects.site))
        return script
    else:
        from skillgauge.security.code.lines import analyse_lines

        if language == "python" and re.search("nest|recursion|complex|levels", str(file.python)):
            effects.site.too_deep()
        analyse_lines(effects, file.text)
    return None


def analyse_nested(outer: Effects, code: Value, language: str) -> Value:
    """Code that other code holds in a string."""
    site = outer.site
    if site.nested >= _MAX_NESTED:
        return derived(code)
    inner = Site(site.record, site.file, site.role, site.region, site.nested + 1)
    inner.holder, inner.depth = site.span, site.depth + 4
    effects = Effects(inner, outer.files)
    if language == "shell":
        passed = derived(code).without("fetched", "decoded", "socket")
        return analyse_shell(effects, _GAP.sub("${_}", code.text), {}, passed)
    analyse(effects, File("", "text", text=code.text), language)
    return UNKNOWN
