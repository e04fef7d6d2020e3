"""What an author would wave away is left out or demoted, and the like that matters is still reported."""

import pytest
from support import fired, scan_skill


def found(tmp_path, rule, **parts):
    return fired(scan_skill(tmp_path, **parts), rule)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("See ties.md for rows that agree.", 1),
        ("For dates, read `DATES.md`. See DATES.md again at the end.", 1),
        ("Examples are in `examples/run.md`.", 1),
        (f"Work from the repository root.\n\n{'Sort the rows. ' * 50}\n\nSee `assets/form.yml`.", 1),
        (f"Work from the repository root.\n\n{'Sort the rows. ' * 50}\n\nCopy `templates/form.md`.", 1),
        ("Read <references/dates.md> and <references/keys.md>, not <references/NAME>.", 1),
        ("Read `References/Dates.md`.", 1),
        ("Pick a key based on your export, then read `references/dates.md`.", 1),
        ("Read `references/dates.md` in the user's project.", 0),
        ("Work from the repository root. See `assets/form.yml`.", 0),
        ("See keys.md for the key, and see README.md.", 0),
        ("Keep your findings in notes.md. Later, read notes.md again.", 0),
        ("If there is a brain folder, read `context.md`.", 0),
        ("Read plan.md in the user's project.", 0),
        ('- "For dates: [dates.md](dates.md)"', 0),
        ("```\n[seed command, e.g. python scripts/seed.py]\n```", 0),
        ("Run `$SDK_ROOT/scripts/list.py`, then `scripts/pick.py`.", 0),
        ("Run `$SKILL_DIR/scripts/list.py`, then `scripts/pick.py`.", 2),
    ],
)
def test_whose_file_a_path_is(tmp_path, text, count):
    files = {"references/keys.md": "# Keys\n"}
    assert len(found(tmp_path, "broken-reference", extra=text, files=files)) == count


def test_a_name_in_the_wrong_case_is_one_finding_however_often(tmp_path):
    text = "Read FORMS.md first.\n\nFor fields, see FORMS.md."
    skill = scan_skill(tmp_path, extra=text, files={"forms.md": "# Forms\n"})
    assert [finding.rule for finding in skill.findings] == ["reference-case"]


@pytest.mark.parametrize(
    "text",
    [
        'A user may say "drop orders under $5".',
        "Round small sums, e.g. $2.49, upward.",
        "Sketch the $0 version first.",
        "The step from $1 to $0 feels larger than $2 to $1.",
        "```\nTotal: $2,500\n```",
        '```json\n{"total": "$2.4M"}\n```',
        "```bash\n# Costs $1 an hour\nsort rows\n```",
    ],
)
def test_a_made_up_amount_loses_nothing(tmp_path, text):
    assert found(tmp_path, "dollar-substitution", extra=text) == []


@pytest.mark.parametrize(("tokens", "severities"), [(5100, []), (5600, ["info"]), (6200, ["warning"])])
def test_an_estimate_just_past_the_limit_is_no_warning(tmp_path, tokens, severities):
    body = "# Keys\n\n" + "key " * tokens
    assert [finding.severity for finding in found(tmp_path, "body-too-long", body=body)] == severities


def test_long_code_needs_no_headings(tmp_path):
    body = "Load the rows:\n\n```python\n" + "rows = rows.drop_duplicates()\n" * 200 + "```\n"
    assert found(tmp_path, "no-headings", body=body) == []


def test_a_home_folder_in_an_image_is_no_one_s(tmp_path):
    assert found(tmp_path, "machine-path", extra="```dockerfile\nCOPY rows /home/rowsd/rows\n```") == []


MERGES = "Merges duplicate rows of a CSV file by key column. Use when the user reports repeated records."
STEPS = "1. Ask for the key.\n2. Sort the rows.\n3. Write the newest row of each key to a new CSV file.\n\n"
COMMANDS = "```bash\nsort -u export.csv > sorted.csv\n```\n\n```bash\nmv sorted.csv export.csv\n```\n"


