"""Rules about a body that is empty, thin or unfinished."""

from collections.abc import Iterator
from itertools import zip_longest

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit
from skillgauge.rules.signals.description import is_retired
from skillgauge.rules.signals.ending import abrupt_ending
from skillgauge.rules.signals.substance import AMPLE, instruction_count
from skillgauge.rules.signals.topic import agreement, is_off_topic, is_plainly_backed, undelivered_words
from skillgauge.rules.signals.unfinished import conflict_markers, unfinished_statements
from skillgauge.skill.markdown import Heading
from skillgauge.skill.model import Skill
from skillgauge.text.messages import Text, excerpt, join
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

family = Family("substance")

_GOOD = Example(body=Example().entry_text().partition("\n\n")[2])
_ENOUGH = 3
_FIRST_PART = regex(r"(?i)(?:step|phase|part|步骤) ?1\b")


def body_opening(skill: Skill) -> Span:
    """The body's first line, which stands for the body as a whole."""
    text = skill.entry.text
    start = len(text) - len(text[skill.frontmatter.body_start :].lstrip())
    return skill.entry.lines.around(start if start < len(text) else max(len(text.rstrip()) - 1, 0))


@family.rule(
    "empty-body",
    "warning",
    summary=Text("The skill has no real body", "技能没有实质正文"),
    reason=Text(
        "Once the skill is chosen, the agent gets nothing that the description had not already told it.",
        "技能被选中之后，智能体得不到任何描述之外的信息。",
    ),
    fix=Text(
        "Write the steps, commands and pitfalls that an agent would not know by itself.",
        "写下智能体自己不知道的步骤、命令和注意事项。",
    ),
    source=guides.SPEC,
    bad=Example(body="# CSV dedupe\n\nFollow best practices and do the task well."),
    good=_GOOD,
)
def empty_body(skill: Skill, context: Context) -> Iterator[Hit]:
    if instruction_count(skill) == 0:
        message = (
            Text("The body has no instruction of its own", "正文没有任何实质指令")
            if skill.body_text
            else Text("There is no body", "没有正文")
        )
        yield Hit(message, body_opening(skill))


@family.rule(
    "thin-body",
    "warning",
    summary=Text("The body says too little to act on", "正文内容太少，无法据以行动"),
    reason=Text(
        "An introduction does not change what an agent does. Three concrete instructions can be enough.",
        "仅有简介不会改变智能体的行为。三条具体的指令就可能足够。",
    ),
    fix=Text(
        "Add the steps, commands or rules that the description promises.",
        "补上描述所承诺的步骤、命令或规则。",
    ),
    source=guides.PRACTICES,
    bad=Example(body="# CSV dedupe\n\nExports from billing systems often repeat an order."),
    good=_GOOD,
)
def thin_body(skill: Skill, context: Context) -> Iterator[Hit]:
    count = instruction_count(skill)
    # A command that only the user can invoke is often a prompt of one line, and rightly so.
    if 0 < count < (_ENOUGH if skill.model_invocable else 1) and not is_retired(skill):
        message = Text("The body gives fewer than three concrete instructions", "正文中的具体指令不足三条")
        # A line more is worth no more than filler costs.
        yield Hit(message, body_opening(skill), extent=0.92 - count / 18)


@family.rule(
    "undelivered-description",
    "info",
    summary=Text(
        "The body leaves out much of what the description promises", "正文遗漏了描述所承诺的大部分内容"
    ),
    reason=Text(
        "The skill is chosen for that work, and then has nothing to say about it.",
        "技能因这些工作而被选中，却对它们只字未提。",
    ),
    fix=Text("Add the missing instructions, or narrow the description.", "补上缺失的指令，或收窄描述。"),
    source=guides.DESCRIPTIONS,
    bad=Example(
        description="Removes duplicate CSV rows, repairs encodings, normalises postcodes and currencies, masks surnames and birthdays, and uploads to BigQuery. Use when an export repeats records."
    ),
    good=Example(description="Removes duplicate rows from a CSV file. Use when an export repeats records."),
)
def undelivered_description(skill: Skill, context: Context) -> Iterator[Hit]:
    if is_plainly_backed(skill):
        return
    count = instruction_count(skill)
    hands_over = count < AMPLE and any(file.name in skill.body_text for file in skill.documents[:200])
    if count < _ENOUGH or hands_over or agreement(skill).backed >= 0.6 or is_off_topic(skill):
        return
    # Pairs of characters match less often than stems, and a long body may put things in other words.
    least_share = (0.5 if count < AMPLE else 0.25) * (1 if skill.language == "en" else 0.5)
    if absent := undelivered_words(skill, least_share):
        message = Text("The body never mentions {words}", "正文从未提到{words}")
        listed = join(f"“{excerpt(word, 30)}”" for word in absent[:5])
        yield Hit(
            message.fill(words=listed), skill.field_span("description"), extent=1 if count < AMPLE else 0.6
        )


