"""Which pairs compete: each is a name, a description, a name and a description."""

import json
import re

import pytest
from support import write_skill

# fmt: off
COMPETING = [
    ("pdf-tables", "Extracts tables from PDF files and saves them as CSV. Use when the user needs tabular data out of a PDF.",
     "table-grabber", "Pulls tabular data out of PDF documents into spreadsheets. Use when someone wants the tables in a PDF report."),
    ("meeting-notes", "Summarizes meeting transcripts into decisions and action items. Use when the user shares a meeting transcript.",
     "call-recap", "Condenses the transcription of a meeting into a recap with follow-up tasks and what was decided. Use after a call."),
    ("commit-writer", "Writes a git commit message from the staged changes. Use when the user asks for a commit message.",
     "git-message", "Drafts commit messages by reading the staged diff. Use when committing work to git."),
    ("pr-review", "Reviews a pull request for bugs, style problems and missing tests. Use when the user asks for a code review.",
     "diff-inspector", "Examines the changes in a PR and points out defects, style issues and untested code. Use before merging."),
    ("release-notes", "Writes release notes from merged pull requests. Use when preparing a release.",
     "changelog-maker", "Generates a changelog from the PRs merged since the last version. Use when the user is about to ship a version."),
    ("invoice-reminder", "Sends reminder emails for overdue invoices. Use when a customer has not paid on time.",
     "payment-chaser", "Drafts a follow-up mail to clients whose bills are overdue. Use when a payment is late."),
    ("image-shrinker", "Compresses and resizes images for the web. Use when pictures are too large.",
     "photo-optimizer", "Makes photos smaller by resizing and compressing them. Use when an image file is too big for a website."),
    ("sql-tuner", "Speeds up slow SQL queries by reading the query plan and suggesting indexes. Use when a query is slow.",
     "query-optimizer", "Optimizes database query performance with EXPLAIN plans and index advice. Use when SQL takes too long to run."),
    ("trip-planner", "Plans a trip with flights, hotels and a daily itinerary. Use when the user wants to plan a vacation.",
     "travel-agent", "Builds travel itineraries, including accommodation and airfare. Use for holiday planning."),
    ("flaky-fixer", "Finds out why a test fails intermittently and repairs it. Use when tests are flaky in CI.",
     "test-stabilizer", "Diagnoses and fixes unreliable tests that pass on one CI run and fail on the next."),
    ("weekly-report", "根据本周的工作记录生成周报。当用户要求写周报或总结本周工作时使用。",
     "work-summary", "汇总一周的工作内容，撰写每周工作汇报。用户需要周报时触发。"),
    ("huiyi-jiyao", "把会议录音或文字记录整理成会议纪要，提取决议和待办事项。当用户需要整理会议内容时使用。",
     "meeting-digest", "根据会议记录生成纪要，列出会上的决定与后续任务。用户说“总结一下这个会”时触发。"),
    ("fapiao", "从发票图片中识别金额、税号和开票日期，并汇总成报销表格。",
     "baoxiao", "提取票据照片里的金额与日期，整理为费用报销单。用户要报销时使用。"),
    ("doc-translate", "Translates technical documents from English to Chinese and keeps the formatting.",
     "fanyi", "把英文技术文档翻译成中文，保留原有格式。"),
    ("gijiroku", "会議の文字起こしから議事録を作成します。議事録の作成を依頼されたときに使用します。",
     "meeting-memo", "ミーティングの内容を要約して議事録を書く。会議のメモをまとめたいときに使う。"),
    ("contract-review", "계약서를 검토하고 위험 조항을 찾아냅니다. 계약서 검토를 요청할 때 사용하세요.",
     "contract-risk", "계약 문서의 리스크 조항을 분석하고 리뷰합니다. 계약서 확인이 필요할 때 사용합니다."),
]

