"""One file of a group: its picture, the tick that keeps it, and what tells it from the others."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from photobrowser.photos.duplicates.groups import Group
from photobrowser.photos.names import is_video_name
from photobrowser.ui.grid import signs, tiles
from photobrowser.ui.tasks.pixels import corner_radius
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.duplicates import wording
from photobrowser.ui.views.duplicates.layout import PADDING, TEXT_LINES
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.drawing import bold, fill_pill, write_line
from photobrowser.ui.widgets.text import readable, tip

KEEP = "Keep"
INSET = 7  # pixels between a badge and the picture's edge
REACH = 10  # pixels around the tick within which a click still counts
_SHADE = QColor(0, 0, 0, 150)
_CUT = Qt.TextElideMode.ElideMiddle  # copies often differ in the ends of their names


class Tile(QAbstractButton):
    """It is checked while its file is kept. Only a click on the tick changes that."""

    entered = Signal()  # it has taken the focus
    opened = Signal()

    def __init__(self, thumbnails: Thumbnails, group: Group, index: int) -> None:
        super().__init__()
        self._thumbnails = thumbnails
        self.file = group.files[index]
        self._best = "" if index else wording.best(group)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName(readable(wording.spoken_file(group, index)))
        self.setToolTip(tip(self.file.path))

    @property
    def picture(self) -> QRect:
        room = self.size() - QSize(2 * PADDING, 3 * PADDING + TEXT_LINES * line_height(self))
        size = QSize(self.file.width, self.file.height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        size = size.expandedTo(QSize(1, 1))
        return QRect(QPoint(PADDING, PADDING + room.height() - size.height()), size)

    @property
    def tick(self) -> QRect:
        height = line_height(self) + 4
        width = height + self.fontMetrics().horizontalAdvance(KEEP) + INSET + 2
        return QRect(self.picture.topLeft() + QPoint(INSET, INSET), QSize(width, height))

    def hitButton(self, point: QPoint) -> bool:
        return self.tick.adjusted(-REACH, -REACH, REACH, REACH).contains(point)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        event.accept()  # also beside the tick, or the second click of two would go to the list

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.hitButton(event.position().toPoint()):
            super().mouseDoubleClickEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # a button would take the arrows for Tab

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = self.picture
        size = picture.size() * self.devicePixelRatioF()
        content = self._thumbnails.of_file(self.file.path, self.file.picture, (size.width(), size.height()))
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            tiles.paint_picture(painter, picture, content)
            if is_video_name(self.file.path):
                signs.paint(painter, picture, [signs.PLAY], INSET)
            if self.hasFocus():
                radius = corner_radius(min(picture.width(), picture.height())) + 3
                painter.setPen(QPen(theme.colour("focus"), 2.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(picture).adjusted(-3, -3, 3, 3), radius, radius)
            self._paint_tick(painter)
            self._paint_text(painter, picture.bottom() + PADDING + 2)

    def _paint_tick(self, painter: QPainter) -> None:
        """Without its word while it is empty, unless the pointer or the keyboard is here."""
        pill = self.tick
        round_end = QRect(pill.topLeft(), QSize(pill.height(), pill.height()))
        has_word = self.isChecked() or self.underMouse() or self.hasFocus()
        colour = theme.colour("focus") if self.isChecked() else _SHADE
        fill_pill(painter, pill if has_word else round_end, colour)
        ink = theme.colour("ground") if self.isChecked() else QColor("white")
        if self.isChecked():
            icons.icon("tick on", colour="ground").paint(painter, round_end.adjusted(3, 3, -3, -3))
        else:
            painter.setPen(QPen(ink, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QRectF(round_end).adjusted(4.5, 4.5, -4.5, -4.5))
        if has_word:
            painter.setPen(ink)
            painter.drawText(pill.adjusted(pill.height(), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, KEEP)

    def _paint_text(self, painter: QPainter, top: int) -> None:
        line = QRect(PADDING, top, self.width() - 2 * PADDING - INSET, line_height(self))
        texts = wording.name(self.file), wording.measures(self.file), wording.folder(self.file)
        for number, text in enumerate(texts):
            painter.setPen(theme.colour("muted" if number else "ink"))
            write_line(painter, line.translated(0, number * line.height()), text, _CUT)
        if self._best:
            self._paint_best(painter)

    def _paint_best(self, painter: QPainter) -> None:
        """At the picture's foot. A narrow picture lets it run on into the room beside it."""
        painter.setFont(bold(self.font()))
        height = self.tick.height()
        width = painter.fontMetrics().horizontalAdvance(self._best) + 2 * INSET + 4
        top = max(self.picture.bottom() - INSET - height, self.tick.bottom() + 2)
        pill = QRect(PADDING + INSET, top, min(width, self.width() - 2 * (PADDING + INSET)), height)
        fill_pill(painter, pill, _SHADE)
        painter.setPen(Qt.GlobalColor.white)
        write_line(painter, pill.adjusted(INSET + 1, 0, -INSET, 0), self._best, _CUT)


def line_height(widget: QWidget) -> int:
    return widget.fontMetrics().height() + 3
