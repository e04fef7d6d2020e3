"""Rules about the paths that a skill names."""

from collections.abc import Iterator
from itertools import islice
from math import fsum
from unicodedata import normalize

from msgspec.structs import replace

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.outside import BY_NAME, OTHER_SKILL, did_you_mean, is_needed, judge_outside
from skillgauge.rules.rule import Context, Edit, Family, Hit, Patch
from skillgauge.rules.signals.claims import (
    is_claimed,
    is_sent_to,
)
from skillgauge.rules.signals.skim import may_have_dead_links
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.reach import routes
from skillgauge.skill.references import Mention, bundled_paths, entry_mentions, links_in
from skillgauge.sources.surroundings import found_nearby, is_in_project_root
from skillgauge.text.messages import Text, excerpt, join
from skillgauge.text.patterns import Pattern, regex
from skillgauge.text.similarity import closest
from skillgauge.text.spans import Span

family = Family("references")

_RULES = {"references/keys.md": "# Keys\n\nAn order is identified by `order_id`.\n"}
_RELATIVE_LINK = Pattern(r"\]\((?:\.{0,2}/|[\w-]+[/.]|[^\x00-\x7f])[^:)\s]*\)")
_BARE_NAME = regex(r"(?<![\w./\\-])[A-Za-z][A-Za-z0-9_-]{0,60}\.(?:md|py|sh)$")
_BRACKETED = regex(r"<(references?/[\w./-]+\.md)>")
_SUFFIX = regex(r"\.(?:md|py|sh)\b")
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
_MAX_SUGGESTION_CANDIDATES = 300
_MAX_WEIGHED = 100
_LISTED_ONE_BY_ONE, _MAX_NAMED = 2, 12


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
    found = [(skill.entry, _unbracketed(skill, mention)) for mention in entry_mentions(skill)]
    for file in skill.documents:
        is_guide = (
            not file.path.startswith(("assets/", "templates/", "examples/"))
            and "template" not in file.name.lower()
        )
        if (
            is_guide
            and may_have_dead_links(file, bundled_paths(skill))
            and file.path in routes(skill)
            and _RELATIVE_LINK.occurs_in(file.text)
        ):
            found += [(file, mention) for mention in links_in(skill, file)]
    links = tuple(f"{file.path}/" for file in skill.files.values() if file.kind == "link")
    return [pair for pair in found if pair[1].target is None and not pair[1].path.startswith(links)]


def _unbracketed(skill: Skill, mention: Mention) -> Mention:
    """`<references/keys.md>` is a whole path set off by brackets, and no placeholder."""
    if not (mention.path.startswith("<") and (match := _BRACKETED.fullmatch(mention.path))):
        return mention
    path, span = match[1], Span(mention.span.start + 1, mention.span.end - 1)
    target = path if path in bundled_paths(skill) else None
    return mention._replace(written=path, span=span, path=path, target=target)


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
        and is_claimed(skill, file, mention)
        and _folded(mention.path) not in _by_folded_path(skill)
    ]
    dead = _once_each([*dead, *_dead_names(skill)])
    to_skills = [pair for pair in dead if OTHER_SKILL.search(pair[1].path)]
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
            fix=BY_NAME,
        )
        dead = [pair for pair in dead if not OTHER_SKILL.search(pair[1].path)]
    hits = [(mention, _missing(skill, file, mention)) for file, mention in dead[:_MAX_WEIGHED]]
    # A path that is nearly right has a mend of its own. Many files that were never written have one between them.
    unwritten = [(mention, hit) for mention, hit in hits if hit.fix is None]
    if len(unwritten) > _LISTED_ONE_BY_ONE:
        yield _all_missing(unwritten)
        hits = [(mention, hit) for mention, hit in hits if hit.fix is not None]
    yield from (_with_whereabouts(skill, mention, hit) for mention, hit in hits)


def _missing(skill: Skill, file: File, mention: Mention) -> Hit:
    fix = None
    if meant := _likely_meant(skill, mention.path):
        fix = did_you_mean(file, meant)
    return Hit(
        Text("`{path}` is not in the skill", "技能中没有 `{path}`").fill(path=excerpt(mention.path, 100)),
        mention.span,
        file.path,
        fix=fix,
        extent=1 if file is skill.entry else 0.3,
    )


def _with_whereabouts(skill: Skill, mention: Mention, hit: Hit) -> Hit:
    """Says so if the file lies around the skill. That changes no points, so a skill has one score wherever it is."""
    if hit.fix or not (near := found_nearby(skill.directory, mention.path)):
        return hit
    if mention.form != "link" and not mention.anchored and is_in_project_root(skill.directory, mention.path):
        message = Text(
            "`{path}` is in the repository and not in the skill, so it is found only by working from there",
            "`{path}` 在仓库中而不在技能中，只有在该仓库中工作时才能找到",
        )
        fix = Text(
            "Say that the path starts from the repository's root, or copy the file into the skill.",
            "说明该路径从仓库根目录算起，或把文件复制到技能内。",
        )
        return replace(hit, message=message.fill(path=excerpt(mention.path, 100)), fix=fix, severity="info")
    fix = Text(
        "From the skill's folder it is at `{path}`. Correct the path, or copy the file into the skill.",
        "从技能目录出发，它位于 `{path}`。请更正路径，或把文件复制到技能内。",
    )
    return replace(hit, fix=fix.fill(path=excerpt(near, 100)))


def _all_missing(found: list[tuple[Mention, Hit]]) -> Hit:
    message = Text(
        "{count} files that the skill names are not in it: {paths}",
        "技能提到的 {count} 个文件并不存在：{paths}",
    )
    paths = [f"`{excerpt(mention.path, 100)}`" for mention, _ in found]
    shown = paths if len(paths) <= _MAX_NAMED else [*paths[:_MAX_NAMED], "…"]
    worst, *others = sorted((hit.extent for _, hit in found), reverse=True)
    return replace(
        found[0][1],
        message=message.fill(count=len(found), paths=join(shown)),
        extent=worst + 0.4 * fsum(others),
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
    if not skill.files:
        return
    known = _by_folded_path(skill)
    for file, mention in (*_unresolved(skill), *((skill.entry, name) for name in _bare_names(skill))):
        actual = known.get(_folded(mention.path))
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
    """Documents and scripts that are named with no folder, as in “see FORMS.md”, and are not beside SKILL.md under that name."""
    text, found = skill.entry.text, []
    for suffix in islice(_SUFFIX.finditer(text, skill.body.start), _MAX_BARE_NAMES):
        start = max(suffix.start() - 62, 0)
        word = max(text.rfind(" ", start, suffix.start()), text.rfind("/", start, suffix.start()), start)
        if text[word] == "/" or not (match := _BARE_NAME.search(text, word, suffix.end())):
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
        "Installers and uploads copy one folder. The path resolves in the repository, and is dead once the skill is installed alone. "
        "It is only a hint where it leads into the skill's own plugin or project, or only points to a skill beside it.",
        "安装和上传只会复制一个目录。该路径在仓库中有效，但技能单独安装后就会失效。如果它指向技能所在的插件或项目，或只是提到相邻技能，则只作提示。",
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
    outside = [
        (file, mention)
        for file, mention in _unresolved(skill)
        if mention.escapes and not mention.is_placeholder and is_needed(file, mention)
    ]
    if outside and (hit := judge_outside(skill, _once_each(outside))):
        yield hit
