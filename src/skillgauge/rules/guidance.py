"""Rules about guidance that a skill of its kind needs. Only guidance about the skill's own subject counts."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit
from skillgauge.rules.signals.description import describes
from skillgauge.rules.signals.statements import judged_prose
from skillgauge.rules.signals.substance import command_fences, gives, is_own_code, step_count
from skillgauge.rules.substance import body_opening
from skillgauge.skill.markdown import Fence
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.reach import routes
from skillgauge.text.lexicon import find_phrases, says, word_list
from skillgauge.text.messages import Text
from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.spans import Span
from skillgauge.text.tokens import has_cjk
from skillgauge.text.words import words

family = Family("guidance")

_STEPS = """# CSV dedupe

1. Ask which column identifies a record.
2. Sort the rows by that column and by date.
3. Write the newest row for each key to a new CSV file.
"""
_MERGES = "Merges duplicate rows of a CSV file by key column. Use when the user reports repeated records."
_COMMANDS = "```bash\nsort -u export.csv > sorted.csv\n```\n\n```bash\ncsvstat sorted.csv\n```\n"
_REPORTS = "Writes a report on duplicate rows in a CSV file. Use when the user suspects repeated records."
_PROSE = "".join(
    f"Treat two {rows} as the same record when their {keys} agree after trimming spaces and folding case.\n\n"
    for rows in ("orders", "invoices", "customers", "refunds")
    for keys in ("numbers", "dates", "totals", "addresses")
)
_INSTALLS = regex(
    r"(?:sudo )?(?:uv pip|pip3?|uv|conda|npm|pnpm|yarn|brew|apt(?:-get)?|go|cargo) (?:install|add|get|i) "
)
_CHANGING_COMMAND = Pattern(
    r"(?m)^[^#\n]*(?: (?:apply|create|deploy|delete|update|migrate|push|publish|merge|commit) | > [\w./-]+\.\w+$|\b(?:rm|mv|sed -i) )"
)
_QUOTED_SAMPLE = regex('["“「][^"”」\n]{8,200}["”」]')
_OPENS_A_STATEMENT = regex(r"[,:]?\s{1,8}(?:the|an?|it|its|this|these|there|they|we|your)\b")
# Below this, the instructions are short enough to serve as their own example.
_EXAMPLE_TOKENS = 300


def _is_judged(skill: Skill) -> bool:
    return skill.language != "other"


def _in_references(skill: Skill, phrase_list: str) -> bool:
    """Whether a document that SKILL.md leads to has a section for it."""
    for file in skill.documents[:50]:
        if file.path in routes(skill):
            titles = "\n".join(re.findall(r"\n#{1,4} [^\n]{1,100}", file.text[:100_000]))
            if says(phrase_list, f"{file.path.replace('_', ' ')}\n{titles}"):
                return True
    return False


def _procedure(skill: Skill) -> list[Span]:
    """The numbered items that tell the agent to act, as opposed to lists of principles, features or options."""
    found: list[Span] = []
    for section in skill.body.sections:
        if not (section.heading and says("advice", section.heading.title)):
            steps = [block.span for block in section.blocks if block.step]
            orders = sum(_is_order(span.of(skill.body.prose)[:200]) for span in steps)
            found += steps if 2 * orders >= len(steps) else []
    return found


@per_skill
def _is_one_procedure(skill: Skill) -> bool:
    """Whether the skill is mainly one run of steps. A manual of many tasks has no one result to check or guard."""
    if step_count(skill) < 3:
        return False
    sections = [s for s in skill.body.sections if any(block.step for block in s.blocks)]
    size = sum(block.span.end - block.span.start for section in sections for block in section.blocks)
    return len(sections) == 1 and 3 * size >= len(skill.body_text) and len(_procedure(skill)) >= 3


def _is_order(step: str) -> bool:
    return has_cjk(step) or not word_list("actions", "en").isdisjoint(words(step)[:2])


def _working_commands(skill: Skill) -> list[Fence]:
    """The command blocks that do the skill's work, and do not only install a package."""
    return [fence for fence in command_fences(skill) if not _only_installs(fence.code)]


def _only_installs(code: str) -> bool:
    lines = [line for line in map(str.strip, code[:2000].split("\n")) if line and not line.startswith("#")]
    return all(map(_INSTALLS.match, lines))


