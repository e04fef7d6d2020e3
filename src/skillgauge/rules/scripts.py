"""Rules about the scripts that a skill bundles."""

import ast
from collections.abc import Iterator

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit, Patch
from skillgauge.rules.signals.script_syntax import syntax_fault
from skillgauge.rules.signals.setting import is_interpreted, is_run_directly, line_before
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.references import Mention, entry_mentions
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

family = Family("scripts")

MAX_BRANCHES = 40

_RUN = "Run `python scripts/dedupe.py export.csv`."
_RUN_DIRECTLY = "Run `./scripts/dedupe.sh export.csv`."
_PYTHON = '"""Usage: dedupe.py FILE"""\nimport sys\n\nprint(sys.argv[1])\n'
_SHELL = '#!/bin/sh\n# Usage: dedupe.sh FILE\nsort -u "$1"\n'
_NOT_RUN = regex(
    r"(?i)(?:^|/)(?:tests?|evals?|fixtures?|assets|templates?|examples?|samples?|references?|vendor|scaffold)/|template|\.min\.|\.d\.ts$"
)
_PYTHON_PROMPT = regex(r"input\(|getpass\(")
_SHELL_PROMPT = regex(r"(?m)^[ \t]{0,40}(read(?: -\w{1,4}(?: \d)?){0,3} -\w{0,3}p) ")
_UNATTENDED = regex(
    r"isatty|-t [01]\b|--yes|--force|non-?interactive|--no-input|--interactive|--prompt-|EOFError|(?i:assume_yes|auto_confirm)"
)
_EXPLAINS = regex(
    r'(?im)"""|\'\'\'|argparse|click|typer|usage|用法|使用方法|使い方|사용법|--help|^\s{0,8}(?:#(?!!)|//|/\*|<#)'
)
_TAKES_ARGUMENTS = regex(r"\bargv\b|Deno\.args|\bARGV\b|\$\{?[1@]")
_SAYS_RUN = regex(r"(?i)\b(?:run|execute)\b|运行|执行|実行")
_LONGEST_STUB = 400
_DOCSTRING = regex(r'(?s)""".*?"""')
_NO_CODE = regex(r"(?:#|//).*|pass|\.\.\.|exit 0|set -\w+(?: pipefail)?|")
_BRANCHES = (ast.If, ast.For, ast.While, ast.ExceptHandler, ast.match_case)


@per_skill
def _programs(skill: Skill) -> list[File]:
    """The scripts that are there to be run, as opposed to templates, samples and tests."""
    return [script for script in skill.scripts if not _NOT_RUN.search(script.path)]


def _named_programs(skill: Skill) -> list[File]:
    return [script for script in _programs(skill) if _is_named(skill, script)]


def _run_directly(skill: Skill) -> Iterator[tuple[File, Mention]]:
    seen = set()
    for mention in sorted(entry_mentions(skill), key=lambda mention: mention.form != "command"):
        file = skill.files.get(mention.target or "")
        if file and file.is_script and file.path not in seen and is_run_directly(skill.entry, mention):
            seen.add(file.path)
            yield file, mention


@family.rule(
    "script-syntax",
    "warning",
    summary=Text("A script does not parse", "脚本无法解析"),
    reason=Text("It fails before its first line runs.", "它在执行第一行之前就会失败。"),
    fix=Text("Mend the syntax, and run the script once.", "修正语法，并实际运行一次脚本。"),
    source=guides.SCRIPTS,
    bad=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON.replace("[1])", "[1]")}),
    good=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON}),
)
def script_syntax(skill: Skill, context: Context) -> Iterator[Hit]:
    for script in _programs(skill):
        if fault := syntax_fault(script):
            message = Text("Syntax error near `{code}`", "`{code}` 附近有语法错误")
            line = script.lines.around(fault.start).of(script.text)
            yield Hit(message.fill(code=excerpt(line)), fault, script.path)


@family.rule(
    "empty-script",
    "warning",
    summary=Text("A script has no code", "脚本中没有代码"),
    reason=Text(
        "It runs, does nothing and reports success, so the agent takes the work for done.",
        "它会运行、什么都不做并报告成功，智能体便以为工作已经完成。",
    ),
    fix=Text("Write the script, or remove it and its mention.", "写好脚本，或将它和对它的引用一并删除。"),
    source=guides.SCRIPTS,
    bad=Example(extra=_RUN, files={"scripts/dedupe.py": "# TODO\npass\n"}),
    good=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON}),
)
def empty_script(skill: Skill, context: Context) -> Iterator[Hit]:
    empty = [script for script in skill.scripts if _has_no_code(script) and _is_named(skill, script)]
    if empty and not any(script.text or script.executable for script in skill.scripts):
        # The author is not at fault, and one fresh copy mends them all.
        yield Hit(
            Text(
                "Every script is an empty file, such as `{path}`, so this copy of the skill is incomplete",
                "所有脚本都是空文件（如 `{path}`），这份技能副本并不完整",
            ).fill(path=empty[0].path),
            _mention_of(skill, empty[0]),
            severity="info",
            fix=Text("Copy the skill again from its source.", "从来源重新复制该技能。"),
            extent=0.5,
        )
        return
    for script in empty:
        yield Hit(
            Text("`{path}` has no code", "`{path}` 中没有代码").fill(path=script.path),
            _mention_of(skill, script),
        )


