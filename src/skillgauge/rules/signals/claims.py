"""Which of the paths that a skill names are meant to be its own files."""

import re
from collections import Counter

from skillgauge.rules.signals.ownership import is_called_its_own
from skillgauge.rules.signals.setting import (
    CLAUSE_BREAK,
    HEDGE,
    IF,
    REACH,
    fence_at,
    is_interpreted,
    is_run_directly,
    line_before,
    sentence_around,
)
from skillgauge.rules.signals.statements import MAX_JUDGED
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.references import Mention, bundled_paths, entry_mentions
from skillgauge.text.lexicon import says
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

_REFERENCE_FOLDERS = ("references", "reference")
# A user's project has folders of these names too.
_SHARED_FOLDERS = ("scripts", "assets", "templates", "examples", "resources", "helpers")
# Documents in these are as often a skill's own.
_GUIDE_FOLDERS = ("guides", "prompts", "rules", "workflows", "playbooks", "checklists")
_PROJECT_FOLDERS = (".", "src", "docs", "test", "lib", "app", "output")
_INSTRUCTION_SUFFIXES = (".md", ".py", ".sh", ".js", ".mjs", ".ts")
_FILE_NAME = regex(r"[^/]\.[A-Za-z][A-Za-z0-9]{0,7}$")
_HOST = regex(r"[\w.-]+\.(?:com|org|net|io|dev|ai|cn|edu|gov)(?:/|$)")
_WRITES = regex(r"(?:>|\s-o|--out[\w-]{0,160}|\b(?:touch|mkdir|tee|rm|add)\b.{0,160})[ =\"']{0,160}$")
_OTHER_SKILL = regex(
    r"(?<!this )(?<!the )(?<!This )(?<!The )\b[Ss]kills?\b|[`*]['’]s|[`*] ?[的の]|(?<![本此该])技能"
)
_SUPPOSES = regex(r"(?i)^\W{0,8}(?:for )?examples? {0,4}[:,](?!(?<=s,) see)|\b(?:would|lacked)\b")
_OWNED_BY_ANOTHER = regex(
    r"(?:\b[Ii]ts|\b[Tt]heir|(?<!skill)['’]s|\b(?:It|it) (?:carries|carried|had))\s+`?$"
)
_FROM_ELSEWHERE = regex(
    r"(?i)\b(?:from|in|inside|within) the (?!same |current )\S+ (?:skill|repo|repository|checkout)\b|\bwould\b|\bcreate an? \S+ (?:directory|folder)"
    r"|\b(?:planned|future|to be added)\b|后续可|计划|待补"
)
_CHECKOUT = regex(
    r"(?i)\b(?:repo(?:sitory)?|project|checkout) root|root of the|git clone|\bth(?:is|e) repo(?:sitory)?\b|\bcd [\w$\"<~/]|仓库"
)
_POINTER = regex(
    r"(?i)(?:\b(?:see|read|consult|refer to|follow(?: the \w+ in)?|details are in)|见|参阅|参考|阅读)[ `*]{1,4}$"
)
# Japanese and Korean put the verb last.
_USED_AFTER = regex(r"[`*]{0,3} ?(?:を(?:実行|参照|読|使)|に従|[을를] (?:실행|참고|참조|읽|사용))")
_USED = regex(
    r"(?i)(?:\b(?:use|using|with|against|execute|run(?:ning)?|call|invoke|match|fill(?:ing)? in|until|(?:template|one) in)|运行|执行|使用|读取|按照)(?: the)?[ `*]{1,4}"
    r"(?:(?:python3?|node|bash|sh|uv run) )?$"
)
_HANDS_A_FILE = regex(r"(?i)\b(?:copy|(?:is|are|lives?) in)[ `*]{1,4}$")
_NEXT_CLAUSE = regex(r" (?:before|after|when|then|and|to) ")
_LEADS_TO_SAMPLES = regex(r"(?i)(?:\bfor (?:example|instance)|\bsuch as|\be\.g\.,?|例如|比如)[:：]$")
_WHOLLY_QUOTED = regex(r'[-* ]{0,8}["“][^"“”]+["”]')
_UNDER_VARIABLE = regex(r"\$\{?([A-Z_]{1,60})(?::-[^}\s]{1,80})?\}?/([a-z]{1,20})/")
_OWN_VARIABLE = regex(r"SKILL(?:_?(?:DIR|ROOT|PATH|HOME))?$|BASE_?DIR")
_LAST_WORD_OF_COMMENT = regex(r"(?:#|//) (\S++)\n")
_PASSAGE = 600
_MAX_LIST_ITEMS = 12


