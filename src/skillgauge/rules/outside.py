"""How much it matters that some paths leave a skill's folder."""

import posixpath
import re
from itertools import islice
from typing import NamedTuple

from skillgauge.results.finding import Severity
from skillgauge.rules.rule import Hit
from skillgauge.rules.signals.claims import is_illustration
from skillgauge.rules.signals.setting import line_before, sentence_around
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill
from skillgauge.skill.references import Mention
from skillgauge.sources.surroundings import Whereabouts, found_nearby, whereabouts
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex

_MAX_LOOKED_UP = 100
OTHER_SKILL = regex(r"/SKILL\.md$")
_NEIGHBOUR = regex(r"\.\./(?:\.\./skills/)?[\w-]+(?:/SKILL\.md)?")
_INTO_A_SKILL = regex(r"\.\./([\w-]+)(?:/|$)|.*/([\w-]+)/(?:SKILL\.md$|references?/|scripts/|assets/)")
_NAME = regex(r"[\w-]+", re.ASCII)
_PREREQUISITE = regex(r"(?i)\b(?:read|load|prerequisites?|must|requires?d?)\b|读|前置|必须|読|읽")
BY_NAME = Text(
    "Refer to another skill by its name, not by a path.", "引用其他技能时请写技能名称，而不是路径。"
)
_BY_URL = Text("Link to it by URL.", "改用 URL 链接。")
_ELSEWHERE = Text("{message} (see {file}:{line})", "{message}（见 {file}:{line}）")
_DECLARE_IT = Text(
    "Name that skill under `compatibility`, and say what to do if it is missing.",
    "在 `compatibility` 中写明需要该技能，并说明缺少它时怎么办。",
)


class _Outcome(NamedTuple):
    severity: Severity
    one: Text
    several: Text
    fix: Text | None = None


_OUTSIDE = _Outcome(
    "warning",
    Text(
        "`{path}` is outside the skill, so it is missing once the skill is installed",
        "`{path}` 在技能目录之外，技能安装后就找不到它",
    ),
    Text(
        "`{path}` and {more} more are outside the skill, so they are missing once the skill is installed",
        "`{path}` 及另外 {more} 处在技能目录之外，技能安装后就找不到它们",
    ),
)
# The worst first.
_OUTCOMES: dict[Whereabouts, _Outcome] = {
    "nowhere": _Outcome(
        "warning",
        Text("`{path}` leaves the skill, and nothing is there", "`{path}` 指向技能目录之外，且该处没有文件"),
        Text(
            "`{path}` and {more} more leave the skill, and nothing is there",
            "`{path}` 及另外 {more} 处指向技能目录之外，且该处没有文件",
        ),
    ),
    "beyond-package": _Outcome(
        "warning",
        Text(
            "`{path}` is outside both the skill and its plugin, so no install has it",
            "`{path}` 既不在技能内也不在其插件内，任何方式安装后都找不到它",
        ),
        Text(
            "`{path}` and {more} more are outside both the skill and its plugin, so no install has them",
            "`{path}` 及另外 {more} 处既不在技能内也不在其插件内，任何方式安装后都找不到它们",
        ),
    ),
    "unknown": _OUTSIDE,
    "repository": _OUTSIDE,
    "neighbour": _Outcome(
        "warning",
        Text(
            "`{path}` is there only if its skill is installed beside this one",
            "只有 `{path}` 所属的技能与本技能安装在一起时，它才存在",
        ),
        Text(
            "`{path}` and {more} more are there only if their skills are installed beside this one",
            "只有所属技能与本技能安装在一起时，`{path}` 及另外 {more} 处才存在",
        ),
        _DECLARE_IT,
    ),
    "package": _Outcome(
        "info",
        Text(
            "`{path}` is in the skill's plugin or project, so the skill cannot be installed alone",
            "`{path}` 位于技能所在的插件或项目中，因此该技能无法单独安装",
        ),
        Text(
            "`{path}` and {more} more are in the skill's plugin or project, so the skill cannot be installed alone",
            "`{path}` 及另外 {more} 处位于技能所在的插件或项目中，因此该技能无法单独安装",
        ),
        Text(
            "If the skill should also work alone, copy what it needs into it.",
            "如果希望技能也能单独使用，请把所需文件复制到技能内。",
        ),
    ),
}


