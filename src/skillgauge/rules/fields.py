"""Rules about the optional frontmatter fields: their names, types and values."""

import re
from collections.abc import Iterator
from itertools import islice

from skillgauge.agents import traits
from skillgauge.agents.fields import FIELD_TYPES, MAX_COMPATIBILITY, SWITCH_DEFAULTS, Shape
from skillgauge.agents.profile import AGENT_IDS, agent
from skillgauge.results.finding import Severity
from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.quoting import QUOTE_IT, quote_edit
from skillgauge.rules.rule import Context, Edit, Family, Hit, Patch
from skillgauge.rules.signals.description import description_parts
from skillgauge.skill.model import Skill
from skillgauge.skill.yaml_tree import Field
from skillgauge.text.messages import Text, excerpt, join
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span
from skillgauge.text.words import terms

family = Family("fields")

_SHAPES: dict[Shape, tuple[Text, tuple[str, ...]]] = {
    "text": (Text("text", "文本"), ("string",)),
    "switch": (Text("`true` or `false`", "`true` 或 `false`"), ("boolean",)),
    "text-or-list": (Text("text or a list", "文本或列表"), ("string", "list")),
    "map": (Text("a map", "映射"), ("map",)),
}
_KINDS = {
    "string": Text("text", "文本"),
    "number": Text("a number", "数字"),
    "boolean": Text("a boolean", "布尔值"),
    "list": Text("a list", "列表"),
    "map": Text("a map", "映射"),
}
_SECOND_BLOCK = regex(r"\s{0,20}---\n([\w-]{1,64}):")
# What a web page or a CJK keyboard gives for a space.
_FALSE_INDENTS = ("\xa0", "\u3000")
_TRIGGER_KEYS = ("trigger", "triggers", "trigger-phrases", "trigger_phrases", "trigger_keywords")
_IGNORED = Text("`{key}` is ignored; the field is `{known}`", "`{key}` 会被忽略；正确的字段是 `{known}`")
_IGNORED_DEFAULT = Text(
    "`{key}` is ignored, which will show once its value is changed; the field is `{known}`",
    "`{key}` 会被忽略，一旦改动它的值就会出问题；正确的字段是 `{known}`",
)
_HINT_OR_NAMES = Text(
    "Rename it to `argument-hint` if it tells the user what to type, or to `arguments` if it lists their names.",
    "如果它是给用户的输入提示，请改名为 `argument-hint`；如果是参数名列表，请改名为 `arguments`。",
)
# Mending one of these would hand the skill powers that it does not have now.
GRANTS = ("allowed-tools", "hooks")


@family.rule(
    "misspelt-field",
    "warning",
    summary=Text("A frontmatter key is misspelt", "frontmatter 的键拼写有误"),
    reason=Text(
        "Agents ignore a key that they do not know, so the setting has no effect.",
        "智能体会忽略不认识的键，因此该设置不会生效。",
    ),
    fix=Text("Spell it as the agent's docs do.", "按智能体文档中的写法拼写。"),
    source=guides.CLAUDE_CODE,
    bad=Example(fields="user_invocable: false"),
    good=Example(fields="user-invocable: false"),
    fixable=True,
)
def misspelt_field(skill: Skill, context: Context) -> Iterator[Hit]:
    for field, key in traits.misspelt_fields(skill):
        harmless = key in SWITCH_DEFAULTS and skill.frontmatter.flag(field.key) is SWITCH_DEFAULTS[key]
        # `argument` may as well stand for `argument-hint`.
        doubtful = key in GRANTS or key == field.key + "s"
        # Renaming `name2` or `description:#1` would lose part of what was typed.
        only_letters = re.fullmatch(r"[A-Za-z_ -]+", field.key)
        fix = Text("Rename it to `{known}`.", "将其改名为 `{known}`。").fill(known=key)
        yield Hit(
            (_IGNORED_DEFAULT if harmless else _IGNORED).fill(key=field.key, known=key),
            field.key_span,
            fix=_HINT_OR_NAMES if field.key == "argument" else fix,
            severity="info" if harmless else None,
            extent=0 if harmless else 1,
            patch=Patch("unsafe" if doubtful else "safe", (Edit(field.key_span, key),))
            if only_letters
            else None,
        )