def is_illustration(file: File, mention: Mention) -> bool:
    """Whether the words just before a path make it an output, a sample or something optional."""
    if mention.form in ("command", "sample"):
        lead = line_before(file, mention.span)
        return "e.g. " in lead or _WRITES.search(lead) is not None
    sentence, prose = sentence_around(file, mention.span), file.markdown.prose
    if _SUPPOSES.search(sentence.of(prose)):
        return True
    if _is_put_to_use(file, mention, sentence):
        return False
    before = " ".join(prose[sentence.start : mention.span.start].split()[-8:])[-60:]
    after = CLAUSE_BREAK.split(prose[mention.span.end : sentence.end].strip()[:20])[0]
    # Japanese and Korean put the verb last.
    verb_last = not after.isascii() and says("not_bundled", after)
    if verb_last or re.match(
        r"\(?(?:if|when) (?:it |they )?(?:exists?|present|available)|exists|file \w+ing", after
    ):
        return True
    return says("not_bundled", before) and not re.search(
        r"(?i)\b(?:see|read|run|load|follow|(?:is|are|lives?) in)\b|参见|详见|见", before[-30:]
    )


def _is_put_to_use(file: File, mention: Mention, sentence: Span) -> bool:
    """In “generate the report with `scripts/report.py`” the path is the means, whatever the sentence makes."""
    start, end = mention.span
    is_used = _follows_a_use(file, start) or _USED_AFTER.match(file.text, end)
    return bool(is_used) and not HEDGE.search(file.markdown.prose, sentence.start, start)


def is_claimed(skill: Skill, file: File, mention: Mention) -> bool:
    """Whether a reader would take the path for one of the skill's own files."""
    if not _FILE_NAME.search(mention.path[-10:]) or mention.is_placeholder or _HOST.match(mention.written):
        return False
    if mention.form == "link":
        return not _is_sample_link(file, mention)
    if mention.form == "sample" or mention.path.endswith("/__init__.py"):
        return False
    top = mention.path.partition("/")[0]
    top = top.lower() if top.lower() in _REFERENCE_FOLDERS else top
    if is_called_its_own(file, mention):
        return True
    is_guide = top in _GUIDE_FOLDERS and mention.path.endswith(".md") and mention.form != "command"
    if (
        top not in (*_REFERENCE_FOLDERS, *_SHARED_FOLDERS)
        and not is_guide
        and not _has_company(skill, mention)
    ):
        return False
    if is_illustration(file, mention) or (not mention.anchored and _is_introduced_as_foreign(file, mention)):
        return False
    if mention.form == "command":
        is_run = is_run_directly(file, mention) or is_interpreted(file, mention)
        command = line_before(file, mention.span).strip()
        is_read = (command == "cat" and top in _REFERENCE_FOLDERS) or (command == "cp" and top != "scripts")
        if not (mention.anchored or is_run or is_read) or _is_in_a_listing(skill, mention):
            return False
    elif not mention.anchored and _lies_elsewhere(file, mention):
        return False
    if (
        top in _SHARED_FOLDERS
        and not mention.anchored
        and (_is_in_users_project(skill, file, mention) or _lies_under_variable(skill, top))
    ):
        return False
    return (
        mention.anchored
        or top in _REFERENCE_FOLDERS
        or top in bundled_paths(skill)
        or _only_source(skill, mention)
    )


