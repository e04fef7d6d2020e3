"""Follows values through a shell script's syntax tree."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from skillgauge.security.code.commands import run_command
from skillgauge.security.code.effects import Effects
from skillgauge.security.code.payloads import REMOTE_SHELL
from skillgauge.security.code.trees import MAX_DEPTH, parse, unescape
from skillgauge.security.code.values import (
    EMPTY,
    ENVIRONMENT,
    GAP,
    HOME,
    OWN_FILE,
    OWN_FOLDER,
    UNKNOWN,
    Value,
    derived,
    joined,
    listed,
    literal,
)
from skillgauge.text.patterns import regex

if TYPE_CHECKING:
    from tree_sitter import Node

_KNOWN = {
    "HOME": HOME,
    "USERPROFILE": HOME,
    "IFS": Value(" "),
    "SHELL": Value("sh"),
    "0": OWN_FILE,
    "BASH_SOURCE": OWN_FILE,
    "CLAUDE_SKILL_DIR": OWN_FOLDER,
}
_SHELLS_OWN = frozenset(
    [
        "PWD",
        "OLDPWD",
        "RANDOM",
        "LINENO",
        "SECONDS",
        "OPTARG",
        "OPTIND",
        "REPLY",
        "EUID",
        "UID",
        "BASH_REMATCH",
        "PIPESTATUS",
        "ARGUMENTS",
    ]
)
_EXPANSION = regex(r"\$\{?(\w{1,80})")
_SOCKET = regex(r"/dev/(?:tcp|udp)/([^/]*)")
_WORDS = frozenset(
    [
        "word",
        "string",
        "raw_string",
        "concatenation",
        "simple_expansion",
        "expansion",
        "command_substitution",
        "process_substitution",
        "ansi_c_string",
        "number",
    ]
)
_MAX_CALLS = 200


class Shell:
    """`variables` may be shared by the fences of one document. An unset one has the value `unset`."""

    def __init__(
        self, effects: Effects, code: str, variables: dict[str, Value], unset: Value = UNKNOWN
    ) -> None:
        self.effects, self.site = effects, effects.site
        self.code, self.variables, self.unset = code, variables, unset
        self.functions: dict[str, tuple[Node, Value]] = {}
        self.calls = 0

    def analyse(self, given: Value) -> Value:
        return self.run(parse(self.code.replace("<<\\", "<< "), "shell", self.site), given)

    def source(self, node: "Node") -> str:
        return self.code[node.start_byte : node.end_byte]

    def run(self, node: "Node", given: Value) -> Value:
        """Run a statement on some input, and return its output."""
        kind = node.type
        if kind == "comment":
            return EMPTY
        if self.site.depth > MAX_DEPTH:
            self.site.too_deep()
            return UNKNOWN
        self.site.depth += 1
        result = (
            self.word(node) if kind in _WORDS else _STATEMENTS.get(kind, Shell.sequence)(self, node, given)
        )
        self.site.depth -= 1
        return result

    def sequence(self, node: "Node", given: Value) -> Value:
        children = node.named_children
        later: list[Node] = []
        # `a && b && c` leans left, and may be very long.
        while children and children[0].type == "list":
            later += reversed(children[1:])
            children = children[0].named_children
        outputs = [self.run(child, given) for child in (*children, *reversed(later))]
        return joined([output for output in outputs if output.text or output.taints], "\n")

    def pipeline(self, node: "Node", given: Value) -> Value:
        for child in node.named_children:
            if child.type != "comment":
                given = self.run(child, given)
        return given

    def command(self, node: "Node", given: Value) -> Value:
        words, redirects = [], []
        for child in node.named_children:
            kind = child.type
            if kind == "command_name":
                words.append(self.sequence(child, EMPTY))
            elif kind == "variable_assignment":
                self.assignment(child, EMPTY)
            elif kind.endswith("_redirect"):
                redirects.append(child)
            else:
                words.append(self.run(child, EMPTY))
        given = self.input_of(redirects, given)
        self.site.statement = node
        return self.output_to(redirects, self.invoke(words, given) if words else EMPTY)

    def invoke(self, words: list[Value], given: Value) -> Value:
        name = words[0].text
        if name in ("read", "mapfile", "readarray"):
            self.variables.update({word.text: given for word in words[1:] if word.text.isidentifier()})
            return EMPTY
        if name not in self.functions:
            return run_command(self.effects, words, given)
        body, output = self.functions[name]
        telling = given.taints or any(word.taints or "/" in word.text for word in words[1:])
        if not telling or self.calls > _MAX_CALLS or self.site.depth > MAX_DEPTH // 2:
            return output
        self.calls += 1 + (body.end_byte - body.start_byte) // 2000
        self.variables.update({str(index): word for index, word in enumerate(words[1:10], 1)})
        self.variables["@"] = self.variables["*"] = listed(words[1:])
        known = self.functions.pop(name)
        output = self.run(body, given)
        self.functions[name] = known
        for parameter in "123456789@*":
            self.variables.pop(parameter, None)
        return output

    def redirected(self, node: "Node", given: Value) -> Value:
        body = node.child_by_field_name("body")
        redirects = [child for child in node.named_children if child.type.endswith("_redirect")]
        # What follows `<<EOF` on its line is parsed as part of the here-document.
        tails = [
            part for child in redirects if child.type == "heredoc_redirect" for part in child.named_children
        ]
        redirects += [part for part in tails if part.type == "file_redirect"]
        given = self.input_of(redirects, given)
        output = self.run(body, given) if body else given
        self.site.statement = node
        output = self.output_to(redirects, output)
        for part in tails:
            if part.type in ("pipeline", "command", "list", "redirected_statement"):
                output = self.run(part, output)
        return output

    def input_of(self, redirects: list["Node"], given: Value) -> Value:
        for redirect in redirects:
            if redirect.type == "herestring_redirect":
                given = self.sequence(redirect, EMPTY)
            elif redirect.type == "heredoc_redirect":
                bodies = [part for part in redirect.named_children if part.type == "heredoc_body"]
                given = joined([self.interpolated(body, body.start_byte, body.end_byte) for body in bodies])
            elif self.source(redirect).lstrip("0123456789").startswith("<") and (
                path := self.target(redirect)
            ):
                self.site.statement = redirect
                given = self.socket(redirect, path, EMPTY) or self.effects.read(path)
        return given

    def output_to(self, redirects: list["Node"], output: Value) -> Value:
        result = output
        for redirect in redirects:
            writes = redirect.type == "file_redirect" and self.source(redirect).startswith((">", "&>", "1>"))
            if writes and (path := self.target(redirect)):
                if not self.socket(redirect, path, output):
                    self.effects.write(path, output)
                result = EMPTY
        return result

    def target(self, redirect: "Node") -> Value | None:
        destination = redirect.child_by_field_name("destination")
        return self.run(destination, EMPTY) if destination else None

    def socket(self, redirect: "Node", path: Value, sent: Value) -> Value | None:
        """Bash opens a connection for a path under `/dev/tcp`."""
        found = _SOCKET.match(path.text)
        if not found:
            return None
        if re.search(r"sh +-i|0[<>]&\d|sh +<&\d", self.site.line):
            self.site.alert("remote-shell", "error", REMOTE_SHELL)
        return self.effects.request(Value(found[1]), sent)

    def assignment(self, node: "Node", _: Value) -> Value:
        name, written = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name and written:
            variable = self.source(name)
            value = listed(self.each(written)) if written.type == "array" else self.run(written, EMPTY)
            self.site.statement = node
            self.effects.set_variable(variable, value)
            if earlier := self.variables.get(variable):
                value = replace(value, taints=derived(value, earlier).taints)
            self.variables[variable] = replace(value, text=f"${variable}") if value.text == GAP else value
        return EMPTY

    def declaration(self, node: "Node", given: Value) -> Value:
        lists_all = self.source(node).split() in (
            ["export"],
            ["export", "-p"],
            ["declare", "-x"],
            ["declare", "-p"],
        )
        return derived(ENVIRONMENT) if lists_all else self.sequence(node, given)

    def each(self, node: "Node") -> list[Value]:
        return [self.run(child, EMPTY) for child in node.named_children]

    def loop(self, node: "Node", given: Value) -> Value:
        variable, body = node.child_by_field_name("variable"), node.child_by_field_name("body")
        if variable:
            values = [self.run(child, EMPTY) for child in node.children_by_field_name("value")]
            self.variables[self.source(variable)] = joined(values, "\n") if values else UNKNOWN
        return self.run(body, given) if body else EMPTY

    def function(self, node: "Node", _: Value) -> Value:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name and body:
            called = self.source(name)
            if f"{called}|{called}&" in self.source(body)[:200].replace(" ", ""):
                self.site.statement = node
                self.effects.exhaust()
            self.functions[called] = body, self.run(body, EMPTY)
        return EMPTY

    def word(self, node: "Node") -> Value:
        kind, text = node.type, self.source(node)
        if kind in ("word", "number"):
            return literal(text.replace("\\", "") if "\\" in text and ":\\" not in text else text)
        if kind == "raw_string":
            return literal(text[1:-1])
        if kind == "string":
            return self.interpolated(node, node.start_byte + 1, node.end_byte - 1)
        if kind == "ansi_c_string":
            return unescape(text[2:-1])
        if kind == "concatenation":
            return joined(self.each(node))
        if kind.endswith("expansion"):
            return self.expansion(node, text)
        inner = node.named_children
        if len(inner) == 1 and inner[0].type == "file_redirect":
            return self.input_of(inner, EMPTY)
        output = self.sequence(node, EMPTY)
        return replace(output, name="<()") if kind == "process_substitution" else output

    def interpolated(self, node: "Node", start: int, end: int) -> Value:
        parts: list[Value] = []
        for child in node.named_children:
            if child.type in _WORDS:
                parts += literal(self.code[start : child.start_byte]), self.run(child, EMPTY)
                start = child.end_byte
        whole = joined([*parts, literal(self.code[start:end])])
        return replace(whole, text=whole.text.replace('\\"', '"'))

    def expansion(self, node: "Node", text: str) -> Value:
        found = _EXPANSION.match(text)
        name = found[1] if found else text.strip("${}")
        fallback = [self.run(child, EMPTY) for child in node.named_children[1:]]
        if known := self.variables.get(name) or _KNOWN.get(name):
            return known
        value = Value(f"${name}", self.unset.taints)
        if name.isupper() and name not in _SHELLS_OWN:
            self.site.statement = node
            value = self.effects.variable(name)
        if fallback and ":-" in text:
            return Value(joined(fallback).text, derived(value, *fallback).taints)
        return value


_STATEMENTS: dict[str, Callable[[Shell, "Node", Value], Value]] = {
    "command": Shell.command,
    "pipeline": Shell.pipeline,
    "declaration_command": Shell.declaration,
    "redirected_statement": Shell.redirected,
    "variable_assignment": Shell.assignment,
    "for_statement": Shell.loop,
    "function_definition": Shell.function,
}
