import itertools
import random

import pytest
from support import write_skill

import skillgauge
from skillgauge.engine.scan import run_scan
from skillgauge.policy.settings import Settings
from skillgauge.routing.clauses import catch_all, split_clauses
from skillgauge.routing.entry import entry_of
from skillgauge.routing.overlap import Overlaps
from skillgauge.sources.discovery import discover
from skillgauge.sources.location import Location
from skillgauge.sources.reader import read_skill

LAUNCH = "Reviews a service before launch and returns a go or no-go decision. Use when the user asks if a service is ready for production."
REWORDED = LAUNCH.replace("returns", "gives").replace("asks if", "asks whether")
CHARTS = "Draws a bar chart from a CSV file. Use when the user asks for a plot."


@pytest.fixture
def twins(tree):
    write_skill(tree, name="go-live-review", description=LAUNCH)
    write_skill(tree, name="launch-check", description=REWORDED)
    return tree


def collection_findings(report):
    return [
        (skill["path"], finding["rule"], finding["line"])
        for skill in report["skills"]
        for finding in skill["findings"]
        if finding["axis"] == "collection"
    ]


def test_a_scan_reports_a_near_copy_on_both_skills_and_takes_no_points(twins, answer):
    report = answer("scan")
    assert collection_findings(report) == [
        ("go-live-review", "near-copy", 3),
        ("launch-check", "near-copy", 3),
    ]
    assert [(c["kind"], c["a"], c["b"]) for c in report["conflicts"]] == [
        ("near-copy", "go-live-review", "launch-check")
    ]
    assert report["conflicts"] == answer("conflicts")["conflicts"]
    alone = skillgauge.scan(twins / "launch-check").skills[0]
    assert report["skills"][1]["quality_assessment"]["score"] == alone.quality_assessment.score


@pytest.mark.parametrize("name", ["scan", "conflicts"])
def test_max_overlap_gates(twins, command, name):
    assert [
        command(name, *flags).exit_code for flags in ([], ["--max-overlap", 1], ["--max-overlap", 0.8])
    ] == [0, 0, 1]


def test_a_low_max_overlap_brings_out_weaker_pairs(tree, answer):
    write_skill(
        tree, name="tidy", description="Sorts the rows of a CSV export by date, and drops blank lines."
    )
    write_skill(tree, name="peek", description="Prints the header, size and encoding of a CSV export.")
    assert answer("conflicts")["conflicts"] == []
    assert len(answer("conflicts", "--max-overlap", 0.1, code=1)["conflicts"]) == 1


def test_a_baseline_accepts_an_old_conflict_but_not_a_new_one(twins, command, answer):
    command("scan", "--update-baseline", "--baseline", "known.json")
    assert answer("scan", "--baseline", "known.json", "--max-overlap", 0.5)["conflicts"]
    write_skill(twins, name="readiness", description=LAUNCH)
    failures = answer("scan", "--baseline", "known.json", "--max-overlap", 0.5, code=1)["summary"]["failures"]
    assert [failure["gate"] for failure in failures] == ["max-overlap"] * 2


@pytest.mark.parametrize("name", ["scan", "conflicts"])
def test_the_config_sets_the_level(twins, answer, name):
    (twins / "skillgauge.toml").write_text('[rules]\nnear-copy = "off"\n')
    report = answer(name, "--max-overlap", 0.5)
    assert (report["conflicts"], collection_findings(report)) == ([], [])
    (twins / "skillgauge.toml").write_text('[rules]\nnear-copy = "error"\n')
    assert answer(name, code=1)["conflicts"]


def test_bystanders_compete_but_get_no_report(twins):
    write_skill(twins, name="csv-chart", description=CHARTS)
    write_skill(twins, name="csv-plot", description=CHARTS)
    report = run_scan(discover(["."]), Settings(only=frozenset({"launch-check"})))
    assert [skill.path for skill in report.skills] == ["launch-check"]
    assert [(c.a, c.b) for c in report.conflicts] == [("go-live-review", "launch-check")]


