"""The map with its buttons, as a page of the window."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from photobrowser.learning.arrays import Integers
from photobrowser.phrases import counted
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.places import Addresses, Degrees
from photobrowser.ui.map.clusters import ClusterTree
from photobrowser.ui.map.projection import WORLD_SIDE, Area, Camera, Size, Viewport, point_of
from photobrowser.ui.map.scene import MapPhotos, widened
from photobrowser.ui.map.steering import SteeredMap
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row

# All chosen by eye:
CLOSE_ZOOM = 10.0  # for a single position: its town, with the coast and the next towns
MAX_FRAMING_ZOOM = 14.0
FRAMING_MARGIN = 80  # pixels
COUNT_DELAY_MS = 80  # after the last move
BUTTON_SIDE = 32


class MapPage(QWidget):
    area_chosen = Signal(float, float, float, float)  # south, west, north, east, as in `Area`

    def __init__(self, thumbnails: Thumbnails, tasks: TaskGroup) -> None:
        super().__init__()
        self.canvas = SteeredMap(thumbnails, tasks.queue(TaskKind.INTERACTIVE))
        self._motion = self.canvas.motion
        self._clustering = tasks.queue(TaskKind.INTERACTIVE)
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
        self, catalogue: Catalogue, rows: Integers, positions: Degrees, addresses: Addresses, *, fit: bool
    ) -> None:
        """`rows` are best first. They are clustered in the background, and the old ones stay until then."""
        if fit:
            self._must_fit = True
            self.canvas.mark = None
        viewport = None if self._must_fit else self._motion.goal
        self._clustering.latest(
            partial(_clustered, catalogue, rows, positions, addresses, viewport, self.canvas.map_size),
            self._show_clustered,
            self._show_problem,
        )

    def focus_on(self, latitude: float, longitude: float) -> None:
        self.camera = Camera(latitude, longitude, CLOSE_ZOOM)
        self.canvas.mark = point_of(latitude, longitude)

    def frame_all(self, *, glide: bool = True) -> None:
        self._framed = _framing(self.canvas.photos, self.canvas.map_size)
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

    def _count(self) -> None:
        photos = self.canvas.photos
        count = photos.tree.count(self._motion.goal.box().area) if photos else 0
        text = "Show the photo here" if count == 1 else f"Show the {counted(count, 'photo')} here"
        self.show_here.setText(text)
        self.show_here.setAccessibleName(text)
        self.show_here.setVisible(count > 0)

    def _choose_sight(self) -> None:
        self._choose(self._motion.goal.box().area)

    def _choose(self, area: Area) -> None:
        if self.canvas.photos and self.canvas.photos.tree.count(area):
            self.area_chosen.emit(*area)

    def _show_problem(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.show()


def _clustered(
    catalogue: Catalogue,
    rows: Integers,
    positions: Degrees,
    addresses: Addresses,
    viewport: Viewport | None,
    size: Size,
) -> MapPhotos:
    """With the cuts and names that the first frame needs. Without a viewport, that one frames them all."""
    photos = MapPhotos(catalogue, addresses, ClusterTree(rows, positions))
    if viewport := viewport or _framing(photos, size):
        for marker in photos.tree.markers(widened(viewport)):
            photos.name(marker.cluster)
    return photos


def _framing(photos: MapPhotos | None, size: Size) -> Viewport | None:
    if not photos or not photos.tree.root:
        return None
    root = photos.tree.root
    is_one_spot = not root.halves(WORLD_SIDE * 2**MAX_FRAMING_ZOOM)
    return Viewport.framing(
        root.bounds, size, FRAMING_MARGIN, CLOSE_ZOOM if is_one_spot else MAX_FRAMING_ZOOM
    )