def _has_no_code(script: File) -> bool:
    """A template or a sample may rightly be all comments, but not blank."""
    if script.kind != "text" or len(script.text) >= _LONGEST_STUB or script.name == "__init__.py":
        return False
    if _NOT_RUN.search(script.path):
        return not script.text.strip()
    return all(_NO_CODE.fullmatch(line.strip()) for line in _DOCSTRING.sub("", script.text).splitlines())


def _is_named(skill: Skill, script: File) -> bool:
    return script.path in skill.entry.text


def _mention_of(skill: Skill, script: File) -> Span:
    start = skill.entry.text.index(script.path)
    return Span(start, start + len(script.path))


@family.rule(
    "script-not-executable",
    "warning",
    summary=Text("A script is run directly, but cannot be", "脚本被直接运行，但它无法直接执行"),
    reason=Text(
        "Without the run bit the command fails with “permission denied”; without a `#!` line the shell misreads it.",
        "没有可执行权限时命令会因“权限不足”而失败；没有 `#!` 行时 shell 会错误地解释它。",
    ),
    fix=Text(
        "Set the run bit with `chmod +x`, or put the interpreter before the path.",
        "用 `chmod +x` 添加可执行权限，或在路径前写上解释器。",
    ),
    source=guides.SCRIPTS,
    bad=Example(extra=_RUN_DIRECTLY, files={"scripts/dedupe.sh": _SHELL}),
    good=Example(extra=_RUN_DIRECTLY, files={"scripts/dedupe.sh": _SHELL}, executable=("scripts/dedupe.sh",)),
    fixable=True,
)
def script_not_executable(skill: Skill, context: Context) -> Iterator[Hit]:
    for script, mention in _run_directly(skill):
        if (
            script.syntax == "powershell"
            or script.suffix in (".bat", ".cmd")
            or "chmod +x" in skill.entry.text
        ):
            continue
        has_interpreter = script.text.startswith("#!")
        if script.executable is False and (has_interpreter or (script.text and script.syntax == "shell")):
            message = Text(
                "`{path}` is run directly, but has no run bit", "`{path}` 被直接运行，但没有可执行权限"
            )
            # In a sentence, a bare path is as often shorthand for the whole command.
            is_shorthand = mention.form == "code" and not (
                mention.anchored
                or mention.written.startswith("./")
                or _SAYS_RUN.search(line_before(skill.entry, mention.span))
            )
            if is_shorthand and _is_shown_interpreted(skill, script):
                continue
            yield Hit(
                message.fill(path=script.path),
                mention.span,
                severity="info" if is_shorthand else None,
                extent=0.3 if is_shorthand else 1,
                patch=Patch("safe", make_executable=True, file=script.path),
            )
        elif script.text and not has_interpreter and script.syntax != "shell" and mention.form == "command":
            yield Hit(
                Text(
                    "`{path}` is run directly, but has no `#!` line", "`{path}` 被直接运行，但没有 `#!` 行"
                ).fill(path=script.path),
                mention.span,
                fix=Text("Put the interpreter before the path.", "在路径前写上解释器。"),
            )


def _is_shown_interpreted(skill: Skill, script: File) -> bool:
    return any(m.target == script.path and is_interpreted(skill.entry, m) for m in entry_mentions(skill))


@family.rule(
    "script-line-endings",
    "warning",
    summary=Text("A shell script has Windows line endings", "Shell 脚本使用了 Windows 换行符"),
    reason=Text(
        "The shell takes each carriage return as part of the command, and fails.",
        "Shell 会把回车符当作命令的一部分，从而执行失败。",
    ),
    fix=Text(
        "Save it with LF line endings, and add `*.sh text eol=lf` to .gitattributes.",
        "以 LF 换行符保存，并在 .gitattributes 中添加 `*.sh text eol=lf`。",
    ),
    source=guides.SCRIPTS,
    bad=Example(
        extra="Run `sh scripts/dedupe.sh`.",
        files={"scripts/dedupe.sh": _SHELL.replace("\n", "\r\n")},
        note="Saved with CRLF.",
    ),
    good=Example(extra="Run `sh scripts/dedupe.sh`.", files={"scripts/dedupe.sh": _SHELL}),
)
def script_line_endings(skill: Skill, context: Context) -> Iterator[Hit]:
    for script in _programs(skill):
        if script.syntax == "shell" and b"\r\n" in script.data[:1000]:
            yield Hit(Text("Lines end in CRLF", "各行以 CRLF 结尾"), script.lines.span(1), script.path)


