"""Skimming a bundled document gives what parsing it gives."""

import random

import pytest

from skillgauge.rules.signals.skim import headings_of, may_have_dead_links
from skillgauge.skill.files import file_from_bytes
from skillgauge.skill.model import Skill
from skillgauge.skill.references import bundled_paths, links_in

PLAIN = (
    *("", "", "", "Sort the rows.", "- a row", "1. a step", "| a | b |", "|---|---|", "```\n# code\n```"),
    *("# Keys", "## Dates  and times ", "## **Bold** `code` ##", "### 日期", "## a_b &amp; c"),
    *("See [keys](keys.md).", "- [gone](gone.md#top)", "[up](../SKILL.md) [web](https://example.invalid)"),
)
ODD = (
    *(
        "```",
        "````md",
        "  ```",
        "~~~",
        "===",
        "---",
        "> # Quoted",
        "  ## Indented",
        "- # Listed",
        "<div>",
        "<steps>",
    ),
    *(
        "`[code](code.md)`",
        "    [deep](deep.md)",
        "[name]: defined.md",
        "[name]",
        "## [name]",
        "[two\nlines](two.md)",
    ),
    *("[a](<a b.md>)", '![image](i.png "title")', "rows[0](x)", "[日期](日期.md)", "<!--", "-->", "## ", "`"),
)


def documents(seed):
    draw = random.Random(seed)
    for _ in range(300):
        lines = [draw.choice(ODD if draw.random() < 0.15 else PLAIN) for _ in range(draw.randint(1, 14))]
        yield file_from_bytes("references/page.md", "\n".join(lines).encode())


@pytest.mark.parametrize("seed", range(4))
def test_headings(seed):
    for file in documents(seed):
        assert headings_of(file) == file.markdown.headings, file.text


@pytest.mark.parametrize("seed", range(4))
def test_dead_links(seed):
    keys = file_from_bytes("references/keys.md", b"")
    skill = Skill("rows", "rows", file_from_bytes("SKILL.md", b""), {keys.path: keys})

    def dead(file):
        return [mention for mention in links_in(skill, file) if mention.target is None]

    for file in documents(seed):
        skimmed = dead(file) if may_have_dead_links(file, bundled_paths(skill)) else []
        assert skimmed == dead(file), file.text


def test_a_plain_document_is_not_parsed():
    file = file_from_bytes("references/page.md", b"# Keys\n\nSee [it](keys.md).\n\n```\n# code\n```\n")
    assert [heading.title for heading in headings_of(file)] == ["Keys"]
    assert not may_have_dead_links(file, frozenset({"references/keys.md"}))
    assert "markdown" not in vars(file)
