"""Whether a body stops part-way, as after a lost paste or a model that ran out of tokens."""

import re

from skillgauge.rules.signals.statements import MAX_JUDGED
from skillgauge.skill.markdown import Block, Fence
from skillgauge.skill.model import Skill
from skillgauge.text.lexicon import word_list
from skillgauge.text.messages import Text
from skillgauge.text.patterns import regex
from skillgauge.text.tokens import has_cjk
from skillgauge.text.words import sentences, words

_FENCE_LINE = regex(r"(?m)^[ \t>]{0,16}(?:```|~~~)")
_DANGLING = regex(r"(?:[,，、→]|->|——|(?<!\bout)\s(?:an?|the|and|or|of|your|if|than|via))$")
_BARE_MARKER = regex(r"(?:[-*]|\d{1,2}\.)(?: \*\*?| \[ ?\]?)?|#{1,6}")
_FIRST = regex(
    r"(?i)\W{0,6}(?:(?:step|phase|stage|part|pattern|步骤|阶段|ステップ) ?[01]\b(?![-–])|1[.)、](?!\d)|1단계|第一[步阶]|一、)"
)
_LABEL = regex(r"\*\*[^*]{2,60}\*\*")
_STOPS = tuple(".!?:。！？：")
_CLOSERS = "*_\"'”’)）」"
_COMMON_WORDS = ("stop_words", "generic_words", "broad_words", "stock_words", "actions")
# What a whole word may have after it.
_ENDING = regex(r"|'?s|es|e?d|ing|ers?|ly|al|(?:at)?ions?|ments?|able|ous|ive|ity|ful|ness|ize")
_PAIRS = ("()", "[]", "（）", "「」", "“”")

_IN_CODE = Text("The file ends inside a code block", "文件在代码块中间结束")
_IN_ROW = Text("The file ends in the middle of a table row", "文件在表格的一行中间结束")
_IN_SENTENCE = Text("The file ends in the middle of a sentence", "文件在句子中间结束")
_AFTER_FIRST = Text(
    "The file ends after the first of a numbered series", "文件在编号序列的第一项之后就结束了"
)
_AFTER_LEAD = Text("The last line leads into something that is not there", "最后一行引出的内容并不存在")


def abrupt_ending(skill: Skill) -> Text | None:
    if not skill.body.blocks:
        return None
    return _broken_last_line(skill) or (_AFTER_FIRST if _stops_after_the_first(skill) else None)


def _stops_after_the_first(skill: Skill) -> bool:
    """Whether the body ends within item 1 of a list, or within the section numbered 1 of a series."""
    body = skill.body
    last = body.blocks[-1]
    if last.step and len(body.blocks) > 2 and body.blocks[-2].kind != "item":
        earlier = (block for block in reversed(body.blocks[:-1]) if block.step or block.kind == "heading")
        is_alone = not next(earlier, body.blocks[0]).step
        if is_alone and _FIRST.match(skill.entry.lines.around(last.span.start).of(body.text)):
            return True
    level = 7
    for heading in reversed(body.headings):
        # A heading that has nothing under it is an empty section.
        if 1 < heading.level < level and _FIRST.match(heading.title) and last.kind != "heading":
            return True
        level = min(level, heading.level)
    return False


def _broken_last_line(skill: Skill) -> Text | None:
    body = skill.body
    last, line = body.blocks[-1], skill.body_text.rpartition("\n")[2].strip()
    if body.fences and not body.fences[-1].closed:
        return _IN_CODE if _is_cut(skill, body.fences[-1]) else None
    if line.startswith("|"):
        return None if line[1:].endswith("|") else _IN_ROW
    if _BARE_MARKER.fullmatch(line):
        return _IN_SENTENCE
    if last.kind not in ("paragraph", "item") or len(body.blocks) < 2:
        return None
    source, prose = last.span.of(body.text).strip(), last.span.of(body.prose).strip()
    if _LABEL.fullmatch(line) and _is_label(skill, prose):
        return _AFTER_LEAD
    if not source.endswith(line[-3:]) or "\\`" in line:
        return None
    if prose.endswith((":", "：")):
        # A command may end by leading into the user's own words, which the agent appends.
        return _AFTER_LEAD if skill.model_invocable and source.rstrip("*_").endswith(_STOPS) else None
    if not prose or _is_stopped(prose):
        return None
    if _is_left_open(prose):
        return _IN_SENTENCE
    if not source[-1].isalnum() or re.search(r"[/@$=_]|\w\.\w", source.split()[-1][-200:]):
        return None
    return _IN_SENTENCE if _is_broken_off(skill, last, prose) else None


def _is_stopped(prose: str) -> bool:
    return prose.rstrip().rstrip(_CLOSERS).endswith(_STOPS)


def _is_label(skill: Skill, prose: str) -> bool:
    """A few bold words under a bare heading are a subheading, where after other text they may be a motto."""
    return (
        skill.body.blocks[-2].kind == "heading"
        and len(prose.split()) <= 5
        and not any(map(prose.__contains__, _STOPS))
    )


def _is_cut(skill: Skill, fence: Fence) -> bool:
    """Nested or stray fences leave one open too: their marks come in pairs, or it swallows the sections after it."""
    swallows = "\n## " in fence.code and fence.language not in ("markdown", "md")
    has_begun = bool(fence.language or fence.code.strip())
    return has_begun and not swallows and len(_FENCE_LINE.findall(skill.body_text)) % 2 == 1


def _is_left_open(prose: str) -> bool:
    return (
        "`" in prose
        or prose.count("**") % 2 == 1
        or any(prose.count(pair[0]) > prose.count(pair[1]) for pair in _PAIRS)
        or _DANGLING.search(prose[-12:]) is not None
    )


def _ends_mid_word(skill: Skill, prose: str) -> bool:
    """Whether the last word is known only as the start of a longer one."""
    found = re.search(r"(?:^|\s)([A-Z]?[a-z]{1,20})$", prose[-24:])
    if not found or skill.language != "en":
        return False
    last = found[1].lower()
    known = set(words(skill.entry.text[:MAX_JUDGED].rstrip()[: -len(last)]))
    known.update(*(word_list(name, "en") for name in _COMMON_WORDS))
    rests = {word[len(last) :] for word in known if word.startswith(last)}
    return bool(rests) and not any(map(_ENDING.fullmatch, rests))


def _is_broken_off(skill: Skill, last: Block, prose: str) -> bool:
    """Many authors end no item with a full stop, so one is missed only where the text like it has its own."""
    peers: list[Block] = []
    for block in reversed(skill.body.blocks[:-1]):
        if block.kind == last.kind:
            peers.append(block)
        if len(peers) == 4 or (last.kind == "item" and block.kind != "item"):
            break
    stopped = [_is_stopped(peer.span.of(skill.body.prose)) for peer in peers]
    if last.kind == "item" and not (stopped and all(stopped)):
        # A longer piece may be a word of its own, as “thin” is beside “thing”.
        return len(prose.split()[-1]) <= 3 and _ends_mid_word(skill, prose)
    # A closing note, such as a licence or a list of keywords, often has none.
    if has_cjk(prose[-1]):
        return "。" in prose or (len(prose) > 6 and "：" not in prose and bool(stopped) and all(stopped))
    is_prose = len(list(sentences(prose))) > 1 and all(stopped)
    return is_prose or prose.split()[-1] in word_list("stop_words", "en") or _ends_mid_word(skill, prose)
