"""Rules about words that cost tokens and tell the agent nothing, or tell it two things."""

import re
from collections.abc import Iterator
from functools import cache

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit
from skillgauge.rules.signals.platitudes import is_own_words, platitudes
from skillgauge.rules.signals.repetition import monotonous_start, repeats
from skillgauge.rules.signals.statements import Statement, judged_prose, statements
from skillgauge.rules.signals.substance import statements_saying
from skillgauge.skill.model import Skill
from skillgauge.text.lexicon import phrases, says
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.spans import Span
from skillgauge.text.tokens import estimate_tokens

family = Family("wording")

_GOOD = Example(extra="Trim spaces from the key before comparing rows.")
_RULE = (
    "When two rows share a key and a date, keep the one with more filled columns, and list the other one in the log. "
    "If they are equally full, keep the one that stands later in the export."
)
# A few words of farewell cost too little to be worth a finding.
_SIGN_OFF_TOKENS = 10
_ITALICS = regex(r"\w[.,]?\*(?!\*)")
_SYNONYMS = (
    ("folder", "directory"),
    ("endpoint", "route"),
    ("parameter", "argument"),
    ("pull request", "merge request"),
    ("customer", "client"),
)


def _saying(skill: Skill, phrase_list: str) -> Iterator[Statement]:
    """The sentences with a phrase of some list, but for quotations and specimens in italics."""
    for index in statements_saying(skill, phrase_list):
        statement = statements(skill)[index]
        is_specimen = _ITALICS.search(statement.span.of(skill.entry.text)) is not None
        if is_own_words(statement) and not statement.block.quoted and not is_specimen:
            yield statement


def _quote(skill: Skill, span: Span) -> str:
    return excerpt(span.of(skill.entry.text))


@family.rule(
    "filler",
    "info",
    summary=Text("A sentence tells the agent nothing", "句子没有给智能体任何信息"),
    reason=Text(
        "Stock phrases and advice that fits any task cost tokens on every use, and dilute the instructions around them.",
        "套话和放之四海皆准的建议每次使用都消耗 token，还会冲淡周围的指令。",
    ),
    fix=Text(
        "Delete it, or say what to do in this skill's own terms.",
        "删掉它，或用本技能的具体术语说明要做什么。",
    ),
    source=guides.PRACTICES,
    bad=Example(extra="It is important to note that quality matters, so always follow best practices."),
    good=_GOOD,
)
def filler(skill: Skill, context: Context) -> Iterator[Hit]:
    passages = platitudes(skill)
    stock = (statement.span for statement in _saying(skill, "filler"))
    elsewhere = (span for span in stock if not any(start <= span.start < end for start, end in passages))
    sizes = {
        span: estimate_tokens(" ".join(span.of(skill.body.prose).split())) for span in (*passages, *elsewhere)
    }
    blocks = (skill.body.block_at(span.start) for span in sizes)
    if sum(sizes.values()) <= _SIGN_OFF_TOKENS and not any(
        block and block.kind == "item" for block in blocks
    ):
        return
    for span in sorted(sizes):
        yield Hit(
            Text("“{text}” is filler", "“{text}”是空话").fill(text=_quote(skill, span)),
            span,
            extent=min(max(sizes[span] / 25, 1), 4),
        )


@family.rule(
    "hedging",
    "info",
    summary=Text("An instruction is too hesitant to follow", "指令过于犹豫，难以执行"),
    reason=Text(
        "The agent cannot tell whether to do it, so runs differ.",
        "智能体无法判断是否要做，各次运行的结果就会不同。",
    ),
    fix=Text("Say to do it, or name the condition under which to.", "直接要求去做，或写明在什么条件下做。"),
    source=guides.ANTHROPIC,
    bad=Example(extra="You might want to consider trimming spaces from the key."),
    good=_GOOD,
)
def hedging(skill: Skill, context: Context) -> Iterator[Hit]:
    for statement in _saying(skill, "hedging"):
        yield Hit(
            Text("“{text}” leaves it open", "“{text}”模棱两可").fill(text=_quote(skill, statement.span)),
            statement.span,
        )


@cache
def _well_known_subject() -> Pattern:
    subject = phrases("well_known", ("en",)).source
    return Pattern(
        rf"^ *(?i:(?:an?|the) +)?{subject} *(?i:files? *)?(?:[(（][^)）]{{1,60}}[)）] *)?(?i:files? *)?"
    )


