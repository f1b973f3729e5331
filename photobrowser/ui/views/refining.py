"""The chips that narrow a search. They follow its results, and give way to the next key."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from photobrowser.jobs import Control
from photobrowser.library import OpenLibrary
from photobrowser.search import refinements
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views.heading_bar import HeadingBar
from photobrowser.ui.views.links import Link
from photobrowser.ui.views.navigator import Navigator
from photobrowser.ui.views.result import ViewResult

DELAY = 150  # milliseconds in which the results' thumbnails go first; chosen


class Refiner(QObject):
    def __init__(
        self, library: OpenLibrary, tasks: TaskGroup, navigator: Navigator, heading: HeadingBar
    ) -> None:
        super().__init__(heading)
        self._library = library
        self._navigator = navigator
        self._heading = heading
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._control = Control()  # of the search for them that is under way
        self._pause = QTimer(self, singleShot=True, interval=DELAY)
        self._pause.timeout.connect(self._find)
        navigator.arrived.connect(self.give_way)
        navigator.found.connect(self._follow)

    def give_way(self) -> None:
        self._pause.stop()
        self._queue.drop()
        self._control.cancel()

    def _follow(self, result: ViewResult) -> None:
        """Results that are held keep their chips too."""
        if result.search and not self._navigator.is_held:
            self._pause.start()

    def _find(self) -> None:
        if result := self._navigator.result:
            self.give_way()
            self._control = Control()
            show = partial(self._heading.show_refinements, result.view)
            self._queue.latest(partial(_links, self._library, result, self._control), show)


def _links(library: OpenLibrary, result: ViewResult, control: Control) -> list[Link]:
    if result.search is None:
        return []
    view = result.view
    with library.reading(of_hidden=result.snapshot.is_of_hidden):
        found = result.search.refinements(control)
    return [
        Link(refinements.label(each), replace(view, text=f"{view.text.strip()} {each}", shows_weaker=False))
        for each in found
    ]
