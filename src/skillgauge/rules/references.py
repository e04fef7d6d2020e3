"""Rules about the paths that a skill names."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Edit, Family, Hit, Patch
from skillgauge.rules.signals.claims import (
    is_claimed,
    is_illustration,
    is_sent_to,
    line_before,
    sentence_around,
)
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.reach import routes
from skillgauge.skill.references import Mention, bundled_paths, entry_mentions, links_in
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.similarity import closest
from skillgauge.text.spans import Span

family = Family("references")

_RULES = {"references/keys.md": "# Keys\n\nAn order is identified by `order_id`.\n"}
_RELATIVE_LINK = Pattern(r"\]\((?:\.{0,2}/|[\w-]+[/.]|[^\x00-\x7f])[^:)\s]*\)")
_BARE_DOCUMENT = regex(r"(?<![\w./\\-])[A-Za-z][A-Za-z0-9_-]{0,60}\.md$")
_MD = regex(r"\.md\b")
_MAX_BARE_NAMES = 500
_FOR_ANY_PROJECT = (
    "readme.md",
    "changelog.md",
    "agents.md",
    "claude.md",
    "license.md",
    "contributing.md",
    "skill.md",
    "gemini.md",
)
_OTHER_SKILL = regex(r"/SKILL\.md$")
_NEIGHBOUR = regex(r"\.\./(?:\.\./skills/)?[\w-]+(?:/SKILL\.md)?")
_PREREQUISITE = regex(r"(?i)\b(?:read|load|prerequisites?|must|requires?d?)\b|读|前置|必须|読|읽")
_BY_NAME = Text(
    "Refer to another skill by its name, not by a path.", "引用其他技能时请写技能名称，而不是路径。"
)
_BY_URL = Text("Link to it by URL.", "改用 URL 链接。")
_DECLARE_IT = Text(
    "Name that skill under `compatibility`, and say what to do if it is missing.",
    "在 `compatibility` 中写明需要该技能，并说明缺少它时怎么办。",
)
_MAX_SUGGESTION_CANDIDATES = 300


def _folded(path: str) -> str:
    """A path as macOS compares it."""
    return normalize("NFC", path).lower()


@per_skill
def _by_folded_path(skill: Skill) -> dict[str, str]:
    return {_folded(path): path for path in sorted(bundled_paths(skill))}


@per_skill
def _unresolved(skill: Skill) -> list[tuple[File, Mention]]:
    """What SKILL.md names, and what the documents that it leads to link to, that is not in the skill."""
    if skill.loose:
        return []
    found = [(skill.entry, mention) for mention in entry_mentions(skill)]
    for file in skill.documents:
        is_guide = (
            not file.path.startswith(("assets/", "templates/", "examples/"))
            and "template" not in file.name.lower()
        )
        if is_guide and file.path in routes(skill) and _RELATIVE_LINK.occurs_in(file.text):
            found += [(file, mention) for mention in links_in(skill, file)]
    links = tuple(f"{file.path}/" for file in skill.files.values() if file.kind == "link")
    return [pair for pair in found if pair[1].target is None and not pair[1].path.startswith(links)]


def _once_each(found: list[tuple[File, Mention]]) -> list[tuple[File, Mention]]:
    first: dict[str, tuple[File, Mention]] = {}
    for file, mention in found:
        first.setdefault(mention.path, (file, mention))
    return list(first.values())


def _likely_meant(skill: Skill, path: str) -> str | None:
    name = path.rpartition("/")[2]
    moved = [known for known, file in skill.files.items() if file.name == name]
    if len(moved) == 1:
        return moved[0]
    candidates = list(skill.files)[:_MAX_SUGGESTION_CANDIDATES]
    # A file that is named in its own right is more likely a sibling of the missing one than its misspelling.
    named = {mention.target for mention in entry_mentions(skill)}
    near = closest(path, candidates, 0.88)
    return closest(path, candidates, 0.95) if near in named else near


@family.rule(
    "broken-reference",
    "warning",
    summary=Text("A file that the skill names is not in it", "技能提到的文件并不存在"),
    reason=Text(
        "The agent tries to read or run the file, fails, and goes on without it or makes its content up.",
        "智能体会尝试读取或运行该文件，失败后要么跳过，要么自行编造内容。",
    ),
    fix=Text(
        "Add the file, correct the path, or remove the mention.", "添加该文件、更正路径，或删除这处引用。"
    ),
    source=guides.SPEC,
    bad=Example(extra="Read `references/columns.md` to choose the key.", files=_RULES),
    good=Example(extra="Read `references/keys.md` to choose the key.", files=_RULES),
)
def broken_reference(skill: Skill, context: Context) -> Iterator[Hit]:
    if skill.unread:
        return
    dead = [
        (file, mention)
        for file, mention in _unresolved(skill)
        if not mention.escapes
        and _folded(mention.path) not in _by_folded_path(skill)
        and is_claimed(skill, file, mention)
    ]
    dead = _once_each([*dead, *_dead_names(skill)])
    to_skills = [pair for pair in dead if _OTHER_SKILL.search(pair[1].path)]
    if len(to_skills) > 1:
        # They share one slip, a path from the repository's root.
        message = Text(
            "`{path}` and {more} more links to other skills lead nowhere from this skill's folder",
            "`{path}` 及另外 {more} 个指向其他技能的链接，从本技能目录出发均无法找到",
        )
        file, first = to_skills[0]
        yield Hit(
            message.fill(path=excerpt(first.written, 100), more=len(to_skills) - 1),
            first.span,
            file.path,
            fix=_BY_NAME,
        )
        dead = [pair for pair in dead if not _OTHER_SKILL.search(pair[1].path)]
    for file, mention in dead:
        if meant := _likely_meant(skill, mention.path):
            meant = posixpath.relpath(f"/{meant}", f"/{posixpath.dirname(file.path)}")
        yield Hit(
            Text("`{path}` is not in the skill", "技能中没有 `{path}`").fill(path=excerpt(mention.path, 100)),
            mention.span,
            file.path,
            fix=Text("Did you mean `{path}`?", "是否想写 `{path}`？").fill(path=meant) if meant else None,
            extent=1 if file is skill.entry else 0.3,
        )


@family.rule(
    "reference-case",
    "warning",
    summary=Text("A path differs from its file in letter case", "路径与实际文件的大小写不一致"),
    reason=Text(
        "It works on macOS and Windows, and fails on Linux, where hosted agents run.",
        "在 macOS 和 Windows 上可用，但在托管智能体所用的 Linux 上会失败。",
    ),
    fix=Text("Write the path exactly as the file is named.", "按文件的实际名称书写路径。"),
    source=guides.SPEC,
    bad=Example(extra="Read [the keys](references/Keys.md).", files=_RULES),
    good=Example(extra="Read [the keys](references/keys.md).", files=_RULES),
    fixable=True,
)
def reference_case(skill: Skill, context: Context) -> Iterator[Hit]:
    places: dict[tuple[File, str, str], list[Mention]] = {}
    for file, mention in (*_unresolved(skill), *((skill.entry, name) for name in _bare_names(skill))):
        actual = _by_folded_path(skill).get(_folded(mention.path))
        if actual is not None and actual in skill.files and mention.form != "sample":
            places.setdefault((file, mention.path, actual), []).append(mention)
    for (file, _, actual), mentions in places.items():
        mention = min(mentions, key=lambda mention: mention.span)
        if actual.lower() != mention.path.lower():
            message = Text(
                "`{path}` is spelt in another Unicode form (NFC or NFD) on disk, so only macOS finds it",
                "`{path}` 在磁盘上使用另一种 Unicode 形式（NFC 或 NFD），只有 macOS 能找到它",
            ).fill(path=excerpt(mention.written, 100))
            fix = Text("Give the file a name in plain ASCII.", "给文件改用纯 ASCII 名称。")
            yield Hit(message, mention.span, file.path, fix=fix)
            continue
        message = Text("`{path}` is named `{actual}` on disk", "`{path}` 在磁盘上的名称是 `{actual}`")
        edits = sorted(Edit(each.span, _recased(each.span.of(file.text), actual)) for each in mentions)
        changes = tuple(edit for edit in edits if edit.text != edit.span.of(file.text))
        yield Hit(
            message.fill(path=excerpt(mention.written, 100), actual=actual),
            mention.span,
            file.path,
            patch=Patch("safe", changes) if changes else None,
        )


def _recased(path: str, actual: str) -> str:
    written, right = path.split("/"), actual.split("/")
    for index in range(1, min(len(written), len(right)) + 1):
        if written[-index].lower() == right[-index].lower():
            written[-index] = right[-index]
    return "/".join(written)


@per_skill
def _bare_names(skill: Skill) -> list[Mention]:
    """Documents that are named with no folder, as in “see FORMS.md”, and are not beside SKILL.md under that name."""
    text, found = skill.entry.text, []
    for suffix in islice(_MD.finditer(text, skill.body.start), _MAX_BARE_NAMES):
        if not (match := _BARE_DOCUMENT.search(text, max(suffix.start() - 62, 0), suffix.end())):
            continue
        name, block = match[0], skill.body.block_at(match.start())
        if (
            name not in skill.files
            and name.lower() not in _FOR_ANY_PROJECT
            and block
            and block.kind != "code"
            and not text.startswith(("](", "`]("), match.end())
        ):
            found.append(Mention(name, Span(*match.span()), "prose", name, False, None))
    linked = {mention.span.start for mention in entry_mentions(skill)} if found else set()
    return [mention for mention in found if mention.span.start not in linked]


def _dead_names(skill: Skill) -> list[tuple[File, Mention]]:
    sent_to = [] if skill.loose else [name for name in _bare_names(skill) if is_sent_to(skill, name)]
    bundled = {path.rpartition("/")[2] for path in _by_folded_path(skill)} if sent_to else set()
    return [(skill.entry, name) for name in sent_to if name.path.lower() not in bundled]


@family.rule(
    "escaping-reference",
    "warning",
    summary=Text("A reference leaves the skill's folder", "引用指向技能目录之外"),
    reason=Text(
        "Installers and uploads copy one folder. The path resolves in the repository, and is dead once the skill is installed alone.",
        "安装和上传只会复制一个目录。该路径在仓库中有效，但技能单独安装后就会失效。",
    ),
    fix=Text(
        "Copy the file into the skill, or link to it by URL. Refer to another skill by its name.",
        "把文件复制到技能内，或改用 URL。引用其他技能时请写技能名称。",
    ),
    source=guides.SPEC,
    bad=Example(extra="Read [the keys](../../shared/keys.md)."),
    good=Example(extra="Read [the keys](references/keys.md).", files=_RULES),
)
def escaping_reference(skill: Skill, context: Context) -> Iterator[Hit]:
    outside = _once_each(
        [
            (file, mention)
            for file, mention in _unresolved(skill)
            if mention.escapes and not mention.is_placeholder and _is_needed(file, mention)
        ]
    )
    needed = [pair for pair in outside if not _NEIGHBOUR.fullmatch(pair[1].path)]
    if not needed:
        # A mere “see also” names the other skill, and nothing is lost where that is not installed.
        declared = skill.frontmatter.text("compatibility")
        relied_on = (
            (file, mention)
            for file, mention in outside
            if _is_prerequisite(file, mention) and _skill_named(mention.path) not in declared
        )
        for file, mention in islice(relied_on, 1):
            message = Text(
                "`{path}` must be read, but is there only if that skill is installed beside this one",
                "必须阅读 `{path}`，但只有该技能与本技能安装在同一目录下时它才存在",
            )
            filled = message.fill(path=excerpt(mention.written, 100))
            yield Hit(filled, mention.span, file.path, fix=_DECLARE_IT, severity="info", extent=0.4)
        return
    if all(_is_for_browsing(*pair) for pair in needed):
        file, first = needed[0]
        message = Text(
            "The link to `{path}` is dead once the skill is installed",
            "技能安装后，指向 `{path}` 的链接会失效",
        )
        fix = _BY_NAME if _OTHER_SKILL.search(first.path) else _BY_URL
        filled = message.fill(path=excerpt(first.written, 100))
        yield Hit(filled, first.span, file.path, fix=fix, severity="info", extent=0.4)
        return
    # One decision mends them all, so they are one finding.
    file, first = needed[0]
    message = (
        Text("`{path}` is outside the skill", "`{path}` 在技能目录之外")
        if len(needed) == 1
        else Text("`{path}` and {more} more are outside the skill", "`{path}` 及另外 {more} 处在技能目录之外")
    )
    yield Hit(
        message.fill(path=excerpt(first.written, 100), more=len(needed) - 1),
        first.span,
        file.path,
        fix=_BY_NAME if _OTHER_SKILL.search(first.path) else None,
        extent=(1 if file is skill.entry else 0.4) + min(len(needed) - 1, 20) * 0.1,
    )


def _is_for_browsing(file: File, mention: Mention) -> bool:
    """A link to a folder, or an entry in a list of related skills, holds nothing that the steps need."""
    if mention.form != "link" or mention.anchored or _is_prerequisite(file, mention):
        return False
    is_listed = line_before(file, mention.span).lstrip().startswith(("- [", "* ["))
    return "." not in mention.path.rpartition("/")[2] or (is_listed and mention.path.endswith("/SKILL.md"))


def _skill_named(path: str) -> str:
    return path.removesuffix("/SKILL.md").rpartition("/")[2]


def _is_prerequisite(file: File, mention: Mention) -> bool:
    lead = file.markdown.prose[sentence_around(file, mention.span).start : mention.span.start]
    return _PREREQUISITE.search(lead[-60:]) is not None


def _is_needed(file: File, mention: Mention) -> bool:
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
