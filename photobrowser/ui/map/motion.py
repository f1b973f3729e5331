"""Where the map is, and its gliding to where it is going."""

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QVariantAnimation, Signal

from photobrowser.ui.map.projection import Camera, Size, Viewport

GLIDE_MS = 220  # chosen by feel
MAX_GLIDE_ZOOMS = 6  # a longer way would only flicker


class Motion(QObject):
    moved = Signal()
    set_off = Signal()  # towards a new goal

    def __init__(self, size: Size, parent: QObject) -> None:
        super().__init__(parent)
        self.now = self.goal = self._start = Viewport.of(Camera(), size)
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._step)

    @property
    def is_zooming(self) -> bool:
        return self.now.zoom != self.goal.zoom

    def jump(self, goal: Viewport) -> None:
        self._glide.stop()
        self.now = self.goal = self._start = goal
        self.moved.emit()

    def glide(self, goal: Viewport, milliseconds: int = GLIDE_MS) -> None:
        self._glide.stop()
        self._start = self.now
        self.goal = goal
        self._glide.setDuration(milliseconds)
        self._glide.start()
        self.set_off.emit()

    def travel(self, goal: Viewport) -> None:
        """Glides where the eye can follow, which needs one of the two to show the other's middle."""
        wide, narrow = sorted((self.now, goal), key=lambda each: each.zoom)
        across, down = wide.pixel_of(narrow.x, narrow.y)
        is_in_sight = 0 <= across <= wide.size.width and 0 <= down <= wide.size.height
        if is_in_sight and narrow.zoom - wide.zoom <= MAX_GLIDE_ZOOMS:
            self.glide(goal, 2 * GLIDE_MS)
        else:
            self.jump(goal)

    def zoom_by(self, zooms: float, about: QPointF | None = None) -> None:
        """Quick steps add up. It is about the middle, unless a pixel is given."""
        zoom = self.goal.zoom + zooms
        if about is None:
            self.glide(Viewport.around(self.goal.x, self.goal.y, zoom, self.goal.size))
        else:
            self.glide(self.now.zoomed(zoom, about.x(), about.y()))

    def _step(self, share: float) -> None:
        self.now = self._start.towards(self.goal, share)
        self.moved.emit()
