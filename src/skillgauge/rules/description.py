"""Rules about the description, which is all that a model reads when it chooses a skill."""

from collections.abc import Iterator
from math import fsum

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit
from skillgauge.rules.signals.description import (
    description_parts,
    is_retired,
    shares_a_word_with_its_name,
    subject_size,
    trigger_size,
)
from skillgauge.rules.signals.statements import prose_terms
from skillgauge.rules.signals.stuffing import find_stuffing
from skillgauge.rules.signals.topic import agreement, closeness, is_off_topic, name_terms
from skillgauge.rules.signals.unfinished import placeholder_in_description
from skillgauge.skill.model import Skill, per_skill
from skillgauge.sources.surroundings import is_part_of_a_skill
from skillgauge.text.emptiness import emptiness
from skillgauge.text.lexicon import find_phrases, says
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.specifics import commonplace_terms, content_of
from skillgauge.text.tokens import estimate_tokens
from skillgauge.text.words import terms, words

family = Family("description")

_WHAT = "Removes duplicate rows from a CSV file by key column."
_WHEN = "Use when the user reports repeated records in an export."
_GOOD = Example(description=f"{_WHAT} {_WHEN}")
_ENOUGH_WORDS = 4
_DETAILED_WORDS = 8
_FEW_WORDS = 3
_SHORT_TRIGGER = 24
_EMPTY = 7
_EMPTY_TRIGGER, _EMPTY_TRIGGER_OF_ONE_TERM = 6.5, 1.5
_GUIDE_TO_A_TASK = regex(r"(?i)(?:\w{1,20} ){0,2}(?:guide|instructions) (?:for|to|on) [a-z]{2,20}ing ")
_NO_TRIGGER = Text(
    "The description names no request or situation that calls for the skill",
    "描述没有写明应触发该技能的请求或场景",
)
_UNREAD_TRIGGERS = Text(
    "The description names no request or situation that calls for the skill, and no agent reads `metadata.triggers`",
    "描述没有写明应触发该技能的请求或场景，而 `metadata.triggers` 不会被任何智能体读取",
)


def _hit(skill: Skill, message: Text, extent: float = 1) -> Hit:
    return Hit(message, skill.field_span("description"), extent=extent)


def _is_judged(skill: Skill) -> bool:
    return bool(skill.description) and description_parts(skill).judged


@per_skill
def _vagueness(skill: Skill) -> float:
    """0 for a description that names its subject, up to 1 for one that names nothing."""
    if placeholder_in_description(skill):
        return 1
    size, generic = subject_size(skill), description_parts(skill).content.generic
    if size < 2 or (size < _ENOUGH_WORDS and generic > size * 2.5 and not shares_a_word_with_its_name(skill)):
        return 1 - max(size, 0) / (_ENOUGH_WORDS * 2)
    listing = description_parts(skill).listing
    # Unusual words are no subject if they sound empty, or are few, and the skill is not about them.
    excess = emptiness(listing) - _EMPTY if size < _DETAILED_WORDS else -1
    if excess >= 0 and closeness(skill) < 2 * excess - 1:
        return 0.9
    if size < _ENOUGH_WORDS and prose_terms(skill) and closeness(skill) < 0 and agreement(skill).backed < 0.3:
        return 0.75
    only_the_name = listing.isascii() and set(words(listing)) <= set(words(skill.name[:200]))
    return 0.5 if only_the_name else 0


@family.rule(
    "vague-description",
    "warning",
    summary=Text("The description does not say what the skill does", "描述没有说明技能做什么"),
    reason=Text(
        "A model matches a request against the description alone. Words that fit any skill match no request.",
        "模型只依据描述来匹配请求。放在任何技能上都成立的词，匹配不到任何请求。",
    ),
    fix=Text(
        "Name the action and what it acts on: the file types, tools and results.",
        "写明动作及其对象：文件类型、工具和产出。",
    ),
    source=guides.ANTHROPIC,
    bad=Example(description="A helpful assistant for various tasks."),
    good=_GOOD,
)
def vague_description(skill: Skill, context: Context) -> Iterator[Hit]:
    if _is_judged(skill) and (extent := _vagueness(skill)):
        message = Text(
            "“{text}” names too little for a model to choose it by",
            "“{text}”提供的信息太少，模型无法据此选择",
        )
        if skill.model_invocable:
            yield _hit(skill, message.fill(text=excerpt(skill.description)), extent)
        elif extent > 0.8:
            message = Text("“{text}” tells a user too little about the skill", "“{text}”无法让用户了解该技能")
            yield _hit(skill, message.fill(text=excerpt(skill.description)), extent)


