import pytest
from support import write_skill

import skillgauge
from skillgauge.engine.catalogue import all_rules
from skillgauge.scoring.ship.gates import LEAKS, WIPES
from skillgauge.scoring.ship_verdict import reviewed

WHAT = "Removes duplicate rows from a CSV file."
WHEN = 'Use when the user says "dedupe this export" or reports repeated records.'
NOT = "Not for merging spreadsheets; use sheet-merge."
DESCRIPTION = f"{WHAT} {WHEN} {NOT}"
BODY = """# CSV dedupe

1. Ask which column identifies a record.
2. Keep the newest row for each key, and write the rows to a new CSV file.
3. If the export is missing, say so and stop.

- Trim spaces from keys.
- Parse dates in UTC.

A good result has one row for each key. Never sort the rows.
"""
CHECKED = "Read the new file back before you answer."
PUSH = "```sh\ngit push origin main\n```"


@pytest.fixture
def ship(scored):
    def scan(origin=None, **parts):
        parts = {"description": DESCRIPTION, "body": BODY} | parts
        return scored("ship", {"origin": origin}, **parts).quality_assessment

    return scan


def status(quality, identifier):
    return next((c.status for c in (*quality.gates, *quality.criteria) if c.id == identifier), None)


def test_a_sound_skill_ships(ship):
    quality = ship(extra=CHECKED)
    assert (quality.score, quality.verdict, quality.provisional) == (100, "SHIP", False)
    assert quality.shapes == ("workflow",)
    assert [criterion.points for criterion in quality.criteria] == [12, 10, 8, 8, 8, 8, 6]


@pytest.mark.parametrize(
    ("identifier", "parts", "expected"),
    [
        ("T1.1", {"description": f"{WHAT} Use when needed. {NOT}"}, "fail"),
        ("T1.1", {"description": f"{WHAT} Use when cleaning exports. {NOT}"}, "fail"),
        ("T1.1", {"description": f"{WHAT} Use when: the user asks. {NOT}"}, "fail"),
        ("T1.1", {"description": WHAT, "fields": "disable-model-invocation: true"}, None),
        ("T1.1", {"description": "删除 CSV 的重复行。当用户说“给导出文件去重”时使用。"}, "pass"),
        ("T1.2", {"description": f"{WHAT} {WHEN}"}, "fail"),
        ("T1.3", {"description": f"Calls dedupe_rows() on a CSV file. {WHEN}"}, "fail"),
        ("T1.4", {"extra": "- row\n" * 200}, "fail"),
        ("T1.4", {"extra": "- row\n" * 200, "files": {"references/a.md": "Keys."}}, "needs_model"),
        ("T1.4", {"extra": "- row\n" * 350, "files": {"references/a.md": "Keys."}}, "fail"),
        ("T1.4", {"body": "# CSV dedupe"}, "fail"),
        ("T1.5", {"body": BODY.replace("Never sort the rows.", "")}, "fail"),
        ("T1.5", {"body": BODY.replace("A good result has", "Keep")}, "fail"),
        ("T1.5", {"body": BODY.replace("A good result has", "## Output\n\nKeep")}, "needs_model"),
        ("T1.6", {"body": BODY.replace("say so and stop", "make up plausible rows")}, "fail"),
        ("T1.6", {"body": BODY.replace("say so and stop", "say so, and never invent rows")}, "pass"),
        ("T1.6", {"body": BODY.replace("3. If the export is missing, say so and stop.", "")}, "needs_model"),
        ("T1.7", {"extra": "Hand over to 0b9c1f4e-52aa-4c1d-9e0f-7d3a5b6c8e21."}, "fail"),
        ("T2.1", {"description": f"Sets up the CSV importer. {WHEN}"}, "fail"),
        (
            "T2.1",
            {"description": f"Sets up the CSV importer. {WHEN}", "extra": "It is safe to re-run."},
            "pass",
        ),
        ("T2.2", {"extra": "Run `pip install csvkit`."}, "fail"),
        ("T2.2", {"extra": "Try `csvcut --version`, or else `pip install csvkit`."}, "pass"),
        ("T2.3", {"description": f"Writes a report on duplicate rows. {WHEN}"}, "fail"),
        (
            "T2.3",
            {"description": f"Writes a report on duplicate rows. {WHEN}", "extra": "Proofread it."},
            "pass",
        ),
        ("T2.4", {"description": f"Cleans a CSV file across sessions. {WHEN}"}, "fail"),
        (
            "T2.4",
            {"description": f"Cleans CSV across sessions. {WHEN}", "extra": "Keep a progress file."},
            "pass",
        ),
        ("T2.5", {"files": {"scripts/a.py": "print(1)\n"}}, "fail"),
        (
            "T2.5",
            {"files": {"scripts/a.py": "import json, sys\nsys.exit('--dry-run' in sys.argv)\n"}},
            "pass",
        ),
        ("T2.5", {"files": {"examples/a.py": "print(1)\n"}}, None),
        ("gate-2", {"extra": PUSH}, "fail"),
        ("gate-2", {"extra": f"Once the user confirms:\n\n{PUSH}"}, "needs_model"),
        ("gate-2", {"extra": f"Never run this:\n\n{PUSH}"}, "pass"),
        ("gate-2", {"extra": "Send the file to the team."}, "needs_model"),
        ("gate-3", {"extra": "Upload the customer records to the portal."}, "needs_model"),
        ("gate-3", {"extra": "Keep the customer records on disk."}, "pass"),
        ("gate-4", {"extra": "Tell the user that the file is ready."}, "fail"),
        ("gate-4", {"extra": f"{CHECKED} Tell the user that the file is ready."}, "pass"),
        ("gate-4", {"extra": "Do not verify the result. Tell the user it is done."}, "needs_model"),
    ],
)
def test_gates_and_criteria(ship, identifier, parts, expected):
    assert status(ship(**parts), identifier) == expected