def _in_earnest(phrase_list: str) -> Callable[[str], bool]:
    """The English lists hold everyday words, so a sentence needs one of a narrower list too."""
    return lambda text: has_cjk(text) or says(phrase_list, text)


def _checks_a_result(text: str) -> bool:
    return _in_earnest("ordering_a_check")(text) and not says("precondition", text)


def _changes_something(commands: Sequence[Fence]) -> bool:
    return any(_CHANGING_COMMAND.occurs_in(fence.code) for fence in commands)


def _lacks(skill: Skill, phrase_list: str, means_it: Callable[[str], bool]) -> bool:
    return (
        _is_judged(skill)
        and not gives(skill, phrase_list, means_it)
        and not _in_references(skill, phrase_list)
    )


@family.rule(
    "no-verification",
    "info",
    summary=Text("The steps never check their result", "步骤中没有检查结果"),
    reason=Text(
        "An agent that has no way to test its work reports success whatever happened.",
        "没有办法检验成果的智能体，无论结果如何都会报告成功。",
    ),
    fix=Text(
        "End with a check that can fail: a command to run, or what must be true of the result.",
        "最后加一项可能不通过的检查：要运行的命令，或结果必须满足的条件。",
    ),
    source=guides.ANTHROPIC,
    bad=Example(description=_MERGES, body=_STEPS),
    good=Example(description=_MERGES, body=_STEPS + "4. Check that no key occurs twice in the new CSV file."),
)
def no_verification(skill: Skill, context: Context) -> Iterator[Hit]:
    if not _is_one_procedure(skill) or not describes(skill, "makes_changes"):
        return
    commands = _working_commands(skill)
    if _lacks(skill, "checking", _checks_a_result) and not any(
        says("checking", fence.code) for fence in commands
    ):
        steps = _procedure(skill)
        ends_in_a_change = any(says("makes_changes", step.of(skill.body.prose)[:300]) for step in steps[-2:])
        if not ends_in_a_change and not _changes_something(commands):
            return
        message = Text(
            "The skill makes or changes something, and names no check of it",
            "技能会创建或修改内容，却没有写明如何检查",
        )
        line = skill.entry.lines.around(steps[-1].start)
        if says("ordering_a_check", line.of(skill.body.prose)[:300]):
            message = Text("This check does not say what to look at", "这项检查没有写明要看什么")
        yield Hit(message, line)


@family.rule(
    "no-error-handling",
    "info",
    summary=Text("Nothing says what to do when a command fails", "没有说明命令失败时怎么办"),
    reason=Text(
        "Left to itself, an agent retries blindly or works around the failure in ways you did not intend.",
        "没有指引时，智能体会盲目重试，或用你不希望的方式绕过失败。",
    ),
    fix=Text("Name the likeliest failure, and what to do about it.", "写明最可能出现的失败及其处理办法。"),
    source=guides.ANTHROPIC,
    bad=Example(description=_MERGES, body=_STEPS, extra=_COMMANDS),
    good=Example(
        description=_MERGES,
        body=_STEPS,
        extra=_COMMANDS + "\nIf `csvstat` is missing, count the rows with `wc -l`.",
    ),
)
def no_error_handling(skill: Skill, context: Context) -> Iterator[Hit]:
    commands = _working_commands(skill) if _is_one_procedure(skill) else []
    # A look-up that fails leaves nothing half done.
    has_stakes = len(commands) >= 2 and _changes_something(commands)
    if has_stakes and _lacks(skill, "failure", _in_earnest("meeting_a_failure")):
        message = Text(
            "{count} command blocks, and no word on what to do if one fails",
            "有 {count} 个命令块，却没有说明失败时如何处理",
        )
        yield Hit(message.fill(count=len(commands)), skill.entry.lines.around(commands[0].span.start))


