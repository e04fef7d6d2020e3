"""Follows values through the syntax tree of JavaScript or TypeScript."""

import re
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec.structs import replace

from skillgauge.security.code import library
from skillgauge.security.code.effects import Effects
from skillgauge.security.code.invocation import as_field
from skillgauge.security.code.keys import is_secret_name
from skillgauge.security.code.program import Program, dotted, either, module_name
from skillgauge.security.code.trees import unescape
from skillgauge.security.code.values import GAP, OWN_FILE, OWN_FOLDER, UNKNOWN, Value, derived, joined, listed
from skillgauge.text.patterns import regex

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_NAMES = frozenset({"identifier", "shorthand_property_identifier_pattern", "this"})
_PICKS = regex(r"(?<!!)\b\w{1,40}\.(?:startsWith|includes|has)\(")


class JavaScript(Program["Node"]):
    language = "javascript"

    def __init__(self, effects: Effects, code: str, sibling: Callable[[str], "Program[Node] | None"]) -> None:
        super().__init__(effects, sibling, attrgetter("type"), _VISITORS)
        self.code = code
        self.scopes[0].update(__filename=OWN_FILE, __dirname=OWN_FOLDER)

    def source(self, node: "Node | None") -> str:
        if node is None:
            return ""
        start, end = node.start_byte, node.end_byte
        return self.code[start : end if end - start < 8000 else start + 8000]

    def field(self, node: "Node", name: str) -> Value:
        return self.value(node.child_by_field_name(name))

    def each(self, node: "Node") -> list[Value]:
        return [self.value(child) for child in node.named_children if child.type != "comment"]

    def children(self, node: "Node") -> Value:
        count = node.named_child_count
        if not count:
            return UNKNOWN
        if count == 1 and (only := node.named_child(0)) and not only.is_extra:
            return self.value(only)
        values = self.each(node)
        return values[0] if len(values) == 1 else derived(*values)

    def block(self, node: "Node") -> Value:
        """A function may be called above the place where it is declared."""
        for child in node.named_children:
            declared = child.child_by_field_name("declaration") or child
            if declared.type == "function_declaration":
                self.functions[self.source(declared.child_by_field_name("name"))] = declared
        self.each(node)
        return UNKNOWN

    def enter(self, function: "Node", arguments: list[Value], options: dict[str, Value]) -> None:
        single, several = (
            function.child_by_field_name("parameter"),
            function.child_by_field_name("parameters"),
        )
        for index, parameter in enumerate(several.named_children if several else filter(None, [single])):
            self.assign(parameter, arguments[index] if index < len(arguments) else UNKNOWN, True)
        body = function.child_by_field_name("body")
        result = self.value(body)
        if body and body.type != "statement_block":
            self.returned.append(result)

    def assign(self, target: "Node", value: Value, declares: bool) -> None:
        pending = [(target, value)]
        while pending:
            node, given = pending.pop()
            kind = node.type
            if kind in _NAMES:
                self.bind(self.source(node), given, declares)
            elif kind == "object_pattern":
                for part in node.named_children:
                    key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
                    whole = part.type == "rest_pattern"
                    picked = given if whole else self.attribute(given, self.source(key))
                    pending.append((part.child_by_field_name("value") or key, picked))
            elif kind in ("member_expression", "subscript_expression"):
                self.store(node, given)
            elif inner := node.child_by_field_name("pattern") or node.child_by_field_name("left"):
                pending.append((inner, given))
            else:
                pending += [(part, Value(given.text, given.taints)) for part in node.named_children]

    def store(self, target: "Node", value: Value) -> None:
        owner = target.child_by_field_name("object")
        key = self.source(target.child_by_field_name("property")) or self.field(target, "index").text
        if self.value(owner).name == "environ":
            self.effects.set_variable(key, value)
        elif owner and owner.type == "this":
            self.bind(f"this.{key}", value)
        elif owner and owner.type == "identifier":
            self.absorb(self.source(owner), as_field(key, value))

    def assignment(self, node: "Node") -> Value:
        declares = node.type == "variable_declarator"
        target = node.child_by_field_name("name" if declares else "left")
        written = node.child_by_field_name("value" if declares else "right")
        if target and written and written.type in _FUNCTIONS:
            self.define(self.source(target).rpartition(".")[2], written)
            return UNKNOWN
        value = self.value(written)
        if node.type == "augmented_assignment_expression":
            value = joined([self.value(target), value])
        if target:
            self.site.statement = node
            self.assign(target, value, declares)
        return value

    def class_field(self, node: "Node") -> Value:
        name = node.child_by_field_name("name") or node.child_by_field_name("property")
        self.bind(f"this.{self.source(name)}", self.field(node, "value"))
        return UNKNOWN

    def imports(self, node: "Node") -> Value:
        module = Value(name=module_name(self.field(node, "source").text))
        for part in (
            part
            for clause in node.named_children
            if clause.type == "import_clause"
            for part in clause.named_children
        ):
            if part.type != "named_imports":
                self.assign(part, module, True)
                continue
            for named in part.named_children:
                name = self.source(named.child_by_field_name("name"))
                alias = self.source(named.child_by_field_name("alias"))
                self.bind(alias or name, module if name == "promises" else self.attribute(module, name))
        return UNKNOWN

    def definition(self, node: "Node") -> Value:
        self.define(self.source(node.child_by_field_name("name")), node)
        return UNKNOWN

    def branch(self, node: "Node") -> Value:
        # A chain of `else if` nests, and may be very long.
        current: Node | None = node
        while current and current.type == "if_statement":
            self.field(current, "condition")
            self.field(current, "consequence")
            otherwise = current.child_by_field_name("alternative")
            current = otherwise.named_children[-1] if otherwise and otherwise.named_children else None
        self.value(current)
        return UNKNOWN

    def loop(self, node: "Node") -> Value:
        if target := node.child_by_field_name("left"):
            self.assign(target, replace(self.field(node, "right"), items=(), name=""), True)
        return self.field(node, "body")

    def result(self, node: "Node") -> Value:
        self.returned.append(self.children(node))
        return UNKNOWN

    def variable(self, node: "Node") -> Value:
        return self.look_up(self.source(node))

    def string(self, node: "Node") -> Value:
        return unescape(self.code[node.start_byte + 1 : node.end_byte - 1])

    def template(self, node: "Node") -> Value:
        parts: list[Value] = []
        start = node.start_byte + 1
        for child in node.named_children:
            if child.type == "template_substitution":
                parts += unescape(self.code[start : child.start_byte]), self.value(child)
                start = child.end_byte
        return joined([*parts, unescape(self.code[start : node.end_byte - 1])])

    def operation(self, node: "Node") -> Value:
        steps: list[Node] = []
        left: Node | None = node
        while left and left.type == "binary_expression":
            steps.append(left)
            left = left.child_by_field_name("left")
        value = self.value(left)
        for step in reversed(steps):
            operator, right = self.source(step.child_by_field_name("operator")), self.field(step, "right")
            if operator == "+":
                value = joined([value, right])
            else:
                value = either([value, right]) if operator in ("||", "??", "&&") else UNKNOWN
        return value

    def mapping(self, node: "Node") -> Value:
        parts, keys = [], []
        for child in node.named_children:
            if child.type != "pair":
                parts.append(self.value(child))
                continue
            key, value = (
                self.source(child.child_by_field_name("key")).strip("'\""),
                self.field(child, "value"),
            )
            self.site.statement = child
            library.check_option(self.effects, key, value)
            keys.append(Value(key))
            parts.insert(0 if key in ("host", "hostname", "url") else len(parts), as_field(key, value))
        return replace(either([*parts, *keys]), name="")

    def member(self, node: "Node") -> Value:
        owner = self.value(node.child_by_field_name("object"))
        named = node.child_by_field_name("property")
        key = Value(self.source(named)) if named else self.field(node, "index")
        if key.taints or key.text == GAP:
            return derived(owner, key)
        if owner.name == "environ":
            self.site.statement = node
        return self.attribute(owner, key.text)

    def invocation(self, node: "Node") -> Value:
        function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        receiver, holder = UNKNOWN, ""
        if function and function.type == "member_expression":
            owner = function.child_by_field_name("object")
            receiver, holder = self.value(owner), self.source(owner) if owner and owner.type in _NAMES else ""
            name = dotted(receiver.name, self.source(function.child_by_field_name("property")))
        else:
            name = self.value(function).name
        written = node.child_by_field_name("arguments")
        arguments, callbacks = [], []
        for part in written.named_children if written else ():
            if (kind := part.type) in _FUNCTIONS:
                callbacks.append(part)
            elif kind != "comment":
                arguments.append(self.value(part))
        if name.endswith(".then") and arguments:
            return self.call(node, arguments[0].name, UNKNOWN, "", [receiver], {})
        result = self.call(node, name, receiver, holder, arguments, {})
        for callback in callbacks:
            result = self.call_back(name, callback, receiver, result)
        return result

    def call_back(self, name: str, callback: "Node", receiver: Value, result: Value) -> Value:
        """A callback is given what the call yields."""
        given = Value(receiver.text if receiver.items else GAP, result.taints)
        returned = self.run(callback, [given] * 3, {}, closure=True)
        if name.endswith((".then", ".map")):
            return returned
        if name.endswith(".filter") and result.came_from("environment"):
            test = self.source(callback)
            if _PICKS.search(test) and not any(map(is_secret_name, re.findall(r"['\"/](\w+)", test))):
                return result.without("environment")
        return result


