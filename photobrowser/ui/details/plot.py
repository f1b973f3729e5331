"""Picture score against caption score, with the blend as an arrow: photos further along it rank higher."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.scores import DEFAULT_BLEND, Scores
from photobrowser.ui.grid import tiles
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme

MARKED = 12  # the present best
REACH = 9  # pixels within which the pointer takes the arrow
DOT_REACH = 6.3  # less, so that there is room between the dots to begin a drag
HOVER_SIDE = 84
STRIP = 12  # pixels under the axis, where the photos lie that have nothing written
_BEYOND = 99  # any score, for the range of no photos


class Plot(QWidget):
    blend_dragged = Signal(float)
    photo_clicked = Signal(object)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._thumbnails = thumbnails
        self._catalogue: Catalogue | None = None
        self._scores: Scores | None = None
        self.rows: Integers = np.zeros(0, int)
        self._values: Floats = np.zeros((0, 2))  # picture and caption, from 0 to 1 over the plotted range
        self._spans = np.ones(2)
        self._blend = DEFAULT_BLEND
        self._best = np.zeros(0, int)
        self._current = -1
        self.hovered: int | None = None
        self._is_dragging = False
        self.setFixedHeight(170)
        self.setMouseTracking(True)
        self.setAccessibleName("Plot of picture score against caption score")
        thumbnails.loaded.connect(self._repaint_hovered)

    def show_scores(self, catalogue: Catalogue, scores: Scores, rows: Integers) -> None:
        self._catalogue = catalogue
        self._scores = scores
        self.rows = rows
        self.hovered = None
        values = np.stack([scores.picture[rows], scores.caption[rows]], axis=1).astype(float)
        written = values[scores.written[rows], 1]
        low = np.array([values[:, 0].min(initial=_BEYOND), written.min(initial=_BEYOND)])
        self._spans = np.maximum(
            np.array([values[:, 0].max(initial=-_BEYOND), written.max(initial=-_BEYOND)]) - low, 1
        )
        self._values = (values - low) / self._spans

    def show_blend(self, blend: float, best: Integers) -> None:
        self._blend = blend
        self._best = best[:MARKED]
        self.update()

    def mark(self, row: int) -> None:
        self._current = row
        self.update()

    def dots(self) -> Floats:
        """Where each is drawn. Photos with nothing written lie in a strip under the axis."""
        assert self._scores
        frame = self._frame()
        ys = np.where(
            self._scores.written[self.rows],
            frame.bottom() - self._values[:, 1] * frame.height(),
            frame.bottom() + STRIP,
        )
        return np.stack([frame.left() + self._values[:, 0] * frame.width(), ys], axis=1)

    def tip(self) -> QPointF:
        """The end of the arrow."""
        assert self._scores
        frame = self._frame()
        x, y = np.array(self._scores.weights(self._blend)) * self._per_pixel() + 1e-9
        reach = min(frame.width() / x, frame.height() / y)
        return frame.bottomLeft() + QPointF(x * reach, -y * reach)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._catalogue and self.hovered is not None:
            self.photo_clicked.emit(self._catalogue.paths[self.rows[self.hovered]])
        elif self._scores:
            self._is_dragging = True
            self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._scores is None or not len(self.rows):
            return
        point = event.position()
        if self._is_dragging:
            way = point - self._frame().bottomLeft()
            a, b = np.maximum([way.x(), -way.y()], 1e-6) / self._per_pixel()
            self.blend_dragged.emit(self._scores.blend_for(a, b))
            return
        distances = np.hypot(*(self.dots() - [point.x(), point.y()]).T)
        is_on_tip = math.dist(point.toTuple(), self.tip().toTuple()) < REACH
        self.hovered = int(distances.argmin()) if distances.min() < DOT_REACH and not is_on_tip else None
        self.setCursor(
            Qt.CursorShape.OpenHandCursor if self.hovered is None else Qt.CursorShape.PointingHandCursor
        )
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._scores is None:
            return
        dots = self.dots()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_axes(painter, not self._scores.written[self.rows].all())
            faint = QColor(theme.colour("faint"))
            faint.setAlpha(150)
            for chosen, ink, size in (
                (np.ones(len(dots), bool), faint, 4),
                (np.isin(self.rows, self._best), theme.colour("ink"), 6),
            ):
                painter.setPen(QPen(ink, size, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(QPolygonF([QPointF(x, y) for x, y in dots[chosen].tolist()]))
            painter.setPen(QPen(theme.colour("ink"), 1.5))
            for x, y in dots[self.rows == self._current].tolist():
                painter.drawEllipse(QPointF(x, y), 6.5, 6.5)
            painter.drawLine(self._frame().bottomLeft(), self.tip())
            painter.setBrush(theme.colour("ground"))
            painter.drawEllipse(self.tip(), 6, 6)
            if self._catalogue and self.hovered is not None:
                x, y = dots[self.hovered]
                left = x + 10 if x < self.width() / 2 else x - 10 - HOVER_SIDE
                top = min(max(y - HOVER_SIDE / 2, 0), self.height() - HOVER_SIDE)
                side = round(HOVER_SIDE * self.devicePixelRatioF())
                thumbnail = self._thumbnails.get(self._catalogue, int(self.rows[self.hovered]), side)
                tiles.paint_picture(
                    painter, QRect(round(left), round(top), HOVER_SIDE, HOVER_SIDE), thumbnail
                )

    def _paint_axes(self, painter: QPainter, has_unwritten: bool) -> None:
        frame = self._frame()
        for name, end in (("picture", frame.bottomRight()), ("caption", frame.topLeft())):
            painter.setPen(QPen(theme.colour(name), 2, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(frame.bottomLeft(), end)
        labels = QRectF(frame.left(), frame.bottom() + 16, frame.width(), 20)
        painter.setPen(theme.colour("muted"))
        painter.drawText(labels, Qt.AlignmentFlag.AlignVCenter, "↑ no caption" if has_unwritten else "")
        painter.setPen(theme.colour("picture_ink"))
        painter.drawText(labels, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, "Picture →")
        painter.save()
        painter.rotate(-90)
        painter.setPen(theme.colour("caption_ink"))
        painter.drawText(
            QRectF(-frame.bottom(), 0, frame.height(), 18), Qt.AlignmentFlag.AlignRight, "Caption →"
        )
        painter.restore()

    def _frame(self) -> QRectF:
        return QRectF(self.rect()).adjusted(26, 8, -8, -36)

    def _per_pixel(self) -> Floats:
        return self._spans / [self._frame().width(), self._frame().height()]

    def _repaint_hovered(self) -> None:
        if self.hovered is not None:
            self.update()
