"""The pool, with real processes."""

import json
import os
import signal
import subprocess
import sys

import pytest

from skillgauge.engine import pool
from skillgauge.engine.workers import starting
from skillgauge.errors import SkillgaugeError
from skillgauge.sources.location import Location

both_ways = pytest.mark.parametrize("no_fork", ["", "1"], ids=["fork", "spawn"])
PLACES = [Location("", str(number), "") for number in range(40)]


def finished(process):
    out, err = process.communicate(timeout=120)
    assert "Traceback" not in err, err
    return [json.loads(line) for line in out.splitlines()], err


@both_ways
def test_each_dead_worker_costs_the_skill_that_it_was_on(registry, no_fork):
    scan = registry.scan("--jobs", 2, ACTS="s03=SIGKILL s20=SIGSEGV s07=print", SKILLGAUGE_NO_FORK=no_fork)
    lines, err = finished(scan)
    first, second = lines[-1]["skipped"]
    assert (first["path"], second["path"]) == ("skills/s03", "skills/s20")
    assert "SIGKILL" in first["reason"]
    assert "SIGSEGV" in second["reason"]
    assert "skipped skills/s03" in err
    names = [line["name"] for line in lines if line["type"] == "skill"]
    assert names == [f"s{number:02}" for number in range(registry.size) if number not in (3, 20)]
    assert scan.returncode == 2


@both_ways
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda pid: os.killpg(pid, signal.SIGINT), 130),
        (lambda pid: os.kill(pid, signal.SIGTERM), -15),
        (lambda pid: os.kill(pid, signal.SIGKILL), -9),
    ],
    ids=["ctrl-c", "terminated", "killed"],
)
def test_no_worker_outlives_the_scan_even_in_the_middle_of_a_skill(registry, no_fork, stop, status):
    scan = registry.scan("--jobs", 2, ACTS="s00=wait", SKILLGAUGE_NO_FORK=no_fork)
    busy = registry.worker_on("s00")
    workers = scan.children(recursive=True)
    assert len(workers) == 2
    assert (busy.cmdline() != scan.cmdline()) == (bool(no_fork) or sys.platform != "linux")
    stop(scan.pid)
    assert finished(scan) == ([], "")
    assert scan.returncode == status
    registry.wait_until_gone(workers)


@both_ways
def test_a_worker_killed_from_outside_has_its_batch_done_again(registry, no_fork):
    scan = registry.scan("--jobs", 2, ACTS="s02=wait", SKILLGAUGE_NO_FORK=no_fork)
    registry.worker_on("s02").kill()
    lines, _ = finished(scan)
    assert lines == finished(registry.scan("--jobs", 1))[0]
    assert lines[-1]["summary"]["skills"] == registry.size


def test_lines_are_out_before_the_last_skill_is_done(registry):
    last = f"s{registry.size - 1}"
    scan = registry.scan("--jobs", 2, "--output", "out.jsonl", ACTS=f"{last}=wait")
    registry.worker_on(last)
    report = registry.root / "out.jsonl"
    registry.until(lambda: report.exists() and report.read_text().count("\n") == registry.size - 1)
    registry.release(last)
    finished(scan)
    assert json.loads(report.read_text().splitlines()[-1])["summary"]["skills"] == registry.size


def test_a_script_needs_no_main_guard_and_nothing_is_imported_from_the_working_directory(registry):
    script = registry.marks / "script.py"
    script.write_text(
        "import multiprocessing, psutil, skillgauge\n"
        "multiprocessing.set_start_method('spawn')\n"
        "seen, children = set(), psutil.Process().children\n"
        "pooled = skillgauge.scan('skills', jobs=2, progress=lambda *_: seen.update(children()))\n"
        "print(len(seen), len(children()), pooled == skillgauge.scan('skills', jobs=1))\n"
    )
    for module in ("pickle", "signal", "queue", "skillgauge", "yaml"):
        (registry.root / f"{module}.py").write_text("raise SystemExit('imported')")
    assert registry.start(script, SKILLGAUGE_NO_FORK="1").communicate(timeout=120) == ("2 0 True\n", "")


def test_an_error_in_the_work_reaches_the_caller():
    with pytest.raises(TypeError, match="has no len"):
        list(pool.map_in_order(len, PLACES, 2))


@pytest.mark.skipif(os.name == "nt", reason="needs a shell script")
def test_workers_that_cannot_start_are_blamed_on_no_skill(tmp_path, monkeypatch):
    broken = tmp_path / "python"
    broken.write_text("#!/bin/sh\nexit 3\n")
    broken.chmod(0o755)
    monkeypatch.setenv("SKILLGAUGE_NO_FORK", "1")
    monkeypatch.setattr(sys, "executable", str(broken))
    with pytest.raises(SkillgaugeError, match=r"cannot start a worker process \(exit status 3\)"):
        list(pool.map_in_order(repr, PLACES, 2))


def test_another_frozen_program_is_not_started_again(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert not starting.is_possible()
    assert set(pool.map_in_order(lambda _: os.getpid(), PLACES, 2)) == {os.getpid()}


@pytest.mark.parametrize(("quota", "cores"), [("max 100000", 6), ("150000 100000", 2), ("900 100", 6)])
def test_the_default_is_the_cores_that_may_be_used(tmp_path, monkeypatch, quota, cores):
    (tmp_path / "cpu.max").write_text(f"{quota}\n")
    monkeypatch.setattr(pool, "_CPU_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(6)), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    assert pool.usable_cores() == cores


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_worker_can_be_forked_beside_one_that_died_at_the_same_moment():
    program = """
import time
from skillgauge.engine.workers.starting import start

dead = start([])
dead.process.kill()
dead.answers.close()
replacement = start([dead])
replacement.dismiss()
replacement.wait(time.monotonic() + 5)
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
