"""Reads the text in pictures between the indexing runs, so the library counts as ready meanwhile."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from photobrowser.extras import TEXT
from photobrowser.jobs import Progress, Stage
from photobrowser.library import OpenLibrary
from photobrowser.store import database, picture_texts
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.workers import Worker

TASK = "photobrowser.indexing.picture_text.reading_text:read_for_parent"


class Unread(NamedTuple):
    """In pictures."""

    in_reach: int
    offline: int


def work_for_pass(library: OpenLibrary) -> Unread | None:
    """None where it is not to run."""
    if not (library.settings.text and TEXT.is_installed):
        return None
    with database.read_transaction(library.directory) as db:
        offline = picture_texts.left(db, only_offline=True)
        return Unread(picture_texts.left(db) - offline, offline)


class TextPass(QObject):
    changed = Signal()  # see `left`, `is_paused` and `error`

    def __init__(self, directory: Path, calls: TaskQueue, parent: QObject) -> None:
        super().__init__(parent)
        self.left = 0  # pictures that it has yet to read, also while it gives way to a run or is paused
        self.offline = 0  # further unread pictures, which it cannot reach
        self.work_left: float | None = None  # as in `Progress`
        self.is_paused = False
        self.is_running = False
        self.error = ""
        self._directory = directory
        self._calls = calls
        self._is_its_turn = False
        self._has_retried = False  # the pictures that failed, which `left` does not count
        self._worker = Worker()

    def take_turn(self, unread: Unread | None) -> None:
        """After a run, with what `work_for_pass` says. One that failed waits for `forget_failures`."""
        left, self.offline = unread or (0, 0)
        if unread is None:
            self.error = ""
        if not left:
            self.is_paused = False
        self._is_its_turn = unread is not None and not self.error and (left > 0 or not self._has_retried)
        if not self._is_its_turn:
            self._stop()
        self.left = left if self._is_its_turn else 0
        self._start()

    def give_way(self) -> None:
        """What it has stored is not read again."""
        self._is_its_turn = False
        self._stop()

    def pause(self) -> None:
        """Indexing goes on following the folder."""
        self.is_paused = True
        self._stop()
        self.changed.emit()

    def resume(self) -> None:
        self.is_paused = False
        self._start()

    def forget_failures(self) -> None:
        self.error = ""
        self._has_retried = False

    def _start(self) -> None:
        if self._is_its_turn and not (self.is_running or self.is_paused):
            self._worker = worker = Worker()

            def report(progress: Progress) -> None:
                self._calls.post(lambda: self._progressed(progress) if worker is self._worker else None)

            def read() -> None:
                with worker:
                    worker.call(TASK, str(self._directory), report=report)

            self.is_running = True
            self._calls.latest(read, lambda _: self._ended(""), self._ended)
        self.changed.emit()

    def _stop(self) -> None:
        self._calls.drop()
        self._worker.close()
        self._worker = Worker()
        self.is_running = False
        self.work_left = None

    def _progressed(self, progress: Progress) -> None:
        if progress.stage == Stage.READING_TEXT and progress.total:
            self.left = progress.total - progress.done
            self.work_left = progress.work_left
            self.changed.emit()

    def _ended(self, error: str) -> None:
        self.is_running = False
        self._is_its_turn = False
        self._has_retried = True
        self.left = 0
        self.work_left = None
        self.error = error
        self.changed.emit()