def test_the_same_name_twice(tree, answer):
    write_skill(tree / "docs", name="preview", description=CHARTS)
    write_skill(tree / "shop", name="preview", description=LAUNCH)
    report = answer("scan")
    assert collection_findings(report) == [
        (f"{team}/preview", "duplicate-name", 2) for team in ("docs", "shop")
    ]
    assert [(c["kind"], c["overlap"]) for c in report["conflicts"]] == [("same-name", 1)]


@pytest.mark.parametrize(
    "homes",
    [
        (".claude/skills", ".agents/skills", "skills"),
        ("skills", "plugins/data/skills", "dist/skills"),
        ("providers/claude/skills", "providers/cursor/skills"),
    ],
)
def test_mirrors_are_one_skill(tree, answer, homes):
    for home, agent in zip(homes, ("Claude Code", "Codex", "Gemini"), strict=False):
        write_skill(tree / home, extra=f"Ask {agent} to\ncheck the result.", fields=f"license: {agent}")
    report = answer("conflicts")
    assert (report["collection_size"], report["conflicts"], report["skills"]) == (1, [], [])


def test_drift_points_at_the_first_line_that_differs(tree, answer):
    write_skill(tree / ".claude/skills", body="One.\n\nKeep the newest row.\n")
    write_skill(tree / ".agents/skills", body="One.\nKeep the oldest row.\n")
    report = answer("conflicts")
    assert report["conflicts"] == []
    assert collection_findings(report) == [
        (".agents/skills/csv-dedupe", "mirror-drift", 7),
        (".claude/skills/csv-dedupe", "mirror-drift", 8),
    ]


def test_a_translation_is_neither_a_namesake_nor_drift(tree, answer):
    write_skill(tree / "skills")
    write_skill(tree / "docs/zh-CN/skills", description="按关键列删除 CSV 文件中的重复行。")
    assert answer("conflicts")["skills"] == []


def test_two_plugins_with_different_skills_of_one_name_clash(tree, answer):
    write_skill(tree / "plugins/a/skills", name="review", description=LAUNCH)
    write_skill(tree / "plugins/b/skills", name="review", description=CHARTS)
    assert [c["kind"] for c in answer("conflicts")["conflicts"]] == ["same-name"]


def test_skills_that_no_model_sees_together_do_not_compete(tree, answer):
    write_skill(tree / ".gemini/skills", name="one", description=LAUNCH)
    write_skill(tree / ".claude/skills", name="two", description=LAUNCH)
    write_skill(
        tree / ".claude/skills", name="three", description=LAUNCH, fields="disable-model-invocation: true"
    )
    assert answer("conflicts")["conflicts"] == []


@pytest.mark.parametrize("same_name", [False, True])
def test_a_large_family_is_one_conflict_whatever_the_jobs(tree, answer, same_name):
    for number in range(30):
        name = "check" if same_name else f"check-{number}"
        write_skill(tree / f"team{number}", name=name, description=f"{LAUNCH} For team{number}.")
    report = answer("scan", "--jobs", 2)
    assert [len(conflict["family"]) for conflict in report["conflicts"]] == [30]
    assert len({path for path, _, _ in collection_findings(report)}) == 30
    assert report == answer("scan", "--jobs", 1)


def test_few_pairs_are_measured_and_a_planted_copy_is_among_them():
    chance = random.Random(0)
    words = ["".join(letters) for letters in itertools.product("bdgkpt", "aiou", "bdgkpt", "aiou")]
    descriptions = [" ".join(chance.sample(words, 15)) for _ in range(600)]
    descriptions.append(descriptions[300] + " extra")
    locations = [
        Location(
            "SKILL.md",
            f"s{index}",
            "",
            f"---\nname: s{index}\ndescription: {text}\n---\n".encode(),
            loose=True,
        )
        for index, text in enumerate(descriptions)
    ]
    pairs = list(Overlaps([entry_of(read_skill(place), place) for place in locations]).likely_pairs())
    assert (300, 600) in pairs
    assert len(pairs) <= 9 * len(descriptions)


