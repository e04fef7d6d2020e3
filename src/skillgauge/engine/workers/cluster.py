"""Hands a scan's skills to a Dask cluster whose workers see the same files at the same paths."""

import logging
import os
import pickle
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from skillgauge.engine.job import Job, Scanned, batch_size, scan_locations
from skillgauge.errors import SkillgaugeError
from skillgauge.extras import require_extra
from skillgauge.policy.plugins import third_party_rules
from skillgauge.policy.settings import Settings
from skillgauge.results.report import Skipped
from skillgauge.sources.process import time_limit
from skillgauge.text.messages import Text, excerpt
from skillgauge.version import __version__

if TYPE_CHECKING:
    from distributed import Client

_BATCHES_A_THREAD = 4
_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 2
_POLL_SECONDS = 1
# The working directory is the whole process's, and a second thread would only wait for the interpreter.
_ONE_AT_A_TIME = threading.Lock()

_DIED = Text(
    "each worker that was given this skill died; scan it again on its own",
    "处理该技能的每个工作进程都已终止；请单独重新扫描它",
)


class _Order(NamedTuple):
    """One batch, and what a worker needs to give the same results as this process would."""

    edition: str
    folder: str
    settings: Settings
    jobs: Sequence[Job]


def scan_on_cluster(
    address: str, jobs: Sequence[Job], settings: Settings
) -> Generator[Scanned | Skipped, None, None]:
    """Each job's outcome, in order. Dask gives the work of a worker that dies to another."""
    patience = time_limit("SKILLGAUGE_CLUSTER_TIMEOUT", 60)
    with _connected(address, min(patience, _CONNECT_SECONDS)) as client:
        try:
            yield from _Cluster(client, settings, patience).outcomes(jobs)
        except Exception as error:
            cause = str(error) if isinstance(error, SkillgaugeError) else f"{type(error).__name__}: {error}"
            raise SkillgaugeError(f"the cluster at {address} failed: {excerpt(cause, 400)}") from error


@contextmanager
def _connected(address: str, seconds: float) -> "Iterator[Client]":
    require_extra("cluster", "distributed")
    from distributed import Client

    # With no address, Dask would take one from its own config, or start a cluster.
    if not address.strip():
        raise SkillgaugeError("--scheduler is empty")
    with ExitStack() as undo:
        # Dask logs as tracebacks what is raised here too.
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        try:
            client = Client(address, timeout=seconds, set_as_default=False)
        except Exception as error:
            raise SkillgaugeError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            yield client
        finally:
            with suppress(Exception):
                client.close(timeout=_CLOSE_SECONDS)


class _Cluster:
    def __init__(self, client: "Client", settings: Settings, patience: float) -> None:
        self.client, self.patience = client, patience
        self.order = _Order(_edition(), os.getcwd(), settings, ())
        self.threads, self.counted_at = 0, -float("inf")

    def outcomes(self, jobs: Sequence[Job]) -> Iterator[Scanned | Skipped]:
        """Only a few batches are out at a time, so neither the cluster nor this process piles up results."""
        pending: deque[tuple[Sequence[Job], Any]] = deque()
        sent = 0
        while pending or sent < len(jobs):
            window = _BATCHES_A_THREAD * max(self._count_threads(), 1)
            while sent < len(jobs) and len(pending) < window:
                batch = jobs[sent : sent + min(batch_size(self.order.settings), 1 + len(jobs) // window)]
                pending.append((batch, self._submit(batch)))
                sent += len(batch)
            yield from self._gather(*pending.popleft())

    def _submit(self, batch: Sequence[Job]) -> Any:
        # As bytes, which Dask does not search for tasks.
        return self.client.submit(scan_batch, pickle.dumps(self.order._replace(jobs=batch)), pure=False)

    def _gather(self, batch: Sequence[Job], future: Any) -> Iterator[Scanned | Skipped]:
        from distributed import KilledWorker

        try:
            outcomes = pickle.loads(self._result(future))
        except KilledWorker:
            # Dask has given up on the batch. Its halves show which skill is to blame.
            if len(batch) == 1:
                yield Skipped(batch[0].path, _DIED)
            else:
                for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
                    yield from self._gather(half, self._submit(half))
        else:
            yield from outcomes

    def _result(self, future: Any) -> bytes:
        waiting_since = time.monotonic()
        while True:
            with suppress(TimeoutError):
                pickled: bytes = future.result(timeout=_POLL_SECONDS)
                return pickled
            if self._count_threads():
                waiting_since = time.monotonic()
            elif time.monotonic() - waiting_since > self.patience:
                raise SkillgaugeError(f"it has had no worker for {self.patience:g} seconds")

    def _count_threads(self) -> int:
        """Asked again now and then, since workers come and go."""
        if time.monotonic() - self.counted_at >= _POLL_SECONDS:
            self.threads, self.counted_at = sum(self.client.nthreads().values()), time.monotonic()
        return self.threads


def scan_batch(pickled: bytes) -> bytes:
    """Runs on a Dask worker."""
    order: _Order = pickle.loads(pickled)
    roots = (job.location.root for job in order.jobs if job.location.content is None)
    for folder in dict.fromkeys((order.folder, *roots)):
        if not os.path.isdir(folder):
            raise SkillgaugeError(f"a worker cannot see {folder}; it must be on a shared file system")
    with _ONE_AT_A_TIME, chdir(order.folder):
        if (edition := _edition()) != order.edition:
            raise SkillgaugeError(f"a worker has {edition}, but this is {order.edition}")
        return pickle.dumps(scan_locations(order.settings, order.jobs))


def _edition() -> str:
    added = ", ".join(rule.id for rule in third_party_rules())
    return f"skillgauge {__version__}" + (f" with the rules {added}" if added else "")