@family.rule(
    "leftover-placeholder",
    "warning",
    summary=Text("Placeholder text was left in", "遗留了占位文本"),
    reason=Text(
        "The agent reads it as an instruction, and has to guess what belongs there.",
        "智能体会把它当作指令来读，只能猜测这里本该写什么。",
    ),
    fix=Text("Write the missing part, or delete the placeholder.", "补上缺失的内容，或删除占位文本。"),
    source=guides.PRACTICES,
    bad=Example(extra="TODO: explain how to choose the key."),
    good=Example(extra="Prefer `order_id` as the key."),
)
def leftover_placeholder(skill: Skill, context: Context) -> Iterator[Hit]:
    for statement in unfinished_statements(skill):
        text = excerpt(statement.span.of(skill.entry.text))
        yield Hit(Text("“{text}” is unfinished", "“{text}”尚未完成").fill(text=text), statement.span)


@family.rule(
    "cut-off-body",
    "info",
    summary=Text("The body stops part-way", "正文中途截断"),
    reason=Text(
        "Whatever came next was lost, and the agent follows half a procedure as if it were whole.",
        "后面的内容已经丢失，智能体会把半套流程当作完整的来执行。",
    ),
    fix=Text("Restore the rest, or finish the last line.", "恢复其余内容，或把最后一行写完。"),
    source=guides.PRACTICES,
    bad=Example(extra="When two rows share a date, keep the"),
    good=Example(extra="When two rows share a date, keep the fuller one."),
)
def cut_off_body(skill: Skill, context: Context) -> Iterator[Hit]:
    if message := abrupt_ending(skill):
        yield Hit(message, skill.entry.lines.around(len(skill.entry.text.rstrip()) - 1))


@family.rule(
    "merge-conflict",
    "warning",
    summary=Text("A merge conflict was left in", "遗留了合并冲突"),
    reason=Text(
        "The agent reads both versions, and may follow either.",
        "智能体会读到两个版本，并可能照任意一个执行。",
    ),
    fix=Text("Keep one version, and delete the markers.", "保留一个版本，并删除冲突标记。"),
    source=guides.PRACTICES,
    bad=Example(extra="<<<<<<< HEAD\nKeep the first row.\n=======\nKeep the last row.\n>>>>>>> main"),
    good=Example(extra="Keep the last row."),
)
def merge_conflict(skill: Skill, context: Context) -> Iterator[Hit]:
    for span in conflict_markers(skill):
        yield Hit(Text("An unresolved conflict starts here", "未解决的冲突从这里开始"), span)


@family.rule(
    "empty-section",
    "info",
    summary=Text("A heading has nothing under it", "标题下没有内容"),
    reason=Text("It promises guidance that is not there.", "它预告了并不存在的内容。"),
    fix=Text("Fill the section, or delete its heading.", "补全该节，或删除标题。"),
    source=guides.PRACTICES,
    bad=Example(extra="## Large files\n\nSort by key on disk first.\n\n## Encodings"),
    good=Example(extra="## Large files\n\nSort by key on disk first."),
)
def empty_section(skill: Skill, context: Context) -> Iterator[Hit]:
    if not all(fence.closed for fence in skill.body.fences):
        return
    empty = [
        section.heading
        for section, following in zip_longest(skill.body.sections, skill.body.sections[1:])
        if section.heading
        and not section.blocks
        and _promises_text(section.heading, following and following.heading)
    ]
    # Bare headings on consecutive lines, amid full sections, are the outline of an answer.
    if len(empty) > 2 and 2 * len(empty) < len(skill.body.sections):
        lines = [skill.entry.lines.position(heading.span.start)[0] for heading in empty]
        if lines[-1] - lines[0] == len(empty) - 1:
            return
    # One bare heading amid full sections is nearly always a title over those that follow.
    if len(empty) > 1 or (empty and empty[0] is skill.body.headings[-1]):
        for heading in empty:
            message = Text("“{title}” is empty", "“{title}”是空的").fill(title=excerpt(heading.title))
            # A body that stops at a heading has most likely lost the rest.
            yield Hit(message, heading.span, extent=5 if heading is skill.body.headings[-1] else 1)


def _promises_text(heading: Heading, following: Heading | None) -> bool:
    """A label such as “Priority: high” is its own content, a new title opens a template, and “Step 1” continues “Steps”."""
    if (
        heading.level == 1
        or len(heading.title) > 50
        or any(mark in heading.title.rstrip(":*") for mark in ":：[（")
    ):
        return False
    return following is None or (
        1 < following.level <= heading.level and not _FIRST_PART.match(following.title)
    )
