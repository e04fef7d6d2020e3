"""Shapes that real skills have, on which a rule was once wrong, useless or silent."""

import pytest
from support import fired, scan_skill, write_skill

import skillgauge
from skillgauge.rules.example import Example

KEYS = {"references/keys.md": "# Keys\n", "scripts/dedupe.py": '"""Dedupe."""\n'}


def found(tmp_path, rule, **parts):
    return fired(scan_skill(tmp_path, **parts), rule)


def marked(finding):
    return finding.snippet[
        finding.column - finding.snippet_column : finding.end_column - finding.snippet_column
    ]


@pytest.mark.parametrize(
    "text",
    [
        "- `csv-chart`: its\n  `references/colours.md` lists the colours.",
        "From the `csv-chart` skill directory:\n\n```bash\npython scripts/chart.py rows.csv\n```",
        "Create a `references/` directory and move the detail there:\n\n- Keys: `references/a.md`\n- Dates: `references/b.md`",
        "| From | To |\n|---|---|\n| `core/scripts/check.sh` | `scripts/check.sh` |",
        "Run `flash --force scripts/manifest.yaml`.",
        "The old copy lacked the report (`scripts/report.py`).",
        "后续可扩展：\n\n- `references/dates.md`",
        "Check that `scripts/__init__.py` is there.",
    ],
)
def test_a_path_that_belongs_elsewhere_is_not_broken(tmp_path, text):
    assert found(tmp_path, "broken-reference", extra=text, files=KEYS) == []


@pytest.mark.parametrize(
    "text",
    [
        "Read `prompts/merge.md`, and then `prompts/split.md`.",
        "Run `python ${CLAUDE_SKILL_DIR}/tools/split.py`.",
        "```bash\ncat references/gone.md\n```",
        "Read these first:\n\n- `references/gone.md`",
    ],
)
def test_a_missing_file_is_found_in_any_folder(tmp_path, text):
    assert len(found(tmp_path, "broken-reference", extra=text, files={"prompts/merge.md": "# Merge\n"})) == 1


def test_the_copy_of_a_bundled_template_is_the_user_s(tmp_path):
    files = {**KEYS, "assets/app/scripts/check.sh": "true\n"}
    assert found(tmp_path, "broken-reference", extra="Then run `bash scripts/check.sh`.", files=files) == []


def test_dead_links_to_other_skills_are_one_finding(tmp_path):
    text = "- [a](data/csv-chart/SKILL.md)\n- [b](data/csv-join/SKILL.md)\n- [c](references/gone.md)"
    skills, file = found(tmp_path, "broken-reference", extra=text)
    assert "1 more" in skills.message
    assert "references/gone.md" in file.message


def test_a_suggestion_works_from_the_file_that_has_the_link(tmp_path):
    files = {"references/a.md": "Copy [it](form.md).\n", "assets/form.md": "# Form\n"}
    (finding,) = found(tmp_path, "broken-reference", extra="Read `references/a.md`.", files=files)
    assert "`../assets/form.md`" in finding.fix


def test_a_bare_name_in_the_wrong_case(tmp_path):
    text = "For forms, read FORMS.md. See also [FORMS.md](forms.md), and the project's README.md."
    files = {"forms.md": "# Forms\n", "readme.md": "# Read me\n"}
    (finding,) = found(tmp_path, "reference-case", extra=text, files=files)
    assert (marked(finding), finding.column, finding.fixable) == ("FORMS.md", 17, True)


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("For plots, see [csv-chart](../csv-chart/SKILL.md).", []),
        ("First read [csv-shared](../csv-shared/SKILL.md).", ["info"]),
        ("开始前先阅读 [csv-shared](../csv-shared/SKILL.md)。", ["info"]),
        ("See [colours](../csv-chart/references/colours.md).", ["warning"]),
        ("See [csv-chart](../../plots/csv-chart/SKILL.md).", ["warning"]),
        ("- [Charts](../../plots/csv-chart/SKILL.md) draws them.", ["info"]),
        ("The source is in [its folder](../../src/dedupe/).", ["info"]),
        ("See [the licence](../../LICENSE).", []),
        ("End each page with `[Up](../INDEX.md)`.", []),
    ],
)
def test_how_much_an_escaping_reference_matters(tmp_path, text, severities):
    assert [finding.severity for finding in found(tmp_path, "escaping-reference", extra=text)] == severities


def test_a_service_account_is_no_one_s_home(tmp_path):
    unit = "```ini\nUser=rowsd\nExecStart=/home/rowsd/bin/serve\n```"
    assert found(tmp_path, "machine-path", extra=unit) == []