def _names_a_situation(skill: Skill, when: str) -> bool:
    if trigger_size(skill) < 1 or _vagueness(skill) > 0.8:
        return False
    if any(when in sign.hollow for sign in find_stuffing(skill)):
        return False
    said = set(content_of(when).terms)
    particular = said - commonplace_terms()
    if particular and (trigger_size(skill) > _FEW_WORDS or estimate_tokens(when) > _SHORT_TRIGGER):
        return True
    # A few words are a situation if they are the skill's own, or at least do not sound empty.
    own = name_terms(skill).union(content_of(description_parts(skill).what).terms)
    if not own.isdisjoint(said) or any(prose_terms(skill)[term] > 1 for term in particular):
        return True
    return emptiness(when) < (
        _EMPTY_TRIGGER if len(particular) > 1 else _EMPTY_TRIGGER_OF_ONE_TERM
    ) or is_off_topic(skill)


@family.rule(
    "missing-trigger",
    "warning",
    summary=Text("The description does not say when to use the skill", "描述没有说明何时使用该技能"),
    reason=Text(
        "The body is read only after the skill is chosen, so the situations that call for it must be in the description.",
        "正文要在技能被选中之后才会读取，因此适用场景必须写在描述里。",
    ),
    fix=Text(
        "Add a sentence such as “Use when …”, with the requests, files or symptoms that call for it.",
        "加一句“当……时使用”，写明需要它的请求、文件或现象。",
    ),
    source=guides.DESCRIPTIONS,
    bad=Example(description=_WHAT),
    good=_GOOD,
)
def missing_trigger(skill: Skill, context: Context) -> Iterator[Hit]:
    if not _is_judged(skill) or not skill.model_invocable or is_retired(skill):
        return
    when = description_parts(skill).when
    if not when:
        # A detailed account of what a skill does goes some way toward saying when it is wanted.
        # It costs the same, or else any padding would buy points.
        is_detailed = subject_size(skill) >= _DETAILED_WORDS
        is_implied = (
            is_detailed or description_parts(skill).boundary or _GUIDE_TO_A_TASK.match(skill.description)
        )
        yield Hit(
            _UNREAD_TRIGGERS if skill.frontmatter.value("metadata", "triggers") else _NO_TRIGGER,
            skill.field_span("description"),
            severity="info" if is_implied or is_part_of_a_skill(skill.directory) else None,
        )
    elif not _names_a_situation(skill, when):
        yield _hit(
            skill,
            Text("“{text}” names no particular situation", "“{text}”没有指明具体场景").fill(
                text=excerpt(when)
            ),
        )


@family.rule(
    "description-mismatch",
    "warning",
    summary=Text("The description and the body are about different things", "描述与正文说的不是一回事"),
    reason=Text(
        "The skill fires on requests that its body cannot help with, and stays silent on those that it can.",
        "技能会在正文帮不上忙的请求上触发，却错过它真正能处理的请求。",
    ),
    fix=Text("Describe what the body does, in the body's own terms.", "用正文自己的术语描述正文所做的事。"),
    source=guides.DESCRIPTIONS,
    bad=Example(
        description="Plans weekly vegetarian menus and grocery lists. Use when the user wants dinner recipes."
    ),
    good=_GOOD,
)
def description_mismatch(skill: Skill, context: Context) -> Iterator[Hit]:
    if is_off_topic(skill) and not (_is_judged(skill) and _vagueness(skill)):
        message = Text(
            "The body has few of the description's particular terms, and the description lacks the body's main ones",
            "正文很少用到描述中特有的术语，描述也缺少正文的主要术语",
        )
        found = agreement(skill)
        if not found.same_script:
            message = Text(
                "The description shares no term with the name, or with the body, which is in another language",
                "描述与名称没有共同术语，与使用另一种语言的正文也没有",
            )
        yield Hit(
            message,
            skill.field_span("description"),
            severity=None if found.same_script else "info",
            confidence="medium" if found.same_script else "low",
        )


