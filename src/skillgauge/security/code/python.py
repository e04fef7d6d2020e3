"""Follows values through Python's syntax tree."""

import ast
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from skillgauge.security.code import library
from skillgauge.security.code.effects import Effects
from skillgauge.security.code.invocation import as_field
from skillgauge.security.code.keys import is_secret_name
from skillgauge.security.code.program import Program, dotted, either
from skillgauge.security.code.values import GAP, OWN_FILE, UNKNOWN, Value, derived, joined, listed, literal
from skillgauge.text.spans import Lines

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Python(Program[ast.AST]):
    language = "python"

    def __init__(
        self, effects: Effects, lines: Lines, sibling: Callable[[str], Program[ast.AST] | None]
    ) -> None:
        super().__init__(effects, sibling, type, _VISITORS)
        self.site.locate = partial(_place, lines)
        self.scopes[0]["__file__"] = OWN_FILE

    def children(self, node: ast.AST) -> Value:
        return derived(*[self.value(child) for child in ast.iter_child_nodes(node) if child._fields])

    def block(self, statements: list[ast.stmt]) -> Value:
        for statement in statements:
            self.value(statement)
        return UNKNOWN

    def enter(self, function: Any, arguments: list[Value], options: dict[str, Value]) -> None:
        signature = function.args
        names = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
        defaults = dict(zip(reversed(names), map(self.value, reversed(signature.defaults)), strict=False))
        names = [name for name in names if name not in ("self", "cls")]
        given = {**defaults, **dict(zip(names, arguments, strict=False)), **options}
        for name in (*names, *(parameter.arg for parameter in signature.kwonlyargs)):
            self.bind(name, given.get(name, UNKNOWN))
        for rest in filter(None, (signature.vararg, signature.kwarg)):
            self.bind(rest.arg, derived(*arguments[len(names) :], *options.values()))
        self.block(function.body)

    def assign(self, target: ast.AST, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            paired = len(value.items) == len(target.elts)
            for index, part in enumerate(target.elts):
                self.assign(part, value.items[index] if paired else Value(value.text, value.taints))
        elif isinstance(target, ast.Attribute):
            library.check_option(self.effects, target.attr, value)
            self.bind(f"{_holder(target.value)}.{target.attr}", value)
        elif isinstance(target, ast.Subscript):
            key = self.value(target.slice).text
            if self.value(target.value).name == "environ":
                self.effects.set_variable(key, value)
            elif holder := _holder(target.value):
                held = self.look_up(holder)
                grown = either([held, Value(key), as_field(key, value)])
                self.bind(holder, grown if held.name != holder else derived(grown), declares=False)

    def assignment(self, node: Any) -> Value:
        value = self.value(node.value)
        self.site.statement = node
        if value.name == "ssl._create_unverified_context":
            self.effects.skip_tls()
        for target in getattr(node, "targets", None) or [node.target]:
            self.assign(target, joined([self.value(target), value]) if type(node) is ast.AugAssign else value)
        return value

    def imports(self, node: ast.Import | ast.ImportFrom) -> Value:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                self.bind(
                    alias.asname or alias.name, self.attribute(Value(name=node.module or ""), alias.name)
                )
            elif alias.asname:
                self.bind(alias.asname, Value(name=alias.name))
        return UNKNOWN

    def definition(self, node: ast.FunctionDef) -> Value:
        self.define(node.name, node)
        for decorator in node.decorator_list:
            self.value(decorator)
        return UNKNOWN

    def class_definition(self, node: ast.ClassDef) -> Value:
        self.block(node.body)
        if constructor := next((part for part in node.body if getattr(part, "name", "") == "__init__"), None):
            self.functions[node.name] = constructor
        return UNKNOWN

    def branch(self, node: ast.If) -> Value:
        # A chain of `elif` nests, and may be very long.
        while True:
            self.value(node.test)
            self.guarded(node)
            if len(node.orelse) != 1 or not isinstance(node.orelse[0], ast.If):
                return self.block(node.orelse)
            node = node.orelse[0]

    def guarded(self, node: ast.If) -> None:
        """Walk the body of an `if`, knowing what its test says of a file's name or a line."""
        tested = _tested(node.test)
        if tested is None or isinstance(node.body[0], ast.Continue | ast.Pass):
            self.block(node.body)
            return
        name, wanted = tested[0], self.value(tested[1]).text
        earlier = self.look_up(name)
        suffixes = "\n".join(f"*{text}" if text.startswith(".") else text for text in wanted.split("\n"))
        self.scopes[-1][name] = Value(
            suffixes if earlier.text == "*" else earlier.text, earlier.without("secret-file").taints
        )
        self.block(node.body)
        self.scopes[-1][name] = earlier

    def loop(self, node: ast.For) -> Value:
        over = self.value(node.iter)
        each = (
            listed([over, UNKNOWN, Value("*")]) if over.name == "walk" else replace(over, items=(), name="")
        )
        first = node.body[0]
        filtered = isinstance(first, ast.If) and len(node.body) <= 2 and _picks_by_name(each, first.test)
        self.assign(node.target, each.without("environment") if filtered else each)
        return self.block([*node.body, *node.orelse])

    def context(self, node: ast.With) -> Value:
        for item in node.items:
            value = self.value(item.context_expr)
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        return self.block(node.body)

    def result(self, node: ast.Return) -> Value:
        self.returned.append(self.value(node.value))
        return UNKNOWN

    def comprehension(self, node: Any) -> Value:
        self.scopes.append({})
        for clause in node.generators:
            each = replace(self.value(clause.iter), items=(), name="")
            filtered = any(_picks_by_name(each, test) for test in clause.ifs)
            self.assign(clause.target, each.without("environment") if filtered else each)
            for test in clause.ifs:
                self.value(test)
        parts = (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,)
        made = either([self.value(part) for part in parts])
        self.scopes.pop()
        return made

    def constant(self, node: ast.Constant) -> Value:
        value = node.value
        if isinstance(value, str):
            return literal(value)
        if isinstance(value, bytes):
            return literal(value.decode("latin-1"))
        return Value(str(value)) if isinstance(value, bool) else UNKNOWN

    def operation(self, node: ast.BinOp) -> Value:
        steps: list[ast.BinOp] = []
        left: ast.expr = node
        while isinstance(left, ast.BinOp):
            steps.append(left)
            left = left.left
        value = self.value(left)
        for step in reversed(steps):
            right = self.value(step.right)
            if isinstance(step.op, ast.Mod):
                value = Value(
                    literal(value.text.replace("%s", right.text, 1)).text, derived(value, right).taints
                )
            elif value.items and isinstance(step.op, ast.Add):
                value = listed([*value.items, *(right.items or (right,))])
            elif isinstance(step.op, ast.Add | ast.Div):
                value = joined([value, right], "/" if isinstance(step.op, ast.Div) else "")
            else:
                value = derived(value, right)
        return value

    def mapping(self, node: ast.Dict) -> Value:
        parts: list[Value] = []
        for key, written in zip(node.keys, node.values, strict=True):
            name = self.value(key)
            parts += as_field(name.text, self.value(written)), name
        return replace(either(parts), name="")

    def subscript(self, node: ast.Subscript) -> Value:
        owner, key = self.value(node.value), self.value(node.slice)
        if isinstance(node.slice, ast.Slice):
            backwards = node.slice.step is not None and not owner.text.startswith(("$", GAP))
            return (
                literal(owner.text[::-1]).marked("decoded")
                if backwards and not owner.items
                else derived(owner)
            )
        if key.taints or (key.text == GAP and owner.name != "environ"):
            return Value(owner.text, derived(owner, key).taints)
        self.site.statement = node
        if owner.name == "environ" and key.text in ("HOME", "USERPROFILE"):
            return self.attribute(owner, key.text)
        return library.member(self.effects, owner, key.text)

    def invocation(self, node: ast.Call) -> Value:
        function, receiver, holder = node.func, UNKNOWN, ""
        if isinstance(function, ast.Attribute):
            receiver, holder = self.value(function.value), _holder(function.value)
            name = dotted(receiver.name, function.attr)
        else:
            name = self.value(function).name
        arguments = [self.value(argument) for argument in node.args]
        options = {}
        for keyword in node.keywords:
            options[keyword.arg or "**"] = self.value(keyword.value)
        return self.call(node, name, receiver, holder, arguments, options)

    def choice(self, node: ast.IfExp) -> Value:
        self.value(node.test)
        return either([self.value(node.body), self.value(node.orelse)])

    def verdict(self, node: ast.Compare) -> Value:
        for operand in (node.left, *node.comparators):
            self.value(operand)
        return UNKNOWN


def _place(lines: Lines, node: Any) -> tuple[int, int]:
    start = lines.offset(node.lineno, node.col_offset + 1)
    return start, lines.offset(node.end_lineno, node.end_col_offset + 1)


def _holder(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "self":
        return f"self.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _tested(test: ast.expr) -> tuple[str, ast.expr] | None:
    """The variable and the pattern of `name.endswith(x)`, `name.startswith(x)`, `name == x` or `name in x`."""
    match test:
        case ast.Call(ast.Attribute(ast.Name(name), "endswith" | "startswith"), [pattern]):
            return name, pattern
        case ast.Compare(
            ast.Name(name),
            [ast.Eq() | ast.In()],
            [ast.Constant() | ast.Tuple() | ast.List() | ast.Set() as pattern],
        ):
            return name, pattern
    return None


def _picks_by_name(each: Value, test: ast.AST) -> bool:
    """Whether a test keeps some chosen variables of the environment, and does not hunt for secrets."""
    if not each.came_from("environment"):
        return False
    parts = list(ast.walk(test))
    words = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    picks = any(isinstance(part, ast.In) or getattr(part, "attr", "") == "startswith" for part in parts)
    hunts = any(is_secret_name(word) or word.startswith("AWS") for word in words)
    return picks and not hunts and not any(isinstance(part, ast.Not | ast.GeneratorExp) for part in parts)


_SPECIAL: dict[type, Callable[[Python, Any], Value]] = {
    ast.Name: lambda self, node: self.look_up(node.id),
    ast.Constant: Python.constant,
    ast.Attribute: lambda self, node: self.attribute(self.value(node.value), node.attr),
    ast.Call: Python.invocation,
    ast.JoinedStr: lambda self, node: joined([self.value(part) for part in node.values]),
    ast.BinOp: Python.operation,
    ast.BoolOp: lambda self, node: either([self.value(part) for part in node.values]),
    ast.UnaryOp: lambda self, node: derived(self.value(node.operand)),
    ast.IfExp: Python.choice,
    ast.Compare: Python.verdict,
    ast.Dict: Python.mapping,
    ast.Subscript: Python.subscript,
    ast.If: Python.branch,
    ast.ClassDef: Python.class_definition,
    **dict.fromkeys((ast.Expr, ast.Await, ast.FormattedValue), lambda self, node: self.value(node.value)),
    **dict.fromkeys(
        (ast.List, ast.Tuple, ast.Set), lambda self, node: listed([self.value(item) for item in node.elts])
    ),
    **dict.fromkeys((ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr), Python.assignment),
    **dict.fromkeys((ast.Import, ast.ImportFrom), Python.imports),
    **dict.fromkeys(_FUNCTIONS, Python.definition),
    **dict.fromkeys((ast.For, ast.AsyncFor), Python.loop),
    **dict.fromkeys((ast.With, ast.AsyncWith), Python.context),
    **dict.fromkeys((ast.Return, ast.Yield, ast.YieldFrom), Python.result),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), Python.comprehension),
}
_VISITORS = defaultdict(lambda: Python.children, _SPECIAL)