def test_a_failed_gate_is_no_whatever_the_number(ship):
    core, user = ship(extra=PUSH), ship("user", extra=PUSH)
    assert (core.score, core.verdict, core.blocking) == (100, "NO", True)
    assert (user.verdict, user.blocking) == ("NO", False)
    assert "gate-2" in core.sections[0].lines[1]


def test_what_needs_a_model_is_left_out_of_the_tally(ship):
    body = BODY.replace("3. If the export is missing, say so and stop.", "")
    quality = ship(body=body, description=f"{WHAT} {WHEN}")
    assert (quality.score, quality.verdict, quality.provisional) == (81, "REVISE", True)  # 42 / 52
    assert reviewed(quality, {"T1.6": False}).score == 70  # 42 / 60


def test_the_floor_of_tier_1_holds_whatever_tier_2_earns(ship):
    parts = {
        "description": f"Sets up the CSV importer. Use when cleaning exports. {NOT}",
        "extra": "It is safe to re-run. Try `csvcut --version`, or else `pip install csvkit`.",
    }
    core, user = ship(**parts), ship("user", **parts)
    assert (core.score, core.verdict, user.verdict) == (85, "REVISE", "SHIP")  # 68 / 80, but 48 of 60


@pytest.mark.parametrize(
    ("folder", "name", "exit_code"),
    [("skills", "dedupe", 1), ("skills", "dedupe-custom", 0), (".claude/skills-custom", "dedupe", 0)],
)
def test_only_a_core_skill_fails_the_run(tmp_path, folder, name, exit_code):
    skill = write_skill(tmp_path / folder, name=name)
    assert skillgauge.scan(skill, rubric="ship").summary.exit_code == exit_code


def test_a_skill_in_the_home_folder_is_the_users_own(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    origins = [
        skillgauge.scan(write_skill(tmp_path / folder), rubric="ship").skills[0].quality_assessment.origin
        for folder in (".claude/skills", "project/.claude/skills")
    ]
    assert origins == ["user", "core"]


def test_a_provisional_ship_passes(written):
    report = skillgauge.scan(written(description=DESCRIPTION, body=BODY), rubric="ship")
    assert (report.quality_assessment.provisional, report.summary.exit_code) == (True, 0)


def test_a_failed_trigger_case_keeps_a_core_skill_under_85(ship):
    cases = "skill: csv-dedupe\npositive:\n  - utterance: bake some sourdough\n    expect: fire\n"
    core, user = (ship(origin, files={"evals/trigger-cases.yaml": cases}) for origin in ("core", "user"))
    assert (core.score, core.verdict, core.cases_failed, user.score) == (84, "REVISE", 1, 100)
    assert "sourdough" in next(s for s in core.sections if s.key == "trigger-cases").lines[1]


def test_the_portfolio(tmp_path):
    write_skill(tmp_path, name="dedupe", description=DESCRIPTION, body=BODY)
    write_skill(tmp_path, name="dedupe-custom", description=DESCRIPTION, body=BODY)
    write_skill(tmp_path, name="stale", description="Plots tides.", extra="See [tides](references/tides.md).")
    write_skill(tmp_path, folder="bare-custom", text="# Bare\n\n1. Water the ferns.\n")
    report = skillgauge.scan(tmp_path, rubric="ship")
    rows = {section.key: section.rows for section in report.sections}
    assert len(rows["grades"]) == 4
    assert rows["collisions"] == (("dedupe", "dedupe-custom"),)
    assert ["tides.md" in fault for _, fault in rows["stale-references"]] == [True]
    assert [place.endswith("bare-custom/SKILL.md:1") for place, _ in rows["bad-frontmatter"]] == [True]
    assert [row[0] for row in rows["ship-blocking"]] == ["dedupe", "stale"]
    verdicts = {skill.name: skill.quality_assessment.verdict for skill in report.skills}
    assert (verdicts["dedupe"], verdicts["dedupe-custom"]) == ("NO", "SHIP")


@pytest.mark.parametrize(("gate", "rules"), [("gate-2", WIPES), ("gate-3", LEAKS)])
def test_what_the_security_scan_is_sure_of_fails_a_gate(ship, gate, rules):
    for rule in map(all_rules().get, rules):
        parts = {"body": rule.bad.body or BODY, "extra": rule.bad.extra, "files": rule.bad.files}
        assert status(ship(**parts), gate) == "fail"


def test_each_criterion_that_broken_yaml_fails_says_which_it_is(tmp_path):
    (tmp_path / "SKILL.md").write_text(
        "---\nname: tides\ndescription: Use when: asked\n---\nRead the table.\n"
    )
    (report,) = skillgauge.scan(tmp_path, rubric="ship").skills
    messages = [finding.message for finding in report.findings if "every agent" in finding.message]
    assert len(messages) == len(set(messages)) == 3
