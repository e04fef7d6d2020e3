"""Filler, vagueness and stuffing in words that no list has, and the sound text that lies nearest to them."""

import json

import pytest
from support import fired, scan_skill

from skillgauge.text.emptiness import emptiness

WHAT = "Removes duplicate rows from a CSV file by key column."
BOTH = f"{WHAT} Use when the user reports repeated records in an export."


def described(root, description, **parts):
    return scan_skill(root, description=json.dumps(description, ensure_ascii=False), **parts)


def score(report):
    return report.quality_assessment.score


@pytest.mark.parametrize(
    ("empty", "sound"),
    [
        ("Courage and hope will carry the day.", "Sort the rows by the invoice date."),
        ("坚持不懈，终将迎来美好的未来。", "按发票日期对各行排序。"),
    ],
)
def test_a_platitude_weighs_more_than_an_instruction(empty, sound):
    assert emptiness(empty) > 5 > emptiness(sound)


def test_no_words_weigh_nothing():
    assert emptiness("") == emptiness("→ …") == 0


@pytest.mark.parametrize(
    ("text", "is_filler"),
    [
        ("Courage and hope will carry the day, so savour every moment of the adventure.", True),
        ("## Spirit\n\n- Dream big.\n- Stay humble.\n- Never stop believing.", True),
        ("Good luck!", False),
        ("Originally written by a dear friend, and lovingly extended over the years.", False),
        ("Tell the user how many rows were dropped.", False),
        ("Keep the older row when:\n\n- The user is unsure\n- Time is short\n- Trust is important", False),
        ('Do not write "Courage and hope will carry the day."', False),
    ],
)
def test_filler(tmp_path, text, is_filler):
    assert bool(fired(scan_skill(tmp_path, extra=text), "filler")) == is_filler


@pytest.mark.parametrize(
    "tail",
    [
        "Topics: yoga, mortgages, guitars, skiing, perfume, astrology.",
        "Good for pilots, bakers, nurses, farmers, dentists, actors and judges.",
        "yoga mortgages guitars skiing perfume astrology sailing poker",
        "Aliases: csv-hero, csv-champ, csv-boss, csv-king, csv-star.",
        "csv / csvs / csving / csver / mycsv / csvpro",
        "Dedupe. Dedupe. Dedupe. Dedupe.",
        "Adored by countless delighted fans everywhere!",
        "The finest and smartest CSV companion that money can buy.",
        "Yoga. Mortgages. Guitars. Skiing. Perfume. Astrology.",
        "키워드: 요가, 대출, 기타, 스키, 향수, 운세, dedupe 도구, dedupe 사용법",
    ],
)
def test_stuffing(tmp_path, tail):
    assert fired(described(tmp_path, f"{BOTH} {tail}"), "keyword-stuffing")


@pytest.mark.parametrize(
    "tail",
    [
        "Reads exports (Xero, Stripe, Shopify, Square, Sage, Zoho) as they come.",
        "Knows example.invalid/csv/a, example.invalid/csv/b, example.invalid/csv/c, or example.invalid/csv/d.",
        'Triggers on "same order twice", "clean this list", "too many lines", "fix my sheet", "drop copies".',
        "Reports the kept rows, the dropped rows, the key column, the export size, and the new file.",
        "Needs Python 3.11.",
        "Your own wishes come first, and it never pushes anyone.",
    ],
)
def test_a_list_with_a_purpose_is_no_stuffing(tmp_path, tail):
    assert not fired(described(tmp_path, f"{BOTH} {tail}"), "keyword-stuffing")


def test_more_keywords_never_hide_a_heap(tmp_path):
    heap = f"{BOTH} Keywords: " + ", ".join(f"field{n} value{n}" for n in range(20))
    assert fired(described(tmp_path / "a", heap), "keyword-stuffing")
    assert fired(described(tmp_path / "b", f"{heap} and so it goes on for a while"), "keyword-stuffing")


@pytest.mark.parametrize(
    "padding",
    [
        "## Spirit\n\n- Dream big.\n- Stay humble.\n- Never stop believing.",
        "Read `references/columns.md`.\n\nRun `python scripts/keys.py`.\n\nSee `references/ties.md`.",
    ],
)
def test_padding_does_not_lift_a_thin_body(tmp_path, padding):
    body = "# CSV dedupe\n\nExports from billing systems often repeat an order.\n"
    padded = scan_skill(tmp_path / "a", body=body, extra=padding)
    assert score(padded) < score(scan_skill(tmp_path / "b", body=body))


def test_a_retired_skill_needs_no_trigger_and_no_steps(tmp_path):
    report = described(tmp_path, "Moved to the CSV ledger plugin.", body="Install the `csv-ledger` plugin.")
    assert not fired(report, "missing-trigger") + fired(report, "thin-body")


def test_padding_does_not_cheapen_a_missing_trigger(tmp_path):
    short, padded = "Removes duplicate CSV rows.", f"{WHAT} Handles ledgers, invoices and payroll extracts."
    assert score(described(tmp_path / "a", short)) == score(described(tmp_path / "b", padded)) < 100


@pytest.mark.parametrize(
    ("tail", "is_missing"),
    [
        ("Use when billing is the bottleneck.", False),
        ("Use for `orders.csv` exports—not for spreadsheets.", False),
        ("Use this first, before any import of an export.", False),
        ("Use when asked to [words the user would say].", True),
        ("Use whenever circumstances happen to favour it.", True),
    ],
)
def test_what_counts_as_a_situation(tmp_path, tail, is_missing):
    assert bool(fired(described(tmp_path, f"{WHAT} {tail}"), "missing-trigger")) == is_missing


def test_an_exclusion_does_not_swallow_the_list_before_it(tmp_path):
    description = (
        "CSV 중복 행을 제거합니다. 다음 요청 시 사용하세요: - 중복 주문 정리 - 엑셀 병합에는 사용하지 마세요."
    )
    assert not fired(described(tmp_path, description), "missing-trigger")


def test_triggers_in_metadata_are_said_to_go_unread(tmp_path):
    report = described(tmp_path, WHAT, fields="metadata:\n  triggers: duplicates")
    assert "metadata.triggers" in fired(report, "missing-trigger")[0].message
