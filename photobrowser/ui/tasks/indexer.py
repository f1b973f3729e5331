"""Keeps a library's index up to date while its window is open, from processes of its own."""

import time
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress, Stage
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.ui.tasks.downloader import Downloader
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.workers import Worker

# In milliseconds:
RESCAN_INTERVAL = 300_000  # network drives send no events
OFFLINE_RESCAN_INTERVAL = 15_000
EDIT_DELAY = 2500  # after an edit, as another often follows
LONG_PASS_TURN = 20  # seconds before a later engine's pass yields to a change
_LONG_PASSES = [engine.stage for engine in engines.ENGINES if engine is not engines.DEFAULT]


class Indexer(QObject):
    progressed = Signal(object)
    stopped = Signal()  # finished, failed or paused: see `error`, `is_offline` and `is_paused`

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: Progress | None = None  # None while it is not running
        self.error = ""
        self.is_offline = False
        self.is_paused = False
        self._library = library
        self._runs = tasks.queue(TaskKind.WAITING)
        self._watches = tasks.queue(TaskKind.WAITING)
        self._worker = Worker()
        self._watcher = Worker()
        self._is_due = False
        self._stage_began = 0.0
        self._was_watching = False
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self.request)
        self.downloader = Downloader(tasks, self)
        self.downloader.finished.connect(self.request)

    @property
    def is_running(self) -> bool:
        return self.progress is not None

    def request(self) -> None:
        """Index now, or again as soon as the present run allows."""
        self._is_due = True
        if not self.is_running and not self.is_paused:
            self._run()

    def request_soon(self, delay: int = EDIT_DELAY) -> None:
        self._next.start(delay)

    def restart(self) -> None:
        """At the user's wish, so a download that failed is tried again too."""
        self.downloader.forget_failure()
        self._run()

    def follow_engine(self) -> None:
        """After a change of engine. The passes that every engine needs go on undisturbed."""
        if self.progress is None or self.progress.stage in _LONG_PASSES:
            self.restart()
        else:
            self._is_due = True
            self.downloader.forget_failure()
            self._download()

    def _download(self) -> None:
        with suppress(PhotobrowserError):  # the run says what is wrong with the settings
            self.downloader.want(engines.named(self._library.settings.engine))

    def _run(self) -> None:
        """Every pass resumes, so nothing is lost by ending the run before."""
        self._end_run()
        self._is_due = False
        self.is_paused = False
        self._download()
        self._worker = worker = Worker()

        def run() -> Any:
            def report(progress: Progress) -> None:
                self._runs.post(lambda: self._progressed(progress) if worker is self._worker else None)

            with worker:
                return worker.call(
                    "photobrowser.indexing.run:index_for_parent", str(self._library.directory), report=report
                )

        self._progressed(Progress(Stage.FINDING))
        self._runs.latest(
            run, lambda result: self._finished(result.get("offline", ""), "offline" in result), self._finished
        )
        if not self._watches.is_busy:
            self.watch()

    def watch(self) -> None:
        """Begin again, as the folder may be another or may have been away."""
        self._watches.drop()
        self._watcher.close()
        self._watcher = watcher = Worker()

        def report(progress: Progress) -> None:
            self._was_watching = True
            if progress.stage == "changed":
                self._watches.post(self.request)

        def watch() -> None:
            with watcher:
                watcher.call("photobrowser.indexing.watching:watch", str(self._library.folder), report=report)

        def failed(_: str) -> None:
            if self._was_watching:  # the drive may have gone. Otherwise the next rescan tries again.
                self.request_soon(OFFLINE_RESCAN_INTERVAL)

        self._was_watching = False
        self._watches.latest(watch, failed=failed)

    def pause(self) -> None:
        self._end_run()
        self.is_paused = True
        self.downloader.stop()
        self.stopped.emit()

    def close(self) -> None:
        self._end_run()
        self.downloader.stop()
        self._watcher.close()

    def _end_run(self) -> None:
        self._next.stop()
        self._runs.drop()
        self._worker.close()
        self._worker = Worker()
        self.progress = None

    def _progressed(self, progress: Progress) -> None:
        if self.progress is None or progress.stage != self.progress.stage:
            self._stage_began = time.monotonic()
            self.downloader.start_if_due()
        self.progress = progress
        self.progressed.emit(progress)
        if (
            self._is_due
            and progress.stage in _LONG_PASSES
            and time.monotonic() - self._stage_began > LONG_PASS_TURN
        ):
            self._run()

    def _finished(self, error: str, is_offline: bool = False) -> None:
        if self.is_offline and not is_offline:
            self.watch()
        self.progress = None
        self.error = error
        self.is_offline = is_offline
        self.downloader.start_if_due()
        self.stopped.emit()
        if self._is_due:
            self._run()
        elif not self._next.isActive():
            self._next.start(OFFLINE_RESCAN_INTERVAL if is_offline else RESCAN_INTERVAL)
