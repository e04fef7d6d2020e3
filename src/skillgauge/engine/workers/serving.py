"""The worker's side: reads the work and then lists of items, and answers each list as soon as it is done."""

import _thread
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, Literal, NoReturn

from skillgauge.garbage import collect_rarely

Answer = tuple[Literal["ready", "result", "error"], Any]

# How long a worker has to stop an external scanner and to remove its temporary files.
GRACE_SECONDS = 1.0


def serve_standard_streams() -> NoReturn:
    """The whole life of a worker that was started as a new program."""
    orders, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    serve(os.fdopen(orders, "rb"), os.fdopen(answers, "wb"))


def serve(orders: BinaryIO, answers: BinaryIO) -> NoReturn:
    """Work until `orders` ends, as it does however the parent goes. A forked worker must never return."""
    status = 1
    try:
        # Ctrl-C is for the parent to act on.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, _unwind)
        signal.set_wakeup_fd(-1)
        # What a third-party rule prints must not land in the report.
        sys.stdout = sys.stderr
        collect_rarely()
        _work(orders, answers)
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else 1
    finally:
        os._exit(status)


def _unwind(number: int, _frame: object) -> None:
    raise SystemExit(128 + number)


def _work(orders: BinaryIO, answers: BinaryIO) -> None:
    def answer(message: Answer) -> None:
        answers.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        answers.flush()

    work = pickle.load(orders)
    batches: SimpleQueue[list[object] | None] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, batches), daemon=True).start()
    answer(("ready", None))
    while (batch := batches.get()) is not None:
        try:
            answer(("result", work(batch)))
        except Exception as error:
            answer(("error", error))


def _listen(orders: BinaryIO, batches: "SimpleQueue[list[object] | None]") -> None:
    """On a thread of its own, so that the end of the orders is noticed in the middle of a skill."""
    with suppress(Exception):
        while True:
            batches.put(pickle.load(orders))
    _thread.interrupt_main(signal.SIGTERM)
    batches.put(None)
    time.sleep(GRACE_SECONDS)
    os._exit(1)
