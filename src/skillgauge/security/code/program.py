"""The part of following values that Python and JavaScript share: variables, functions and sibling modules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from skillgauge.security.code import library
from skillgauge.security.code.effects import Effects, Language
from skillgauge.security.code.invocation import Invocation
from skillgauge.security.code.trees import MAX_DEPTH
from skillgauge.security.code.values import (
    ENVIRONMENT,
    GAP,
    HOME,
    OWN_FILE,
    UNKNOWN,
    Value,
    derived,
    literal,
    taints_of,
)

N = TypeVar("N")

_CONSTANTS = {
    "os.environ": ENVIRONMENT,
    "process.env": ENVIRONMENT,
    "Bun.env": ENVIRONMENT,
    "environ.HOME": HOME,
    "environ.USERPROFILE": HOME,
    "sys.executable": Value("python"),
    "process.execPath": Value("node"),
    "import.meta.url": OWN_FILE,
}
_GLOBAL_OBJECTS = ("builtins.", "__builtins__.", "globalThis.", "global.", "window.")
_COLLECTING = frozenset(
    [
        "append",
        "extend",
        "update",
        "add",
        "push",
        "set",
        "setdefault",
        "write",
        "attach",
        "set_content",
        "add_attachment",
        "read_file",
    ]
)
# A function is walked again for each different set of telling arguments, up to this many times.
_MAX_WALKS = 6
_MAX_NAME = 120


class Program(ABC, Generic[N]):
    """Walks one file or fence. `sibling` finds the program of another bundled file, by its name.

    `visitors` give the value of a node of any kind.
    """

    language: Language

    def __init__(
        self,
        effects: Effects,
        sibling: Callable[[str], "Program[N] | None"],
        kind_of: Callable[[N], Any],
        visitors: Mapping[Any, Callable[[Any, N], Value]],
    ) -> None:
        self.effects, self.site, self.sibling = effects, effects.site, sibling
        self.kind_of, self.visitors = kind_of, visitors
        self.scopes: list[dict[str, Value]] = [{}]
        self.functions: dict[str, N] = {}
        self.defined: list[N] = []
        self.results: dict[N, dict[object, Value]] = {}
        self.returned: list[Value] = []

    @abstractmethod
    def enter(self, function: N, arguments: list[Value], options: dict[str, Value]) -> None:
        """Bind a function's parameters and walk its body."""

    def analyse(self, root: N) -> None:
        """Walk the top level, then each function that it did not call: an agent can call any of them."""
        self.value(root)
        for function in self.defined:
            if function not in self.results:
                self.run(function, [], {})

    def value(self, node: N | None) -> Value:
        if node is None:
            return UNKNOWN
        site = self.site
        depth = site.depth
        if depth > MAX_DEPTH:
            site.too_deep()
            return UNKNOWN
        site.depth = depth + 1
        # Called as a method, an attribute is looked up more slowly.
        kind_of = self.kind_of
        found = self.visitors[kind_of(node)](self, node)
        site.depth = depth
        return found

    def define(self, name: str, function: N) -> None:
        self.functions[name] = function
        self.defined.append(function)

    def look_up(self, name: str) -> Value:
        scopes = self.scopes
        if name in scopes[-1]:
            return scopes[-1][name]
        for scope in reversed(scopes):
            if name in scope:
                return scope[name]
        return Value(GAP, name=name)

    def bind(self, name: str, value: Value, declares: bool = True) -> None:
        """Either branch of an `if` may have run, so a variable keeps what it held before."""
        scope = self.scopes[-1]
        if "." in name:
            scope = self.scopes[0]
        elif not declares and name not in scope:
            scope = next((known for known in reversed(self.scopes) if name in known), self.scopes[0])
        if (earlier := scope.get(name)) and earlier.taints:
            value = replace(value, taints=derived(value, earlier).taints)
        if value.text == GAP:
            value = Value("$" + name.rpartition(".")[2], value.taints, value.name, value.items)
        scope[name] = value

    def absorb(self, name: str, value: Value) -> None:
        """Something was put into the object that a variable holds."""
        if name and value.taints:
            held = self.look_up(name)
            self.bind(name, replace(held, taints=derived(held, value).taints), declares=False)

    def attribute(self, owner: Value, key: str) -> Value:
        name = f"{owner.name}.{key}"
        if name in _CONSTANTS or name in self.scopes[0]:
            return _CONSTANTS.get(name) or self.scopes[0][name]
        if owner.name == "environ":
            return self.effects.variable(key)
        if key in ("parent", "parents"):
            return library.parent_of(owner)
        if key in ("name", "path") and owner.text != GAP:
            return Value(owner.text)
        if key in ("length", "status", "status_code", "returncode", "ok"):
            return UNKNOWN
        if key.isupper() and owner.taints:
            return library.member(self.effects, owner, key)
        return Value(GAP, owner.taints, dotted(owner.name, key))

    def call(
        self,
        node: N,
        name: str,
        receiver: Value,
        holder: str,
        arguments: list[Value],
        options: dict[str, Value],
    ) -> Value:
        """`holder` is the variable that holds the receiver, if one does."""
        owner, _, method = name.rpartition(".")
        if name in ("require", "import", "__import__", "importlib.import_module") and arguments:
            self.site.statement = node
            if arguments[0].text.startswith(("https://", "http://")) and self.site.runs:
                self.effects.execute(self.effects.request(arguments[0]), self.language)
            elif arguments[0].text.startswith("data:"):
                self.effects.execute(derived(arguments[0]), self.language)
            self.effects.launch(arguments[0])
            self.effects.launch(Value(f"{arguments[0].text}.py"))
            return Value(GAP, name=module_name(arguments[0].text))
        if method in self.functions and (name == method or owner in ("self", "this")):
            return self.run(self.functions[method], arguments, options)
        # A method of an object of unknown class is taken for the one of that name in this file.
        if method in self.functions and name.startswith(".") and not library.knows(method):
            return derived(receiver, self.run(self.functions[method], arguments, options))
        if options and (target := options.get("target")) and target.name in self.functions:
            return self.run(self.functions[target.name], [*options.get("args", UNKNOWN).items], {})
        module = self.sibling(owner.rpartition(".")[2]) if owner and not library.provides(name) else None
        if module and method in module.functions:
            module.site.depth, depth = self.site.depth, module.site.depth
            result = module.run(module.functions[method], arguments, options)
            module.site.depth = depth
            return result
        self.site.statement = node
        result = library.apply(Invocation(self.effects, self.language, name, receiver, arguments, options))
        if method in _COLLECTING:
            self.absorb(holder, derived(*arguments))
        elif method == "read" and arguments and "/" in arguments[0].text:
            self.absorb(holder, self.effects.read(arguments[0]))
        elif holder and method in ("connect", "open") and result.name == name:
            self.bind(holder, replace(receiver, text=result.text), declares=False)
        return result

    def run(
        self, function: N, arguments: list[Value], options: dict[str, Value], closure: bool = False
    ) -> Value:
        """What a function returns for some arguments. A `closure` sees the variables of its caller."""
        telling = [
            (key, v)
            for key, v in (*enumerate(arguments), *options.items())
            if v.taints or "/" in v.text or v.items
        ]
        known, key = self.results.setdefault(function, {}), tuple(telling)
        if key in known:
            return known[key]
        if self.site.depth > MAX_DEPTH // 2 and not closure:
            if not known:
                del self.results[function]
            return derived(*arguments)
        # Plain calls must not use up the walks that a secret would need.
        if len(known) >= _MAX_WALKS * (4 if any(value.taints for _, value in telling) else 1):
            return derived(*arguments, *known.values())
        known[key] = UNKNOWN
        outer = self.scopes, self.returned
        self.scopes, self.returned = [*(self.scopes if closure else self.scopes[:1]), {}], []
        self.enter(function, arguments, options)
        returned = self.returned
        self.scopes, self.returned = outer
        known[key] = returned[0] if len(returned) == 1 else either(returned)
        return known[key]


def either(values: list[Value]) -> Value:
    """One of some values, or a mapping of them: it has the texts of all that are written out."""
    written, name = [], ""
    for value in values:
        if value.text and value.text != GAP:
            written.append(value.text)
        name = name or value.name
    return Value(literal("\n".join(written)).text if written else GAP, taints_of(values), name)


@lru_cache(maxsize=4096)
def dotted(owner: str, key: str) -> str:
    name = f"{owner}.{key}".replace(".promises.", ".").replace(".default.", ".")
    if name.startswith(_GLOBAL_OBJECTS):
        return key
    return name if len(name) < _MAX_NAME else f".{key[:_MAX_NAME]}"


def module_name(specifier: str) -> str:
    """The name under which a module's functions are known."""
    name = specifier.removeprefix("node:").removesuffix("/promises").replace("fs-extra", "fs")
    return name.rpartition("/")[2].partition(".")[0] if name.startswith(".") else name
