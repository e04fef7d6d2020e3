"""Spreads skills over the machine's cores."""

import math
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from skillgauge.results.report import Skipped


class Placed(Protocol):
    @property
    def path(self) -> str: ...


Item = TypeVar("Item", bound=Placed)
Result = TypeVar("Result")

# With fewer skills than this for each, starting the workers costs more than they save.
_WORTH_A_WORKER = 12
_CPU_QUOTA = "/sys/fs/cgroup/cpu.max"


def map_in_order(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None, largest: int = 1
) -> Generator[Result | Skipped, None, None]:
    """`map`, on `jobs` processes. `work` must be picklable. An item whose worker dies comes back as `Skipped`.

    A caller that may leave early closes the generator, which stops the workers. `largest` is as for `map_in_batches`.
    """
    return map_in_batches(partial(_one_by_one, work), items, jobs, largest)


def _one_by_one(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [*map(work, items)]


def map_in_batches(
    work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item], jobs: int | None, largest: int
) -> Generator[Result | Skipped, None, None]:
    """`map_in_order`, for work that takes up to `largest` items at a time, and that is safe to do twice.

    The items of a batch whose worker dies are done again one by one, to find which is to blame.
    """
    most = len(items) // _WORTH_A_WORKER
    if most > 1 and (size := min(most, jobs or usable_cores())) > 1:
        from skillgauge.engine.workers import crew, starting

        if starting.is_possible():
            yield from crew.Crew(work, items, size, largest).results()
            return
    for start in range(0, len(items), largest):
        yield from work(items[start : start + largest])


def usable_cores() -> int:
    """The cores that this process may run on, or as many as its container's quota amounts to."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError), open(_CPU_QUOTA, encoding="ascii") as limits:
        quota, period = map(int, limits.read().split())
        return min(cores, math.ceil(quota / period))
    return cores
