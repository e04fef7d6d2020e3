"""The start and end of the process. Left to Python, they add a tenth to a scan of one skill."""

import atexit
import os
import re
import sys
from contextlib import suppress
from importlib import import_module

from skillgauge.garbage import collect_rarely
from skillgauge.text.patterns import regex


def launch() -> None:
    collect_rarely()
    status: list[int] = []
    # Registered first, so that it runs last.
    atexit.register(_leave_at_once, status)
    _import_yaml_lightly()
    from skillgauge.cli.main import main

    try:
        main()
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            status.append(leaving.code)
        raise


def _import_yaml_lightly() -> None:
    """PyYAML spends half of its import on patterns that its C parser never uses, so they wait for their first use."""
    compile_now = re.compile
    re.compile = regex  # type: ignore[assignment]
    try:
        import_module("yaml")
    finally:
        re.compile = compile_now


def _leave_at_once(status: list[int]) -> None:
    """Spares taking every module and automaton apart. After any trouble, Python ends in its usual way."""
    if status:
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status[0])
