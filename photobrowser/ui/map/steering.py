"""Moving the map, and choosing on it, by mouse, touch and keys."""

import math
import time
from collections import deque

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from photobrowser.ui.map.canvas import MapCanvas
from photobrowser.ui.map.clusters import Cluster
from photobrowser.ui.map.projection import Box
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.events import handle_pinch, handle_tooltip

# All chosen by feel:
WHEEL_ZOOM = 0.5 / 120  # for an eighth of a degree, and so half a zoom for a notch
KEY_STEP = 120  # pixels
FLING_WINDOW = 0.08  # seconds before the release that give a drag's speed
FLING_MS = 450
MIN_FLING_SPEED = 300  # pixels a second
MAX_FLING_SPEED = 4000

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_ZOOMS = {Key.Key_Plus: 1, Key.Key_Equal: 1, Key.Key_Minus: -1}


class SteeredMap(MapCanvas):
    area_chosen = Signal(object)
    sight_chosen = Signal()
    all_requested = Signal()

    def __init__(self, thumbnails: Thumbnails, tile_queue: TaskQueue) -> None:
        super().__init__(thumbnails, tile_queue)
        self._pressed_at: QPointF | None = None
        self._is_dragging = False
        self._trail: deque[tuple[float, QPointF]] = deque(maxlen=32)  # when the pointer was where
        self.setAccessibleName("Map")
        self.setAccessibleDescription(
            "Arrows move it, plus and minus zoom, Home fits all photos, and Enter shows those in sight."
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.grabGesture(Qt.GestureType.PinchGesture)

    def describe(self, cluster: Cluster) -> str:
        assert self.photos
        lines = (
            self.photos.description(cluster),
            self.photos.counted(self.photos.tree.rows[cluster.members]),
        )
        return "\n".join(filter(None, lines))

    def event(self, event: QEvent) -> bool:
        is_handled = handle_tooltip(self, event, self._tip_at) or handle_pinch(self, event, self._pinch)
        return is_handled or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self._point_at(None)
            self.motion.zoom_by(WHEEL_ZOOM * turn, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()  # the window has uses for the others
            return
        self._pressed_at = event.position()
        self._is_dragging = False
        self._trail.clear()
        self._trail.append((time.monotonic(), event.position()))
        if not self.motion.is_zooming:
            self.motion.jump(self.motion.now)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.band = QRectF(event.position(), event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed_at is None:
            self._point_at(self.cluster_at(point))
            return
        self._is_dragging |= (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if not self._is_dragging:
            return
        if self.band is not None:
            self.setCursor(Qt.CursorShape.CrossCursor)
            self.band = QRectF(self._pressed_at, point).normalized()
            self.update()
        else:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            step = self._trail[-1][1] - point
            self._trail.append((time.monotonic(), point))
            self.motion.jump(self.motion.now.moved(step.x(), step.y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        band = self.band
        was_pressed = self._pressed_at is not None
        self._let_go()
        if not was_pressed:
            return
        if not self._is_dragging:
            if self.photos and (cluster := self.cluster_at(event.position())):
                self.area_chosen.emit(self.photos.tree.area(cluster))
        elif band is not None:
            at = self.motion.now.point_at
            self.area_chosen.emit(Box(*at(band.left(), band.top()), *at(band.right(), band.bottom())).area)
        else:
            self._fling()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif not self.cluster_at(event.position()):
            is_out = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.motion.zoom_by(-1 if is_out else 1, event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier):
            event.ignore()
        elif key in _ARROWS:
            across, down = _ARROWS[Key(key)]
            self.motion.glide(self.motion.goal.moved(KEY_STEP * across, KEY_STEP * down))
        elif key in _ZOOMS:
            self.motion.zoom_by(_ZOOMS[Key(key)])
        elif key in (Key.Key_Home, Key.Key_0):
            self.all_requested.emit()
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.sight_chosen.emit()
        elif key == Key.Key_Escape and self.band is not None:
            self._let_go()
        else:
            event.ignore()

    def _let_go(self) -> None:
        self._pressed_at = self.band = None
        self._point_at(None)
        self.update()

    def _point_at(self, cluster: Cluster | None) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if cluster else Qt.CursorShape.OpenHandCursor)
        if cluster is not self.pointed:
            self.pointed = cluster
            QToolTip.hideText()
            self.update()

    def _tip_at(self, point: QPoint) -> str:
        cluster = self.cluster_at(QPointF(point))
        return self.describe(cluster) if cluster else ""

    def _pinch(self, factor: float, about: QPointF) -> None:
        self._pressed_at = None  # the first finger has begun a drag
        if factor > 0:
            self.motion.zoom_by(math.log2(factor), about)

    def _fling(self) -> None:
        now = time.monotonic()
        recent = [(when, point) for when, point in self._trail if now - when <= FLING_WINDOW]
        if len(recent) < 2 or now - recent[0][0] < FLING_WINDOW / 4:
            return
        velocity = (recent[0][1] - recent[-1][1]) / (now - recent[0][0])
        speed = math.hypot(velocity.x(), velocity.y())
        if speed >= MIN_FLING_SPEED:
            # The glide starts at three times its mean speed.
            way = velocity * min(MAX_FLING_SPEED / speed, 1) * FLING_MS / 1000 / 3
            self.motion.glide(self.motion.now.moved(way.x(), way.y()), FLING_MS)
