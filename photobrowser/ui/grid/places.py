"""Loading the places for a grid's headings, after its photos are shown."""

from functools import partial

from PySide6.QtCore import QTimer

from photobrowser.library import OpenLibrary
from photobrowser.search.places import addresses
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.grid.canvas import Canvas
from photobrowser.ui.grid.headings import KnownPlaces
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind

# At launch, the first thumbnails of a large library go first. Both were chosen.
PHOTOS_PER_MILLISECOND = 1000
MAX_DELAY = 100  # milliseconds


class PlaceLoader:
    def __init__(self, library: OpenLibrary, grid: Canvas, tasks: TaskGroup) -> None:
        self._library = library
        self._grid = grid
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._asked: Snapshot | None = None

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot is self._asked:
            return
        is_first = self._asked is None
        self._asked = snapshot
        if is_first and (delay := len(snapshot) // PHOTOS_PER_MILLISECOND):
            QTimer.singleShot(min(delay, MAX_DELAY), self._grid, self._load)
        else:
            self._load()

    def _load(self) -> None:
        if self._asked is not None:
            self._queue.latest(partial(self._read, self._asked.is_of_hidden), self._grid.show_places)

    def _read(self, of_hidden: bool) -> KnownPlaces:
        """As a search would, so that the next one finds them loaded."""
        with self._library.reading(of_hidden=of_hidden) as snapshot:
            return KnownPlaces(snapshot.catalogue, addresses(snapshot))
