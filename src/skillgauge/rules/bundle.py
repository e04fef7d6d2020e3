"""Rules about how the bundled files are laid out."""

import re
from collections.abc import Iterator

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Edit, Family, Hit, Patch
from skillgauge.rules.signals.anchors import heading_anchors
from skillgauge.rules.signals.skim import headings_of
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill
from skillgauge.skill.reach import routes
from skillgauge.text.messages import Text
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

family = Family("bundle")

# The guides disagree (100 or 300 lines), so this takes the more lenient.
CONTENTS_LINES = 300
_READ_AT_ONCE = 8000
_CHARGED_IN_FULL = 3

_KEYS = "# Keys\n\nAn order is identified by `order_id`.\n"
_LONG = "".join(f"## Table {number}\n\n" + "- column\n" * 80 + "\n" for number in range(4))
_FOR_PEOPLE = regex(
    r"(?i)(?:^|/)(?:readme|licen[cs]e|notice|changelog|contributing|sources|spec|__init__|conftest|setup)[^/]*$"
    r"|(?:^|/)(?:\.|_|tests?[/_-]|evals?/|fixtures/)|[._-](?:test|spec)\.\w+$"
)
_CONTENTS = regex(
    r"(?i)\n[#*\s]{0,10}+(?:table of contents|contents|toc|index|in this (?:file|document|guide|reference)|quick navigation"
    r"|目录|目錄|目次|목차)"
)
_CONTENTS_TITLES = {"zh": "目录", "ja": "目次", "ko": "목차"}


def _is_for_agent(file: File) -> bool:
    top = file.path.partition("/")[0]
    is_guide = top in ("references", "reference") and file.is_markdown
    return (is_guide or (top == "scripts" and file.is_script)) and not _FOR_PEOPLE.search(file.path)


@family.rule(
    "orphan-file",
    "info",
    summary=Text("Nothing leads the agent to a bundled file", "没有任何内容引导智能体找到随附文件"),
    reason=Text(
        "An agent opens the files that SKILL.md names. One that no instruction or script mentions goes unused.",
        "智能体只会打开 SKILL.md 提到的文件。没有任何指令或脚本提及的文件不会被用到。",
    ),
    fix=Text(
        "Name it in SKILL.md and say when to use it, or remove it.",
        "在 SKILL.md 中提到它并说明何时使用，或将其删除。",
    ),
    source=guides.PRACTICES,
    bad=Example(files={"references/keys.md": _KEYS}),
    good=Example(extra="Read `references/keys.md` to choose the key.", files={"references/keys.md": _KEYS}),
)
def orphan_file(skill: Skill, context: Context) -> Iterator[Hit]:
    for path, file in skill.files.items():
        if file.text and _is_for_agent(file) and path not in routes(skill):
            message = Text(
                "Neither SKILL.md nor a file that it leads to mentions `{path}`",
                "SKILL.md 及其引用的文件都没有提到 `{path}`",
            )
            yield Hit(message.fill(path=path), _first_line(file), path)


@family.rule(
    "deep-reference",
    "info",
    summary=Text("A reference is reached only through another", "某个参考文件只能经由另一个文件找到"),
    reason=Text(
        "Agents often only preview a file that a second file points to, and act on part of it.",
        "对于经由另一个文件才找到的文件，智能体往往只预览开头，就据此行动。",
    ),
    fix=Text("Link it straight from SKILL.md.", "直接从 SKILL.md 链接到它。"),
    source=guides.ANTHROPIC,
    bad=Example(
        extra="Read `references/tables.md`.",
        files={"references/tables.md": "See [the keys](keys.md).\n", "references/keys.md": _KEYS},
    ),
    good=Example(
        extra="Read `references/tables.md` and `references/keys.md`.",
        files={"references/tables.md": "See [the keys](keys.md).\n", "references/keys.md": _KEYS},
    ),
)
def deep_reference(skill: Skill, context: Context) -> Iterator[Hit]:
    behind: dict[str, list[File]] = {}
    for file in filter(_is_for_agent, skill.documents):
        route = routes(skill).get(file.path)
        if (
            route
            and route.depth > 1
            and (holder := skill.files[route.through]).is_markdown
            and file.name in holder.text
            # Otherwise it may be a prompt that a script fills in.
            and (holder.name in skill.entry.text or _is_for_agent(holder))
        ):
            behind.setdefault(holder.path, []).append(file)
    for path, files in behind.items():
        start = skill.files[path].text.find(files[0].name)
        message = (
            Text("`{path}` is named here, but not in SKILL.md", "`{path}` 在此处被提到，但 SKILL.md 中没有")
            if len(files) == 1
            else Text(
                "`{path}` and {more} more are named here, but not in SKILL.md",
                "`{path}` 及另外 {more} 个文件在此处被提到，但 SKILL.md 中没有",
            )
        )
        yield Hit(
            message.fill(path=files[0].path, more=len(files) - 1),
            Span(start, start + len(files[0].name)),
            path,
        )