def is_sent_to(skill: Skill, mention: Mention) -> bool:
    """Whether a document that is named with no folder is one of the skill's own, for the agent to go and read."""
    entry = skill.entry
    if mention.is_placeholder:
        return False
    if is_called_its_own(entry, mention):
        return True
    # A script with no folder is as often the user's.
    if not mention.path.endswith(".md") or not _is_pointed_at(entry, mention.span):
        return False
    # A file of the user's, or one that the skill writes, is spoken of in other ways too.
    others = [Span(*found.span()) for found in re.finditer(re.escape(mention.path), entry.text[:MAX_JUDGED])]
    return (
        all(_is_pointed_at(entry, span) for span in others)
        and not IF.search(entry.text, *sentence_around(entry, mention.span))
        and not is_illustration(entry, mention)
        and not _lies_elsewhere(entry, mention)
    )


@per_skill
def _template_copies(skill: Skill) -> frozenset[str]:
    """Where in a project each bundled template may land: every tail of its path."""
    templates = (path.split("/") for path in skill.files if path.startswith(("assets/", "templates/")))
    return frozenset("/".join(parts[start:]) for parts in templates for start in range(1, len(parts)))


def _is_in_a_listing(skill: Skill, mention: Mention) -> bool:
    """A fence that opens with `#!` shows a script for the user's project, whose paths are that project's."""
    if mention.anchored or mention.path.partition("/")[0] in bundled_paths(skill):
        return False
    fence = fence_at(skill.body, mention.span)
    return fence is not None and fence.code.startswith("#!")


def _is_in_users_project(skill: Skill, file: File, mention: Mention) -> bool:
    """Whether the path is the copy of a bundled template, or an argument of some other program."""
    command = line_before(file, mention.span).rpartition("`")[2] if mention.form == "code" else ""
    return mention.path in _template_copies(skill) or (" -" in command and not is_interpreted(file, mention))


def _lies_under_variable(skill: Skill, folder: str) -> bool:
    """Whether a folder that the skill lacks is elsewhere written as another's, as in `$SDK_ROOT/scripts/`."""
    return folder not in bundled_paths(skill) and folder in _folders_under_variables(skill)


@per_skill
def _folders_under_variables(skill: Skill) -> frozenset[str]:
    found = _UNDER_VARIABLE.findall(skill.entry.text, 0, MAX_JUDGED)
    return frozenset(folder for variable, folder in found if not _OWN_VARIABLE.search(variable))


def _kind(path: str) -> tuple[str, str]:
    return path.rpartition("/")[0], path.rpartition(".")[2]


@per_skill
def _kinds_named(skill: Skill) -> frozenset[tuple[str, str]]:
    return frozenset(_kind(mention.target) for mention in entry_mentions(skill) if mention.target)


def _has_company(skill: Skill, mention: Mention) -> bool:
    """Whether a path in a folder of the author's own naming is of the kind that the skill keeps there."""
    if mention.anchored and _follows_pointer(skill.entry, mention.span.start):
        return True
    return mention.path.endswith(_INSTRUCTION_SUFFIXES) and (
        mention.anchored
        or (not mention.path.startswith(_PROJECT_FOLDERS) and _kind(mention.path) in _kinds_named(skill))
    )


def _is_introduced_as_foreign(file: File, mention: Mention) -> bool:
    """Whether the sentence that leads into a list or a fence puts its paths elsewhere, or only supposes them."""
    markdown = file.markdown
    block = markdown.block_at(mention.span.start)
    # A fence after “for example” shows how to use the skill's own script.
    may_be_a_sample = mention.form != "command" and mention.path.startswith(_SHARED_FOLDERS)
    for _ in range(_MAX_LIST_ITEMS):
        if block is None or block.kind not in ("item", "code"):
            return False
        block = markdown.block_before(block.span.start)
        if block and (lead := _tail(file, block.span)).endswith((":", "：")):
            return bool(_FROM_ELSEWHERE.search(lead) or (may_be_a_sample and _LEADS_TO_SAMPLES.search(lead)))
    return False


