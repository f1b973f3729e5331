"""The photo itself, which is zoomed with wheel, pinch and double click, and panned by dragging."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from photobrowser.library.open_photo import Size
from photobrowser.ui.viewer.framing import Framing, Point
from photobrowser.ui.viewer.pictures import Picture
from photobrowser.ui.viewer.word_marks import WordMarks
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.events import handle_pinch

WHEEL_ZOOM = 1.002  # for an eighth of a degree, and so 1.27 for a notch
SMALL_PHOTO_ZOOM = 2  # of a double click on a photo that is enlarged already


class Stage(QWidget):
    reframed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.framing = Framing((1, 1), (1, 1))
        self.image = QImage()  # the whole photo, or its thumbnail
        self.part: Picture | None = None
        self.marks = WordMarks(self)
        self.ground: QColor = theme.colour("ground")
        self.is_seen = True  # its photo has been painted
        self._reduced = QImage()  # `image`, where it has more pixels than are drawn
        self._grabbed: QPointF | None = None
        self.setAccessibleName("Photo")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.grabGesture(Qt.GestureType.PinchGesture)

    def in_device_pixels(self, size: QSize) -> Size:
        ratio = self.devicePixelRatioF()
        return max(int(size.width() * ratio), 1), max(int(size.height() * ratio), 1)

    def show_picture(self, image: QImage, photo: Size, part: Picture | None, *, is_new: bool) -> None:
        """`photo` is the file's size. A new photo is fitted, and a better picture of it keeps the zoom."""
        if image.cacheKey() != self.image.cacheKey():
            self._reduced = QImage()
        self.image = image
        self.part = part
        if is_new:
            self.marks.show_boxes(())
        self.is_seen = self.is_seen and not is_new
        framing = replace(self.framing, photo=photo)
        self.frame(framing.fitted() if is_new else framing)

    def frame(self, framing: Framing) -> None:
        self.framing = replace(framing, room=self.in_device_pixels(self.size()))
        self._show_cursor()
        self.update()
        self.reframed.emit()

    def switch_zoom(self) -> None:
        """Between fitting and 100%."""
        self.frame(self.framing.zoomed(1) if self.framing.zoom is None else self.framing.fitted())

    def step_zoom(self, by: int) -> None:
        self.frame(self.framing.stepped(by))

    def pan(self, by: QPointF) -> None:
        self.frame(self.framing.panned(self._point(by)))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.frame(self.framing)
        return handle_pinch(self, event, self._pinch) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.frame(self.framing)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self._zoom_by(WHEEL_ZOOM**turn, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        framing = self.framing
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif framing.zoom is None:
            scale = SMALL_PHOTO_ZOOM * framing.scale if framing.scale >= 1 else 1
            self.frame(framing.zoomed(scale, self._point(event.position())))
        else:
            self.frame(framing.fitted())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grabbed = event.position()
            self._show_cursor()
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            self.pan(event.position() - self._grabbed)
            self._grabbed = event.position()
        event.ignore()  # the page shows its controls

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grabbed = None
        self._show_cursor()

    def paintEvent(self, event: QPaintEvent) -> None:
        framing = self.framing
        self.is_seen = True
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.ground)
            _use_device_pixels(painter, self.devicePixelRatioF())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(*framing.origin)
            part = self.part if framing.zoom is not None else None
            if part is None or not part.crop.serves(framing):
                self._draw(painter, QRectF(0, 0, *framing.size), self._whole())
            if part and part.crop.whole[0] <= 2 * framing.size[0]:  # Qt would skip pixels of a larger one
                left, top, right, bottom = part.crop.box
                across = framing.size[0] / part.crop.whole[0]
                down = framing.size[1] / part.crop.whole[1]
                area = QRectF(left * across, top * down, (right - left) * across, (bottom - top) * down)
                self._draw(painter, area, part.image)
            if not self.image.isNull():
                self.marks.paint(painter, framing.size, self._in_sight)

    @property
    def _in_sight(self) -> QRectF:
        """The room, from the photo's corner."""
        x, y = self.framing.origin
        return QRectF(-x, -y, *self.framing.room)

    def _draw(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        """Only what is in sight, as a zoomed photo can be larger than Qt's coordinates reach."""
        seen = area.intersected(self._in_sight)
        across = image.width() / area.width()
        down = image.height() / area.height()
        corner = seen.topLeft() - area.topLeft()
        source = QRectF(corner.x() * across, corner.y() * down, seen.width() * across, seen.height() * down)
        if not source.isEmpty():
            painter.drawImage(seen, image, source)

    def _whole(self) -> QImage:
        size = QSize(*self.framing.size)
        if self.image.width() <= size.width():
            return self.image
        if self._reduced.size() != size:
            self._reduced = self.image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        return self._reduced

    def _pinch(self, factor: float, about: QPointF) -> None:
        self._grabbed = None  # the first finger has begun a drag
        self._zoom_by(factor, about)

    def _zoom_by(self, factor: float, about: QPointF) -> None:
        """It rests at the size that fits, rather than pass it unseen."""
        framing = self.framing
        scale = framing.scale * factor
        if min(scale, framing.scale) < framing.fitted_scale < max(scale, framing.scale):
            scale = framing.fitted_scale
        self.frame(framing.zoomed(scale, self._point(about)))

    def _point(self, point: QPointF) -> Point:
        return point.x() * self.devicePixelRatioF(), point.y() * self.devicePixelRatioF()

    def _show_cursor(self) -> None:
        if not self.framing.can_pan:
            self.unsetCursor()
        elif self._grabbed is None:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)


def _use_device_pixels(painter: QPainter, ratio: float) -> None:
    """At a ratio such as 1.5, a widget can begin in the middle of a pixel."""
    painter.scale(1 / ratio, 1 / ratio)
    device = painter.deviceTransform()
    painter.translate(round(device.dx()) - device.dx(), round(device.dy()) - device.dy())