@family.rule(
    "missing-contents",
    "info",
    summary=Text("A long reference has no contents list", "较长的参考文件没有目录"),
    reason=Text(
        "An agent often reads only the top of a long file. A contents list shows it what lies further down.",
        "智能体常常只读长文件的开头。目录能让它知道后面还有什么。",
    ),
    fix=Text("List the file's sections at its top.", "在文件开头列出各章节。"),
    source=guides.ANTHROPIC,
    bad=Example(extra="Read `references/tables.md`.", files={"references/tables.md": f"# Tables\n\n{_LONG}"}),
    good=Example(
        extra="Read `references/tables.md`.",
        files={"references/tables.md": f"# Tables\n\n## Contents\n\n- [Table 0](#table-0)\n\n{_LONG}"},
    ),
    fixable=True,
)
def missing_contents(skill: Skill, context: Context) -> Iterator[Hit]:
    reported = 0
    for file in skill.documents:
        if (
            (lines := file.text.count("\n")) <= CONTENTS_LINES
            or not _is_for_agent(file)
            or file.path not in routes(skill)
        ):
            continue
        if "template" in file.path.lower() or _has_contents(file):
            continue
        if not _is_a_few_samples(file) and (patch := _contents_patch(skill, file)):
            reported += 1
            message = Text(
                "`{name}` has {lines} lines and no contents list", "`{name}` 共 {lines} 行，却没有目录"
            )
            yield Hit(
                message.fill(name=file.name, lines=lines),
                _first_line(file),
                file.path,
                patch=patch,
                # One habit, mended by one command, must not outweigh a real fault.
                extent=1 if reported <= _CHARGED_IN_FULL else 0.2,
            )


def _has_contents(file: File) -> bool:
    top = "\n" + file.text[:6000]
    return "](#" in top or _CONTENTS.search(top) is not None


def _is_a_few_samples(file: File) -> bool:
    """Whether the lines are many only because they are short lines of code."""
    if len(file.text) > _READ_AT_ONCE:
        return False
    return 2 * sum(fence.code.count("\n") + 2 for fence in file.markdown.fences) > file.text.count("\n")


def _starts_a_line(file: File, offset: int) -> bool:
    return offset == 0 or file.text[offset - 1] == "\n"


def _first_line(file: File) -> Span:
    end = file.text.find("\n")
    return Span(0, len(file.text) if end < 0 else end)


def _contents_patch(skill: Skill, file: File) -> Patch | None:
    """A list of the file's main sections, put before the first of them; None where it has too few."""
    found = headings_of(file)
    headings = list(zip(found, heading_anchors(found), strict=True))
    level = next((n for n in range(1, 5) if sum(heading.level == n for heading, _ in headings) >= 3), None)
    listed = [(heading, anchor) for heading, anchor in headings if heading.level == level and anchor]
    if level is None or not listed or not _starts_a_line(file, listed[0][0].span.start):
        return None
    lines = "".join(f"- [{re.sub(r'[][]', '', heading.title)}](#{anchor})\n" for heading, anchor in listed)
    title = _CONTENTS_TITLES.get(skill.language, "Contents")
    # A list further down would not be seen, by the agent or by this rule.
    start = listed[0][0].span.start if listed[0][0].span.start < 5000 else file.frontmatter.body_start
    return Patch("safe", (Edit(Span(start, start), f"{'#' * level} {title}\n\n{lines}\n"),))