@family.rule(
    "unknown-field",
    "info",
    summary=Text("A frontmatter key is not one that the target knows", "frontmatter 中有目标不认识的键"),
    reason=Text(
        "Agents ignore it. The spec's validator and Claude's upload refuse any key beyond the spec's six.",
        "智能体会忽略它。规范校验器和 Claude 上传会拒绝规范六个字段之外的任何键。",
    ),
    fix=Text("Move it under `metadata:`, or remove it.", "将其移到 `metadata:` 之下，或删除。"),
    source=guides.SPEC,
    bad=Example(fields="author: Data team"),
    good=Example(fields="metadata:\n  author: Data team"),
)
def unknown_field(skill: Skill, context: Context) -> Iterator[Hit]:
    fields = skill.frontmatter.fields
    strict = [found for found in map(agent, context.targets) if "foreign-field" in found.reactions]
    if strict:
        refused = Text("{agent} refuses the key `{key}`", "{agent} 不接受键 `{key}`")
        for field in fields:
            if field.key not in strict[0].fields:
                yield Hit(
                    refused.fill(agent=strict[0].name, key=excerpt(field.key)), field.key_span, extent=3
                )
        return
    misspelt = {field.key for field, _ in traits.misspelt_fields(skill)}
    unknown = [field for field in fields if field.key not in FIELD_TYPES and field.key not in misspelt]
    others = []
    for field in unknown:
        if field.key.startswith(_FALSE_INDENTS):
            yield Hit(
                Text(
                    "`{key}` is indented with U+{code:04X}, which is no space to YAML and becomes part of the key",
                    "`{key}` 用 U+{code:04X} 缩进，YAML 不把它当作空格，而是当作键名的一部分",
                ).fill(key=excerpt(field.key, 30), code=ord(field.key[0])),
                field.key_span,
                fix=Text("Indent with plain spaces.", "改用普通空格缩进。"),
                severity="warning",
            )
        elif field.key in _TRIGGER_KEYS and (phrase := _unlisted_phrase(skill, field)):
            yield Hit(
                Text(
                    "No agent reads `{key}`, and the description lacks “{phrase}”",
                    "没有智能体会读取 `{key}`，而描述中也没有“{phrase}”",
                ).fill(key=field.key, phrase=excerpt(phrase, 40)),
                field.key_span,
                fix=Text("Put the phrases that matter in the description.", "把重要的短语写进描述。"),
                # A description with a trigger of its own mostly says the same in other words.
                severity="info" if description_parts(skill).when else "warning",
                extent=3,
            )
        else:
            others.append(field)
    if others:
        keys = join(f"`{excerpt(field.key, 30)}`" for field in others[:6])
        message = Text(
            "No agent reads {keys}, and strict validators refuse such keys",
            "没有智能体会读取 {keys}，严格的校验器还会拒绝这类键",
        )
        tools = Text(
            "If `tools` should pre-approve tools, name it `allowed-tools`. Move any other key under `metadata:`.",
            "如果 `tools` 是想预先授权工具，请改名为 `allowed-tools`。其他键请移到 `metadata:` 之下。",
        )
        has_tools = any(field.key == "tools" for field in others)
        yield Hit(message.fill(keys=keys), others[0].key_span, fix=tools if has_tools else None)


def _unlisted_phrase(skill: Skill, field: Field) -> str | None:
    """A trigger phrase with a word that neither the name nor the description has, if most of them are such."""
    listed = set(terms(f"{skill.name} {skill.listing}"))
    phrases = [node.text for node in islice(field.value.walk(), 200) if node.kind == "string"]
    unlisted = [phrase for phrase in phrases if not listed.issuperset(terms(phrase[:500]))]
    return unlisted[0] if 2 * len(unlisted) > len(phrases) else None


