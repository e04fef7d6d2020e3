"""The start and end of the process. Left to Python, they add a twentieth to a scan of one skill."""

import atexit
import os
import sys
from contextlib import suppress

from skillgauge.garbage import collect_rarely


def launch() -> None:
    collect_rarely()
    status: list[int] = []
    # Registered first, so that it runs last.
    atexit.register(_leave_at_once, status)
    from skillgauge.cli.main import main

    try:
        main()
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            status.append(leaving.code)
        raise


def _leave_at_once(status: list[int]) -> None:
    """Spares taking every module and automaton apart. After any trouble, Python ends in its usual way."""
    if status:
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status[0])
