"""Hears of changes in a library's folders, from a process of its own."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from photobrowser.indexing.events import Changed
from photobrowser.jobs import Progress
from photobrowser.library import OpenLibrary
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.workers import Worker

TASK = "photobrowser.indexing.watching:watch"


class Watcher(QObject):
    changed = Signal(object)  # the paths, or None where they are not known
    lost = Signal()  # it was watching and has failed, as when a drive goes

    def __init__(self, library: OpenLibrary, calls: TaskQueue, parent: QObject) -> None:
        super().__init__(parent)
        self.has_begun = False  # its process has reported since `start`
        self._library = library
        self._calls = calls
        self._worker = Worker()

    @property
    def is_running(self) -> bool:
        return self._calls.is_busy

    def start(self, begun: Worker | None = None) -> None:
        """Also again, as the folders may be others or may have been away."""
        self._calls.drop()
        self._worker.close()
        self._worker = worker = begun or Worker()

        def report(progress: Progress) -> None:
            self.has_begun = True
            if isinstance(progress, Changed):
                self._calls.post(partial(self._tell, progress))

        def watch() -> None:
            with worker:
                worker.call(TASK, *(root.folder for root in self._library.settings.roots), report=report)

        self.has_begun = False
        self._calls.latest(watch, failed=self._failed)

    def close(self) -> None:
        self._worker.close()

    def _tell(self, change: Changed) -> None:
        self.changed.emit(change.paths)

    def _failed(self, _: str) -> None:
        """One that never began is left to the next run, which starts it again."""
        if self.has_begun:
            self.lost.emit()
