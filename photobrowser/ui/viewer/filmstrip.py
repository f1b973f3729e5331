"""The row of small photos under the stage. It paints only those in sight."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from photobrowser.photos.names import is_video_name
from photobrowser.search.marks import Marks
from photobrowser.ui.grid import overlays, signs, tiles
from photobrowser.ui.grid.videos import live_video
from photobrowser.ui.tasks.thumbnails import Thumbnails, TileContent
from photobrowser.ui.viewer.sequence import PhotoSequence
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.drawing import fill_pill
from photobrowser.ui.widgets.events import handle_tooltip

SIDE = 56
GAP = 7
PITCH = SIDE + GAP
MARGIN = 9
FRAME = 2.5
MARK = 10  # the side of a star or a heart
SIGN_INSET = 2
SHADE = QColor(0, 0, 0, 140)
HEIGHT = SIDE + 2 * MARGIN
WHEEL_PIXELS = 3 * PITCH / 120  # for an eighth of a degree, and so three photos for a notch


class Filmstrip(QWidget):
    chosen = Signal(int)  # a position
    tick_wanted = Signal(str)  # a path

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.sequence: PhotoSequence | None = None
        self.position = 0
        self.ticked: Collection[str] = ()
        self.marks: Marks | None = None
        self._thumbnails = thumbnails
        self._scrolled = 0
        self._is_clicked = False
        self.setAccessibleName("Filmstrip")
        self.setFixedHeight(HEIGHT)
        thumbnails.loaded.connect(self._loaded)

    def show_sequence(self, sequence: PhotoSequence, position: int) -> None:
        """The viewed photo goes to the middle, but not from under the pointer that has clicked it."""
        has_moved = self.sequence is None or position != self.position
        self.sequence = sequence
        self.position = position
        if has_moved and not self._is_clicked:
            self.centre()
        else:
            self._scroll_to(self._scrolled)

    def show_marks(self, ticked: Collection[str], marks: Marks) -> None:
        self.ticked = ticked
        self.marks = marks
        self.update()

    def centre(self) -> None:
        self._scroll_to(MARGIN + self.position * PITCH - (self.width() - SIDE) // 2)

    def in_sight(self) -> range:
        first = max((self._scrolled - MARGIN) // PITCH, 0)
        return range(first, min((self._scrolled + self.width()) // PITCH + 1, len(self.sequence or ())))

    def rect_of(self, position: int) -> QRect:
        return QRect(MARGIN + position * PITCH - self._scrolled, MARGIN, SIDE, SIDE)

    def event(self, event: QEvent) -> bool:
        return handle_tooltip(self, event, self._tip_at) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.centre()

    def wheelEvent(self, event: QWheelEvent) -> None:
        way = event.pixelDelta() or event.angleDelta() * WHEEL_PIXELS
        self._scroll_to(self._scrolled - max(way.x(), way.y(), key=abs))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self._position_at(event.position().toPoint())
        if self.sequence is None or position is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.tick_wanted.emit(self.sequence.path(position))
        else:
            # A photo at either end does move in, or the mouse could go no farther without a wheel.
            self._is_clicked = PITCH < self.rect_of(position).x() < self.width() - 2 * PITCH
            self.chosen.emit(position)
            self._is_clicked = False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("panel"))
            painter.fillRect(0, 0, self.width(), 1, theme.colour("line"))
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for position in self.in_sight():
                self._paint_tile(painter, position)

    def _paint_tile(self, painter: QPainter, position: int) -> None:
        assert self.sequence
        rect = self.rect_of(position)
        tiles.paint_picture(painter, rect, self._thumbnail(position))
        self._paint_sign(painter, position, rect)
        if position == self.position:
            painter.setPen(QPen(theme.colour("ink"), FRAME))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(rect).adjusted(-FRAME, -FRAME, FRAME, FRAME), 6, 6)
        if self.sequence.path(position) in self.ticked:
            tick = QRect(rect.x() + 1, rect.y() + 1, overlays.DISC, overlays.DISC)
            overlays.paint_tick(painter, tick, True, is_pointed=False)
        row = self.sequence.rows[position]
        if self.marks and 0 <= row < len(self.marks.stars):
            _paint_marks(painter, rect, int(self.marks.stars[row]), bool(self.marks.is_favourite[row]))

    def _paint_sign(self, painter: QPainter, position: int, rect: QRect) -> None:
        assert self.sequence
        path = self.sequence.path(position)
        video = self.sequence.video(path)
        if video and path not in self.ticked:
            signs.paint(painter, rect, signs.of_video(video, None)[-2:], SIGN_INSET)
        elif is_video_name(path):
            signs.paint(painter, rect, [signs.PLAY], SIGN_INSET)
        elif live_video(self.sequence.catalogue, int(self.sequence.rows[position])):
            signs.paint(painter, rect, signs.LIVE[-1:], SIGN_INSET)

    def _thumbnail(self, position: int) -> TileContent | None:
        assert self.sequence
        if (row := int(self.sequence.rows[position])) < 0:
            return None
        frame = self.sequence.frame(self.sequence.path(position))
        return self._thumbnails.get(
            self.sequence.catalogue, row, round(SIDE * self.devicePixelRatioF()), frame
        )

    def _position_at(self, point: QPoint) -> int | None:
        position = (point.x() + self._scrolled - MARGIN + GAP // 2) // PITCH
        return position if position in self.in_sight() else None

    def _tip_at(self, point: QPoint) -> str:
        if self.sequence is None or (position := self._position_at(point)) is None:
            return ""
        thumbnail = self._thumbnail(position)
        path = self.sequence.path(position)
        video = self.sequence.video(path)
        return "\n".join(
            filter(None, [thumbnail.caption if thumbnail else "", path, video.tip if video else ""])
        )

    def _scroll_to(self, scrolled: int) -> None:
        """A short strip stands in the middle."""
        spare = self.width() - (len(self.sequence or ()) * PITCH - GAP + 2 * MARGIN)
        self._scrolled = -(spare // 2) if spare > 0 else min(max(scrolled, 0), -spare)
        self.update()

    def _loaded(self, widths: set[int]) -> None:
        if round(SIDE * self.devicePixelRatioF()) in widths:
            self.update()


def _paint_marks(painter: QPainter, tile: QRect, stars: int, is_favourite: bool) -> None:
    """In one small pill, as the grid's badges would cover a tile of this size."""
    cells = [str(stars), "star on"] if stars else []
    if is_favourite:
        cells.append("favourite on")
    if not cells:
        return
    pill = QRect(tile.x() + 2, tile.bottom() - MARK - 5, MARK * len(cells) + 6, MARK + 4)
    fill_pill(painter, pill, SHADE)
    font = painter.font()
    font.setPixelSize(MARK)
    painter.setFont(font)
    painter.setPen(Qt.GlobalColor.white)
    for number, cell in enumerate(cells):
        area = QRect(pill.x() + 3 + number * MARK, pill.y() + 2, MARK, MARK)
        if cell.isdigit():
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, cell)
        else:
            icons.icon(cell, is_white=True).paint(painter, area)