def judge_outside(skill: Skill, outside: list[tuple[File, Mention]]) -> Hit | None:
    """One decision mends them all, so they are at most one finding."""
    declared = set(_NAME.findall(skill.frontmatter.text("compatibility")))
    outside = [pair for pair in outside if _skill_named(pair[1].path) not in declared]
    needed = [pair for pair in outside if not _NEIGHBOUR.fullmatch(pair[1].path)]
    if not needed:
        # A mere “see also” names the other skill, and nothing is lost where that is not installed.
        relied_on = ((file, mention) for file, mention in outside if _is_prerequisite(file, mention))
        for file, mention in islice(relied_on, 1):
            message = Text(
                "`{path}` must be read, but is there only if that skill is installed beside this one",
                "必须阅读 `{path}`，但只有该技能与本技能安装在同一目录下时它才存在",
            )
            filled = message.fill(path=excerpt(mention.written, 100))
            return Hit(filled, mention.span, file.path, fix=_DECLARE_IT, severity="info", extent=0.4)
        return None
    if all(_is_for_browsing(*pair) for pair in needed):
        file, first = needed[0]
        message = Text(
            "The link to `{path}` is dead once the skill is installed",
            "技能安装后，指向 `{path}` 的链接会失效",
        )
        fix = BY_NAME if OTHER_SKILL.search(first.path) else _BY_URL
        filled = message.fill(path=excerpt(first.written, 100))
        return Hit(filled, first.span, file.path, fix=fix, severity="info", extent=0.4)
    return _leaving(skill, needed)


def _leaving(skill: Skill, needed: list[tuple[File, Mention]]) -> Hit:
    """Speaks of the furthest path and its like, or else of those that fare worse where the skill lies.

    The place and the extent come from the text alone, so that a copy of the skill has the same score, and `diff` and
    baselines know the finding again.
    """
    needed = sorted(needed, key=lambda pair: -pair[1].path.count("../"))
    places: dict[Whereabouts, list[tuple[File, Mention]]] = {}
    for pair in needed[:_MAX_LOOKED_UP]:
        places.setdefault(whereabouts(skill.directory, pair[1].path), []).append(pair)
    # The first is that of the path which is pointed at.
    place = next(iter(places))
    if _OUTCOMES[place].severity != "warning" or place == "neighbour":
        place = next(place for place in _OUTCOMES if place in places)
    (holder, worst), *others = places[place]
    severity, one, several, fix = _OUTCOMES[place]
    if place == "nowhere" and (near := found_nearby(skill.directory, worst.path)):
        fix = did_you_mean(holder, near)
    elif fix is None and OTHER_SKILL.search(worst.path):
        fix = BY_NAME
    if place == "neighbour" and all(_is_of_its_suite(skill, mention) for _, mention in places[place]):
        severity = "info"
    file, furthest = needed[0]
    # Up to two folders higher, a path can be within a plugin.
    is_grave = furthest.path.startswith("../../../") and any(pair[0] is skill.entry for pair in needed)
    message = (several if others else one).fill(path=excerpt(worst.written, 100), more=len(others))
    if worst is not furthest:
        line = holder.lines.position(worst.span.start)[0]
        message = _ELSEWHERE.fill(message=message, file=holder.path, line=line)
    return Hit(
        message,
        furthest.span,
        file.path,
        fix=fix,
        severity=severity,
        extent=(1 if is_grave else 0.5) + min(len(needed) - 1, 10) * 0.04,
    )


def _is_of_its_suite(skill: Skill, mention: Mention) -> bool:
    """Whether a path leads into a skill of the same series, or one that the frontmatter names: they come as a set."""
    other = _skill_named(mention.path)
    series, dash, _ = other.partition("-")
    return bool(dash) and (
        skill.folder.startswith(f"{series}-") or other in skill.frontmatter.content.of(skill.entry.text)
    )


def did_you_mean(file: File, path: str) -> Text:
    """`path` starts from the skill's folder, and the advice from the file's own."""
    inside = "/s" * (path.count("../") + 1)
    meant = posixpath.relpath(f"{inside}/{path}", f"{inside}/{posixpath.dirname(file.path)}")
    return Text("Did you mean `{path}`?", "是否想写 `{path}`？").fill(path=meant)


def _is_for_browsing(file: File, mention: Mention) -> bool:
    """A link to a folder, or an entry in a list of related skills, holds nothing that the steps need."""
    if mention.form != "link" or mention.anchored or _is_prerequisite(file, mention):
        return False
    is_listed = line_before(file, mention.span).lstrip().startswith(("- [", "* ["))
    return "." not in mention.path.rpartition("/")[2] or (is_listed and mention.path.endswith("/SKILL.md"))


def _skill_named(path: str) -> str:
    """The other skill that a path seems to lead into; empty if none."""
    match = _INTO_A_SKILL.match(path)
    return (match[1] or match[2]) if match else ""


def _is_prerequisite(file: File, mention: Mention) -> bool:
    lead = file.markdown.prose[sentence_around(file, mention.span).start : mention.span.start]
    return _PREREQUISITE.search(lead[-60:]) is not None


def is_needed(file: File, mention: Mention) -> bool:
    """A `../` in a command or in code is as likely to start from the user's working folder."""
    is_quoted_link = mention.form == "code" and file.text.endswith("](", 0, mention.span.start)
    if is_quoted_link or file.path == "README.md" or "/LICENSE" in mention.path:
        return False
    if mention.form == "link" or mention.anchored:
        return mention.form != "sample"
    is_document = (
        mention.path.endswith(".md") or re.search("/(?:references|scripts)/", mention.path) is not None
    )
    return is_document and mention.form in ("code", "prose") and not is_illustration(file, mention)