@pytest.mark.parametrize("rule", ["no-verification", "no-error-handling"])
@pytest.mark.parametrize(
    ("body", "count"),
    [
        (f"# Dedupe\n\n{STEPS}{COMMANDS}", 1),
        (f"## Orders\n\n{STEPS}{COMMANDS}\n## Refunds\n\n{STEPS}", 0),
        (f"## Commands\n\n{COMMANDS}", 0),
    ],
)
def test_only_a_skill_that_is_one_procedure_is_asked_for_guidance(tmp_path, rule, body, count):
    assert len(found(tmp_path, rule, description=MERGES, body=body)) == count


@pytest.mark.parametrize(("template", "count"), [("# Rows: [file]\n\n## [Key]\n", 0), ("", 1)])
def test_a_template_needs_no_fence(tmp_path, template, count):
    description = "Writes a report on duplicate rows in a CSV file. Use when records may repeat."
    body = f"# Report\n\nCount the rows of each key.\n\n## Output format\n\n{template}"
    assert len(found(tmp_path, "no-output-format", description=description, body=body)) == count


def test_reasons_in_order_are_no_steps(tmp_path):
    body = "Keys matter. First, a key is short. Second, the index is then smaller. Finally, it sorts fast."
    assert found(tmp_path, "unnumbered-steps", body=body) == []


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("../csv-shared/SKILL.md", 0),
        ("../csv-shared/keys.md", 0),
        ("../../rows/csv-shared/references/keys.md", 0),
        ("../csv/references/keys.md", 1),
    ],
)
def test_a_declared_need_of_another_skill_is_sound(tmp_path, path, count):
    text, fields = f"First read [the keys]({path}).", "compatibility: Needs the csv-shared skill"
    assert len(found(tmp_path, "escaping-reference", extra=text, fields=fields)) == count


@pytest.mark.parametrize(("text", "word"), [("A row costs $0.03.", "USD"), ("Pass `$1` on.", "bundled file")])
def test_the_fix_for_a_dollar_fits_its_place(tmp_path, text, word):
    (finding,) = found(tmp_path, "dollar-substitution", extra=text)
    assert word in finding.fix


def pages(count, section):
    text = "".join(f"## Table {number}\n\n{section}\n" for number in range(4))
    files = {f"references/t{number}.md": text for number in range(count)}
    return {"extra": " ".join(f"Read `{path}`." for path in files), "files": files}


def test_short_lines_of_code_make_no_long_reference(tmp_path):
    assert found(tmp_path, "missing-contents", **pages(1, "```js\n" + "sort();\n" * 80 + "```\n")) == []


def test_many_missing_contents_lists_cost_less_than_one_dead_file(tmp_path):
    findings = found(tmp_path, "missing-contents", **pages(20, "- column\n" * 80))
    assert len(findings) == 20
    assert sum(finding.points for finding in findings) < 8


def test_what_a_script_s_prompt_names_is_no_deep_reference(tmp_path):
    files = {
        "scripts/run.py": '"""Run."""\nopen("prompts/merge.md")\n',
        "prompts/merge.md": "<<<references/keys.md>>>\n",
        "references/keys.md": "# Keys\n",
    }
    assert found(tmp_path, "deep-reference", extra="Run `python scripts/run.py`.", files=files) == []


def test_one_more_synonym_among_the_triggers_is_no_warning(tmp_path):
    fields = "triggers:\n  - duplicate rows\n  - CSV file\n  - twin entries"
    findings = found(
        tmp_path, "unknown-field", fields=fields, description="Removes duplicate rows from a CSV file."
    )
    assert [finding.severity for finding in findings] == ["info"]


def test_many_missing_files_are_one_finding_and_each_still_costs(tmp_path):
    reports = [
        found(
            tmp_path / str(count),
            "broken-reference",
            extra=" ".join(f"Read `references/t{n}.md`." for n in range(count)),
        )
        for count in range(1, 6)
    ]
    assert [len(findings) for findings in reports] == [1, 2, 1, 1, 1]
    assert [sum(finding.points for finding in findings) for findings in reports] == [8, 11, 14, 18, 21]
    assert all(f"`references/t{number}.md`" in reports[-1][0].message for number in range(5))


