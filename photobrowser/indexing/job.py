"""What the passes of one indexing run share."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from photobrowser.errors import Failure
from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.store import database
from photobrowser.store.database import Database
from photobrowser.workers import Pool, TaskFailed, Worker, cores, memory

T = TypeVar("T")
R = TypeVar("R")
TASKS = "photobrowser.indexing.tasks"
FILE_TIMEOUT = 120  # seconds that one file may take before its decoder counts as hung
COMMIT_EVERY = 0.5  # seconds; this much work is lost when a run is killed
# Each worker holds a copy of the networks, so there are more than the usual only where memory is ample.
USUAL_WORKERS = 8
MAX_WORKERS = 16
MEMORY_PER_WORKER = 2_000_000_000


@dataclass(frozen=True)
class Job:
    folder: Path
    directory: Path  # where the library is stored
    db: Database
    pool: Pool
    report: Report
    control: Control
    failed: dict[Stage, Failure] = field(default_factory=dict)  # the passes that this run left undone
    since: int | None = None  # a number of `store.changes`: the passes look only at what has changed since

    def rounds(
        self,
        stage: Stage,
        work: Callable[[Worker, T], R],
        items: Iterator[T],
        total: int,
        size: Callable[[T], int],
    ) -> Iterator[list[tuple[T, R]]]:
        """Spread work over the workers. What the caller stores of each round of results is then committed.

        In this way no transaction is open while the workers are waited for.
        """
        if not total:
            return
        database.commit(self.db)
        done = 0
        due = 0.0  # the first result is shown at once, and then the pauses double
        pause = COMMIT_EVERY / 4
        results: list[tuple[T, R]] = []
        self.report(Progress(stage, done, total))
        for item, future in self.pool.each(work, items, self.control):
            results.append((item, future.result()))
            done += size(item)
            if done == total or time.monotonic() > due:
                yield results
                database.commit(self.db)
                due = time.monotonic() + pause
                pause = min(2 * pause, COMMIT_EVERY)
                results = []
                self.report(Progress(stage, done, total))

    def each(
        self,
        stage: Stage,
        work: Callable[[Worker, T], R],
        items: Iterator[T],
        total: int,
        size: Callable[[T], int],
    ) -> Iterator[tuple[T, R]]:
        """`rounds`, one result at a time."""
        for results in self.rounds(stage, work, items, total, size):
            yield from results

    @contextmanager
    def failure_as_warning(self, stage: Stage) -> Iterator[None]:
        """If a task fails in this block, the run goes on with a warning. The next run tries again."""
        try:
            yield
        except TaskFailed as error:
            self.failed[stage] = Failure(str(self.folder), f"“{stage}” failed: {error}")

    def call(self, task: str, *arguments: Any) -> Any:
        """Run one task in one of the workers."""
        database.commit(self.db)
        ((_, future),) = self.pool.each(lambda worker, _: worker.call(task, *arguments), [None], self.control)
        return future.result()

    def call_alone(self, task: str, *arguments: Any) -> Any:
        """Run one task in a process of its own, so that the memory it needs is given back afterwards."""
        database.commit(self.db)
        try:
            return self.pool.spare.call(task, *arguments, report=self.report, control=self.control)
        finally:
            self.pool.spare.end()


def pool_size() -> int:
    return min(cores(), max(memory() // MEMORY_PER_WORKER, USUAL_WORKERS), MAX_WORKERS)


def batches(items: Sequence[T], size: int) -> Iterator[list[T]]:
    return (list(items[start : start + size]) for start in range(0, len(items), size))
