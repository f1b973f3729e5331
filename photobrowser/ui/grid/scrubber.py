"""The years and months along the right edge. It is the scroll bar of photos that are shown by date."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.ui.grid import timeline
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.layout import GridLayout
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import bold, fill_pill

# In pixels:
WIDTH = 46
INSET = 8  # above and below the track
THUMB_WIDTH = 4
THUMB_RIGHT = 3  # from the edge
MIN_THUMB = 28
GRIP = 14  # the width within which a press takes hold of the thumb
LABEL_SIZE = 11
LABEL_HEIGHT = 14
LABEL_RIGHT = 12
LABEL_PITCH = 22  # the least from one label to the next
TICK_PITCH = 5
BUBBLE_SIZE = 13


@dataclass(frozen=True)
class _Scale:
    """What lies where along the track."""

    arrangement: Arrangement
    sheet: GridLayout
    track: int  # its length

    def y_of(self, value: float) -> float:
        return INSET + self.track * value / self.sheet.length

    def value_at(self, y: float) -> float:
        return (y - INSET) * self.sheet.length / self.track

    @cached_property
    def months(self) -> timeline.Periods:
        return timeline.months_of(self.arrangement)

    @cached_property
    def labels(self) -> list[tuple[float, str]]:
        """Each stands just after its year's start. Where they crowd, the fuller years are named."""
        years = self.months.wider()
        tops = self._tops(years.starts)
        order = np.argsort(-np.diff(tops, append=INSET + self.track), kind="stable")
        kept: list[tuple[float, str]] = []
        for top, year in zip(tops[order].tolist(), years.numbers[order].tolist(), strict=True):
            if all(abs(top - other) >= LABEL_PITCH for other, _ in kept):
                kept.append((top, timeline.year_name(year)))
        return kept

    @cached_property
    def ticks(self) -> list[float]:
        """Of the months, as many as have room."""
        kept = [-float(TICK_PITCH)]
        for top in self._tops(self.months.starts).tolist():
            if top - kept[-1] >= TICK_PITCH:
                kept.append(top)
        return kept[1:]

    def _tops(self, positions: Integers) -> Floats:
        return INSET + self.track * self.sheet.estimated_values(positions) / self.sheet.length


class Scrubber(QWidget):
    position_chosen = Signal(int)

    def __init__(self, bar: QScrollBar, at_top: Callable[[], int], parent: QWidget) -> None:
        """`at_top` gives the position of the first photo in sight."""
        super().__init__(parent)
        self.bubble = _Bubble(parent)
        self._bar = bar
        self._at_top = at_top
        self._scale: _Scale | None = None
        self._pointer: float | None = None  # its y
        self._held_at: tuple[float, int] | None = None  # the y and the value at which the thumb was taken
        self.setMouseTracking(True)
        self.setAccessibleName("Years and months")
        self.hide()
        bar.valueChanged.connect(lambda _: self.update(WIDTH - LABEL_RIGHT, 0, LABEL_RIGHT, self.height()))

    def show_sheet(self, arrangement: Arrangement, sheet: GridLayout, beside: QRect) -> None:
        geometry = QRect(beside.right() + 1, beside.top(), WIDTH, beside.height())
        is_needed = arrangement.is_by_date and sheet.maximum > 0
        if geometry != self.geometry() or not is_needed:
            self._point_at(None)
        self.setGeometry(geometry)
        self.setVisible(arrangement.is_by_date)
        self._scale = None
        if is_needed:
            self._scale = _Scale(arrangement, sheet, max(self.height() - 2 * INSET - MIN_THUMB, 1))
        self.update()

    @property
    def thumb(self) -> QRectF:
        assert self._scale
        scale = self._scale
        length = max(scale.y_of(scale.sheet.length - scale.sheet.maximum) - INSET, 0) + MIN_THUMB
        return QRectF(WIDTH - THUMB_RIGHT - THUMB_WIDTH, scale.y_of(self._bar.value()), THUMB_WIDTH, length)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._scale is None or event.button() != Qt.MouseButton.LeftButton:
            return event.ignore()
        point = event.position()
        self._held_at = (point.y(), self._bar.value()) if self._is_on_thumb(point) else None
        return self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (scale := self._scale) is None:
            return
        y = min(max(event.position().y(), INSET), self.height() - INSET)
        position = scale.sheet.estimated_position(scale.value_at(y))
        if not event.buttons() & Qt.MouseButton.LeftButton:
            if self._is_on_thumb(event.position()):
                position = self._at_top()
        elif self._held_at:
            start, value = self._held_at
            self._bar.setValue(value + round(scale.value_at(event.position().y()) - scale.value_at(start)))
            position = self._at_top()
        else:
            self.position_chosen.emit(position)
        self._point_at(y, timeline.name_at(scale.arrangement, position))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_at = None
        if not self.rect().contains(event.position().toPoint()):
            self._point_at(None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._bar, event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scale := self._scale) is None:
            return
        is_used = self._pointer is not None
        thumb = self.thumb
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing)
            font = QFont(self.font())
            font.setPixelSize(LABEL_SIZE)
            painter.setFont(font)
            painter.setPen(theme.colour("ink" if is_used else "muted"))
            for top, text in scale.labels if event.rect().left() < WIDTH - LABEL_RIGHT else ():
                box = QRect(0, round(top), WIDTH - LABEL_RIGHT, LABEL_HEIGHT)
                # "No date" is too long for one line.
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextDontClip, text.replace(" ", "\n")
                )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("faint"))
            for top in scale.ticks if is_used else ():
                painter.drawEllipse(QPointF(thumb.center().x(), round(top) + 1), 1.2, 1.2)
            painter.setBrush(theme.colour("muted" if is_used else "border"))
            painter.drawRoundedRect(thumb, THUMB_WIDTH / 2, THUMB_WIDTH / 2)
            if self._pointer is not None:
                painter.fillRect(
                    QRectF(0, round(self._pointer) - 1, WIDTH - THUMB_RIGHT, 2), theme.colour("ink")
                )

    def _is_on_thumb(self, point: QPointF) -> bool:
        return point.x() >= WIDTH - GRIP and self.thumb.top() <= point.y() <= self.thumb.bottom()

    def _point_at(self, y: float | None, text: str = "") -> None:
        self._pointer = y
        self.bubble.say(text)
        if y is not None:
            top = min(max(round(y) - self.bubble.height() // 2, 0), self.height() - self.bubble.height())
            self.bubble.move(self.x() - self.bubble.width(), self.y() + top)
        self.update()


class _Bubble(QWidget):
    """The month under the pointer, over the edge of the photos."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = ""
        font = bold(self.font())
        font.setPixelSize(BUBBLE_SIZE)
        self.setFont(font)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def say(self, text: str) -> None:
        self.text = text
        self.resize(self.fontMetrics().horizontalAdvance(text) + 24, self.fontMetrics().height() + 12)
        self.setVisible(bool(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_pill(painter, self.rect(), theme.colour("ink"))
            painter.setPen(theme.colour("ground"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)