def _constant(self: JavaScript, node: "Node") -> Value:
    return Value(self.source(node))


def _keyword(self: JavaScript, node: "Node") -> Value:
    return Value(self.source(node), name=self.source(node))


_SPECIAL: dict[str, Callable[[JavaScript, "Node"], Value]] = {
    **dict.fromkeys(("identifier", "shorthand_property_identifier", "this"), JavaScript.variable),
    **dict.fromkeys(("false", "number"), _constant),
    **dict.fromkeys(("import", "meta_property"), _keyword),
    **dict.fromkeys(("program", "statement_block"), JavaScript.block),
    **dict.fromkeys(
        ("variable_declarator", "assignment_expression", "augmented_assignment_expression"),
        JavaScript.assignment,
    ),
    **dict.fromkeys(
        ("function_declaration", "generator_function_declaration", "method_definition"), JavaScript.definition
    ),
    **dict.fromkeys(_FUNCTIONS, lambda self, node: derived(self.run(node, [], {}, closure=True))),
    **dict.fromkeys(("member_expression", "subscript_expression"), JavaScript.member),
    **dict.fromkeys(("call_expression", "new_expression"), JavaScript.invocation),
    **dict.fromkeys(
        ("type_annotation", "interface_declaration", "type_alias_declaration"), lambda _, __: UNKNOWN
    ),
    **dict.fromkeys(("field_definition", "public_field_definition"), JavaScript.class_field),
    "string": JavaScript.string,
    "template_string": JavaScript.template,
    "import_statement": JavaScript.imports,
    "if_statement": JavaScript.branch,
    "for_in_statement": JavaScript.loop,
    "return_statement": JavaScript.result,
    "binary_expression": JavaScript.operation,
    "sequence_expression": lambda self, node: (self.each(node) or [UNKNOWN])[-1],
    "object": JavaScript.mapping,
    "array": lambda self, node: listed(self.each(node)),
}
_VISITORS = defaultdict(lambda: JavaScript.children, _SPECIAL)
