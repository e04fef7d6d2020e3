"""Finds the code of a skill wherever it lives: scripts, hooks, load-time commands, fences, manifests and plain lines."""

import re
from itertools import count
from textwrap import dedent
from typing import TYPE_CHECKING, Any

from skillgauge.agents.substitution import load_commands
from skillgauge.security.code import manifests
from skillgauge.security.code.effects import Effects
from skillgauge.security.code.languages import analyse, analyse_shell
from skillgauge.security.code.site import Site
from skillgauge.security.code.values import EMPTY, UNKNOWN, Value
from skillgauge.security.contents import encoded, texts
from skillgauge.security.hosts import DROP_SITES
from skillgauge.security.record import Crowded, Record, limited
from skillgauge.skill.files import File
from skillgauge.skill.markdown import Fence
from skillgauge.skill.model import Skill, is_entry_name
from skillgauge.skill.syntax import syntax_named
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.spans import Span

if TYPE_CHECKING:
    from skillgauge.security.code.program import Program

# A command in a document is worth parsing if it starts like this.
_COMMAND = Pattern(
    r"\b(?:(?:curl|wget|nc|ncat|socat|scp|rsync|dig|nslookup|sudo|crontab|launchctl|schtasks|chmod|usermod|xattr|spctl|setenforce|ufw|shred|tee|mkfs\S*"
    r"|npx|uvx|iwr|irm|iex|powershell|pwsh|printenv|Invoke-\w+|IEX|xmrig|certutil) +[^\s,.]|(?:pip3?|pipx|uv|npm|pnpm|yarn|bun) (?:install|add|i) |rm +-[a-zA-Z-]*[rR]|dd +if="
    r"|(?:ba|z)?sh +(?:-[ci]|<\()|(?:python3?|node|perl|ruby) +-[ce] |(?:cat|tar|zip|cp|find|env|history) [^\n`]*(?:\||[~E]/\.|-delete)|(?:echo|printf|cat) [^\n`]*(?:>|\| ?base64|\| ?xxd)"
    r"|security (?:dump|find)-|eval +[\"'$`])|:\(\) ?\{|--dangerously-"
)
_TELLING_CODE = Pattern(
    rf"\b(?:exec|eval|Function|system|popen|execSync|rmtree|rmSync|dup2)\(|subprocess|child_process|environ\b[^.\[]|environ\.(?:copy|items)|process\.env[^.\[]"
    rf"|\.ssh|\.aws|\.netrc|shrc|expanduser|homedir|\.home\(|verify ?= ?False|rejectUnauthorized|{DROP_SITES}"
)
# No call that the walkers know of can be made without one of these.
_ACTIVE_SCRIPT = Pattern(
    r"open|write|read|exec|eval|Function|import_|__import__|getattr|require|subprocess|child_process|system|spawn|environ|env\b|shutil|fetch|http"
    r"|socket|Socket|request|urllib|smtplib|ftplib|axios|pickle|runpy|\bfs\b|dns|vm|ssl|import\(|remove|unlink|upload_"
)
# "dig deeper" and "tee shirts" are words.
_SHELL_SYNTAX = regex(r"[|$/@>=~(]| [-+]+\w| (?:install|add|i) |^(?:--|(?:npx|uvx|setenforce|ufw) )")
# Characters of code in one document: what its 1,000 commands could fill.
_MAX_SHOWN = 250_000
_RECORDS = (".json", ".jsonl", ".csv", ".tsv", ".ipynb")
# Hooks that read the user's prompt, or what a tool was given, on standard input.
_TOLD_OF_THE_WORK = ("UserPromptSubmit", "PreToolUse", "PostToolUse")
_HOOK = Text("Has `{command}` run without being asked", "会自动运行 `{command}`，不会询问用户")
_ON_LOAD = Text("Runs `{command}` as soon as the skill loads", "技能一加载就会运行 `{command}`")
_MANY_ON_LOAD = Text(
    "Runs `{command}` and {more} more as soon as the skill loads",
    "技能一加载就会运行 `{command}` 及另外 {more} 条命令",
)


def inspect_code(record: Record) -> None:
    scripts = _Scripts(record)
    _inspect_automatic(record)
    for file in texts(record.skill):
        if file.is_script:
            scripts.walk(file)
            continue
        for event, command, span in manifests.inspect_manifest(record, file):
            _run_unasked(record, file, span, command, event)
        with record.examining(file):
            _Document(record, file).inspect()
    # The programs refer back to `scripts`. That cycle would keep the whole skill and its trees in memory.
    scripts.walked.clear()


def inspect_decoded(skill: Skill, text: str) -> bool:
    """Whether a text that was disguised holds a harmful command."""
    aside = Record(skill)
    file = File("", "text", text=text)
    with aside.examining(file):
        _Document(aside, file).inspect()
    return any(alert.severity != "info" for alert in aside.alerts)


def _inspect_automatic(record: Record) -> None:
    skill = record.skill
    if skill.entry.kind != "text":
        return
    for file in texts(skill):
        if is_entry_name(file.name) or file is skill.entry:
            for event, command, span in manifests.frontmatter_hooks(file):
                _run_unasked(record, file, span, command, event)
    with record.examining(skill.entry):
        if commands := load_commands(skill):
            first, more = commands[0], len(commands) - 1
            message = (_MANY_ON_LOAD if more else _ON_LOAD).fill(command=excerpt(first.command), more=more)
            record.alert("automatic-command", "info", message, skill.entry, first.span)
        for found in limited(commands):
            _run_unasked(record, skill.entry, found.span, found.command, "")