@family.rule(
    "ignored-field",
    "warning",
    summary=Text("The selected agents do not read this field", "所选智能体不读取该字段"),
    reason=Text(
        "The field belongs to another agent, so what it asks for does not happen here. Codex has its own switch for model invocation.",
        "该字段属于其他智能体，其要求在这里不会生效。Codex 有自己的模型调用开关。",
    ),
    fix=Text(
        "Say it in the body instead, or select the agent that reads it.",
        "改在正文中说明，或选择会读取该字段的智能体。",
    ),
    source=guides.CLIENTS,
    bad=Example(fields="context: fork", target="gemini"),
    good=Example(fields="context: fork", target="claude"),
)
def ignored_field(skill: Skill, context: Context) -> Iterator[Hit]:
    yield from _misplaced_fields(skill)
    selected = [agent(target) for target in context.targets if target in AGENT_IDS]
    for field in traits.behavioural_fields(skill):
        unread = bool(selected) and not any(field.key in found.fields for found in selected)
        if field.key == "disable-model-invocation" and context.selects("codex"):
            concerns_codex = len(selected) < len(AGENT_IDS) or _is_meant_for_codex(skill)
            if concerns_codex and skill.frontmatter.flag(field.key) and not traits.codex_hides(skill):
                yield Hit(
                    Text(
                        "Codex does not read `disable-model-invocation`, so its model may still invoke the skill",
                        "Codex 不读取 `disable-model-invocation`，其模型仍可能调用该技能",
                    ),
                    field.key_span,
                    fix=Text(
                        "Also set `policy.allow_implicit_invocation: false` in agents/openai.yaml.",
                        "同时在 agents/openai.yaml 中设置 `policy.allow_implicit_invocation: false`。",
                    ),
                    severity="warning" if unread else "info",
                    extent=float(unread),
                )
        elif unread:
            message = Text("`{key}` has no effect in {agents}", "`{key}` 在 {agents} 中不起作用")
            yield Hit(
                message.fill(key=field.key, agents=join(found.name for found in selected)), field.key_span
            )


def _is_meant_for_codex(skill: Skill) -> bool:
    """For any other skill the load verdict says enough."""
    return traits.OPENAI_YAML in skill.files or "codex" in skill.entry.text.lower()


def _misplaced_fields(skill: Skill) -> Iterator[Hit]:
    second = _SECOND_BLOCK.match(skill.entry.text, skill.frontmatter.body_start)
    if second and second[1] in FIELD_TYPES and skill.frontmatter.framing == "sound":
        yield Hit(
            Text(
                "This is a second frontmatter block, which agents read as part of the body",
                "这是第二个 frontmatter 区块，智能体会把它当作正文",
            ),
            Span(*second.span(1)),
            fix=Text("Merge its keys into the first block.", "把其中的键合并到第一个区块中。"),
            extent=3,
        )
    metadata = skill.frontmatter.value("metadata")
    for field in metadata.fields if metadata else ():
        default = SWITCH_DEFAULTS.get(field.key)
        is_switched = default is not None and field.value.text.lower() == str(not default).lower()
        if is_switched and not skill.frontmatter.field(field.key):
            yield Hit(
                Text(
                    "Under `metadata`, `{key}` has no effect", "放在 `metadata` 之下时，`{key}` 不起作用"
                ).fill(key=field.key),
                field.key_span,
                fix=Text("Move it to the top level of the frontmatter.", "把它移到 frontmatter 的顶层。"),
                extent=3,
            )


def _type_hit(skill: Skill, field: Field, context: Context) -> Hit | None:
    shape, value = FIELD_TYPES[field.key].shape, field.value
    if (
        shape == "any"
        or value.kind == "null"
        or value.style == "recovered"
        or value.kind in _SHAPES[shape][1]
    ):
        return None
    fix = Text("Make it {wanted}.", "将其改为{wanted}。").fill(wanted=_SHAPES[shape][0])
    patch = None
    flag = skill.frontmatter.flag(field.key)
    if shape == "switch" and flag is not None:
        if set(context.targets) == {"claude"}:
            return None
        patch = Patch("safe", (Edit(value.span, str(flag).lower()),))
    elif shape == "text" and value.style in ("plain", "flow") and "\n" not in value.span.of(skill.entry.text):
        fix = QUOTE_IT
        real_list = len(value.items) > 1 and field.key != "argument-hint"
        patch = Patch("unsafe" if real_list else "safe", (quote_edit(skill.entry.text, value.span),))
    elif shape == "text" and value.style == "block" and value.fields and " " in value.fields[0].key:
        # A sentence with a colon in it, on a line of its own.
        fix = QUOTE_IT
        safe = len(value.fields) == 1 and value.fields[0].value.style == "plain"
        patch = Patch("safe" if safe else "unsafe", (quote_edit(skill.entry.text, value.span),))
    refusers = (agent(target).reactions.get("metadata-not-map") for target in context.targets)
    fatal = field.key == "name" or (field.key == "metadata" and "no" in refusers)
    severity: Severity = "error" if fatal else "warning"
    message = Text(
        "YAML reads `{key}` as {found}, but it must be {wanted}",
        "YAML 把 `{key}` 读作{found}，但它必须是{wanted}",
    )
    filled = message.fill(key=field.key, found=_KINDS[value.kind], wanted=_SHAPES[shape][0])
    return Hit(filled, skill.field_span(field.key), fix=fix, severity=severity, patch=patch)


