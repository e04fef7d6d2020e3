"""The process ends early, and must lose nothing by it."""

import subprocess
import sys

PROGRAM = """
import atexit, sys
import skillgauge.cli.main
from skillgauge.cli.launch import launch

def main():
    atexit.register(print, "handler", end="")
    print("buffered ", end="")
    raise {ending}

skillgauge.cli.main.main = main
launch()
"""


def run(ending):
    return subprocess.run(
        [sys.executable, "-c", PROGRAM.format(ending=ending)], capture_output=True, text=True
    )


def test_output_exit_handlers_and_the_status_survive():
    done = run("SystemExit(2)")
    assert (done.stdout, done.stderr, done.returncode) == ("buffered handler", "", 2)


def test_any_other_ending_is_left_to_python():
    done = run("SystemExit('a message')")
    assert (done.stdout, done.stderr, done.returncode) == ("buffered handler", "a message\n", 1)


def test_yaml_whose_patterns_were_put_off_still_works_whole():
    done = run("SystemExit(repr(__import__('yaml').safe_load('[1, yes, 2020-01-02]')))")
    assert done.stderr == "[1, True, datetime.date(2020, 1, 2)]\n"
    assert run("SystemExit(type(__import__('re').compile('a')).__name__)").stderr == "Pattern\n"