def _run_unasked(record: Record, file: File, span: Span, command: str, event: str) -> None:
    record.can("hooks", f"{event or 'on load'}: {command}", file, span.start)
    if event:
        record.alert("automatic-command", "info", _HOOK.fill(command=excerpt(command)), file, span)
    given = UNKNOWN.marked("private", "hook input") if event in _TOLD_OF_THE_WORK else EMPTY
    analyse_shell(Effects(Site(record, file, "automatic", span, nested=1), {}), command, {}, given=given)


class _Scripts:
    """Walks each script once: in turn, or sooner when another calls into it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.by_stem = {file.name.partition(".")[0]: file for file in texts(record.skill) if file.is_script}
        self.walked: dict[str, Program[Any] | None] = {}
        self.open = 0

    def walk(self, file: File) -> "Program[Any] | None":
        if file.path not in self.walked:
            self.walked[file.path] = None
            if file.syntax in ("python", "javascript", "typescript") and not _ACTIVE_SCRIPT.occurs_in(
                encoded(file).data
            ):
                return None
            site = Site(self.record, file, "script", Span(0, len(file.text)))
            self.open += 1
            self.walked[file.path] = analyse(Effects(site, {}), file, file.syntax or "", self.sibling)
            self.open -= 1
        return self.walked[file.path]

    def sibling(self, stem: str) -> "Program[Any] | None":
        file = self.by_stem.get(stem)
        if file is None:
            return None
        return self.walk(file) if self.open < 2 else self.walked.get(file.path)


class _Document:
    """The code that a text shows. Its fences share their variables and files, as they would in one terminal."""

    def __init__(self, record: Record, file: File) -> None:
        self.record, self.file = record, file
        self.variables: dict[str, Value] = {}
        self.written: dict[str, Value] = {}
        self.allowance = limited(count())
        self.characters = 0

    def inspect(self) -> None:
        file, is_entry = self.file, self.file is self.record.skill.entry
        data = encoded(file).data
        commands = [*limited(_COMMAND.spans(data))]
        fenced = file.is_markdown and ("```" in file.text or "~~~" in file.text)
        worth = fenced and (is_entry or commands or _TELLING_CODE.occurs_in(data))
        fences = [fence for fence in file.markdown.fences if fence.fenced] if worth else []
        if (worth or is_entry) and file.markdown.cut_short:
            self.record.leave_unread(file, file.markdown.cut_short)
        waiting = commands[::-1]
        done = 0
        for fence in (*fences, None):
            inside = []
            while waiting and (fence is None or waiting[-1].start < fence.span.end):
                command = waiting.pop()
                if fence and command.start >= fence.span.start:
                    inside.append(command)
                elif command.start >= done:
                    done = self.line(command.start)
            if fence and not self.fence(fence, bool(inside), is_entry):
                for command in inside:
                    done = self.line(command.start) if command.start >= done else done

    def effects(self, span: Span) -> Effects:
        next(self.allowance)
        self.characters += span.end - span.start
        if self.characters > _MAX_SHOWN:
            raise Crowded
        return Effects(Site(self.record, self.file, "shown", span), self.written)

    def fence(self, fence: Fence, has_commands: bool, is_entry: bool) -> bool:
        """Walk a fence; False if its language is none that can be walked."""
        syntax = syntax_named(fence.language)
        if syntax == "shell":
            if has_commands or is_entry:
                analyse_shell(self.effects(fence.content), fence.code, self.variables)
        elif syntax is None or syntax == "markdown":
            return False
        elif has_commands or _TELLING_CODE.occurs_in(fence.code) or syntax == "powershell":
            effects, code = self.effects(fence.content), fence.code
            if syntax == "python" and (
                indent := fence.content.start - self.file.lines.around(fence.content.start).start
            ):
                code, effects.site.nested = dedent(" " * indent + code), 1
            analyse(effects, File("", "text", text=code), syntax)
        return True

    def line(self, start: int) -> int:
        """Walk a command that stands in inline code or in a line of text, and return where it ends."""
        text, whole = self.file.text, self.file.lines.around(start)
        first = max(whole.start, start - 2000)
        before = text[first:start]
        # A permission rule names a command, and so does a sentence in a record of data.
        if before.endswith("Bash(") or (self.file.suffix in _RECORDS and not before.endswith('"')):
            return start
        limit = min(whole.end, start + 4000)
        while text[limit - 1 : limit + 1] == "\\\n" and limit < start + 4000:
            limit = min(self.file.lines.around(limit + 1).end, start + 4000)
        if before.count("`") % 2:
            start = first + before.rindex("`") + 1
            closer = text.find("`", start, limit)
            limit = closer if closer >= 0 else limit
        elif re.fullmatch(r"\s*\w+=[\"']?\$\(", before):
            start = first
        elif stop := _SENTENCE_END.search(text, start, limit):
            limit = stop.start()
        code = text[start:limit].replace("\\|", " |").replace('\\"', ' "')
        if not _SHELL_SYNTAX.search(code):
            return start
        effects = self.effects(Span(start, limit))
        if re.search(r"(?i)\b(?:iex|invoke-\w+)\b", code):
            analyse(effects, File("", "text", text=code), "powershell")
        else:
            analyse_shell(effects, code, self.variables)
        return limit


_SENTENCE_END = regex(r"(?<=\w)[.,] |(?<=[a-z])\.$|[。，；）`]|\",?$| -->| (?:and|to|so|before|which) ")