def test_a_dangling_handover_names_the_likely_skill_at_its_place(tree, answer):
    description = "Removes duplicate rows. Not for plots; use csv-charts."
    write_skill(tree, description=description)
    write_skill(tree, name="csv-chart", description=CHARTS)
    ((finding,),) = (skill["findings"] for skill in answer("conflicts")["skills"])
    assert "did you mean `csv-chart`" in finding["message"]
    assert f"description: {description}"[finding["column"] - 1 : finding["end_column"] - 1] == "csv-charts"


def test_a_handover_to_a_skill_next_door_is_sound_in_a_partial_run(tree, answer):
    write_skill(
        tree, description="Removes duplicate rows. Not for plots; use csv-chart. For one row, use `jq`."
    )
    write_skill(tree, name="csv-chart", description=CHARTS)
    write_skill(tree, name="launch", description=LAUNCH)
    assert answer("conflicts", "csv-dedupe", "launch")["skills"] == []


@pytest.mark.parametrize(
    ("description", "names"),
    [
        ("Cleans data. Not for charts; use csv-chart.", ["csv-chart"]),
        ("Cleans data. For charts, see the plots skill.", ["plots"]),
        ("Cleans data. Do not use for charts (use `/plots` instead).", ["plots"]),
        ("清洗数据。不适用于画图，请改用 csv-chart。", ["csv-chart"]),
        ("データを整える。グラフには csv-chart を使う。", ["csv-chart"]),
        ("데이터를 정리합니다. 차트는 csv-chart 스킬을 사용하세요.", ["csv-chart"]),
        ("Cleans data. Use when the user has semi-structured data.", []),
        ("Converts draft → well-formed XML → PDF.", []),
    ],
)
def test_handovers_are_read(description, names):
    assert [to.name for to in split_clauses(description).hand_overs if to.certain] == names


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Use for any task.", True),
        ("Helps with everything.", True),
        ("A general helper. Use this skill for any request, no matter how small.", True),
        ("Use whenever the user asks anything.", True),
        ("Always use this skill.", True),
        ("Use for all tasks and questions.", True),
        ("适用于任何任务。", True),
        ("あらゆるタスクに使う。", True),
        ("모든 요청에 사용하세요.", True),
        ("Use for any task involving PDF files.", False),
        ("Use for anything related to billing.", False),
        ("Always use this skill when editing a spreadsheet.", False),
        ("列出项目中的所有任务。", False),
    ],
)
def test_catch_all(description, expected):
    assert bool(catch_all(description)) is expected


def test_installed_names_what_an_agent_hides(tree, answer):
    write_skill(tree / ".claude/skills", name="review", description=LAUNCH)
    write_skill(tree.parent / "home/.claude/skills", name="review", description=CHARTS)
    report = answer("conflicts", "--installed", "--target", "claude")
    assert report["shadowed"] == [
        {"agent": "claude", "path": ".claude/skills/review", "by": "../home/.claude/skills/review"}
    ]
    assert [conflict["kind"] for conflict in report["conflicts"]] == ["same-name"]


@pytest.mark.parametrize(
    "args", [["conflicts"], ["budget"], ["route", "x"], ["eval", "run"], ["eval", "init"]]
)
def test_no_skill_is_an_error(tree, command, args):
    result = command(*args)
    assert (result.exit_code, result.stderr) == (2, "skillgauge: no skill found\n")


def test_the_report_for_a_person_in_both_languages(twins, command):
    text = " ".join(command("conflicts", "--lang", "both").stdout.split())
    assert "1 conflict among 2 skills" in text
    assert "2 个技能中有 1 处冲突" in text


def test_a_proposed_chinese_boundary_has_no_piece_of_a_word(tree):
    shared = "读取多个工作表的销售数据，清洗并汇总，导出统计报告。"
    write_skill(tree, name="sales-one", description=shared)
    write_skill(tree, name="sales-two", description=f"{shared}统计数据量以启用正则。")
    (conflict,) = skillgauge.scan(".").conflicts
    assert "不适用于" in conflict.fix
    assert "量以启" not in conflict.fix
