"""Hands items to worker processes, puts their answers in order, and replaces a worker that dies."""

import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic

from skillgauge.engine.pool import Item, Result
from skillgauge.engine.workers.serving import GRACE_SECONDS, Answer
from skillgauge.engine.workers.starting import Child, start
from skillgauge.errors import SkillgaugeError
from skillgauge.results.report import Skipped
from skillgauge.text.messages import Text

# One to work on, and one to go on with.
_BATCHES_HELD = 2
# One slow skill holds back those after it, and only this many wait in memory.
_LOOK_AHEAD = 4096
_FAILED_STARTS = 3

_DIED = Text(
    "the worker process died on this skill ({cause}); scan it again on its own",
    "工作进程在处理该技能时终止（{cause}）；请单独重新扫描它",
)
_EXIT_STATUS = Text("exit status {status}", "退出状态 {status}")


class _Worker:
    """It answers in order, so the first batch that it `holds` is the one that it is working on."""

    def __init__(self, child: Child, inbox: "SimpleQueue[tuple[_Worker, Answer | None]]") -> None:
        self.child, self.inbox = child, inbox
        self.holds: deque[range] = deque()
        self.is_ready = False
        self.listener = threading.Thread(target=self._listen, daemon=True)

    def send(self, order: object) -> None:
        pickled = pickle.dumps(order, pickle.HIGHEST_PROTOCOL)
        # If it has died, the listener says so.
        with suppress(OSError):
            self.child.orders.write(pickled)
            self.child.orders.flush()

    def _listen(self) -> None:
        # A thread for each, since Windows cannot wait on several pipes.
        with suppress(Exception), self.child.answers as answers:
            while True:
                self.inbox.put((self, pickle.load(answers)))
        self.inbox.put((self, None))


class Crew(Generic[Item, Result]):
    """The workers of one run."""

    def __init__(
        self,
        work: Callable[[Sequence[Item]], Sequence[Result]],
        items: Sequence[Item],
        size: int,
        largest: int,
    ) -> None:
        self.work, self.items, self.size = work, items, size
        self.workers: list[_Worker] = []
        self.inbox: SimpleQueue[tuple[_Worker, Answer | None]] = SimpleQueue()
        self.waiting = deque(_batches(len(items), size, largest))
        self.done: dict[int, Result | Skipped] = {}
        self.failed_starts = 0

    def results(self) -> Iterator[Result | Skipped]:
        try:
            self._hire(self.size)
            for index in range(len(self.items)):
                while index not in self.done:
                    self._hand_out(index + _LOOK_AHEAD)
                    # On Windows, Ctrl-C does not end a wait.
                    with suppress(Empty):
                        self._receive(*self.inbox.get(timeout=0.2))
                yield self.done.pop(index)
        finally:
            self._stop()

    def _hire(self, count: int) -> None:
        try:
            for _ in range(count):
                self.workers.append(_Worker(start(other.child for other in self.workers), self.inbox))
            # Only now, since a process with threads is not forked.
            for worker in self.workers[-count:]:
                worker.listener.start()
                worker.send(self.work)
        except (OSError, RuntimeError) as error:
            raise _cannot_start(str(error)) from error

    def _hand_out(self, limit: int) -> None:
        for worker in self.workers:
            while worker.is_ready and len(worker.holds) < _BATCHES_HELD:
                if not self.waiting or self.waiting[0].start >= limit:
                    return
                worker.holds.append(self.waiting.popleft())
                worker.send([self.items[index] for index in worker.holds[-1]])

    def _receive(self, worker: _Worker, answer: Answer | None) -> None:
        if answer is None:
            self._replace(worker)
        elif answer[0] == "ready":
            worker.is_ready, self.failed_starts = True, 0
        elif answer[0] == "error":
            raise answer[1]
        else:
            self.done.update(zip(worker.holds.popleft(), answer[1], strict=True))

    def _replace(self, worker: _Worker) -> None:
        worker.child.dismiss()
        cause = _cause(worker.child.wait(time.monotonic() + GRACE_SECONDS))
        self.workers.remove(worker)
        if worker.holds:
            lost = worker.holds.popleft()
            if len(lost) == 1:
                self.done[lost[0]] = Skipped(self.items[lost[0]].path, _DIED.fill(cause=cause))
            else:
                worker.holds.extend(range(index, index + 1) for index in lost)
            self.waiting = deque(sorted((*worker.holds, *self.waiting), key=lambda batch: batch.start))
        elif not worker.is_ready:
            self.failed_starts += 1
            if self.failed_starts >= _FAILED_STARTS * self.size:
                raise _cannot_start(cause)
        self._hire(1)

    def _stop(self) -> None:
        for worker in self.workers:
            worker.child.dismiss()
        deadline = time.monotonic() + GRACE_SECONDS
        for worker in self.workers:
            worker.child.wait(deadline)
            if worker.listener.ident:
                worker.listener.join(GRACE_SECONDS)
            else:
                worker.child.answers.close()


def _batches(count: int, workers: int, largest: int) -> Iterator[range]:
    """They shrink toward the end, so that the workers finish together."""
    start = 0
    while start < count:
        end = start + min(largest, 1 + (count - start) // (3 * workers))
        yield range(start, end)
        start = end


def _cause(status: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-status if status < 0 else status - 128).name
    return _EXIT_STATUS.fill(status=status)


def _cannot_start(cause: str) -> SkillgaugeError:
    return SkillgaugeError(f"cannot start a worker process ({cause}); --jobs 1 needs none")