@family.rule(
    "keyword-stuffing",
    "info",
    summary=Text("The description is padded with keywords or praise", "描述中堆砌了关键词或溢美之词"),
    reason=Text(
        "A model reads for meaning, so a heap of keywords adds false triggers, and costs tokens in every conversation.",
        "模型按语义理解，堆砌关键词只会增加误触发，并在每次对话中消耗 token。",
    ),
    fix=Text(
        "Keep the few terms that users really say, in a sentence.",
        "只保留用户确实会说的少数词语，并写成句子。",
    ),
    source=guides.DESCRIPTIONS,
    bad=Example(
        description=f"{_WHAT} {_WHEN} Excel, Python, AI, cloud, finance, charts, email, web, PDF, marketing."
    ),
    good=_GOOD,
)
def keyword_stuffing(skill: Skill, context: Context) -> Iterator[Hit]:
    if not _is_judged(skill) or not (signs := find_stuffing(skill)):
        return
    worst, *others = signs[:8]
    # A description that is vague as a whole is charged as that.
    if others or not (worst.hollow and _vagueness(skill)):
        yield _hit(skill, worst.message, worst.extent + fsum(sign.extent for sign in others) / 3)


@family.rule(
    "description-voice",
    "info",
    summary=Text("The description speaks as “I” or to “you”", "描述使用了第一或第二人称"),
    reason=Text(
        "It is placed in the system prompt, where “I” and “you” no longer mean the skill and the user.",
        "描述会被放进系统提示词，那里的“我”和“你”已不再指技能和用户。",
    ),
    fix=Text("Write it as “Does X. Use when Y.”", "改写为“做某事。当……时使用。”"),
    source=guides.ANTHROPIC,
    bad=Example(description=f"I can help you remove duplicate rows from a CSV file. {_WHEN}"),
    good=_GOOD,
)
def description_voice(skill: Skill, context: Context) -> Iterator[Hit]:
    # A trigger may quote the user, who rightly says “I”.
    what = description_parts(skill).what
    found = next(find_phrases("first_person", what), None)
    if found and not any(mark in what[: found.start] for mark in ('"', "“", "「", " '")):
        yield _hit(skill, Text("It says “{text}”", "描述中写着“{text}”").fill(text=excerpt(found.of(what))))


@family.rule(
    "buried-key-terms",
    "info",
    summary=Text("The description opens with words that say nothing", "描述开头没有实质信息"),
    reason=Text(
        "With many skills installed, agents cut descriptions short, and only the start is left.",
        "安装的技能很多时，智能体会截断描述，只留下开头。",
    ),
    fix=Text("Open with the action and its object.", "开头就写动作及其对象。"),
    source=guides.CODEX,
    bad=Example(
        description=f"This skill is designed to help users with an important and very common task. {_WHAT} {_WHEN}"
    ),
    good=_GOOD,
)
def buried_key_terms(skill: Skill, context: Context) -> Iterator[Hit]:
    if not _is_judged(skill) or _vagueness(skill):
        return
    listing = description_parts(skill).listing
    opening = listing[:75].rpartition(" ")[0] if listing[:30].isascii() else listing[:24]
    says_nothing = (
        content_of(opening).specific < 1 and not says("trigger", opening) and emptiness(opening) >= _EMPTY
    )
    # An everyday word of the name is a key term too.
    says_nothing = says_nothing and set(terms(opening)).isdisjoint(terms(skill.name[:200]))
    preamble = next(find_phrases("preamble", listing[:100]), None)
    if (preamble and preamble.start == 0) or (len(listing) > 100 and says_nothing):
        yield _hit(skill, Text("It opens with “{text}”", "开头是“{text}”").fill(text=excerpt(listing)))


@family.rule(
    "missing-boundary",
    "info",
    summary=Text("The description does not say what the skill is not for", "描述没有说明技能不适用于什么"),
    reason=Text(
        "An exclusion keeps near misses away. Most skills need none, so this is off unless asked for; `conflicts` finds those that do.",
        "排除说明可以挡住相近但不相关的请求。多数技能并不需要，所以本规则默认关闭；`conflicts` 会找出确实需要的技能。",
    ),
    fix=Text(
        "Add “Not for …”, naming the nearest request that belongs elsewhere.",
        "加一句“不适用于……”，写明最接近但不归它管的请求。",
    ),
    source=guides.CODEX,
    bad=_GOOD,
    good=Example(description=f"{_WHAT} {_WHEN} Not for merging spreadsheets."),
    opt_in=True,
)
def missing_boundary(skill: Skill, context: Context) -> Iterator[Hit]:
    if (
        _is_judged(skill)
        and skill.model_invocable
        and not content_of(description_parts(skill).boundary).terms
    ):
        yield _hit(skill, Text("No request is ruled out", "没有排除任何请求"))