def test_claude_ai_s_mount_is_one_place_of_installation(tmp_path):
    text = "Run `python /mnt/skills/user/csv-dedupe/scripts/dedupe.py`."
    (finding,) = found(tmp_path, "install-path", extra=text, files=KEYS)
    assert "`/mnt/skills/`" in finding.message


def test_trying_several_install_folders_assumes_none(tmp_path):
    text = " or ".join(
        f"`$HOME/.{agent}/skills/csv-dedupe/scripts/dedupe.py`" for agent in ("claude", "codex")
    )
    assert found(tmp_path, "install-path", extra=text, files=KEYS) == []


@pytest.mark.parametrize(
    ("text", "severity", "culprit"),
    [
        ("A row costs $0.03.", "info", "$0.03"),
        ("```bash\nawk '{print $2}' rows\n```", "warning", "$2"),
        ('```go\ndb.Get("SELECT * FROM rows WHERE id = $1")\n```', "info", "$1"),
        ("A run costs about $0.40.", "info", "$0.40"),
        ("Agencies charge $3–6 a row.", "info", "$3"),
        ("Drop orders under $5.", "warning", "$5"),
        ("Pass `$1` as the key.", "warning", "$1"),
        ('They say "under $5".\n\nAllow $2.50 an hour.', "warning", "$2.50"),
    ],
)
def test_a_dollar_matters_where_it_is_relied_on(tmp_path, text, severity, culprit):
    (finding,) = found(tmp_path, "dollar-substitution", extra=text)
    assert (finding.severity, marked(finding)) == (severity, culprit)


def test_a_stray_closing_fence_is_the_culprit(tmp_path):
    (finding,) = found(tmp_path, "broken-fence", extra="Done.\n```\n\n## Next\n\n```bash\nls\n```")
    assert finding.snippet == "```"
    assert finding.line == 13


def test_a_long_body_is_told_its_largest_sections(tmp_path):
    sizes = {"Keys": 5, "Orders": 500, "Dates": 5, "Refunds": 200}
    text = "".join(
        f"## {title}\n\n" + "- A column of the table holds its key.\n" * n for title, n in sizes.items()
    )
    (finding,) = found(tmp_path, "body-too-long", extra=text)
    assert finding.fix.index("“Orders”") < finding.fix.index("“Refunds”")


def test_a_nested_list_s_fault_is_put_on_its_item(tmp_path):
    (finding,) = found(tmp_path, "invalid-yaml", fields="metadata:\n  keywords: [rows, @if, keys]")
    assert "`metadata.keywords` starts with `@`" in finding.message
    assert marked(finding) == "@if"


@pytest.mark.parametrize(
    ("phrase", "when", "severity"),
    [
        ("duplicate rows", "", "info"),
        ("merge ledgers", "", "warning"),
        ("merge ledgers", " Use when rows repeat.", "info"),
    ],
)
def test_triggers_matter_only_if_the_description_lacks_them(tmp_path, phrase, when, severity):
    description = f"Removes duplicate rows from a CSV file.{when}"
    (finding,) = found(tmp_path, "unknown-field", fields=f"triggers:\n  - {phrase}", description=description)
    assert finding.severity == severity


@pytest.mark.parametrize(
    ("name", "fault"),
    [("CSV Dedupe", "capitals and spaces"), ("csv_dedupe", "an underscore"), ("csv--dedupe", "hyphen;")],
)
def test_a_bad_name_is_told_its_fault(tmp_path, name, fault):
    (finding,) = found(tmp_path, "name-format", name=name, folder="csv-dedupe")
    assert fault in finding.message


def test_markup_is_marked_and_a_long_line_is_cut_between_words(tmp_path):
    description = "Removes duplicate rows from spreadsheets. " * 8 + "Use for <file> exports."
    (finding,) = found(tmp_path, "description-markup", description=description)
    assert marked(finding) == "<file>"
    assert finding.snippet.split()[0] in description.split()


def test_markup_that_no_model_reads_matters_only_to_an_upload(tmp_path):
    parts = {"description": "Dedupes <file>.", "fields": "disable-model-invocation: true"}
    assert found(tmp_path, "description-markup", **parts) == []
    assert len(found(tmp_path, "description-markup", target="claude-upload", **parts)) == 1


def test_a_reference_page_named_skill_is_no_skill(tmp_path):
    folder = write_skill(
        tmp_path, extra="Read `references/skill.md`.", files={"references/skill.md": "# Skills\n"}
    )
    (skill,) = skillgauge.scan(folder).skills
    assert fired(skill, "broken-reference") == []


