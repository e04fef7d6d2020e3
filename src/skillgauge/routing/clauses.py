"""Parts a description into what it claims and what it rules out or leaves to another skill.

The patterns need look-around, which RE2 lacks, so they read no more than `LONGEST_LISTING` characters.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillgauge.text.patterns import Pattern, regex

# No agent that has a cap reads further.
LONGEST_LISTING = 1536

# A sentence's last mark, and then the space that belongs to neither sentence.
_SENTENCE_END = regex(
    r"""[.!?。！？](?:(?<![.!?])()|(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\betc\.)(\s)|["'”)](\s)(?=[A-Z]))"""
)
_VERBS = r"(?:use|used|trigger|invoke|activate|apply|load|fire|cover|handle|intended|meant|suitable|designed|needed)"
# This and `_POINTER` open with the letters that a match can start with, which spares `re` most of its attempts.
_RULES_OUT = regex(
    r"(?=[dsmiwnaoe不请勿排])(?:"
    rf"\b(?:(?:(?:do|does|should|must|is|will)(?: not|n['’]t)|never|not(?: to)?) (?:be |auto-)?{_VERBS}"
    r"|not (?:for|when|if)|avoid (?:using )?(?:this |it )?(?:for|when)|skip (?:this |it )?(?:skill )?(?:for|when|if)"
    r"|out of scope|anti-triggers?|excludes|except (?:for|when)|(?:^|(?<=[;(—] )|(?<=\())(?:not|skip))\b"
    r"|不(?:适用|適用|适合|用于|要用|要在|负责|处理|触发|应|包括|包含|涉及|使用|做|支持)|请勿|勿用|排除[:：])",
    re.IGNORECASE,
)
# The Japanese and Korean verb comes last, so the whole sentence is what it rules out.
_RULES_OUT_LAST = regex(
    "使わない|使いません|使用しない|使用しません|対象外|起動しない|사용하지 (?:않|마|말)|쓰지 (?:않|마|말)|제외(?:합니다|한다|됩니다)"
)
_HYPHENATED = r"[a-z0-9]{1,40}(?:[-:][a-z0-9]{1,40}){1,8}"
_WORD = r"[a-z][a-z0-9]{1,40}"
_NAME_ENDS = r"(?=[`'\"*]{0,2}(?: skills?\b| instead| for | when | if | or | and | ?[,;)(，。；）、]| ?[^\x00-\u3000]|\.(?!\w)|$))"
# A pointing verb, then what can only be a name: hyphenated, marked as code or a command, or called a skill.
_POINTER = regex(
    r"(?=[supdbrhgt→\-请改交转应走用见])"
    r"(?:\b(?:see(?: also)?|use|prefer|defers? to|switch to|belongs? to|route to|hand off to|go to|that['’]s|that is) (?:the )?"
    r"|(?P<arrow>→|->) ?|(?:请改用|请使用|请用|改用|交给|转到|转用|应使用|应走|走|用|见) ?)"
    rf"(?:[`'\"*]{{0,2}}[/$]?(?P<hyphenated>(?-i:{_HYPHENATED})){_NAME_ENDS}"
    rf"|(?:`[/$]?|[/$])(?P<marked>(?-i:{_WORD})){_NAME_ENDS}"
    rf"|(?!this|that|it\b|an?\b|another|other|relevant|appropriate|matching|dedicated|corresponding|right|specific)(?P<plain>{_WORD})(?= skill\b| instead|[.。]?$|[)）]))",
    re.IGNORECASE,
)
# Japanese and Korean put the name before the verb.
_POINTER_LAST = regex(
    rf"(?<![\w:-])(?P<name>{_HYPHENATED}|{_WORD})`? ?(?:(?:スキル)?を(?:使|利用)|(?:スキル)?[にへ](?:任|委)|(?:스킬)?[을를] (?:사용|이용|쓰))",
    re.ASCII,
)
_SYMPTOM = regex(
    r"\b(?:why|when|if|whether|that|which) (?:[^,;:()—]{0,1000}\w )?(?<! and )(?<! but )$|(?:为什么|为何|排查)[^，。；：]{0,1000}$",
    re.IGNORECASE,
)
_NEVER_A_SYMPTOM = ("not ", "except", "excludes", "skip", "avoid", "do not use", "don't use", "不适")
_CONDITION = regex(r"(?:for|if|to)\b|如果|若|如需", re.IGNORECASE)
_CLAUSE_BREAK = regex(r"[;；(（]|\s[—–-]\s")
_CLAIMS_AGAIN = regex(
    r"[;；—] ?(?=(?:do |also |only )?(?:use|trigger) (?:it |this |only )?(?:when|for|on)\b)", re.IGNORECASE
)
# "Any task" claims everything only if nothing narrows it, as "involving PDF files" would.
_CATCH_ALL = Pattern(
    r"\b((?:(?:use|used|trigger|triggers|invoke|activate|apply|applies|load|helps?|assists?|handles?)"
    r"(?: this(?: skill)?| it)?(?: (?:for|on|with|to|before|in|during))?|when starting|at the start of|or for|and for)"
    r" (?:(?:any|all|every)(?: and all| kinds? of| types? of)?(?: user| coding| general)?"
    r" (?:tasks?|requests?|questions?|conversations?|messages?|prompts?|quer(?:y|ies)|responses?|sessions?|work)"
    r"|anything|everything)|when(?:ever)? the user (?:asks|says|needs|wants)(?: for| about| help with)? anything"
    r"|always (?:use|load|invoke|trigger|activate) (?:this skill|this|it)(?: first)?)"
    r"(?:[.;!]|,? (?:-|—|at all|no matter|regardless|whatever|of any kind|the user|(?:or|and) (?:any|every|all)\w*"
    r"|(?:or|and) (?:task|request|question)s?[.,;])|$)",
    ignore_case=True,
)
_CATCH_ALL_CJK = Pattern(
    r"(?:^|[，。；：、 ]|于|於|理|对|在|出)((?:任何|所有|一切|每个|每次)(?:任务|任務|请求|請求|问题|問題|对话)"
    r"|(?:あらゆる|すべての|全ての|どんな)(?:タスク|依頼|質問|リクエスト)|(?:모든|어떤) (?:작업|요청|질문))"
    r"(?:[，。；时時都均にでを에을이]|$)"
)


class HandOver(NamedTuple):
    """A description leaves some work to `name`. It is `certain` if the name can be nothing but a skill's."""

    name: str
    certain: bool


class Clauses(NamedTuple):
    claimed: str
    excluded: str
    hand_overs: tuple[HandOver, ...]


def split_clauses(description: str) -> Clauses:
    claimed, excluded = [], []
    hand_overs: list[HandOver] = []
    for sentence in _sentences(description[:LONGEST_LISTING]):
        start = _exclusion_start(sentence)
        end = len(sentence)
        if _in_brackets(sentence[:start]):
            end = next((i + 1 for i in range(start, end) if sentence[i] in ")）"), end)
        elif again := _CLAIMS_AGAIN.search(sentence, start):
            end = again.end()
        claimed.append(sentence[:start] + sentence[end:])
        if start < end:
            excluded.append(sentence[start:end])
            hand_overs += _hand_overs(sentence[start:end])
    return Clauses(" ".join(filter(None, claimed)), " ".join(excluded), tuple(hand_overs))


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for found in _SENTENCE_END.finditer(text):
        yield text[start : found.start(found.lastindex or 0)]
        start = found.end()
    yield text[start:]


def catch_all(claimed: str) -> str:
    """The words with which a description claims every request, if it does."""
    span = _CATCH_ALL.first(claimed, 1) or (None if claimed.isascii() else _CATCH_ALL_CJK.first(claimed, 1))
    return span.of(claimed) if span else ""


def _in_brackets(before: str) -> bool:
    return before.count("(") + before.count("（") > before.count(")") + before.count("）")


def _exclusion_start(sentence: str) -> int:
    if not sentence.isascii() and (_RULES_OUT_LAST.search(sentence) or _leaves_topic(sentence)):
        return 0
    negations = (found.start() for found in _RULES_OUT.finditer(sentence))
    start = next((at for at in negations if not _is_symptom(sentence, at)), len(sentence))
    for pointer in _POINTER.finditer(sentence):
        if pointer.start() >= start:
            break
        breaks = [found.end() for found in _CLAUSE_BREAK.finditer(sentence, 0, pointer.start())]
        clause = breaks[-1] if breaks else 0
        lead = sentence[clause : pointer.start()].strip()
        if pointer["arrow"] and (
            not pointer["hyphenated"] or sentence.count("→") > 1 + sentence.count(",") + sentence.count(";")
        ):
            continue  # A chain of steps, or a conversion.
        if _CONDITION.match(sentence) and not _in_brackets(sentence[:clause]):
            return 0
        if pointer["arrow"] or not lead or _CONDITION.match(lead) or _says_so(sentence, pointer):
            return clause
    return start


def _is_symptom(sentence: str, at: int) -> bool:
    """Whether a negation tells of the user's trouble, as in "use when a plugin does not load"."""
    before = sentence[max(at - 60, 0) : at]
    return bool(_SYMPTOM.search(before)) and not sentence[at:].lower().startswith(_NEVER_A_SYMPTOM)


def _leaves_topic(sentence: str) -> bool:
    """Whether it reads "as for X, use Y", and not "does X using Y"."""
    pointer = _POINTER_LAST.search(sentence)
    return bool(pointer and sentence[: pointer.start()].rstrip("`、, ").endswith(tuple("はに은는면")))


def _says_so(sentence: str, pointer: re.Match[str]) -> bool:
    after = sentence[pointer.end() :].lstrip("`'\"*")
    return after.startswith((" skill", " instead")) or pointer[0].startswith(
        ("请", "改", "交", "转", "应", "走")
    )


def _hand_overs(clause: str) -> Iterator[HandOver]:
    for pointer in _POINTER.finditer(clause):
        name = pointer["hyphenated"] or pointer["marked"] or pointer["plain"]
        called_a_skill = clause[pointer.end() :].lstrip("`'\"* ").startswith(("skill", "技能"))
        # After an arrow may come a step or a format, and after "the" any noun.
        loose = pointer["plain"] or pointer["arrow"] or " the " in pointer[0]
        yield HandOver(name, called_a_skill or not loose)
    for pointer in () if clause.isascii() else _POINTER_LAST.finditer(clause):
        yield HandOver(
            pointer["name"], "-" in pointer["name"] or "スキル" in pointer[0] or "스킬" in pointer[0]
        )
