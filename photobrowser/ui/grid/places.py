"""Loading the places for a grid's headings, after its photos are shown."""

from PySide6.QtCore import QTimer

from photobrowser.search.places import addresses
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.grid.canvas import Canvas
from photobrowser.ui.grid.headings import KnownPlaces
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind

# At launch, the first thumbnails of a large library go first. Both were chosen.
PHOTOS_PER_MILLISECOND = 300
MAX_DELAY = 300  # milliseconds


class PlaceLoader:
    def __init__(self, grid: Canvas, tasks: TaskGroup) -> None:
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
        snapshot = self._asked
        if snapshot is not None:
            self._queue.latest(
                lambda: KnownPlaces(snapshot.catalogue, addresses(snapshot)), self._grid.show_places
            )
