"""What lies around a skill decides how a path that leaves it is reported, and never what it costs."""

import shutil
import subprocess
import tempfile

import pytest
from support import fired, write_skill

import skillgauge

MARKET = ("LICENSE", "rows/.claude-plugin/plugin.json")
KEYS = "Read [the keys](../../shared/keys.md)."


def scanned(tree, shelf, text, around):
    for path in around:
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).write_text("")
    return skillgauge.scan(write_skill(tree / shelf, extra=text)).skills[0]


@pytest.mark.parametrize(
    ("shelf", "text", "around", "severity", "words"),
    [
        ("rows/skills", KEYS, (*MARKET, "rows/shared/keys.md"), "info", "skill's plugin"),
        ("rows/skills", KEYS, ("LICENSE", "plots/skills/a", "rows/shared/keys.md"), "info", "skill's plugin"),
        ("rows/skills", KEYS, MARKET, "warning", "nothing is there"),
        (
            "rows/skills",
            KEYS,
            ("LICENSE", "plots/skills/a", "rows/shared/b.md"),
            "warning",
            "nothing is there",
        ),
        ("rows/skills", KEYS, (*MARKET, "shared/keys.md"), "warning", "`../../../shared/keys.md`?"),
        ("rows/skills", "Read [it](../../../keys.md).", (*MARKET, "keys.md"), "warning", "its plugin"),
        (".claude/skills", "Read [it](../../../keys.md).", (".git", "keys.md"), "info", "or project"),
        (".claude/skills", KEYS, (), "warning", "once the skill is installed"),
        ("skills", KEYS, (".git", ".claude-plugin/plugin.json", "shared/keys.md"), "warning", "is installed"),
        (
            "skills",
            "Read [it](../plot/keys.md).",
            ("skills/plot/SKILL.md", "skills/plot/keys.md"),
            "warning",
            "beside",
        ),
        ("skills", "Read [it](../plot/keys.md).", ("skills/plot/SKILL.md",), "warning", "nothing is there"),
    ],
)
def test_a_path_that_leaves_the_skill(tmp_path, shelf, text, around, severity, words):
    skill = scanned(tmp_path / "in" / "place", shelf, text, around)
    (finding,) = fired(skill, "escaping-reference")
    assert finding.severity == severity
    assert words in f"{finding.message} {finding.fix}"
    (copied,) = fired(scanned(tmp_path / "a" / "copy", "", text, ()), "escaping-reference")
    assert (copied.severity, copied.points, copied.line) == ("warning", finding.points, finding.line)
    assert finding.points > 0


def test_a_dead_path_is_not_hidden_by_one_that_ships(tmp_path):
    text = f"{KEYS}\n\nRead [the dates](../../shared/dates.md)."
    skill = scanned(tmp_path, "rows/skills", text, (*MARKET, "rows/shared/keys.md"))
    (finding,) = fired(skill, "escaping-reference")
    assert finding.severity == "warning"
    assert "dates.md" in finding.message


@pytest.mark.parametrize("exists", [True, False])
def test_nothing_is_told_of_what_lies_outside_the_repository(tmp_path, exists):
    around = ("repo/.git", *(("private/keys.md",) if exists else ()))
    skill = scanned(tmp_path, "repo/skills", "Read [it](../../../private/keys.md).", around)
    (finding,) = fired(skill, "escaping-reference")
    assert "once the skill is installed" in finding.message


@pytest.mark.parametrize(
    ("text", "file", "severity", "words"),
    [
        ("Read `references/keys.md`.", "rows/references/keys.md", "warning", "`../../references/keys.md`"),
        ("Run `python scripts/sort.py`.", "scripts/sort.py", "info", "repository's root"),
        ("Read [it](references/keys.md).", "references/keys.md", "warning", "`../../../references/keys.md`"),
    ],
)
def test_a_missing_file_that_lies_around_the_skill(tmp_path, text, file, severity, words):
    (finding,) = fired(scanned(tmp_path, "rows/skills", text, (*MARKET, file)), "broken-reference")
    assert (finding.severity, finding.points) == (severity, 8)
    assert words in finding.fix


