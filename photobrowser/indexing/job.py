"""What the passes of one indexing run share."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from photobrowser.jobs import Control, Progress, Report
from photobrowser.store import properties
from photobrowser.store.database import Database
from photobrowser.workers import Pool, Worker, cores

T = TypeVar("T")
TASKS = "photobrowser.indexing.tasks"
FILE_TIMEOUT = 120  # seconds that one file may take before its decoder counts as hung
COMMIT_EVERY = 0.5  # seconds; this much work is lost when a run is killed
MAX_WORKERS = 8  # each holds a copy of the networks


@dataclass(frozen=True)
class Job:
    folder: Path
    directory: Path  # where the library is stored
    db: Database
    pool: Pool
    report: Report
    control: Control

    def each(
        self,
        stage: str,
        work: Callable[[Worker, T], Any],
        items: Iterator[T],
        total: int,
        size: Callable[[T], int] = lambda _: 1,
    ) -> Iterator[tuple[T, "Future[Any]"]]:
        """Spread work over the workers. What the caller stores of the results is committed as it goes.

        Results come in bursts, so that no transaction is open while the workers are waited for.
        """
        if not total:
            return
        properties.commit(self.db)
        done, committed, burst = 0, time.monotonic(), []
        self.report(Progress(stage, done, total))
        for item, future in self.pool.each(work, items, self.control):
            burst.append((item, future))
            done += size(item)
            if time.monotonic() - committed > COMMIT_EVERY:
                yield from burst
                properties.commit(self.db)
                committed, burst = time.monotonic(), []
                self.report(Progress(stage, done, total))
        yield from burst
        properties.commit(self.db)
        self.report(Progress(stage, done, total))

    def call(self, task: str, *arguments: Any) -> Any:
        """Run one task in one of the workers."""
        properties.commit(self.db)
        ((_, future),) = self.pool.each(lambda worker, _: worker.call(task, *arguments), [None], self.control)
        return future.result()

    def call_alone(self, task: str, *arguments: Any) -> Any:
        """Run one task in a process of its own, so that the memory it needs is given back afterwards."""
        properties.commit(self.db)
        with Worker() as worker:
            return worker.call(task, *arguments, report=self.report, control=self.control)


def pool_size() -> int:
    return min(cores(), MAX_WORKERS)


def batches(items: Sequence[T], size: int) -> Iterator[list[T]]:
    return (list(items[start : start + size]) for start in range(0, len(items), size))
