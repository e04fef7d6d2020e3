"""Rules about text that an agent replaces or runs before the model reads it."""

from collections.abc import Iterator
from typing import Literal

from skillgauge.agents.substitution import accidental_arguments, load_commands
from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit
from skillgauge.rules.signals.setting import fence_at, line_before
from skillgauge.skill.model import Skill
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

family = Family("substitution")

_AMOUNT = regex(r"\$\d(?:[.,]\d{1,6}){1,4}")
_RUN_AS_WRITTEN = ("!", "bash", "sh", "shell", "zsh", "console", "awk", "sql", "perl", "powershell", "nginx")
_DOCUMENTS = ("", "text", "txt", "markdown", "md")
_SURELY_AMOUNT = regex(r"\$\d(?:[.,]\d|/[a-z]| (?:million|billion|per|each))")
_ILLUSTRATES = regex(
    r"(?i)(?:\be\.g\.|\bexamples?\b|\bfor instance|\bsay,|\bimagine|\bsuppose|例如|比如)[^.。]{0,160}$"
)
# “The $0 version”, “a $2 rounding error”, “$1 today”, “from $1 to $0”.
_FIGURE_OF_SPEECH = regex(
    r"\$(?:(?<=the \$)\d [a-z]|(?<=\ba \$)[\d,]{1,12} (?!fee|charge|per |a )[a-z]|\d (?:in year|today))|"
    r"\$0(?![.,]\d|[-–/])|\$\d to \$\d(?![.,]?\d)|\$(?<=\$\d to \$)\d(?![.,]?\d)"
)
_WORKS_IT_OUT = regex(r"(?i)(?:\bthat['’]s(?: the)?|[\w)] =) $")
_SETS_A_LIMIT = regex(
    r"(?i)(?:\b(?:under|over|above|below|at least|at most|allow|cap|limit|default)\b|超过|低于|上限)[^.。]{0,20}$"
)
_ROUGHLY = regex(
    r"(?i)(?:[~≈<>]|\b(?:roughly|about|around|approx\w{0,7}\.?)|约|約|약)[ *]{0,3}(?:US ?|\$[\d.]{1,8}[-–])?$"
)
_RANGE = regex(r"\$\d[\d.,]{0,12}[KkMm]? ?[-–] ?\$?\d")
_MAX_WEIGHED = 50
_FOR_CODE = Text(
    "Move this code into a bundled file, where nothing is replaced.",
    "把这段代码移到随附文件中，那里的内容不会被替换。",
)
_FOR_AMOUNT = Text("Write amounts as `1.50 USD`, or as `\\$1.50`.", "金额请写成 `1.50 USD` 或 `\\$1.50`。")


@family.rule(
    "dollar-substitution",
    "warning",
    summary=Text("A `$` and a digit will be replaced by an argument", "`$` 加数字会被参数替换"),
    reason=Text(
        "When the skill is invoked with arguments, Claude Code and OpenCode put one in place of `$1`, in prices and code samples too.",
        "带参数调用技能时，Claude Code 和 OpenCode 会用参数替换 `$1`，价格和代码示例也不例外。",
    ),
    fix=Text(
        "Write `\\$1` or `1 USD` for a price. Move code that needs `$1` into a bundled file.",
        "价格请写成 `\\$1` 或 `1 USD`。需要 `$1` 的代码请移到随附文件中。",
    ),
    source=guides.CLAUDE_CODE,
    bad=Example(extra="Drop orders under $1.00."),
    good=Example(extra="Drop orders under 1.00 USD."),
)
def dollar_substitution(skill: Skill, context: Context) -> Iterator[Hit]:
    found = accidental_arguments(skill) if context.selects("claude", "opencode") else ()
    uses = [(_use_of(skill, span), span) for span in found[:_MAX_WEIGHED]]
    relied_on = [span for use, span in uses if use == "relied-on"]
    # One price in passing changes nothing that the agent does.
    is_grave = len(relied_on) > 1 or any(
        _is_code(skill, span) or _SETS_A_LIMIT.search(line_before(skill.entry, span)) for span in relied_on
    )
    if shown := relied_on or [span for use, span in uses if use == "followed"]:
        first = shown[0]
        message = (
            Text(
                "`{text}` is replaced by an argument when the skill is given some",
                "技能收到参数时，`{text}` 会被替换为参数",
            )
            if len(found) == 1
            else Text(
                "`{text}` and {more} more are replaced by arguments when the skill is given some",
                "技能收到参数时，`{text}` 及另外 {more} 处会被替换为参数",
            )
        )
        amount = _AMOUNT.match(skill.entry.text, first.start)
        yield Hit(
            message.fill(text=first.of(skill.entry.text), more=len(found) - 1),
            Span(*amount.span()) if amount else first,
            fix=_FOR_CODE if _is_code(skill, first) else _FOR_AMOUNT,
            severity=None if is_grave else "info",
            extent=1 if is_grave else 0.3,
        )


def _is_code(skill: Skill, span: Span) -> bool:
    block = skill.body.block_at(span.start)
    return bool(block and block.kind == "code") or line_before(skill.entry, span).count("`") % 2 == 1


def _use_of(skill: Skill, span: Span) -> Literal["relied-on", "followed", "made-up"]:
    """A command is run and a price is quoted as they stand. Sample code and a rough figure are only followed.

    An amount in a sample, in quotes or in an example could be any other, so nothing is lost with it.
    """
    text, lead = skill.entry.text, line_before(skill.entry, span)
    block = skill.body.block_at(span.start)
    if block and block.kind == "code":
        fence = fence_at(skill.body, span)
        language = fence.language if fence else ""
        if _SURELY_AMOUNT.match(text, span.start) or lead.lstrip().startswith(("#", "//")):
            return "made-up"
        if language in _RUN_AS_WRITTEN or (not language and "awk" in lead):
            return "relied-on"
        return "made-up" if language in _DOCUMENTS else "followed"
    if lead.count("`") % 2:
        return "relied-on"
    if lead.count('"') % 2 or lead.count("“") > lead.count("”") or _ILLUSTRATES.search(lead):
        return "made-up"
    if _FIGURE_OF_SPEECH.match(text, span.start) or _WORKS_IT_OUT.search(lead):
        return "made-up"
    return "followed" if _ROUGHLY.search(lead) or _RANGE.match(text, span.start) else "relied-on"


@family.rule(
    "sample-runs-on-load",
    "warning",
    summary=Text(
        "A `!` command in a code sample runs when the skill loads", "代码示例中的 `!` 命令会在技能加载时执行"
    ),
    reason=Text(
        "Claude Code and OpenCode run it even inside a fence. If it fails or lacks permission, Claude Code aborts the skill.",
        "即使位于代码块内，Claude Code 和 OpenCode 也会执行它。命令失败或没有权限时，Claude Code 会中止该技能。",
    ),
    fix=Text(
        "Move the sample to a bundled file. If it is meant to run, take it out of the fence.",
        "把示例移到随附文件中。如果本意就是执行，请把它移出代码块。",
    ),
    source=guides.CLAUDE_CODE,
    bad=Example(extra="```markdown\nRows: !`wc -l export.csv`\n```"),
    good=Example(extra="```bash\nwc -l export.csv\n```"),
)
def sample_runs_on_load(skill: Skill, context: Context) -> Iterator[Hit]:
    if context.selects("claude", "opencode"):
        for command in load_commands(skill):
            if command.sample:
                yield Hit(
                    Text("`{command}` runs on load", "`{command}` 会在加载时执行").fill(
                        command=excerpt(command.command)
                    ),
                    command.span,
                )
