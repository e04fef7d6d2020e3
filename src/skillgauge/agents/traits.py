"""Facts about a skill's frontmatter that both the load verdicts and the rules ask for."""

import unicodedata
from collections import Counter

from skillgauge.agents.fields import FIELD_TYPES, SWITCH_DEFAULTS, intended_key
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.yaml_tree import Field, Node, YamlError, parse_yaml
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

OPENAI_YAML = "agents/openai.yaml"
TAG = regex(r"<[^<>\s=\d][^<>]{0,200}>")

_COMMENT = regex(r"[ \t]+(#[^\n]*)")
_PROSE_KEYS = ("description", "when_to_use", "compatibility", "argument-hint")


def is_spec_name(name: str) -> bool:
    """Lower-case letters and digits of any script, with single inner hyphens."""
    name = unicodedata.normalize("NFKC", name)
    return name == name.lower() and all(part.isalnum() for part in name.split("-"))


def name_differs(skill: Skill) -> bool:
    declared, folder = (
        unicodedata.normalize("NFKC", n) for n in (skill.frontmatter.text("name"), skill.folder)
    )
    return bool(declared) and not skill.loose and declared != folder


@per_skill
def duplicate_fields(skill: Skill) -> tuple[Field, ...]:
    """Every repeat of a key, at any depth."""
    fields = skill.frontmatter.fields
    maps = [fields, *(node.fields for field in fields for node in field.value.walk() if node.fields)]
    repeats = []
    for siblings in maps:
        seen: Counter[str] = Counter()
        for field in siblings:
            seen[field.key] += 1
            if seen[field.key] > 1:
                repeats.append(field)
    return tuple(repeats)


@per_skill
def cut_values(skill: Skill) -> tuple[tuple[Field, Span], ...]:
    """Unquoted sentences that a ` #` ends early, with the text that is lost."""
    cut = []
    for field in filter(None, map(skill.frontmatter.field, _PROSE_KEYS)):
        comment = _COMMENT.match(skill.entry.text, field.value.span.end)
        if field.value.style != "plain" or not comment:
            continue
        # `Done.  # a note` is a comment on purpose.
        finished = field.value.text.endswith((".", "。")) or comment[0].startswith("  ")
        if not (finished and comment[1].startswith("# ")):
            cut.append((field, Span(*comment.span(1))))
    return tuple(cut)


@per_skill
def misspelt_fields(skill: Skill) -> tuple[tuple[Field, str], ...]:
    """Keys that are slips for a documented key which the skill does not also have."""
    frontmatter = skill.frontmatter
    pairs = ((field, intended_key(field.key)) for field in frontmatter.fields[:200])
    return tuple((field, key) for field, key in pairs if key and not frontmatter.field(key))


@per_skill
def behavioural_fields(skill: Skill) -> tuple[Field, ...]:
    """The fields that ask an agent for something other than its default."""
    frontmatter = skill.frontmatter
    return tuple(
        field
        for field in frontmatter.fields
        if field.key in FIELD_TYPES
        and FIELD_TYPES[field.key].behavioural
        and (field.value.items or field.value.fields or frontmatter.text(field.key))
        and frontmatter.flag(field.key) is not SWITCH_DEFAULTS.get(field.key, ...)
    )


def rich_yaml(skill: Skill) -> Node | None:
    """The first flow collection, anchor or tag: valid YAML that the spec's validator refuses."""
    nodes = (node for field in skill.frontmatter.fields for node in field.value.walk())
    return next((node for node in nodes if node.style == "flow" or node.marked), None)


@per_skill
def openai_yaml(skill: Skill) -> Node | YamlError | None:
    """Codex's side file, parsed, if there is one."""
    file = skill.files.get(OPENAI_YAML)
    if file is None or file.kind != "text":
        return None
    try:
        return parse_yaml(file.text)
    except YamlError as error:
        # A new one, since a traceback would keep the skill in memory.
        return YamlError(error.problem, error.offset, past_limit=error.past_limit)


def codex_hides(skill: Skill) -> bool:
    """Whether Codex's side file turns off invocation by the model."""
    side = openai_yaml(skill)
    switch = side.get("policy", "allow_implicit_invocation") if isinstance(side, Node) else None
    return switch is not None and switch.plain() is False


def bundle_bytes(skill: Skill) -> int:
    return skill.entry.size + sum(file.size for file in skill.files.values())
