"""What a plain scan imports is most of its time for one skill."""

import subprocess
import sys

import pytest

from skillgauge.skill import syntax

SKILL = """---
name: tide-times
description: Looks up high and low tides for a harbour. Use when the user asks when the tide turns.
---
# Tide times

1. Ask which harbour and which day.
2. Read that day's row of the harbour's tide table.
3. Check that high and low water alternate, then report both times.
"""
LISTING_MODULES = """
import sys
from skillgauge.cli.main import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
NEVER = """
anthropic asyncio concurrent dask difflib distributed http importlib.metadata jsonschema logging mcp multiprocessing
openai platformdirs pygls radon rich ssl subprocess tarfile truststore zipfile
skillgauge.engine.diff skillgauge.engine.fixing skillgauge.engine.workers skillgauge.lsp skillgauge.mcp
skillgauge.models skillgauge.reports.html skillgauge.reports.markdown skillgauge.routing skillgauge.scoring.craft
skillgauge.scoring.engineering skillgauge.scoring.guides skillgauge.scoring.install skillgauge.scoring.ship
skillgauge.security.external skillgauge.security.rules
"""
ONLY_FOR_CODE = "json pathlib tempfile tree_sitter urllib skillgauge.security.code.shell"


def imported(tmp_path, text, *flags):
    (tmp_path / "tide-times").mkdir()
    (tmp_path / "tide-times" / "SKILL.md").write_text(text, "utf-8")

    def modules(*arguments):
        done = subprocess.run(
            [sys.executable, "-c", *arguments], cwd=tmp_path, capture_output=True, check=True
        )
        return set(done.stderr.decode().split())

    # Whatever this environment's `.pth` files import is none of ours.
    at_start = modules("import sys; print(*sys.modules, file=sys.stderr)")
    return modules(LISTING_MODULES, "scan", "tide-times", *flags) - at_start


@pytest.mark.parametrize("format_", ["terminal", "json"])
def test_a_plain_scan_imports_nothing_heavy_or_optional(tmp_path, format_):
    modules = imported(tmp_path, SKILL, "--format", format_)
    assert {"skillgauge.security.inspection", "skillgauge.scoring.cost"} <= modules
    assert modules.intersection((NEVER + ONLY_FOR_CODE).split()) == set()


def test_a_shell_fence_loads_its_grammar_without_the_package(tmp_path):
    modules = imported(tmp_path, SKILL + "\n```sh\ngrep Dover tides.txt\n```\n")
    assert "tree_sitter" in modules
    assert {name for name in modules if name.startswith("tree_sitter_") and "." not in name} == set()
    assert "importlib.resources" not in modules
    assert "skillgauge.security.code.python" not in modules


def test_a_frozen_program_takes_a_grammar_from_its_package(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert syntax.grammar.__wrapped__("tsx").id_for_node_kind("jsx_element", True)
    assert "tree_sitter_typescript" in sys.modules