def test_a_hidden_shelf_is_no_agent_s_mirror(tmp_path):
    write_skill(tmp_path, folder="a/skills/csv-dedupe")
    other = "Draws a bar chart of a ledger. Use when asked for a plot."
    write_skill(tmp_path, folder="b/skills/.experimental/csv-dedupe", description=other)
    rules = {finding.rule for skill in skillgauge.scan(tmp_path).skills for finding in skill.findings}
    assert "duplicate-name" in rules
    assert "mirror-drift" not in rules


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("Run `scripts/dedupe.py rows.csv`.", ["warning"]),
        ("Afterwards `scripts/dedupe.py --list` shows the keys.", ["info"]),
        ("`scripts/dedupe.py --list` shows the keys.\n\n```bash\npython scripts/dedupe.py\n```", []),
    ],
)
def test_a_bare_path_in_a_sentence_may_be_shorthand(tmp_path, text, severities):
    files = {"scripts/dedupe.py": "#!/usr/bin/env python3\n"}
    assert [
        f.severity for f in found(tmp_path, "script-not-executable", extra=text, files=files)
    ] == severities


def test_a_module_needs_no_usage_text(tmp_path):
    files = {"scripts/rows.py": "width = 1\n" * 30}
    assert found(tmp_path, "undocumented-script", extra="See `scripts/rows.py`.", files=files) == []


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        ('"Removes duplicate rows in C:\\Users\\rows."', "a backslash"),
        ("'Removes duplicate rows. It's quick.'", "ends its quotes early"),
        ('"Removes \\"duplicate\\" rows.', "never closed"),
    ],
)
def test_a_quoting_fault_is_named_plainly(tmp_path, description, cause):
    (finding,) = found(tmp_path, "invalid-yaml", description=description)
    assert cause in finding.message


def test_a_no_break_space_after_a_key(tmp_path):
    text = Example().entry_text().replace("name: ", "name:\u00a0")
    skill = scan_skill(tmp_path, text=text)
    assert [finding.rule for finding in skill.findings if finding.severity == "error"] == ["invalid-yaml"]
    assert "no-break space" in fired(skill, "invalid-yaml")[0].message


def test_a_second_frontmatter_block(tmp_path):
    (finding,) = found(tmp_path, "ignored-field", body="---\nmodel: opus\n---\n\n# CSV dedupe\n")
    assert (finding.severity, marked(finding)) == ("warning", "model")


@pytest.mark.parametrize(("value", "count"), [("false", 1), ("true", 0)])
def test_a_switch_under_metadata(tmp_path, value, count):
    assert len(found(tmp_path, "ignored-field", fields=f"metadata:\n  user-invocable: {value}")) == count


@pytest.mark.parametrize(
    ("text", "count"), [("Never write `sort !`, but `sort`.", 1), ("Rows: !`wc -l rows`", 0)]
)
def test_inline_code_that_ends_in_a_bang_runs(tmp_path, text, count):
    assert len(found(tmp_path, "sample-runs-on-load", extra=text)) == count


def test_a_named_sibling_is_not_offered_as_the_file_that_was_meant(tmp_path):
    text = "Run `python scripts/tune_open_model.py` or `python scripts/tune_gemini_model.py`."
    (finding,) = found(
        tmp_path, "broken-reference", extra=text, files={"scripts/tune_open_model.py": "x = 1\n"}
    )
    assert "Did you mean" not in finding.fix


MERGES = "Merges duplicate rows of a CSV file by key column. Use when the user reports repeated records."


def test_a_numbered_list_of_features_is_no_procedure(tmp_path):
    body = "# CSV dedupe\n\n1. Numeric keys\n2. Dates in any zone\n3. Postal addresses\n\n```bash\npip install csvkit\n```\n"
    assert found(tmp_path, "no-verification", description=MERGES, body=body) == []


def test_a_look_up_needs_no_word_on_failure(tmp_path):
    description = "Looks up a CSV file's columns. Use when the user asks what an export holds."
    body = "# Columns\n\n```bash\ncsvcut -n export.csv\n```\n\n```bash\ncsvstat export.csv\n```\n"
    assert found(tmp_path, "no-error-handling", description=description, body=body) == []


@pytest.mark.parametrize(("copies", "count"), [(2, 0), (4, 1)])
def test_one_warning_may_be_said_twice(tmp_path, copies, count):
    warning = "Never overwrite the export that the user gave you, since it may be the only copy of those records there is.\n\n"
    assert len(found(tmp_path, "repeated-text", extra=warning * copies)) == count


def test_an_outline_of_bare_headings_is_not_empty(tmp_path):
    full = "".join(
        f"## {title}\n\nSort the {title} by key.\n\n" for title in ("orders", "refunds", "invoices", "notes")
    )
    assert (
        found(tmp_path, "empty-section", extra=full + "## Kept\n## Dropped\n## Doubtful\n\n## End\n\nCount.")
        == []
    )
