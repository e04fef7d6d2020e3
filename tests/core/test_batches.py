"""Skills are analysed several at a time, and none may notice the others."""

from support import write_skill

from skillgauge.engine import job
from skillgauge.engine.job import Job, scan_locations
from skillgauge.policy.settings import Settings
from skillgauge.results.report import Skipped
from skillgauge.sources.discovery import discover


def jobs_in(folder):
    return [Job(location, wants_entry=True) for location in discover([folder]).locations]


def test_together_or_alone_or_in_small_groups_the_results_are_the_same(monkeypatch, request):
    jobs = jobs_in(request.config.rootpath / "tests" / "cases")
    alone = [scan_locations(Settings(), [one])[0] for one in jobs]
    assert len({scanned.report.quality_assessment.score for scanned in alone}) > 5
    assert scan_locations(Settings(), jobs) == alone
    monkeypatch.setattr(job, "_BYTES_OF_A_GROUP", 2000)
    assert scan_locations(Settings(), jobs) == alone


def test_a_skill_that_fails_costs_the_rest_of_its_batch_nothing(tmp_path):
    for name in ("first", "second", "third"):
        write_skill(tmp_path, name=name)
    jobs = jobs_in(tmp_path)
    (tmp_path / "second" / "SKILL.md").unlink()
    first, second, third = scan_locations(Settings(), jobs)
    assert (first.report.name, third.report.name) == ("first", "third")
    assert isinstance(second, Skipped)
    assert "cannot be opened" in second.reason


def test_a_shared_measure_that_crashes_costs_only_the_rules_that_ask_for_it(tmp_path, monkeypatch):
    write_skill(tmp_path, name="Bad_Name")
    monkeypatch.setattr("skillgauge.rules.signals.statements.sentence_stops", lambda _: 1 / 0)
    (scanned,) = scan_locations(Settings(), jobs_in(tmp_path))
    assert {"rule-crashed", "name-format"} <= {finding.rule for finding in scanned.report.findings}
