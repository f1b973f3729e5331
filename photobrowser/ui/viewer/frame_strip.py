"""A video's frames in a row under its picture, with their times."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider

from photobrowser.phrases import clock_time
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.videos import Frame
from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.videos import ShownVideo, spoken_time
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.events import handle_tooltip

# In pixels:
CELL_HEIGHT = 44
CELL_WIDTHS = 38, 72  # by the video's shape. Many frames get less, as all are always in sight.
GAP = 2
TOP = 14
DOT = 3  # the radius of the one over the frame that matched
MARGIN = 24  # at each end
OUTLINE = 2.5
TIME_SIZE = 11
TIME_GAP = 10  # at least, between two times

NOTCH = 120  # eighths of a degree
Key = Qt.Key
_KEYS = Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End


class FrameStrip(QAbstractSlider):
    """Its value is the number of the chosen frame. A click leaves the keyboard with the photos."""

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.video: ShownVideo | None = None
        self.is_on_black = False
        self.has_moved = False  # within this video
        self._thumbnails = thumbnails
        self._catalogue: Catalogue | None = None
        self._row = -1
        self._turned = 0  # of the wheel, short of a notch
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setFixedHeight(TOP + CELL_HEIGHT + theme.scaled(TIME_SIZE) + 9)
        self.valueChanged.connect(self._moved)
        thumbnails.loaded.connect(lambda _: self.update())

    @property
    def frames(self) -> list[Frame]:
        return self.video.frames if self.video else []

    @property
    def frame(self) -> Frame | None:
        """The chosen one."""
        return self.frames[self.value()] if self.frames else None

    @property
    def other_than_poster(self) -> Frame | None:
        """The chosen frame, unless the video's own picture shows that."""
        return self.video.unless_poster(self.frame) if self.video else None

    def neighbours(self) -> list[Frame | None]:
        """The frames beside the chosen one, once the user steps through them. None is the poster."""
        if not (self.video and self.has_moved):
            return []
        indexes = self.value() + 1, self.value() - 1
        return [
            self.video.unless_poster(self.frames[each]) for each in indexes if 0 <= each < len(self.frames)
        ]

    def show_video(self, video: ShownVideo | None, catalogue: Catalogue | None = None, row: int = -1) -> None:
        """At the frame that matched, or else the poster. The video that it has keeps its chosen frame."""
        is_same = bool(video and self.video and video.poster == self.video.poster)
        start = self.frame if is_same else None
        self.video = video
        self.has_moved &= is_same
        self._catalogue = catalogue
        self._row = row
        if video and video.frames:
            second = (start or video.match or video.poster).second
            distances = [abs(each.second - second) for each in video.frames]
            self.blockSignals(True)
            self.setRange(0, len(distances) - 1)
            self.setValue(distances.index(min(distances)))
            self.blockSignals(False)
            self._name_frame()
        self.update()

    def step(self, by: int) -> None:
        self.setValue(self.value() + by)

    def rect_of(self, index: int) -> QRect:
        left = self._left + index * self._pitch
        return QRect(left, TOP, self._pitch - GAP, CELL_HEIGHT)

    def times(self) -> dict[int, QRect]:
        """Where the times stand, by frame: the chosen one's, and those of the others that have room."""
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(clock_time(self.frames[-1].second)) + TIME_GAP
        every = -(-width // self._pitch)
        found: dict[int, QRect] = {}
        for index in (self.value(), *range(0, len(self.frames), every)):
            top = TOP + CELL_HEIGHT + 2
            area = QRect(self.rect_of(index).center().x() + 1 - width // 2, top, width, self.height() - top)
            if not (found and area.intersects(found[self.value()])):
                found[index] = area
        return found

    def event(self, event: QEvent) -> bool:
        return handle_tooltip(self, event, self._tip_at) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """In the filmstrip's direction, which is not that of Qt's sliders."""
        self._turned += max(event.angleDelta().x(), event.angleDelta().y(), key=abs)
        notches = int(self._turned / NOTCH)
        self._turned -= notches * NOTCH
        self.step(-notches)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and 0 <= index < len(self.frames):
            self.setSliderDown(True)
            self.setValue(index)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(self._index_at(event.position().toPoint()))
        event.ignore()  # the page shows its controls

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black") if self.is_on_black else theme.colour("ground"))
            if not self.frames:
                return
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self._paint_frames(painter)
            painter.setPen(QPen(theme.colour("focus" if self.hasFocus() else "ink"), OUTLINE))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect_of(self.value())).adjusted(-1, -1, 1, 1), 5, 5)
            self._paint_times(painter)

    @property
    def _cell_width(self) -> int:
        width = round(CELL_HEIGHT * self.video.shape) if self.video else 0
        return min(max(width, CELL_WIDTHS[0]), CELL_WIDTHS[1])

    @property
    def _pitch(self) -> int:
        return max(
            min(self._cell_width + GAP, (self.width() - 2 * MARGIN) // max(len(self.frames), 1)), GAP + 1
        )

    @property
    def _left(self) -> int:
        return (self.width() - len(self.frames) * self._pitch + GAP) // 2

    def _index_at(self, point: QPoint) -> int:
        return (point.x() - self._left + GAP // 2) // self._pitch

    def _paint_frames(self, painter: QPainter) -> None:
        assert self.video and self._catalogue
        ratio = self.devicePixelRatioF()
        size = round(self._cell_width * ratio), round(CELL_HEIGHT * ratio)
        for index, frame in reversed(list(enumerate(self.frames))):  # the newest request is served first
            rect = self.rect_of(index)
            tiles.paint_picture(
                painter, rect, self._thumbnails.stored_frame(self._catalogue, self._row, size, frame)
            )
            if self._is_match(frame):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("picture"))
                painter.drawEllipse(QPointF(QRectF(rect).center().x(), TOP / 2 - 0.5), DOT, DOT)

    def _paint_times(self, painter: QPainter) -> None:
        font = painter.font()
        font.setPixelSize(theme.scaled(TIME_SIZE))
        for index, area in self.times().items():
            is_chosen = index == self.value()
            font.setBold(is_chosen)
            painter.setFont(font)
            painter.setPen(theme.colour("ink" if is_chosen else "muted"))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, clock_time(self.frames[index].second))

    def _is_match(self, frame: Frame) -> bool:
        return bool(self.video and self.video.match and self.video.match.second == frame.second)

    def _tip_at(self, point: QPoint) -> str:
        if not (self.video and 0 <= (index := self._index_at(point)) < len(self.frames)):
            return ""
        frame = self.frames[index]
        label = self.video.label_of(frame) + (", the best match" if self._is_match(frame) else "")
        return f"{label}\nShift+Left and Shift+Right step through the frames"

    def _moved(self) -> None:
        self.has_moved = True
        self._name_frame()

    def _name_frame(self) -> None:
        if frame := self.frame:
            count = f"{self.value() + 1} of {len(self.frames)}"
            self.setAccessibleName(f"Frame {count}, at {spoken_time(frame.second)}")