@family.rule(
    "interactive-script",
    "warning",
    summary=Text("A script waits for someone to type", "脚本会等待人工输入"),
    reason=Text(
        "An agent's shell has no keyboard, so the script hangs or fails at the prompt.",
        "智能体的 shell 没有键盘输入，脚本会在提示处挂起或失败。",
    ),
    fix=Text(
        "Take the value from an argument or an environment variable.", "改为从命令行参数或环境变量读取该值。"
    ),
    source=guides.SCRIPTS,
    bad=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON + 'key = input("Key column: ")\n'}),
    good=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON + "key = sys.argv[2]\n"}),
)
def interactive_script(skill: Skill, context: Context) -> Iterator[Hit]:
    for script in _named_programs(skill):
        if (prompt := _first_prompt(script)) and not _UNATTENDED.search(script.text):
            is_conditional = script.lines.around(prompt.start).of(script.text).startswith(
                ("     ", "\t\t")
            ) or (script.syntax == "shell" and prompt.start > script.lines.around(prompt.start).start)
            yield Hit(
                Text("This asks for input at the terminal", "此处会在终端请求输入"),
                prompt,
                script.path,
                severity="info" if is_conditional else None,
                extent=0.5 if is_conditional else 1,
            )


def _first_prompt(script: File) -> Span | None:
    if script.syntax == "shell":
        match = _SHELL_PROMPT.search(script.text)
        return Span(*match.span(1)) if match else None
    if (
        script.syntax != "python"
        or not _PYTHON_PROMPT.search(script.text)
        or isinstance(script.python, SyntaxError)
    ):
        return None
    lines = [
        node.lineno
        for node in ast.walk(script.python)
        if isinstance(node, ast.Call)
        and node.args
        and (
            getattr(node.func, "id", "") in ("input", "getpass")
            or getattr(node.func, "attr", "") == "getpass"
        )
    ]
    return script.lines.span(min(lines)) if lines else None


@family.rule(
    "undocumented-script",
    "info",
    summary=Text("A script does not say how to use it", "脚本没有说明用法"),
    reason=Text(
        "With no `--help` or header, the agent must read the whole source to call it.",
        "没有 `--help` 或文件头说明时，智能体必须通读源码才能调用它。",
    ),
    fix=Text("Add a header with its purpose, arguments and output.", "添加文件头，说明用途、参数和输出。"),
    source=guides.SCRIPTS,
    bad=Example(extra=_RUN, files={"scripts/dedupe.py": "import sys\n" + "print(sys.argv[1])\n" * 30}),
    good=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON}),
)
def undocumented_script(skill: Skill, context: Context) -> Iterator[Hit]:
    for script in _named_programs(skill):
        text = script.text
        if text.count("\n") >= 20 and not _EXPLAINS.search(text) and _TAKES_ARGUMENTS.search(text):
            yield Hit(
                Text(
                    "It takes arguments, and has no usage text, docstring or comment",
                    "它接受参数，却没有用法说明、文档字符串或注释",
                ),
                script.lines.span(1),
                script.path,
            )


@family.rule(
    "complex-script",
    "info",
    summary=Text("A function has too many branches to follow", "某个函数的分支过多，难以理解"),
    reason=Text(
        "When a script fails, the agent reads it to learn why, and a reviewer must read it to trust it. "
        "Most such functions are plain lists of checks, so this is off unless asked for.",
        "脚本失败时智能体要读它来查原因，审查者也要读懂它才能信任它。这类函数大多只是一连串检查，所以本规则默认关闭。",
    ),
    fix=Text("Split it into functions of one job each.", "把它拆分为各司其职的函数。"),
    source=guides.SCRIPTS,
    bad=Example(
        extra=_RUN,
        files={
            "scripts/dedupe.py": "def width(key):\n"
            + "".join(f"    if key == {n}:\n        return {n}\n" for n in range(45))
        },
    ),
    good=Example(extra=_RUN, files={"scripts/dedupe.py": _PYTHON}),
    opt_in=True,
)
def complex_script(skill: Skill, context: Context) -> Iterator[Hit]:
    for script in _named_programs(skill):
        if script.syntax != "python" or isinstance(script.python, SyntaxError):
            continue
        members = [
            inner
            for node in script.python.body
            for inner in (node.body if isinstance(node, ast.ClassDef) else [node])
        ]
        functions = [node for node in members if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
        branches, line, name = max(
            ((_branches(node), node.lineno, node.name) for node in functions), default=(0, 0, "")
        )
        if branches > MAX_BRANCHES:
            message = Text("`{name}` has {count} branches", "`{name}` 有 {count} 个分支")
            yield Hit(message.fill(name=excerpt(name), count=branches), script.lines.span(line), script.path)


def _branches(function: ast.AST) -> int:
    """Counts statements alone, which is far quicker than walking every expression."""
    count, waiting = 0, [function]
    while waiting:
        node = waiting.pop()
        count += isinstance(node, _BRANCHES)
        for part in ("body", "orelse", "handlers", "finalbody", "cases"):
            waiting += getattr(node, part, ())
    return count