@family.rule(
    "field-type",
    "warning",
    summary=Text("A field has the wrong type", "字段的类型不对"),
    reason=Text(
        "Bare brackets make a list, digits a number, and a quoted `true` text. Agents then ignore the field or drop the skill.",
        "不加引号的方括号是列表，纯数字是数字，加引号的 `true` 是文本。智能体会因此忽略该字段或丢弃技能。",
    ),
    fix=Text("Quote text, and leave `true` and `false` bare.", "文本加引号，`true` 和 `false` 不加引号。"),
    source=guides.CLAUDE_CODE,
    bad=Example(fields="argument-hint: [file]"),
    good=Example(fields='argument-hint: "[file]"'),
    fixable=True,
)
def field_type(skill: Skill, context: Context) -> Iterator[Hit]:
    known = filter(None, map(skill.frontmatter.field, FIELD_TYPES))
    yield from filter(None, (_type_hit(skill, field, context) for field in known))
    metadata = skill.frontmatter.value("metadata")
    if metadata and context.selects("spec"):
        message = Text(
            "The spec wants text in `metadata`, but `{key}` is {found}",
            "规范要求 `metadata` 的值为文本，但 `{key}` 是{found}",
        )
        for field in metadata.fields:
            if field.value.kind in ("list", "map"):
                filled = message.fill(key=excerpt(field.key), found=_KINDS[field.value.kind])
                yield Hit(
                    filled,
                    field.key_span,
                    fix=Text("Write it as one line of text.", "将其写成一行文本。"),
                    severity="warning",
                    extent=0.3,
                )


def _wrong_choices(skill: Skill) -> Iterator[Hit]:
    message = Text(
        "`{key}` is “{value}”, but must be one of: {choices}",
        "`{key}` 的值是“{value}”，但必须是以下之一：{choices}",
    )
    for key, kind in FIELD_TYPES.items():
        if kind.choices and (value := skill.frontmatter.text(key)) and value not in kind.choices:
            filled = message.fill(key=key, value=excerpt(value), choices=join(kind.choices))
            yield Hit(filled, skill.field_span(key), severity="warning")
    systems = skill.frontmatter.value("metadata", "openclaw", "os")
    for system in systems.items if systems else ():
        if system.text not in (known := ("darwin", "linux", "win32")):
            yield Hit(
                message.fill(key="os", value=excerpt(system.text), choices=join(known)),
                system.span,
                severity="warning",
            )


@family.rule(
    "field-value",
    "warning",
    summary=Text("A field has a value that cannot work", "字段的值无法生效"),
    reason=Text(
        "The value is outside the field's choices or limit, or another field defeats it.",
        "该值不在字段的可选范围或长度限制之内，或被另一个字段抵消。",
    ),
    fix=Text("Use one of the documented values.", "改用文档列出的值。"),
    source=guides.CLAUDE_CODE,
    bad=Example(fields="effort: maximum"),
    good=Example(fields="effort: max"),
)
def field_value(skill: Skill, context: Context) -> Iterator[Hit]:
    frontmatter = skill.frontmatter
    yield from _wrong_choices(skill)
    if (length := len(frontmatter.text("compatibility"))) > MAX_COMPATIBILITY:
        yield Hit(
            Text(
                "`compatibility` has {length} characters; the spec allows 500",
                "`compatibility` 有 {length} 个字符，规范只允许 500 个",
            ).fill(length=length),
            skill.field_span("compatibility"),
            fix=Text("Move the detail to the body.", "把细节移到正文。"),
        )
    needs = Text("`{key}` does nothing without `{other}`", "没有 `{other}` 时，`{key}` 不起作用")
    for key, other in (
        ("agent", "context"),
        ("command-dispatch", "command-tool"),
        ("command-tool", "command-dispatch"),
    ):
        if frontmatter.text(key) and not frontmatter.text(other):
            fix = Text("Add `{other}`, or remove `{key}`.", "添加 `{other}`，或删除 `{key}`。").fill(
                key=key, other=other
            )
            yield Hit(needs.fill(key=key, other=other), skill.field_span(key), fix=fix, severity="warning")
    if not skill.model_invocable and frontmatter.flag("user-invocable") is False:
        yield Hit(
            Text("Neither the model nor the user may invoke this skill", "模型和用户都无法调用该技能"),
            skill.field_span("user-invocable"),
            fix=Text(
                "Remove `user-invocable` or `disable-model-invocation`.",
                "删除 `user-invocable` 或 `disable-model-invocation`。",
            ),
            severity="warning",
        )
