"""Keeping the suggested searches true to the library as it changes."""

from PySide6.QtCore import QObject, QTimer, Signal

from photobrowser.library import OpenLibrary
from photobrowser.search import examples, topics
from photobrowser.search.examples import Example
from photobrowser.search.overview import Overview
from photobrowser.ui.tasks.drift import Drift
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind

DELAY = 700  # milliseconds without a change; chosen, so that thumbnails and the user's own search go first


class Examples(QObject):
    changed = Signal()

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.current: list[Example] = []
        self._library = library
        self._queue = tasks.queue(TaskKind.BULK)
        self._overview: Overview | None = None
        self._drift = Drift()  # only tasks use these two
        self._made: list[Example] = []
        self._pause = QTimer(self, singleShot=True, interval=DELAY)
        self._pause.timeout.connect(lambda: self._queue.latest(self._find, self._found))

    def follow(self, overview: Overview, is_indexing: bool) -> None:
        """They cost several searches, so an indexing run gets them only once: when it first has topics."""
        if overview is self._overview:
            return
        if not is_indexing:
            self._overview = overview
            self._pause.start()
        elif overview.topics and not (self.current or self._pause.isActive() or self._queue.is_busy):
            self._pause.start()

    def _find(self) -> list[Example]:
        with self._library.reading() as snapshot:
            names = [topic.label for topic in topics.of_library(snapshot) if not topic.is_hidden]
            with self._drift.if_outdated(snapshot, *names) as is_outdated:
                if is_outdated:
                    self._made = examples.of_library(snapshot, self._library.references())
        return self._made

    def _found(self, found: list[Example]) -> None:
        if found != self.current:
            self.current = found
            self.changed.emit()
