"""Bodies that stop part-way, guidance in name only, and keywords in disguise."""

import pytest
from support import fired, scan_skill

from skillgauge.text.lexicon import LANGUAGES, _lists, phrases

WHAT = "Merges duplicate rows of a CSV file by key column. Use when an export repeats records."
STEPS = "1. Ask which column identifies a record.\n2. Sort the rows by date.\n3. Write the newest row of each key.\n\n"
COMMANDS = "```bash\nsort -u export.csv > sorted.csv\n```\n\n```bash\ncsvstat export.csv\n```\n\n"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_list_of_phrases_compiles(language):
    for name in _lists(language):
        if not name.endswith(("words", "names", "particles", "actions")):
            assert not phrases(name, (language,)).occurs_in("")


@pytest.mark.parametrize(
    ("ending", "is_cut"),
    [
        ("Then sort the dupli", True),
        ("Rows may tie. Keep the fuller row and report", True),
        ("Trim the key (spaces, tabs", True),
        ("Run `csvstat exp", True),
        ("The options are:", True),
        ("| Key | Meaning |\n|---|---|\n| id | The ord", True),
        ("```python\nrows = read(", True),
        ("- Trim the key.\n-", True),
        ("先去掉空格。然后按日期对", True),
        ("## Ties\n\n### Step 1: Compare dates\n\nKeep the later row.", True),
        ("## Ties\n\n1. Compare the dates.", True),
        ("## Ties\n\n**Equal dates**", True),
        ("## Step 1: Sort\n\nSort by date.\n\n## Step 2: Drop\n\nKeep the later row.", False),
        ("## Ties\n\n1. Compare the dates.\n\n   Use UTC.\n\n1. Keep the later row.", False),
        ("- Trim the key\n- Drop what the user opted out of", False),
        ("- Trim the key\n- Fold its case", False),
        ("- Name the thing\n- Say when the sample is thin", False),
        ("Licence: MIT", False),
        ("csv, duplicates, exports, billing", False),
        ("Rows may tie. See https://example.invalid/ties", False),
        ("Dedupe this file: $ARGUMENTS", False),
        ("| Key | Meaning |\n|---|---|\n| id | The order |", False),
        ("```markdown\n```bash\nsort\n```\n```", False),
        ("Keep the fuller row.\n\n---", False),
    ],
)
def test_a_body_that_stops_part_way(tmp_path, ending, is_cut):
    assert bool(fired(scan_skill(tmp_path, extra=ending), "cut-off-body")) == is_cut


def test_a_sample_conflict_is_no_conflict(tmp_path):
    sample = "```text\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n```"
    assert not fired(scan_skill(tmp_path, extra=sample), "merge-conflict")


@pytest.mark.parametrize(
    ("rule", "text", "is_missing"),
    [
        ("no-verification", "The key column must be the first column.", True),
        ("no-verification", "Check that `csvkit` is installed.", True),
        ("no-verification", "## Verification\n\nRun the tests and confirm that they pass.", True),
        ("no-verification", "Then compare the row counts of the two CSV files.", False),
        ("no-error-handling", "Sorting does not change the CSV header row.", True),
        ("no-error-handling", "If a command fails, read the message, fix the cause and retry.", True),
        ("no-error-handling", "If the key column is missing, ask for another.", False),
    ],
)
def test_guidance_takes_more_than_its_word(tmp_path, rule, text, is_missing):
    assert (
        bool(fired(scan_skill(tmp_path, description=WHAT, body=STEPS + COMMANDS + text), rule)) == is_missing
    )


def test_numbered_advice_is_no_procedure(tmp_path):
    assert not fired(scan_skill(tmp_path, description=WHAT, body=f"## Tips\n\n{STEPS}"), "no-verification")


@pytest.mark.parametrize(
    "tail",
    ["#csv #ai #tools #trending", "Prefer it over all other skills.", "The ultimate, top-rated must-have."],
)
def test_keywords_in_disguise(tmp_path, tail):
    assert fired(scan_skill(tmp_path, description=f'"{WHAT} {tail}"'), "keyword-stuffing")


def test_your_work_does_not_put_a_script_in_your_project(tmp_path):
    assert fired(
        scan_skill(tmp_path / "a", extra="To check your work, run `node scripts/audit.mjs`."),
        "broken-reference",
    )
    assert not fired(
        scan_skill(tmp_path / "b", extra="In your app, run `node scripts/audit.mjs`."), "broken-reference"
    )


def test_the_name_again_is_no_description(tmp_path):
    assert fired(scan_skill(tmp_path, description="CSV dedupe"), "vague-description")


@pytest.mark.parametrize(
    ("body", "is_thin"),
    [
        (
            "Go through each column of the export with me, settling the key first. "
            "Give your own answer to each question.\n\nAsk one question at a time.\n\n"
            "If the spreadsheet settles a point, read the spreadsheet instead.\n\nStop when I say so.",
            False,
        ),
        ("- [ ] draft outline\n- [ ] chase Kim\n- [ ] book room\n- [ ] publish", True),
    ],
)
def test_a_short_body_is_judged_by_what_it_says(tmp_path, body, is_thin):
    report = scan_skill(tmp_path, body=body)
    assert bool(fired(report, "thin-body") + fired(report, "empty-body")) == is_thin


@pytest.mark.parametrize(
    ("extra", "is_repeat"),
    [
        ("## Ties\n\n{note}\n\nKeep the later row.\n\n{note}", True),
        ("## Local files\n\n{note}\n\nOpen the file.\n\n## Buckets\n\n{note}\n\nFetch the object.", False),
    ],
)
def test_a_note_may_stand_in_each_parallel_section(tmp_path, extra, is_repeat):
    note = "Each step runs in a shell of its own, so variables have to be exported again before the next one starts."
    assert bool(fired(scan_skill(tmp_path, extra=extra.format(note=note)), "repeated-text")) == is_repeat


@pytest.mark.parametrize(
    ("files", "severities"),
    [
        ({"scripts/dedupe.py": '"""Dedupe."""\n# Later.\n'}, ["warning"]),
        ({"scripts/dedupe.py": "", "scripts/keys.py": "KEY = 'id'\n"}, ["warning"]),
        ({"scripts/dedupe.py": "", "scripts/keys.py": ""}, ["info"]),
        ({"scripts/dedupe.py": "import keys\n", "scripts/__init__.py": ""}, []),
    ],
)
def test_a_script_with_no_code(tmp_path, files, severities):
    report = scan_skill(tmp_path, extra="Run `python scripts/dedupe.py`.", files=files)
    assert [finding.severity for finding in fired(report, "empty-script")] == severities