def _tail(file: File, span: Span) -> str:
    return file.text[max(span.start, span.end - REACH) : span.end].rstrip("* \n")


def _is_sample_link(file: File, mention: Mention) -> bool:
    if _WHOLLY_QUOTED.fullmatch(file.lines.around(mention.span.start).of(file.text)[: REACH * 2]):
        return True
    is_document = mention.path.endswith(".md") or mention.path.startswith(_REFERENCE_FOLDERS)
    return not is_document and is_illustration(file, mention)


def _lies_elsewhere(file: File, mention: Mention) -> bool:
    sentence = sentence_around(file, mention.span)
    before, after = file.text[sentence.start : mention.span.start], file.text[mention.span.end : sentence.end]
    around = f"{before} {after}"
    # In “pick by your market, then read `references/a.md`”, what comes first is about something else.
    start = mention.span.start
    is_sent_to_own = mention.path.startswith(_REFERENCE_FOLDERS) and (
        _follows_pointer(file, start) or _follows_a_use(file, start)
    )
    return (
        says("elsewhere", _NEXT_CLAUSE.split(after, 1)[0] if is_sent_to_own else around)
        or _OTHER_SKILL.search(f"{before} {after.lstrip('`*')}") is not None
        or _OWNED_BY_ANOTHER.search(file.text, max(mention.span.start - 30, 0), mention.span.start)
        is not None
        # The same path further in is the source, of which this is the copy.
        or f"/{mention.written}`" in around
    )


def _only_source(skill: Skill, mention: Mention) -> bool:
    """With no such folder in the skill, the path is the skill's own unless the skill works in a checkout."""
    if mention.path.count("/") != 1 or mention.path in _written_out(skill):
        return False
    if not _works_in_checkout(skill):
        return True
    # Even then, “see `assets/form.yml`” sends the agent to the skill's own file, if no checkout is at hand.
    start, end = max(mention.span.start - _PASSAGE, 0), mention.span.end + REACH
    text = skill.entry.text
    is_sent = _follows_pointer(skill.entry, mention.span.start) or _HANDS_A_FILE.search(
        text, max(mention.span.start - 16, 0), mention.span.start
    )
    return bool(is_sent or _is_alone_in_its_folder(skill, mention)) and not _CHECKOUT.search(text, start, end)


def _is_alone_in_its_folder(skill: Skill, mention: Mention) -> bool:
    """A skill that works in a checkout names more than one file of it."""
    return _paths_under(skill)[mention.path.partition("/")[0]] == 1


@per_skill
def _paths_under(skill: Skill) -> Counter[str]:
    paths = {mention.path for mention in entry_mentions(skill)}
    return Counter(folder for path in paths for folder in set(path.split("/")[:-1]))


def _is_pointed_at(file: File, span: Span) -> bool:
    return _follows_pointer(file, span.start) or _USED_AFTER.match(file.text, span.end) is not None


def _follows_a_use(file: File, start: int) -> bool:
    return _USED.search(file.text, max(start - 32, 0), start) is not None


def _follows_pointer(file: File, start: int) -> bool:
    return _POINTER.search(file.text, max(start - 32, 0), start) is not None


@per_skill
def _works_in_checkout(skill: Skill) -> bool:
    return _CHECKOUT.search(skill.entry.text, 0, MAX_JUDGED) is not None


@per_skill
def _written_out(skill: Skill) -> frozenset[str]:
    """The paths that head a listing, as a comment or a heading."""
    return frozenset(_LAST_WORD_OF_COMMENT.findall(skill.entry.text))
