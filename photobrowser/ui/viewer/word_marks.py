"""Marks around the words that a search has found on the picture."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QWidget

from photobrowser.library.open_photo import Size
from photobrowser.networks.ocr import Corners
from photobrowser.ui.details.text_box import HIGHLIGHT, MAX_HIGHLIGHTS

HEIGHT_SHARE = 0.8  # of the box that the reader gives, which reaches into the lines above and below
# In pixels of the window, whatever the zoom:
PADDING = 2
RADIUS = 5
RING_WIDTH = 2
EDGE_WIDTH = 4  # of a dark line under the ring, by which that shows on white and on yellow
EDGE = 0, 0, 0, 130
# The rest of the photo is dimmed at first, which leads the eye to a small word.
VEIL_OPACITY = 0.4
VEIL_TIME = 1600  # milliseconds
VEIL_HOLD = 0.7  # the share of that time before it lifts


class WordMarks:
    def __init__(self, stage: QWidget) -> None:
        self.boxes: Sequence[Corners] = ()
        self._stage = stage
        self._veil = QVariantAnimation(stage)
        self._veil.setDuration(VEIL_TIME)
        self._veil.setKeyValues([(0, VEIL_OPACITY), (VEIL_HOLD, VEIL_OPACITY), (1, 0.0)])
        self._veil.valueChanged.connect(lambda _: stage.update())

    def show_boxes(self, boxes: Sequence[Corners]) -> None:
        if list(boxes) != list(self.boxes):
            self.boxes = boxes
            self._veil.stop()
            if boxes:
                self._veil.start()
            self._stage.update()

    def paint(self, painter: QPainter, size: Size, in_sight: QRectF) -> None:
        """The painter counts device pixels from the corner of the photo, which is drawn at `size`."""
        if not self.boxes:
            return
        ratio = self._stage.devicePixelRatioF()
        every = (_outline(box, size, ratio) for box in self.boxes[:MAX_HIGHLIGHTS])
        outlines = QPainterPath()
        outlines.setFillRule(Qt.FillRule.WindingFill)
        for outline in every:
            if outline.boundingRect().intersects(in_sight):
                outlines.addPath(outline)
        outlines = outlines.simplified()  # marks that overlap become one
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._veil.state() == QVariantAnimation.State.Running:
            photo = QPainterPath()
            photo.addRect(QRectF(0, 0, *size).intersected(in_sight))
            painter.fillPath(photo.subtracted(outlines), QColor.fromRgbF(0, 0, 0, self._veil.currentValue()))
        painter.strokePath(outlines, QPen(QColor(*EDGE), EDGE_WIDTH * ratio))
        painter.strokePath(outlines, QPen(QColor(HIGHLIGHT), RING_WIDTH * ratio))


def _outline(box: Corners, size: Size, ratio: float) -> QPainterPath:
    """A rounded rectangle at the slant of the words."""
    top_left, top_right, bottom_right, bottom_left = (QPointF(x * size[0], y * size[1]) for x, y in box)
    start, end = QLineF(top_left, bottom_left), QLineF(top_right, bottom_right)
    middle = QLineF(start.center(), end.center())
    height = HEIGHT_SHARE * max(start.length(), end.length())
    padding = PADDING * ratio
    area = QRectF(0, -height / 2, middle.length(), height).adjusted(-padding, -padding, padding, padding)
    outline = QPainterPath()
    outline.addRoundedRect(area, RADIUS * ratio, RADIUS * ratio)
    return QTransform().translate(middle.x1(), middle.y1()).rotate(-middle.angle()).map(outline)
