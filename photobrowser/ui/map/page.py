"""The map with its buttons, as a page of the window."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from photobrowser.learning.arrays import Doubles, Flags, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.places import Addresses
from photobrowser.ui.map.photos import CLOSE_ZOOM, MapPhotos, clustered
from photobrowser.ui.map.projection import Area, Camera, Viewport, point_of
from photobrowser.ui.map.steering import SteeredMap
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row

# All chosen by eye:
COUNT_DELAY_MS = 80  # after the last move
BUTTON_SIDE = 32


class MapPage(QWidget):
    area_chosen = Signal(float, float, float, float)  # south, west, north, east, as in `Area`

    def __init__(self, thumbnails: Thumbnails, tasks: TaskGroup) -> None:
        super().__init__()
        self.canvas = SteeredMap(thumbnails, tasks.queue(TaskKind.INTERACTIVE))
        self._motion = self.canvas.motion
        self._clustering = tasks.queue(TaskKind.INTERACTIVE)
        self._preparing = tasks.queue(TaskKind.INTERACTIVE)
        self._must_fit = False  # once the photos are clustered
        self._framed: Viewport | None = None  # what framing them last gave
        self._counting = QTimer(self, singleShot=True, interval=COUNT_DELAY_MS)
        self.zoom_in = button("", partial(self._motion.zoom_by, 1), icon="zoom in", name="Zoom in")
        self.zoom_out = button("", partial(self._motion.zoom_by, -1), icon="zoom out", name="Zoom out")
        self.show_all = button("", self.frame_all, icon="zoom to all", name="Fit all photos on the map")
        self.show_here = button("", self._choose_sight, "primary")
        self.show_here.setToolTip("Or drag with Shift held to choose an area")
        self.show_here.hide()
        self.problem = Label(role="muted", wraps=True)
        self.problem.hide()
        for each in (self.zoom_in, self.zoom_out, self.show_all):
            each.setFixedSize(BUTTON_SIDE, BUTTON_SIDE)
        for each in (self.zoom_in, self.zoom_out, self.show_all, self.show_here):
            each.setCursor(Qt.CursorShape.ArrowCursor)
        zooming = column(self.zoom_in, self.zoom_out, self.show_all, spacing=4)
        self.canvas.setLayout(
            column(
                row(None, zooming),
                self.problem,
                None,
                row(None, self.show_here, None),
                margins=(12, 12, 12, 20),
            )
        )
        self.setLayout(column(self.canvas))
        self.setFocusProxy(self.canvas)
        self.canvas.area_chosen.connect(self._choose)
        self.canvas.sight_chosen.connect(self._choose_sight)
        self.canvas.all_requested.connect(self.frame_all)
        self.canvas.backdrop.failed.connect(self._show_problem)
        self._motion.moved.connect(self._counting.start)
        self._motion.set_off.connect(self._prepare)
        self._counting.timeout.connect(self._count)

    @property
    def camera(self) -> Camera:
        """Where the map is, or where it is gliding to."""
        return self._motion.goal.camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._must_fit = False
        self._framed = self.canvas.mark = None
        self._motion.jump(Viewport.of(Camera(*camera), self.canvas.map_size))

    def show_photos(
        self,
        catalogue: Catalogue,
        rows: Integers,
        positions: Doubles,
        addresses: Addresses,
        is_video: Flags | None = None,
        *,
        fit: bool,
    ) -> None:
        """`rows` are best first. They are clustered in the background, and the old ones stay until then."""
        if fit:
            self._must_fit = True
            self.canvas.mark = None
        self._clustering.latest(
            partial(
                clustered, catalogue, rows, positions, addresses, is_video, self._motion.goal, self._must_fit
            ),
            self._show_clustered,
            self._show_problem,
        )

    def focus_on(self, latitude: float, longitude: float) -> None:
        self.camera = Camera(latitude, longitude, CLOSE_ZOOM)
        self.canvas.mark = point_of(latitude, longitude)

    def frame_all(self, *, glide: bool = True) -> None:
        photos = self.canvas.photos
        self._framed = photos.framing(self.canvas.map_size) if photos else None
        if self._framed:
            (self._motion.travel if glide else self._motion.jump)(self._framed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The photos stay framed until the user moves the map."""
        if self._framed == self._motion.goal:
            self.frame_all(glide=False)
        else:
            self._motion.jump(Viewport.of(self.camera, self.canvas.map_size))

    def _show_clustered(self, photos: MapPhotos) -> None:
        had_photos = self.canvas.photos is not None
        self.canvas.show_photos(photos)
        if self._must_fit:
            self._must_fit = False
            self.frame_all(glide=had_photos and self.isVisible())
        self._count()

    def _prepare(self) -> None:
        if self.canvas.photos:
            self._preparing.latest(partial(self.canvas.photos.prepare, self._motion.goal))

    def _count(self) -> None:
        if (photos := self.canvas.photos) is None:
            return
        rows = photos.tree.rows_in(self._motion.goal.box().area)
        counted = photos.counted(rows)
        text = f"Show the {counted.removeprefix('1 ') if len(rows) == 1 else counted} here"
        self.show_here.setText(text)
        self.show_here.setAccessibleName(text)
        self.show_here.setVisible(len(rows) > 0)

    def _choose_sight(self) -> None:
        self._choose(self._motion.goal.box().area)

    def _choose(self, area: Area) -> None:
        if self.canvas.photos and len(self.canvas.photos.tree.rows_in(area)):
            self.area_chosen.emit(*area)

    def _show_problem(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.show()
