"""Showing a view's photos on the map. That is built when first wanted, and so costs a launch nothing."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from photobrowser.learning.arrays import Integers
from photobrowser.photos.metadata.description import Position
from photobrowser.search import places
from photobrowser.search.facets import area
from photobrowser.search.videos import videos_of
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.layouts import column

if TYPE_CHECKING:
    from photobrowser.ui.map.page import MapPage
    from photobrowser.ui.map.projection import Camera


def has_positions(result: ViewResult) -> bool:
    """Whether any photo of the library has one."""
    return not np.isnan(places.positions(result.snapshot)).all()


def with_positions(result: ViewResult, arrangement: Arrangement) -> Integers:
    """The matches that a map can show."""
    rows = arrangement.rows[: arrangement.matches]
    return rows[~np.isnan(places.positions(result.snapshot)[:, 0])[rows]]


class MapView(QWidget):
    view_chosen = Signal(object)

    def __init__(self, thumbnails: Thumbnails, tasks: TaskGroup) -> None:
        super().__init__()
        self.wanted: Position | None = None  # to be marked when the map is next shown
        self.is_returning = False  # to a view, which is then shown as it was left
        self._thumbnails = thumbnails
        self._tasks = tasks
        self._view: View | None = None
        self._cameras: dict[View, Camera] = {}  # as each view was left
        self._layout = column()
        self.setLayout(self._layout)

    @cached_property
    def page(self) -> "MapPage":
        from photobrowser.ui.map.page import MapPage

        page = MapPage(self._thumbnails, self._tasks)
        page.area_chosen.connect(self._choose)
        self._layout.addWidget(page)
        self.setFocusProxy(page)
        return page

    def show_result(self, result: ViewResult, arrangement: Arrangement, *, is_new: bool) -> None:
        """A new view has all its photos framed. The slider and indexing leave the map where it is."""
        snapshot = result.snapshot
        if self._view:
            self._cameras[self._view] = self.page.camera
        self._view = result.view
        rows = with_positions(result, arrangement)
        self.page.show_photos(
            snapshot.catalogue,
            rows,
            places.positions(snapshot),
            places.addresses(snapshot),
            videos_of(snapshot).is_video,
            fit=is_new,
        )
        if self.wanted:
            self.page.focus_on(*self.wanted)
        elif self.is_returning and result.view in self._cameras:
            self.page.camera = self._cameras[result.view]
        self.forget_step()

    def forget_step(self) -> None:
        self.wanted = None
        self.is_returning = False

    def _choose(self, south: float, west: float, north: float, east: float) -> None:
        assert self._view
        self.view_chosen.emit(self._view.in_area(area.choice(south, west, north, east)))