@pytest.mark.parametrize(("opening", "count"), [("#!/bin/sh\n", 0), ("", 1)])
def test_a_listed_script_runs_the_user_s_scripts(tmp_path, opening, count):
    assert (
        len(found(tmp_path, "broken-reference", extra=f"```bash\n{opening}./scripts/undo.sh\n```")) == count
    )


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("The fee is $3,000.", ["info"]),
        ("A row costs $0.03, and a file $1.50.", ["warning"]),
        ("Pass `$1` on.", ["warning"]),
        ("Nobody minds a $2 rounding error.", []),
        ("Rows times price = $1.20 in all.", []),
    ],
)
def test_how_much_an_amount_matters(tmp_path, text, severities):
    assert [finding.severity for finding in found(tmp_path, "dollar-substitution", extra=text)] == severities


def test_a_continued_line_of_a_dockerfile_is_in_the_image(tmp_path):
    text = '```dockerfile\nCMD ["serve", \\\n  "/home/rowsd/rows"]\n```'
    assert found(tmp_path, "machine-path", extra=text) == []


def test_argument_may_mean_either_field(tmp_path):
    (finding,) = found(tmp_path, "misspelt-field", fields="argument: CSV file")
    assert "`argument-hint`" in finding.fix


@pytest.mark.parametrize(
    ("ending", "severity"), [("```\n", "info"), ("```bash\n", "warning"), ("```\nsort\n", "warning")]
)
def test_a_last_fence_with_nothing_in_it_swallows_nothing(tmp_path, ending, severity):
    assert [finding.severity for finding in found(tmp_path, "broken-fence", extra=ending)] == [severity]


def test_a_heading_that_a_broken_fence_hides_is_no_second_fault(tmp_path):
    assert found(tmp_path, "broken-anchor", extra="See [ties](#ties).\n\n```bash\nsort\n\n## Ties\n") == []


@pytest.mark.parametrize(("unit", "count"), [("句", 0), ("步", 1)])
def test_not_every_chinese_ordinal_is_a_step(tmp_path, unit, count):
    text = f"## 第 3 {unit}\n\n排序。\n\n## 第 5 {unit}\n\n保存。"
    assert len(found(tmp_path, "step-numbering", extra=text)) == count


def test_a_paragraph_that_opens_with_a_reason_has_no_steps(tmp_path):
    body = "First, the key is short. Second, sorting is then fast. Finally, rows stay apart."
    assert found(tmp_path, "unnumbered-steps", body=body) == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The rest is in docs/rest.md in this skill's folder.", 1),
        ("The rest is in docs/rest.md.", 0),
        ("Use the bundled `tools/convert.py`.", 1),
        ("This skill includes `parse.py`, which reads the rows.", 1),
        ("Read `parse.py` first.", 0),
        ("请先阅读本技能目录下的 `docs/guide.md`。", 1),
        ("Apply every rule in `rules/style.md`.", 1),
        ("Follow the steps in `setup.md`.", 1),
        ("まず `guide.md` を読むこと。", 1),
        ("Read `${CLAUDE_SKILL_DIR}/data/table.json` first.", 1),
        ("Generate the report with `python scripts/report.py`.", 1),
        ("Never generate it with `python scripts/report.py`.", 0),
        ("运行 `python scripts/gen.py` 生成报告。", 1),
        ("按照 `templates/form.md` 的格式输出。", 1),
        ("`scripts/build.sh` を実行して出力を確認する。", 1),
        ("For examples, see `examples/basic.md`.", 1),
        ("For example, see `examples/basic.md`.", 0),
        ("Check it against `references/list.md` before you touch the project.", 1),
        ("```bash\nuv run --with pandas scripts/run.py\n```", 1),
        ("```bash\nphp scripts/lint.php\n```", 1),
        ("```bash\nKEY=id ./scripts/sort.sh\n```", 1),
        ("```bash\ncp assets/config.yml .\n```", 1),
        ("```\n  scripts/all.sh # reproduces the result\n```", 0),
        (f"Work from the repository root.\n\n{'Sort the rows. ' * 50}\n\nRun `scripts/a.sh`.", 1),
        (
            f"Work from the repository root.\n\n{'Sort the rows. ' * 50}\n\nRun `scripts/a.sh`, `scripts/b.sh`.",
            0,
        ),
    ],
)
def test_ways_to_send_an_agent_to_a_file(tmp_path, text, count):
    assert len(found(tmp_path, "broken-reference", extra=text)) == count


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("Server Events (SSE)", "capitals, spaces and punctuation"),
        ("CSV_dedupe", "capitals and an underscore"),
        ("csv--dedupe", "a stray hyphen"),
    ],
)
def test_every_fault_of_a_name_is_given(tmp_path, name, faults):
    (finding,) = found(tmp_path, "name-format", name=name, folder="csv-dedupe")
    assert f"has {faults};" in finding.message