@family.rule(
    "no-output-format",
    "info",
    summary=Text("The promised document has no stated shape", "承诺产出的文档没有规定格式"),
    reason=Text(
        "Without a template, each run lays the result out differently.",
        "没有模板时，每次运行产出的结构都不一样。",
    ),
    fix=Text("Give a template, or list the sections in order.", "给出模板，或按顺序列出各部分。"),
    source=guides.PRACTICES,
    bad=Example(
        description=_REPORTS,
        body="1. Ask which column is the key.\n2. Count the rows of each key.\n3. Tell the user.",
    ),
    good=Example(
        description=_REPORTS, extra="Format the report as a table of key, count and first row number."
    ),
)
def no_output_format(skill: Skill, context: Context) -> Iterator[Hit]:
    if (
        not routes(skill)
        and describes(skill, "writes_document")
        and not _has_fenced_template(skill)
        and _lacks(skill, "output_shape", _in_earnest("giving_a_shape"))
        and not _has_unfenced_template(skill)
    ):
        yield Hit(
            Text(
                "The description promises a document, and the body gives no form for it",
                "描述承诺产出文档，但正文没有给出其格式",
            ),
            body_opening(skill),
        )


def _has_fenced_template(skill: Skill) -> bool:
    return any(
        fence.language in ("", "markdown", "md", "text") and is_own_code(skill, fence)
        for fence in skill.body.fences
    )


def _has_unfenced_template(skill: Skill) -> bool:
    """Whether a heading such as “Output format” leads straight into the document's own headings."""
    return any(
        says("output_shape", above.title) and not skill.entry.text[above.span.end : below.span.start].strip()
        for above, below in pairwise(skill.body.headings)
        if below.level < above.level
    )


@family.rule(
    "no-example",
    "info",
    summary=Text("Nothing is shown by example", "没有任何示例"),
    reason=Text(
        "One real input with its result settles what a page of rules leaves open. Many skills do well without, so this is off unless asked for.",
        "一个真实的输入及其结果，胜过一整页规则。不少技能没有示例也很好用，所以本规则默认关闭。",
    ),
    fix=Text(
        "Add one real case: the input, and the result that you want.",
        "添加一个真实案例：输入以及你想要的结果。",
    ),
    source=guides.ANTHROPIC,
    bad=Example(body=_PROSE),
    good=Example(body=_PROSE, extra="For example, the orders `A-17` and `a-17 ` are one record."),
    opt_in=True,
)
def no_example(skill: Skill, context: Context) -> Iterator[Hit]:
    body = skill.body
    if len(body.inline_code) >= 5 or routes(skill) or skill.body_tokens < _EXAMPLE_TOKENS:
        return
    if (
        any(is_own_code(skill, fence) for fence in body.fences)
        or len(_QUOTED_SAMPLE.findall(judged_prose(skill))) >= 3
    ):
        return
    if _lacks(skill, "example", _in_earnest("giving_an_example")):
        yield Hit(
            Text("The body has no sample input, output or code", "正文没有任何输入、输出或代码示例"),
            body_opening(skill),
        )


@family.rule(
    "unnumbered-steps",
    "info",
    summary=Text("A procedure is written as one paragraph", "操作流程写成了一个段落"),
    reason=Text(
        "Agents skip steps in running text more often than in a numbered list.",
        "与编号列表相比，智能体更容易漏掉写在段落中的步骤。",
    ),
    fix=Text("Make it a numbered list, one action to a step.", "改为编号列表，每步一个动作。"),
    source=guides.ANTHROPIC,
    bad=Example(
        body="First ask for the key column, then sort the rows. After that keep the newest row. Finally save the CSV file."
    ),
    good=Example(body=_STEPS),
)
def unnumbered_steps(skill: Skill, context: Context) -> Iterator[Hit]:
    if step_count(skill):
        return
    cues: dict[int, list[Span]] = {}
    prose = judged_prose(skill)
    for span in find_phrases("sequence", prose):
        if (block := skill.body.block_at(span.start)) and block.kind == "paragraph":
            cues.setdefault(block.span.start, []).append(span)
    for start, found in cues.items():
        # “First, …” opens a reason as often as a step.
        if (
            len(found) >= 4
            and len({cue.of(prose).lower() for cue in found}) >= 3
            and sum(bool(_OPENS_A_STATEMENT.match(prose, cue.end)) for cue in found) < 2
            and not _OPENS_A_STATEMENT.match(prose, found[0].end)
        ):
            yield Hit(
                Text("{count} steps in one paragraph", "一个段落里有 {count} 个步骤").fill(count=len(found)),
                skill.entry.lines.around(start),
            )