@family.rule(
    "common-knowledge",
    "info",
    summary=Text("The body explains what every model knows", "正文在解释模型早已知道的常识"),
    reason=Text(
        "A definition of PDF or Git costs tokens on every use and changes nothing.",
        "解释什么是 PDF 或 Git，每次使用都消耗 token，却毫无作用。",
    ),
    fix=Text("Delete it, and keep what is particular to your task.", "删掉它，只保留你的任务特有的内容。"),
    source=guides.ANTHROPIC,
    bad=Example(extra="CSV (comma-separated values) is a common file format for tables."),
    good=_GOOD,
)
def common_knowledge(skill: Skill, context: Context) -> Iterator[Hit]:
    for statement in _saying(skill, "definition"):
        subject = _well_known_subject().first(statement.text)
        rest = statement.text[subject.end :] if subject else ""
        if re.match(r"is |are |stand|[是的とは은는란]", rest) and says("definition", rest):
            message = Text("“{text}” is common knowledge", "“{text}”属于常识")
            yield Hit(message.fill(text=_quote(skill, statement.span)), statement.span)


@family.rule(
    "repeated-text",
    "info",
    summary=Text("The body says the same thing again", "正文重复了相同的内容"),
    reason=Text(
        "The copy costs tokens on every use, and the two drift apart when one is edited.",
        "重复内容每次使用都消耗 token，修改其中一处后两处还会不一致。",
    ),
    fix=Text("Say it once, and refer to that place.", "只写一次，其他地方引用它。"),
    source=guides.PRACTICES,
    bad=Example(extra=f"{_RULE}\n\n## Ties\n\n{_RULE}"),
    good=Example(extra=f"## Ties\n\n{_RULE}"),
)
def repeated_text(skill: Skill, context: Context) -> Iterator[Hit]:
    for repeat in repeats(skill):
        message = Text(
            "About {tokens} tokens repeat the text at line {line}",
            "约 {tokens} 个 token 与第 {line} 行起的内容重复",
        )
        line = skill.entry.lines.position(repeat.first)[0]
        yield Hit(
            message.fill(tokens=repeat.tokens, line=line),
            repeat.span,
            extent=min(0.5 + repeat.tokens / 100, 8),
        )
    if not repeats(skill) and (start := monotonous_start(skill)) is not None:
        message = Text(
            "The sentences from here on repeat one another with small changes",
            "从这里开始，各句只是略加改动地相互重复",
        )
        yield Hit(message, skill.entry.lines.around(start), extent=2)


@family.rule(
    "dated-advice",
    "info",
    summary=Text("An instruction depends on today's date", "指令依赖于当前日期"),
    reason=Text("It turns wrong without anyone touching the file.", "即使没人改动文件，它也会过时变错。"),
    fix=Text(
        "State the current way, and tie the old one to a version.",
        "写明当前的做法，把旧做法与具体版本对应起来。",
    ),
    source=guides.ANTHROPIC,
    bad=Example(extra="Before August 2025, use the `id` column as the key."),
    good=Example(extra="Exports of version 1 have `id` as their key."),
)
def dated_advice(skill: Skill, context: Context) -> Iterator[Hit]:
    for statement in _saying(skill, "dated"):
        yield Hit(
            Text("“{text}” will go out of date", "“{text}”会过时").fill(text=_quote(skill, statement.span)),
            statement.span,
        )


@family.rule(
    "mixed-terms",
    "info",
    summary=Text("One thing goes by two names", "同一事物用了两个名称"),
    reason=Text(
        "The agent may take them for two things. Often they are, so this is off unless asked for.",
        "智能体可能把它们当成两样东西。它们也常常确实不同，所以本规则默认关闭。",
    ),
    fix=Text("Choose one term, and keep to it.", "选定一个术语并保持一致。"),
    source=guides.ANTHROPIC,
    bad=Example(
        extra="Open the export folder. List the directory. Save in that folder, and leave the directory tidy."
    ),
    good=Example(extra="Open the export folder. List the folder, and save in it."),
    opt_in=True,
)
def mixed_terms(skill: Skill, context: Context) -> Iterator[Hit]:
    prose = judged_prose(skill)
    for pair in _SYNONYMS:
        rarer, commoner = sorted((list(re.finditer(rf"(?i)\b{term}s?\b", prose)) for term in pair), key=len)
        if len(rarer) >= 2:
            message = Text("“{rare}” and “{common}” are both in use", "同时使用了“{rare}”和“{common}”")
            yield Hit(message.fill(rare=rarer[0][0], common=commoner[0][0]), Span(*rarer[0].span()))
