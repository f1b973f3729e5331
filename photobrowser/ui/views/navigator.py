"""Going from view to view in one library, and keeping the result of the present one up to date."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from photobrowser.library import OpenLibrary
from photobrowser.search import topics
from photobrowser.search.completion import Completion
from photobrowser.ui.tasks.queues import ignore
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import History, View

POLL_INTERVAL = 400  # milliseconds between looks at the index
POLL_INTERVAL_WHILE_EMPTY = 100  # the first photos are eagerly awaited
PHOTOS_PER_MILLISECOND = 20  # by which the interval grows, as a large catalogue is slow to read again
WARM_UP_DELAY = 300  # milliseconds in which the first thumbnails have the GIL to themselves


class Navigator(QObject):
    arrived = Signal()  # at a view, whose result is still to come
    found = Signal(object, object)  # the result, and the one before it or None
    failed = Signal(str)
    polled = Signal()

    def __init__(
        self, library: OpenLibrary, tasks: TaskGroup, scrolled: Callable[[], int], parent: QObject
    ) -> None:
        """`scrolled` says how far the present view is scrolled, for the way back to it."""
        super().__init__(parent)
        self.history = History()
        self.result: ViewResult | None = None
        self.is_typing = False  # the next keys then amend this visit, and make no other
        self._library = library
        self._scrolled = scrolled
        self._finder = Finder(library)
        self._searches = tasks.queue(TaskKind.INTERACTIVE)
        self._references = tasks.queue(TaskKind.INTERACTIVE)
        self._completions = tasks.queue(TaskKind.INTERACTIVE)
        self._warming = tasks.queue(TaskKind.BULK)
        self._poll = QTimer(self, interval=POLL_INTERVAL)
        self._poll.timeout.connect(self._look_for_changes)

    @property
    def view(self) -> View:
        return self.history.view

    def start(self) -> None:
        self._poll.start()
        self._arrive()

    def close(self) -> None:
        self._poll.stop()
        self._finder.close()

    def go(self, view: View) -> None:
        self.is_typing = False
        if view != self.view:
            self.history.go(view, self._scrolled())
        self._moved()

    def go_like(self, file: Callable[[], Path]) -> None:
        """To the photos like any picture. `file` is called in the background, and may first write it."""

        def reference() -> str:
            name = str(file())
            return self._library.path_of(name) or name

        self._references.latest(reference, lambda path: self.go(View(like=path)), self.failed.emit)

    def amend(self, view: View) -> None:
        """Change this visit without making another."""
        self.history.amend(view)
        self._arrive()

    def step(self, by: int) -> None:
        if self.history.can_step(by):
            self.is_typing = False
            self.history.step(by, self._scrolled())
            self._moved()

    def type(self, text: str) -> None:
        start = View() if self.view.is_about_topics else self.view
        view = replace(start, text=text, shows_weaker=False)
        if self.is_typing and text:
            self.history.amend(view)
        elif view != self.view:
            self.history.go(view, self._scrolled())
        self.is_typing = bool(text)
        self._moved()

    def complete(self, text: str, done: Callable[[list[Completion]], object]) -> None:
        """Only the completions last asked for arrive."""
        self._completions.latest(partial(self._finder.complete, text), done)

    def refresh(self) -> None:
        """After a change to what was typed or saved."""
        self._finder.outdate()
        self._find()

    def follow_index(self) -> None:
        """After an indexing run."""
        self.refresh()
        self._warm_up()

    def _moved(self) -> None:
        self._references.drop()
        self._arrive()

    def _arrive(self) -> None:
        self.arrived.emit()
        self._find()

    def _find(self) -> None:
        self._searches.latest(partial(self._finder.find, self.view), self._found, self._not_found)

    def _look_for_changes(self) -> None:
        self.polled.emit()
        if self._searches.is_busy:
            return
        view = self.view
        shown = self.result
        self._searches.latest(
            lambda: None if shown and shown.snapshot.is_current() else self._finder.find(view),
            lambda result: self._found(result) if result else None,
            self._not_found if view.like else ignore,  # otherwise the indexer says what is wrong
        )

    def _found(self, result: ViewResult) -> None:
        before = self.result
        self.result = result
        if before and before.overview is not result.overview:
            old = before.overview.topics
            new = result.overview.topics.values()
            self.history.renumber(
                lambda number: topics.successor(old[number], new) if number in old else None
            )
            if self.view.topic != result.view.topic:
                self._arrive()
                return
        if photos := len(result.snapshot):
            self._poll.setInterval(POLL_INTERVAL + photos // PHOTOS_PER_MILLISECOND)
        else:
            self._poll.setInterval(POLL_INTERVAL_WHILE_EMPTY)
        self.found.emit(result, before)
        if before is None:
            QTimer.singleShot(WARM_UP_DELAY, self, self._warm_up)

    def _warm_up(self) -> None:
        self._warming.latest(self._finder.warm_up)

    def _not_found(self, message: str) -> None:
        if self.view.like and self.result and self.result.view != self.view:
            self.amend(self.result.view)
        elif self.view.like:  # it has gone since it was shown
            self.amend(replace(self.view, like=None, mode="photos"))
        self.failed.emit(message)
