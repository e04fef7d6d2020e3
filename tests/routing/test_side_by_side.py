"""Trees that mix repositories, or hold only a part of one."""

import subprocess

import pytest
from support import write_skill

import skillgauge

TABLES = "Extracts tables from PDF files into CSV. Use when the user needs the tabular data of a PDF."


def clashes(*paths):
    skills = skillgauge.scan(list(paths)).skills
    return [(skill.path, f.rule) for skill in skills for f in skill.findings if f.axis == "collection"]


def two_repositories(tree, mark="LICENSE"):
    for owner, name in (("ann", "pdf-tables"), ("ben", "pdf-to-csv")):
        write_skill(tree / owner / "skills")
        write_skill(tree / owner / "skills", name=name, description=TABLES)
        (tree / owner / mark).write_text("")


@pytest.mark.parametrize("mark", [".git", "LICENSE", "LICENSE-APACHE", "COPYING.txt"])
def test_repositories_side_by_side_do_not_clash(tree, mark):
    two_repositories(tree, mark)
    assert clashes(".") == []


def test_repositories_that_the_user_names_are_compared(tree):
    two_repositories(tree)
    assert {rule for _, rule in clashes("ann", "ben")} == {"duplicate-name", "near-copy"}


@pytest.mark.parametrize("scanned", [".", "packs"])
def test_licensed_parts_of_one_repository_clash(tree, scanned):
    two_repositories(tree / "packs")
    (tree / ".git").mkdir()
    assert len(clashes(scanned)) == 4


@pytest.mark.parametrize("scanned", [".", ".claude/skills"])
def test_repositories_installed_together_clash(tree, scanned):
    two_repositories(tree / ".claude/skills")
    assert len(clashes(scanned)) == 4


def test_a_stranger_s_namesake_hides_no_clash_within_a_repository(tree):
    for folder in ("ann/a", "ann/z", "ben/b"):
        write_skill(tree / folder, description=TABLES if "z" in folder else "Draws a chart. Use for plots.")
        (tree / folder[:3] / "LICENSE").write_text("")
    assert [path for path, _ in clashes(".")] == ["ann/a/csv-dedupe", "ann/z/csv-dedupe"]


def write_hand_overs(tree, targets):
    for number in range(20):
        to = f" Not for plots; use {targets[number]}." if number < len(targets) else ""
        write_skill(tree, name=f"step-{number}", description=f"Runs q{number}x on w{number}y.{to}")


@pytest.mark.parametrize(
    ("targets", "reported"),
    [
        (["bar-chart", "pie-slices"], 2),
        (["bar-chart", "pie-slices", "heat-map"], 0),
        (["bar-chart", "pie-slices", "heat-map", "steps-19"], 1),
        (["bar-chart", "pie-slices", "heat-map", *(f"step-{n}" for n in range(10))], 3),
    ],
)
def test_hand_overs_out_of_a_sample_are_not_reported(tree, targets, reported):
    write_hand_overs(tree, targets)
    assert [rule for _, rule in clashes(".")].count("dangling-handover") == reported


@pytest.mark.parametrize(("lead", "count"), [("MOVED - ", 0), ("Deprecated: ", 0), ("Moved rows too. ", 2)])
def test_stubs_that_say_where_a_skill_went_do_not_compete(tree, lead, count):
    for name in ("pdf-tables", "pdf-to-csv"):
        write_skill(tree, name=name, description=f'"{lead}{TABLES}"')
    assert len(clashes(".")) == count


def test_a_packaged_namesake_with_other_text_is_a_copy_that_drifted(tree):
    write_skill(tree / "skills")
    write_skill(tree / "plugins/rows/skills", description=TABLES)
    assert clashes(".") == [("plugins/rows/skills/csv-dedupe", "mirror-drift")]


@pytest.mark.parametrize(("package", "severity"), [("plugins/rows", "warning"), ("dist/codex", "info")])
def test_a_build_may_have_another_body(tree, package, severity):
    write_skill(tree / "skills")
    write_skill(tree / package / "skills", extra="4. Keep a backup of the export.")
    found = [f for skill in skillgauge.scan(".").skills for f in skill.findings if f.rule == "mirror-drift"]
    assert [finding.severity for finding in found] == [severity]


def test_a_changed_source_is_told_of_the_copy_that_it_leaves_behind(tree):
    write_skill(tree / "skills")
    write_skill(tree / "plugins/rows/skills")
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.invalid commit -qm first"):
        subprocess.run(["git", *command.split()], check=True)
    entry = tree / "skills/csv-dedupe/SKILL.md"
    entry.write_text(entry.read_text() + "\n4. Keep a backup of the export.\n")
    (skill,) = skillgauge.scan(".", changed_since="HEAD").skills
    assert "mirror-drift" in [finding.rule for finding in skill.findings]


def test_a_conflict_is_not_repeated_on_packaged_copies(tree):
    for shelf in ("skills", "plugins/pdf/skills"):
        for name in ("pdf-tables", "pdf-to-csv"):
            write_skill(tree / shelf, name=name, description=TABLES)
    assert [path for path, _ in clashes(".")] == ["skills/pdf-tables", "skills/pdf-to-csv"]
