"""Rules about the two required fields, as the spec and the agents define them."""

import re
import unicodedata
from collections.abc import Iterator

from skillgauge.agents import traits
from skillgauge.agents.conditions import listed_length
from skillgauge.agents.fields import MAX_DESCRIPTION, MAX_NAME
from skillgauge.agents.profile import STRICT_IDS, agent
from skillgauge.results.finding import Severity
from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Edit, Family, Hit, Patch
from skillgauge.skill.model import Skill
from skillgauge.sources.surroundings import is_part_of_a_skill
from skillgauge.text.lexicon import word_list
from skillgauge.text.messages import Text, excerpt, join
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

family = Family("identity")

_LETTER_LED_SLUG = regex(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


def _slug(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "-", unicodedata.normalize("NFKC", name[:200]))
    return "-".join(re.findall(r"[^\W_]+", spaced.lower()))


def _rename(skill: Skill, name: str) -> Patch | None:
    """Other skills and users may call a skill by its name, so only its folder's name is a safe one."""
    value = skill.frontmatter.value("name")
    if not value or value.style == "block" or not _LETTER_LED_SLUG.fullmatch(name) or len(name) > MAX_NAME:
        return None
    same_words = name == skill.folder and name.replace("-", "") == _slug(value.text).replace("-", "")
    return Patch("safe" if same_words else "unsafe", (Edit(value.span, name),))


def _lacks(skill: Skill, key: str) -> bool:
    return skill.frontmatter.framing != "missing" and not skill.frontmatter.text(key)


def _lack(skill: Skill, key: str) -> Hit:
    value = skill.frontmatter.value(key)
    if value is None:
        message = Text("The frontmatter has no `{key}`", "frontmatter 中没有 `{key}`")
    elif value.kind in ("list", "map"):
        message = Text("`{key}` is not text, so agents see none", "`{key}` 不是文本，智能体会视其为缺失")
    else:
        message = Text("`{key}` is empty", "`{key}` 为空")
    return Hit(message.fill(key=key), skill.field_span(key))


@family.rule(
    "missing-name",
    "error",
    summary=Text("The skill has no name", "技能没有名称"),
    reason=Text(
        "The spec requires one. Gemini CLI and OpenCode skip a skill without it.",
        "规范要求必须有名称。Gemini CLI 和 OpenCode 会跳过没有名称的技能。",
    ),
    fix=Text("Add `name:` with the folder's name.", "添加 `name:`，值为目录名。"),
    source=guides.SPEC,
    bad=Example(text=Example().entry_text().replace("name: csv-dedupe\n", "")),
    good=Example(name="csv-dedupe"),
)
def missing_name(skill: Skill, context: Context) -> Iterator[Hit]:
    if _lacks(skill, "name"):
        yield _lack(skill, "name")


@family.rule(
    "name-format",
    "error",
    summary=Text("The name breaks the naming rule", "名称不符合命名规则"),
    reason=Text(
        "The spec allows lower-case letters, digits and single inner hyphens. Copilot and Claude's upload also want ASCII.",
        "规范只允许小写字母、数字和位于中间的单个连字符。Copilot 和 Claude 上传还要求使用 ASCII。",
    ),
    fix=Text("Use lower-case ASCII words joined by hyphens.", "使用以连字符连接的小写 ASCII 单词。"),
    source=guides.SPEC,
    bad=Example(name="CSV Dedupe", folder="csv-dedupe"),
    good=Example(name="csv-dedupe"),
    fixable=True,
)
def name_format(skill: Skill, context: Context) -> Iterator[Hit]:
    name = skill.frontmatter.text("name")
    if not name or (
        traits.is_spec_name(name) and (name.isascii() or not context.selects("copilot", "claude-upload"))
    ):
        return
    usable_folder = not skill.loose and _LETTER_LED_SLUG.fullmatch(skill.folder)
    better = skill.folder if usable_folder else _slug(name)
    patch = _rename(skill, better)
    message = Text(
        "The name “{name}” has {fault}; it must be lower-case words joined by hyphens",
        "名称“{name}”含有{fault}；名称必须是以连字符连接的小写单词",
    )
    fix = Text("Write `name: {name}`.", "改为 `name: {name}`。").fill(name=better) if patch else None
    filled = message.fill(name=excerpt(name), fault=_name_faults(name))
    yield Hit(filled, skill.field_span("name"), fix=fix, patch=patch)


def _name_faults(name: str) -> Text:
    faults = {
        Text("characters beyond ASCII", "非 ASCII 字符"): not name.isascii(),
        Text("capitals", "大写字母"): name != name.lower(),
        Text("spaces", "空格"): " " in name,
        Text("an underscore", "下划线"): "_" in name,
        Text("punctuation", "标点符号"): re.search(r"[^\w -]", name, re.ASCII) and name.isascii(),
    }
    *others, last = [fault for fault, found in faults.items() if found] or [
        Text("a stray hyphen", "多余的连字符")
    ]
    return join((join(others), last), Text(" and ", "和")) if others else last


@family.rule(
    "name-too-long",
    "error",
    summary=Text("The name is over 64 characters", "名称超过 64 个字符"),
    reason=Text(
        "The spec's limit is 64, and Codex refuses a longer name.",
        "规范的上限是 64，Codex 会拒绝更长的名称。",
    ),
    fix=Text("Shorten the name, and the folder with it.", "缩短名称，并同步修改目录名。"),
    source=guides.SPEC,
    bad=Example(name="remove-the-duplicate-rows-from-comma-separated-exports-by-key-column"),
    good=Example(name="csv-dedupe"),
)
def name_too_long(skill: Skill, context: Context) -> Iterator[Hit]:
    if (length := len(skill.frontmatter.text("name"))) > MAX_NAME:
        message = Text(
            "The name has {length} characters; the limit is 64", "名称有 {length} 个字符，上限是 64"
        )
        yield Hit(message.fill(length=length), skill.field_span("name"))


@family.rule(
    "name-folder-mismatch",
    "warning",
    summary=Text("The name differs from the folder", "名称与目录名不一致"),
    reason=Text(
        "Claude Code, Cursor and Copilot call the skill by its folder, and the others by its name. The spec and Claude's upload refuse it.",
        "Claude Code、Cursor 和 Copilot 用目录名称呼技能，其他智能体则用名称。规范和 Claude 上传会直接拒绝。",
    ),
    fix=Text("Rename one to match the other.", "修改其中之一，使两者一致。"),
    source=guides.SPEC,
    bad=Example(name="csv-dedupe", folder="dedupe"),
    good=Example(name="csv-dedupe"),
    fixable=True,
)
def name_folder_mismatch(skill: Skill, context: Context) -> Iterator[Hit]:
    name = skill.frontmatter.text("name")
    # A malformed name is reported once, by name-format, whose fix is the folder's name.
    said_already = not traits.is_spec_name(name) and _LETTER_LED_SLUG.fullmatch(skill.folder)
    if traits.name_differs(skill) and not said_already:
        message = Text(
            "The name is `{name}` but the folder is `{folder}`, so agents call the skill different things",
            "名称是 `{name}`，目录却是 `{folder}`，不同智能体对该技能的称呼会不一致",
        )
        filled = message.fill(name=excerpt(name), folder=excerpt(skill.folder))
        is_read_by_path = not context.selects(*STRICT_IDS) and is_part_of_a_skill(skill.directory)
        severity: Severity | None = "info" if is_read_by_path else None
        yield Hit(filled, skill.field_span("name"), severity=severity, patch=_rename(skill, skill.folder))


@family.rule(
    "reserved-name",
    "warning",
    summary=Text("The name is reserved", "名称是保留名称"),
    reason=Text(
        "Claude Code keeps the folder `synced` for itself. Claude's upload refuses names that contain `claude` or `anthropic`.",
        "Claude Code 保留了目录名 `synced`。Claude 上传会拒绝包含 `claude` 或 `anthropic` 的名称。",
    ),
    fix=Text("Choose another name.", "换一个名称。"),
    source=guides.CLAUDE_UPLOAD,
    bad=Example(name="claude-dedupe", target="claude-upload"),
    good=Example(name="csv-dedupe", target="claude-upload"),
)
def reserved_name(skill: Skill, context: Context) -> Iterator[Hit]:
    word = re.search("claude|anthropic", skill.frontmatter.text("name").lower())
    if word and context.selects("claude-upload"):
        message = Text(
            "Claude's upload refuses a name that contains `{word}`", "Claude 上传会拒绝包含 `{word}` 的名称"
        )
        yield Hit(message.fill(word=word[0]), skill.field_span("name"))
    if skill.folder.lower() == "synced" and not skill.loose and context.selects("claude"):
        yield Hit(
            Text("Claude Code reserves the folder name `synced`", "Claude Code 保留了目录名 `synced`"),
            skill.field_span("name"),
        )


@family.rule(
    "vague-name",
    "info",
    summary=Text("The name says nothing about the job", "名称没有体现用途"),
    reason=Text(
        "The name is listed beside the description, and is all that is left when a listing overflows.",
        "名称与描述一同列出；列表超出预算时就只剩下名称。",
    ),
    fix=Text(
        "Name the job and its object, such as `csv-dedupe`.", "在名称中写明动作和对象，例如 `csv-dedupe`。"
    ),
    source=guides.ANTHROPIC,
    bad=Example(name="utils"),
    good=Example(name="csv-dedupe"),
)
def vague_name(skill: Skill, context: Context) -> Iterator[Hit]:
    name = skill.frontmatter.text("name")
    parts = {part for part in name.lower().split("-") if not part.isdigit()}
    if name and parts and parts <= word_list("vague_names", "en"):
        yield Hit(
            Text("`{name}` could name any skill", "`{name}` 可以是任何技能的名称").fill(name=excerpt(name)),
            skill.field_span("name"),
        )


@family.rule(
    "missing-description",
    "error",
    summary=Text("The skill has no description", "技能没有描述"),
    reason=Text(
        "An agent chooses a skill by its description, and most drop a skill without one.",
        "智能体依据描述选择技能，多数智能体会丢弃没有描述的技能。",
    ),
    fix=Text(
        "Add `description:` with what the skill does and when to use it.",
        "添加 `description:`，写明技能做什么、何时使用。",
    ),
    source=guides.SPEC,
    bad=Example(description='""'),
    good=Example(description="Removes duplicate rows from a CSV file. Use when records repeat in an export."),
)
def missing_description(skill: Skill, context: Context) -> Iterator[Hit]:
    if _lacks(skill, "description"):
        yield _lack(skill, "description")


@family.rule(
    "description-too-long",
    "error",
    summary=Text("The description is over its limit", "描述超出长度上限"),
    reason=Text(
        "The spec allows 1,024 characters. Codex and Copilot cut the rest; Claude Code cuts at 1,536 with `when_to_use`.",
        "规范允许 1,024 个字符。Codex 和 Copilot 会截掉多余部分；Claude Code 连同 `when_to_use` 在 1,536 处截断。",
    ),
    fix=Text(
        "Keep what it does and when to use it; move the rest to the body.",
        "只保留做什么和何时使用，其余移到正文。",
    ),
    source=guides.SPEC,
    bad=Example(description="Removes duplicate rows from a CSV file. " * 27),
    good=Example(description="Removes duplicate rows from a CSV file. Use when records repeat in an export."),
)
def description_too_long(skill: Skill, context: Context) -> Iterator[Hit]:
    span = skill.field_span("description")
    if (length := len(skill.description)) > MAX_DESCRIPTION:
        message = Text(
            "The description has {length} characters; the limit is 1,024",
            "描述有 {length} 个字符，上限是 1,024",
        )
        yield Hit(message.fill(length=f"{length:,}"), span, extent=min(length / MAX_DESCRIPTION, 2))
        return
    # A character is at most two units long.
    longest = 2 * max(length, len(skill.listing))
    for target in map(agent, context.targets):
        limit = target.limits.description
        if limit and longest > limit and (length := listed_length(skill, target)) > limit:
            message = Text(
                "{agent} counts {length} characters in the listing, and cuts it at {limit}",
                "{agent} 统计出列表文本有 {length} 个字符，会在 {limit} 处截断",
            )
            yield Hit(message.fill(agent=target.name, length=length, limit=limit), span, severity="warning")
            return


@family.rule(
    "description-markup",
    "warning",
    summary=Text("The description has angle brackets", "描述中含有尖括号"),
    reason=Text(
        "Descriptions go into XML. Copilot in VS Code deletes a `<...>` span, and Claude's upload refuses it.",
        "描述会被放入 XML。VS Code 中的 Copilot 会删除 `<...>` 片段，Claude 上传则会拒绝。",
    ),
    fix=Text(
        "Say it without `<` and `>`: write a placeholder in capitals or square brackets.",
        "不要使用 `<` 和 `>`：占位符可用大写字母或方括号表示。",
    ),
    source=guides.ANTHROPIC,
    bad=Example(description="Removes duplicate rows from a CSV file. Use when the user says dedupe <file>."),
    good=Example(description="Removes duplicate rows from a CSV file. Use when the user says dedupe FILE."),
)
def description_markup(skill: Skill, context: Context) -> Iterator[Hit]:
    span = skill.field_span("description")
    tag = traits.TAG.search(skill.description)
    # No model reads the description of a skill that only the user may invoke.
    if tag and (context.selects("claude-upload") or (context.selects("copilot") and skill.model_invocable)):
        message = Text(
            "Copilot deletes `{tag}` from the description, and Claude's upload refuses it",
            "Copilot 会从描述中删除 `{tag}`，Claude 上传则会拒绝",
        )
        start = skill.entry.text.find(tag[0], *span)
        yield Hit(
            message.fill(tag=excerpt(tag[0])),
            span if start < 0 else Span(start, start + len(tag[0])),
        )
    elif context.selects("claude-upload") and re.search("[<>]", skill.description):
        yield Hit(
            Text(
                "The upload's validator refuses `<` and `>` in a description",
                "上传校验器会拒绝描述中的 `<` 和 `>`",
            ),
            span,
        )
