"""Going from view to view in one library, and keeping the result of the present one up to date."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from photobrowser.jobs import Control
from photobrowser.library import OpenLibrary
from photobrowser.search import topics
from photobrowser.search.completion import Completion
from photobrowser.search.overview import Overview
from photobrowser.ui.tasks.queues import ignore
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views import arranging, holding, left_out
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import History, View

POLL_INTERVAL = 400  # milliseconds between looks at the index
POLL_INTERVAL_WHILE_EMPTY = 100  # the first photos are eagerly awaited
PHOTOS_PER_MILLISECOND = 100  # by which the interval grows, as each change costs a large library more
WARM_UP_DELAY = 500  # milliseconds in which the first thumbnails and their places have the GIL to themselves


@dataclass(frozen=True)
class Display:
    """What the navigator asks of the widgets that show its results."""

    scrolled: Callable[[], int]  # how far the present view is, for the way back to it
    blend: Callable[[], float]
    has_slid: Callable[[], bool]  # in the present view
    is_working: Callable[[], bool]  # on the results, which must then hold still


class _Asked(IntEnum):
    """How much of the next result the user has asked for, so that it shows even under their hands."""

    NOTHING = auto()
    EDITS = auto()
    ALL = auto()


class Navigator(QObject):
    arrived = Signal()  # at a view, whose result is still to come
    found = Signal(object, object)  # the result, and the one before it or None
    failed = Signal(str)
    polled = Signal()
    searching = Signal(bool)  # whether the user waits for a search

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, display: Display, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History()
        self.result: ViewResult | None = None
        self.is_typing = False  # the next keys then amend this visit, and make no other
        self.has_stepped = False  # to this view, by Back or Forward
        self.is_held = False  # indexing has changed the results, and `refresh` would show that
        self._is_beginning = False  # while the first view is still being looked up
        self._library = library
        self._display = display
        self._scrolled = display.scrolled
        self._asked = _Asked.NOTHING  # it outlasts a search that a later one replaces
        self._standing: ViewResult | None = None  # the result whose order is shown
        self._numbered_by: Overview | None = None  # whose topics the history speaks of
        self._completing: object = None  # stands for the completions last asked for
        self._control = Control()  # of the search under way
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

    def begin_at(self, view: Callable[[], View]) -> None:
        """In the place of the first view, unless the user is quicker. `view` is called in the background."""

        def begin(first: View) -> None:
            self._is_beginning = False
            self.amend(first)

        self._is_beginning = True
        self._searches.drop()
        self._references.latest(view, begin, lambda _: begin(View()))

    def begin_here(self) -> None:
        """The user was quicker than `begin_at`."""
        if self._is_beginning:
            self._is_beginning = False
            self._references.drop()
            self._find()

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

        self.begin_here()
        self._references.latest(reference, lambda path: self.go(View(like=path)), self.failed.emit)

    def amend(self, view: View) -> None:
        """Change this visit without making another."""
        self.history.amend(view)
        self._arrive()

    def show_weaker(self) -> None:
        self.history.amend(replace(self.view, shows_weaker=True))
        self._find()

    def step(self, by: int) -> None:
        if self.history.can_step(by):
            self.is_typing = False
            self.history.step(by, self._scrolled())
            self._moved(has_stepped=True)

    def type(self, text: str) -> None:
        start = self.view if self.view.is_searchable else View()
        view = replace(start, text=text, shows_weaker=False)
        if self.is_typing and text:
            self.history.amend(view)
        elif view != self.view:
            self.history.go(view, self._scrolled())
        self.is_typing = bool(text)
        self._moved()

    def complete(self, text: str, blend: float, offer: Callable[[list[Completion]], bool]) -> None:
        """Only those last asked for arrive: at once, and again with each count while `offer` shows them."""
        view = self.view if self.view.is_searchable else View()

        def arrived(found: list[Completion]) -> None:
            if offer(found) and not view.like and any(each.count is None for each in found):
                self._searches.when_idle(partial(count, found))

        def count(found: list[Completion]) -> None:
            """Each count is a search, which must not take the cores from the one that the user waits for."""
            if self._completing is arrived:
                self._completions.latest(partial(self._finder.count_next, found, view, blend), arrived)

        self._completing = arrived
        self._completions.latest(partial(self._finder.complete, text), arrived)

    def refresh(self) -> None:
        """After the user has changed what the results depend on, or has asked for them as they are now."""
        self._ask(_Asked.ALL)
        self.reread()

    def follow_edit(self) -> None:
        """A caption takes effect at once, but does not bring in what indexing has changed meanwhile."""
        self._ask(_Asked.EDITS)
        self.reread()

    def reread(self) -> None:
        """After a change that gives no reason to move the results."""
        self._finder.outdate()
        self._find()

    def follow_index(self) -> None:
        """After an indexing run."""
        self.reread()
        self._warm_up()

    def look_for_first_photos(self) -> None:
        """The indexer reports after each commit, which is sooner than the next look would find it."""
        if self.result and not (len(self.result.snapshot) and self.result.snapshot.catalogue.pictures[0]):
            self._look_for_changes()

    def _moved(self, *, has_stepped: bool = False) -> None:
        self.has_stepped = has_stepped
        self._is_beginning = False
        self._references.drop()
        self._arrive()

    def _arrive(self) -> None:
        self.arrived.emit()
        self._ask(_Asked.ALL)
        self._find()

    def _ask(self, asked: _Asked) -> None:
        self._asked = max(self._asked, asked)
        self.searching.emit(self.view.is_search)

    def _answered(self) -> None:
        self._asked = _Asked.NOTHING
        self.searching.emit(False)

    def _find(self) -> None:
        if not self._is_beginning:
            find = partial(self._finder.find, self.view, self._supersede())
            self._searches.latest(find, self._found, self._not_found)

    def _supersede(self) -> Control:
        """The search under way stops before its next scan. This is for the one that takes its place."""
        self._searches.drop()
        self._control.cancel()
        self._control = Control()
        return self._control

    def _look_for_changes(self) -> None:
        self.polled.emit()
        if self._searches.is_busy or self._is_beginning:
            return
        view = self.view
        shown = self.result
        control = self._supersede()
        self._searches.latest(
            lambda: None if shown and shown.is_current() else self._finder.find(view, control),
            lambda result: self._found(result) if result else None,
            self._not_found if view.like else ignore,  # otherwise the indexer says what is wrong
        )

    def _found(self, result: ViewResult) -> None:
        self._renumber_topics(result.library)
        if self.view.topic != result.view.topic:
            self._follow_topic(result.view)
            return
        before = self.result
        self.result = result = self._held_still(result)
        self._answered()
        if photos := len(result.snapshot):
            self._poll.setInterval(POLL_INTERVAL + photos // PHOTOS_PER_MILLISECOND)
        else:
            self._poll.setInterval(POLL_INTERVAL_WHILE_EMPTY)
        self.found.emit(result, before)
        # Photos that have only just been found need the cores for their thumbnails.
        if before is None and 2 * np.count_nonzero(result.snapshot.catalogue.pictures) > photos:
            QTimer.singleShot(WARM_UP_DELAY, self, self._warm_up)

    def _renumber_topics(self, overview: Overview) -> None:
        if self._numbered_by and self._numbered_by is not overview:
            old = self._numbered_by.topics
            new = overview.topics.values()
            self.history.renumber(
                lambda number: topics.successor(old[number], new) if number in old else None
            )
        self._numbered_by = overview

    def _follow_topic(self, old: View) -> None:
        """The open topic has another number now, which to the user is still the same view, or has gone."""
        if self.view.topic is not None and self.result and self._standing and self.result.view == old:
            self.result = replace(self.result, view=self.view)
            self._standing = replace(self._standing, view=self.view)
            self._find()
        else:
            self._arrive()

    def _held_still(self, result: ViewResult) -> ViewResult:
        """Once an update is on offer it waits to be taken, even if the user lets go of the results."""
        standing = self._standing
        if self._asked is _Asked.NOTHING:
            holds = self.is_held or self._display.is_working() or self._would_jump(result)
        else:
            holds = self.is_held and self._asked is _Asked.EDITS
        if holds and standing and holding.can_hold(standing, result):
            has_edits = self._asked is _Asked.EDITS
            held = holding.held(standing, result, but_for_edits=has_edits)
            slider = self._display.blend(), self._display.has_slid()
            if not arranging.is_alike(arranging.arrange(held, *slider), arranging.arrange(result, *slider)):
                self.is_held = True
                self._standing = held if has_edits else standing
                return held
        self.is_held = False
        self._standing = result
        return result

    def _would_jump(self, result: ViewResult) -> bool:
        """Text arrives for hours, so it does not move matches that are merely looked at either."""
        shown = self.result
        return bool(shown and shown.found and shown.sides.count and left_out.only_text_came(shown, result))

    def _warm_up(self) -> None:
        self._warming.latest(self._finder.warm_up)

    def _not_found(self, message: str) -> None:
        self._answered()
        if self.view.like and self.result and self.result.view != self.view:
            self.amend(self.result.view)
        elif self.view.like:  # it has gone since it was shown
            self.amend(replace(self.view, like=None, mode="photos"))
        self.failed.emit(message)
