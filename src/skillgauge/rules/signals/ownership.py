"""Whether a skill says in so many words that a path is one of its own files."""

from skillgauge.rules.signals.setting import (
    CLAUSE_BREAK,
    HEDGE,
    IF,
    fence_at,
    is_interpreted,
    is_run_directly,
    sentence_around,
)
from skillgauge.skill.files import File
from skillgauge.skill.markdown import CODE_MARK
from skillgauge.skill.references import Mention
from skillgauge.text.patterns import regex

_BESIDE = 70
_COMES_WITH_IT = (
    r"(?:comes?|ships?|shipped|bundled|included|packaged|provided) (?:with|in|by) th(?:is|e) skill\b"
    r"|(?:in|inside|under|from) th(?:is|e) skill(?:['’]s)? (?:folder|directory)|(?:next to|beside|alongside) this file"
)
_BUNDLED = r"(?:the|that|our|skill['’]s) (?:bundled|included|accompanying)"
_BEFORE = regex(
    rf"(?i)(?:\b(?:{_COMES_WITH_IT}|{_BUNDLED}|this skill (?:includes|ships|bundles|comes with))(?:,? \w+){{0,2}}"
    r"|本(?:技能| ?skill ?)(?:目录[下中]的|自带的?)|随附的|同梱の|付属の|포함된)[\s,:]{0,8}$"
)
_AFTER = regex(
    rf"(?i)[\s,(]{{0,40}}(?:(?:which|that|is) ){{0,2}}(?:{_COMES_WITH_IT}|(?:in|inside|under|from) this skill\b)"
)
_OF_A_COMMAND = regex(
    rf"(?i)\b(?:{_COMES_WITH_IT}|{_BUNDLED} (?:\w+ )?(?:script|helper|tool|checker|validator|linter))"
)
_PUTS_THERE = regex(
    r"(?i)\b(?:creat|sav|writ|stor|add|put|append|record|log|cach|generat)\w{0,3}\b(?!.{0,80}\b(?:with|using|by|from|see)\b)"
    r"|保存|写入|创建"
)


def is_called_its_own(file: File, mention: Mention) -> bool:
    # A deeper path is more often one in the repository that the skill came from.
    if mention.path.count("/") > 2:
        return False
    return _runs_its_own(file, mention) if mention.form == "command" else _names_its_own(file, mention)


def _runs_its_own(file: File, mention: Mention) -> bool:
    """Whether the path is a fence's one command, and the words above or below call that bundled."""
    fence = fence_at(file.markdown, mention.span)
    if not fence or fence.code.count("\n") > 1:
        return False
    near = max(fence.span.start - _BESIDE, 0), fence.span.end + _BESIDE
    is_run = is_interpreted(file, mention) or is_run_directly(file, mention)
    return is_run and _OF_A_COMMAND.search(file.markdown.prose, *near) is not None


def _names_its_own(file: File, mention: Mention) -> bool:
    prose, sentence = file.markdown.prose, sentence_around(file, mention.span)
    start, end = mention.span
    before = prose[max(sentence.start, start - _BESIDE) : start].rstrip(f"{CODE_MARK} ")
    after = prose[end : min(sentence.end, end + _BESIDE)]
    if not (_BEFORE.search(before) or _AFTER.match(after)):
        return False
    clause = CLAUSE_BREAK.split(before)[-1]
    return not (HEDGE.search(clause) or _PUTS_THERE.search(clause) or IF.search(after))