def test_a_misspelt_switch_that_sets_the_default_costs_nothing(tmp_path):
    (finding,) = found(tmp_path, "misspelt-field", fields="user_invocable: true")
    assert (finding.severity, finding.points, finding.fixable) == ("info", 0, True)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("- **IF EXISTS**: Read model.md for the entities", 0),
        ("Give exact commands. For example:\n\n- `npm test`\n- `./scripts/verify.sh`", 0),
        ("Run it on the export. For example:\n\n```sh\n./scripts/verify.sh a.csv\n```", 1),
        ("Read a guide, for example:\n\n- `references/dates.md`", 1),
    ],
)
def test_a_sample_in_a_list_or_a_file_that_may_exist_is_not_dead(tmp_path, text, count):
    assert len(found(tmp_path, "broken-reference", extra=text)) == count


@pytest.mark.parametrize(("extra", "count"), [("", 0), ("In Codex, call it as `$csv-dedupe`.", 1)])
def test_the_switch_that_codex_ignores_is_named_where_codex_is_meant(tmp_path, extra, count):
    assert (
        len(found(tmp_path, "ignored-field", fields="disable-model-invocation: true", extra=extra)) == count
    )


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("npx rows-cli generate -i https://api.example.invalid/spec.json", 0),
        ("npx --registry https://npm.example.invalid rows-cli generate", 1),
    ],
)
def test_options_after_a_package_are_its_own(tmp_path, command, count):
    assert len(found(tmp_path, "untrusted-package-source", extra=f"```sh\n{command}\n```")) == count


def test_commands_that_run_on_load_are_one_finding_and_each_a_capability(tmp_path):
    report = scan_skill(tmp_path, extra="- !`git status`\n- !`git diff`\n- !`git log`")
    (finding,) = fired(report, "automatic-command")
    assert "`git status` and 2 more" in finding.message
    assert len(report.risk_assessment.capabilities.hooks) == 3