DISTINCT = [
    ("pdf-tables", "Extracts tables from PDF files and saves them as CSV. Use when the user needs tabular data out of a PDF.",
     "pdf-tables-old", "DEPRECATED - extracts tables from PDF files and saves them as CSV."),
    ("scan-mri", "Used for generating synthetic body MRI volumes with the Voxgen model. Not for training data.",
     "scan-mri-brain", "Used for generating synthetic brain MRI volumes with the Voxgen model. Not for training data."),
    ("rj-lakes-and-ponds", "Use when submitting to River Journal: Lakes & Ponds. Gives the journal's scope, house style, fees, length limits and reasons for desk rejection.",
     "riviere", "Use when submitting to Rivière. Gives the journal's scope, house style, fees, length limits and reasons for desk rejection by a river journal."),
    ("river-review", "Use when submitting to River Review. Gives the journal's scope, house style, fees, length limits and reasons for desk rejection.",
     "river-review-letters", "Use when submitting to River Review Letters. Gives the journal's scope, house style, fees, length limits and reasons for desk rejection."),
    ("pdf-merge", "Merges several PDF files into one. Use when the user wants to combine PDFs.",
     "pdf-split", "Splits a PDF file into pages. Use when the user wants to divide a PDF."),
    ("deploy-aws", "Deploys a web service to AWS. Use when the user asks to deploy to AWS.",
     "deploy-azure", "Deploys a web service to Azure. Use when the user asks to deploy to Azure."),
    ("python-tests", "Writes unit tests for Python code with pytest. Use when the user asks for tests.",
     "go-tests", "Writes unit tests for Go code with testify. Use when the user asks for tests."),
    ("docx", "Document creation, editing and analysis. Use for .docx files: creating, modifying content or adding comments.",
     "pptx", "Presentation creation, editing and analysis. Use for .pptx files: creating, modifying content or adding comments."),
    ("csv-dedupe", "Removes duplicate rows from a CSV file by key column. Use when the user reports repeated records in an export.",
     "csv-chart", "Draws a bar or line chart from a CSV file. Use when the user wants to visualize an export."),
    ("resize-images", "Use this skill when the user asks to resize images. Handles the task step by step and returns the result.",
     "book-flights", "Use this skill when the user asks to book flights. Handles the task step by step and returns the result."),
    ("invoice-create", "Creates an invoice for a customer from a list of billable hours.",
     "invoice-reminder", "Sends a reminder to a customer whose invoice is overdue."),
    ("db-backup", "Backs up a PostgreSQL database to object storage. Use when the user asks for a database backup.",
     "db-migrate", "Writes and applies PostgreSQL schema migrations. Use when the user changes a database table."),
    ("unit-tests", "Writes tests for a web application. Use when the user asks for tests. Not for browser flows; use e2e-tests.",
     "e2e-tests", "Writes tests for a web application. Use when the user asks for tests. Not for single functions; use unit-tests."),
    ("sales-report", "Writes the quarterly report of a company from its figures. Do not use for hiring or headcount.",
     "hiring-report", "Writes the quarterly report of a company from its figures. Do not use for sales or revenue."),
    ("zhoubao", "根据工作记录生成工作汇报。不适用于月度汇报，请改用 yue-bao。",
     "yue-bao", "根据工作记录生成工作汇报。不适用于每周汇报，请改用 zhoubao。"),
    ("fanyi", "当用户需要把文章翻译成英文时使用此技能。", "tianqi", "当用户需要查询城市天气时使用此技能。"),
    ("code-review", "コードの差分をレビューして指摘をまとめる。設計の相談には design-review を使う。",
     "design-review", "コードの設計をレビューして指摘をまとめる。差分の確認は code-review を使う。"),
    ("weather", "도시의 날씨를 조회합니다. 날씨를 요청할 때 사용하세요.", "stocks", "회사의 주식 가격을 조회합니다. 주가를 요청할 때 사용하세요."),
]
# fmt: on


def write_pair(root, a, first, b, second):
    for name, description in ((a, first), (b, second)):
        write_skill(root, name=name, description=json.dumps(description, ensure_ascii=False))


@pytest.mark.parametrize("pair", COMPETING, ids=lambda pair: pair[0])
def test_a_paraphrase_competes_until_the_proposed_boundaries_are_added(tree, answer, pair):
    write_pair(tree, *pair)
    (conflict,) = answer("conflicts")["conflicts"]
    assert {conflict["a"], conflict["b"]} == {pair[0], pair[2]}
    assert all(word.lower() in (pair[1] + pair[3]).lower() for word in conflict["shared"])
    assert len(conflict["shared"]) >= 2
    added = dict(re.findall(r'Add to `(.+?)`: "(.+?)"', conflict["fix"]))
    if len(added) == 2:
        write_pair(tree, pair[0], f"{pair[1]} {added[pair[0]]}", pair[2], f"{pair[3]} {added[pair[2]]}")
        report = answer("conflicts")
        assert (report["conflicts"], report["skills"]) == ([], [])
    else:
        assert "Merge the two" in conflict["fix"]


@pytest.mark.parametrize("pair", DISTINCT, ids=lambda pair: pair[0])
def test_skills_that_can_be_told_apart_do_not_compete(tree, answer, pair):
    write_pair(tree, *pair)
    report = answer("conflicts")
    assert (report["conflicts"], report["skills"]) == ([], [])


def test_one_job_for_two_products_is_no_conflict(tree, answer):
    jobs = {
        "rebuttal": "Drafts a point-by-point reply to the referees of a {} manuscript, in a respectful tone.",
        "figures": "Sizes plots, fonts and legends to the column widths of {}.",
        "letter": "Writes the cover letter that tells the editor of {} why the result matters.",
    }
    for series, venue in (("cell", "Cell"), ("molcell", "Molecular Cell")):
        for job, description in jobs.items():
            write_skill(tree, name=f"{series}-{job}", description=description.format(venue))
    assert answer("conflicts")["conflicts"] == []
