"""Loading the places for a grid's headings, after its photos are shown."""

from photobrowser.search.places import addresses
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.grid.canvas import Canvas
from photobrowser.ui.grid.headings import KnownPlaces
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind


class PlaceLoader:
    def __init__(self, grid: Canvas, tasks: TaskGroup) -> None:
        self._grid = grid
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._asked: Snapshot | None = None

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot is not self._asked:
            self._asked = snapshot
            self._queue.latest(
                lambda: KnownPlaces(snapshot.catalogue, addresses(snapshot)), self._grid.show_places
            )