def test_a_second_scan_sees_a_new_manifest(tmp_path):
    before = scanned(tmp_path, "rows/skills", KEYS, ("LICENSE", "rows/shared/keys.md"))
    after = scanned(tmp_path, "rows/skills", KEYS, MARKET)
    assert [fired(skill, "escaping-reference")[0].severity for skill in (before, after)] == [
        "warning",
        "info",
    ]


def test_what_lies_around_the_temporary_folder_changes_no_report(tmp_path, monkeypatch):
    write_skill(tmp_path / "source/skills", extra=f"{KEYS} Run `python scripts/sort.py`.")
    archive = shutil.make_archive(tmp_path / "rows", "zip", tmp_path / "source")
    (tmp_path / "temporary/scripts").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    before = skillgauge.scan(archive).skills[0].findings
    for name in ("LICENSE", ".git", "scripts/sort.py"):
        (tmp_path / "temporary" / name).write_text("")
    assert len(before) == 2
    assert skillgauge.scan(archive).skills[0].findings == before


def test_a_commit_without_the_plugin_s_files_shows_no_change(tmp_path, monkeypatch):
    text = f"{KEYS} Read [the dates](../../../dates.md).\n\nRun `python scripts/sort.py`."
    scanned(tmp_path, "rows/skills", text, (*MARKET, "rows/shared/keys.md", "dates.md", "scripts/sort.py"))
    monkeypatch.chdir(tmp_path)
    author = ("-c", "user.name=Ann", "-c", "user.email=ann@example.invalid")
    for command in (("init", "-q"), ("add", "-A"), (*author, "commit", "-qm", "Add a skill")):
        subprocess.run(["git", *command], check=True)
    changes = skillgauge.diff("HEAD").skills
    assert not any(s.new_findings or s.fixed_findings or s.score.old != s.score.new for s in changes)


def test_a_message_about_another_line_than_its_own_says_which(tmp_path):
    text = KEYS + "\n\nRead [the dates](../dates.md)."
    (finding,) = fired(
        scanned(tmp_path / "a", "skills", text, (".git", "shared/keys.md")), "escaping-reference"
    )
    assert finding.message.startswith("`../../shared/keys.md`")
    report = scanned(tmp_path / "b", "rows/skills", text, (*MARKET, "rows/shared/keys.md"))
    (finding,) = fired(report, "escaping-reference")
    assert finding.message.startswith("`../dates.md`")
    assert finding.message.endswith(f"(see SKILL.md:{finding.line + 2})")


@pytest.mark.parametrize(("other", "severity"), [("csv-plot", "info"), ("map-plot", "warning")])
def test_a_file_of_the_same_series_is_a_hint(tmp_path, other, severity):
    around = (f"skills/{other}/SKILL.md", f"skills/{other}/keys.md")
    report = scanned(tmp_path, "skills", f"Read [it](../{other}/keys.md).", around)
    assert [finding.severity for finding in fired(report, "escaping-reference")] == [severity]


def test_a_skill_that_another_reads_by_path_hardly_needs_a_trigger(tmp_path):
    def missing(shelf):
        skill = write_skill(tmp_path / shelf, description="Removes duplicate rows from a CSV file.")
        return fired(skillgauge.scan(skill).skills[0], "missing-trigger")[0]

    write_skill(tmp_path / "skills", name="sheets")
    alone, nested = missing("skills"), missing("skills/sheets/parts")
    assert (alone.severity, nested.severity, alone.points) == ("warning", "info", nested.points)


@pytest.mark.parametrize(("target", "severity"), [("universal", "info"), ("spec", "error")])
def test_the_name_of_a_skill_within_another_matters_to_a_strict_target(tmp_path, target, severity):
    write_skill(tmp_path / "skills", name="sheets")
    skill = write_skill(tmp_path / "skills/sheets/parts", folder="dedupe")
    (finding,) = fired(skillgauge.scan(skill, targets=[target]).skills[0], "name-folder-mismatch")
    assert finding.severity == severity