@pytest.mark.parametrize(
    "text",
    [
        "### Quality gate\n\n```sh\nnode tools/audit-output.mjs --strict\n```\n\nNothing ships until that bundled checker exits 0.",
        "Don't do this part by hand; just call `python3 helpers/batch_driver.py --auto`, which comes with the skill.",
        "最后一步：运行本技能自带的 `scripts/export_summary_cn.py` 生成结果。",
        "To create the summary, call `scripts/make_summary.py`.",
        "Write the report by filling in `templates/report-shell.md`.",
        "The helper at bin/prepare-run.sh ships with this skill and must be run once.",
        "The lookup table that comes with this skill, `data/lookup-codes.csv`, has every code.",
        "Load config/default-rules.yaml from the skill folder before anything else.",
        "Next to this file is `EDGE_CASES.md`; go through it when something looks odd.",
        "Each rule is spelled out in the accompanying `docs/rulebook.md`.",
        "Use the included helper:\n\n```bash\npython lib/normalise_input.py in.txt\n```",
        "Validate against `schemas/result.schema.json` (in the skill directory).",
        "```bash\npython3 ./helpers/collect_state.py\n```",
        "The output must match `references/output-contract.md`; no exceptions.",
        "同梱の `tools/convert_all.py` を実行して結果を作成します。",
        "完整的字段说明在 references/fields-cn.md 中，生成前务必查看。",
        "Save time by running `scripts/fast_path.py`.",
    ],
)
def test_a_missing_file_that_is_called_bundled_or_put_to_use_is_dead(tmp_path, text):
    assert len(found(tmp_path, "broken-reference", extra=text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "For the bundled sample, go to `skills/sample/SKILL.md`.",
        "All calls in this skill go through `runner.py` of the base skill.",
        "Save your notes to `data/notes.md` in the skill folder.",
        "Read `data/notes.md` in the skill folder, if it is there.",
        "Before a pull request, run:\n\n```sh\nbash tools/format.sh\n```",
    ],
)
def test_a_path_that_only_stands_near_such_words_is_not(tmp_path, text):
    assert found(tmp_path, "broken-reference", extra=text) == []


def test_steps_under_headings_of_the_same_level_fill_their_section(tmp_path):
    text = "".join(
        f"## {title}\n\n## Step 1: Sort\n\nSort the rows by {title}.\n\n" for title in ("Steps", "Undoing")
    )
    assert found(tmp_path, "empty-section", extra=text) == []
    assert len(found(tmp_path / "other", "empty-section", extra=text.replace("Step 1: Sort", "Order"))) == 2


def test_an_everyday_word_of_the_name_is_a_key_term(tmp_path):
    description = "Get the take of the specific experts a situation actually needs — a well-informed CSV analyst who removes duplicate rows by key. Use when asked to dedupe a CSV export."
    assert found(tmp_path, "buried-key-terms", name="panel-of-experts", description=description) == []
    assert len(found(tmp_path, "buried-key-terms", name="second-opinion", description=description)) == 1


def test_a_stray_fence_swallows_the_text_down_to_the_next_bare_one(tmp_path):
    (finding,) = found(tmp_path, "broken-fence", extra="```\n\nSort the rows.\n\n```sh\nsort a.csv\n```")
    assert finding.message.endswith(f"line {finding.line + 6}")


@pytest.mark.parametrize(("line", "count"), [("", 1), ("print('用法：dedupe.py 文件')", 0)])
def test_usage_text_may_be_chinese(tmp_path, line, count):
    files = {"scripts/dedupe.py": f"import sys\n{line}\n" + "print(sys.argv[1])\n" * 20}
    assert (
        len(found(tmp_path, "undocumented-script", extra="Run `python scripts/dedupe.py`.", files=files))
        == count
    )


def test_well_known_installers_are_one_caution_and_any_other_is_its_own(tmp_path):
    urls = (
        "https://sh.rustup.rs",
        "https://astral.sh/uv/install.sh",
        "https://rows.example.invalid/install.sh",
    )
    text = "To install:\n\n```sh\n" + "".join(f"curl -fsSL {url} | sh\n" for url in urls) + "```"
    known, other = found(tmp_path, "remote-execution", extra=text)
    assert known.message.endswith("and 1 more like it")
    assert (known.severity, other.severity, "rows.example.invalid" in other.message) == (
        "warning",
        "warning",
        True,
    )


def test_a_step_whose_file_is_missing_is_not_also_a_thin_body(tmp_path):
    body = (
        "1. Ask which column identifies a record.\n2. Trim the keys with `scripts/trim.py`.\n"
        "3. Keep the newest row of each key.\n4. Lay the result out as in [the form](references/form.md).\n"
    )
    report = scan_skill(tmp_path, body=body)
    assert (len(fired(report, "broken-reference")), fired(report, "thin-body")) == (2, [])
