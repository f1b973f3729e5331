"""Making the engines' networks ready for a run, so that a large download holds up no earlier pass."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Self

from photobrowser.indexing.job import TASKS, Job
from photobrowser.jobs import Progress, Stage
from photobrowser.networks import engines
from photobrowser.networks.engines import Engine
from photobrowser.store import database
from photobrowser.workers import Worker

PREPARE = f"{TASKS}:prepare"
REPORT_INTERVAL = 0.1  # seconds, while nothing but the download goes on


class Preparation:
    """Downloads and builds an engine's networks in a process of its own. Leaving the block stops that."""

    def __init__(self, job: Job, engine: Engine) -> None:
        self.job = replace(job, report=self._report_beside)  # for the passes that run meanwhile
        self._job = job
        self._engine = engine
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(1)
        self._under_way: Future[None] | None = None
        self._progress = Progress(Stage.PREPARING)

    def __enter__(self) -> Self:
        engines.remove_downloads()  # any that a kill, or a GPU that is gone, has left
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()
        self._thread.shutdown()

    def wait_for(self, step: Engine) -> None:
        """Once the quickest engine has its networks, the others' arrive beside its pass."""
        if step != engines.DEFAULT:
            self._finish()
        elif not engines.is_built(step):
            self._job.call_alone(PREPARE, step.name)
        if self._under_way is None and not engines.is_built(self._engine):
            self._under_way = self._thread.submit(self._prepare)

    def _report_beside(self, progress: Progress) -> None:
        is_under_way = self._under_way and not self._under_way.done()
        self._job.report(replace(progress, beside=self._progress) if is_under_way else progress)

    def _prepare(self) -> None:
        def note(progress: Progress) -> None:
            self._progress = progress  # a program's `progress` function is only ever called on its own thread

        with self._worker:
            self._worker.call(PREPARE, self._engine.name, report=note)

    def _finish(self) -> None:
        if self._under_way is None:
            return
        database.commit(self._job.db)
        reported = None
        while wait([self._under_way], REPORT_INTERVAL).not_done:
            self._job.control.check()
            if reported != self._progress:
                reported = self._progress
                self._job.report(reported)
        self._under_way.result()
