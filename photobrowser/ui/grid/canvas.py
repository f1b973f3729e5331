"""A scrolling sheet of tiles that glide to new positions. It only shows; `Grid` adds mouse and keyboard.

Qt's item views lay out every row, and stall on a large library. This touches only the tiles in sight.
"""

import math
import time
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.arrangement import NO_HEADINGS, Arrangement
from photobrowser.ui.grid.arrivals import Arrival, arrivals
from photobrowser.ui.grid.layout import FOOTER, HEADING, MARGIN, TOP, GridLayout
from photobrowser.ui.tasks.thumbnails import Thumbnails, TileContent
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button

GLIDE = 0.07  # seconds in which a tile covers 63 percent of its way
FRAME_INTERVAL = 16  # milliseconds, for 60 frames a second
RISE = 24  # pixels by which a tile that is new in sight glides up as it fades in
UNSEEN_SHIFT = 0.5  # pixels, and
UNSEEN_FAINTNESS = 1 / 60  # below both of which a glide has ended
LINES_AHEAD = 2  # whose thumbnails are loaded beyond each edge
SCROLL_STEP = 40  # pixels


@dataclass(frozen=True)
class _Pose:
    """Where a tile is drawn, or how far that is from where it belongs."""

    x: float = 0
    y: float = 0
    faintness: float = 0

    def scaled(self, by: float) -> "_Pose":
        return _Pose(self.x * by, self.y * by, self.faintness * by)

    @property
    def is_seen(self) -> bool:
        return max(abs(self.x), abs(self.y)) > UNSEEN_SHIFT or self.faintness > UNSEEN_FAINTNESS


_AT_REST = _Pose()


@dataclass(frozen=True)
class _Anchor:
    """A photo that is to stay at its height in the viewport."""

    path: str
    top: int


class Canvas(QAbstractScrollArea):
    footer_clicked = Signal()

    def __init__(self, thumbnails: Thumbnails, tile_side: int) -> None:
        super().__init__()
        self.arrangement: Arrangement | None = None
        self.selected: set[str] = set()
        self.current: str | None = None
        self.pointer: QPoint | None = None  # where the mouse is, while that is on a guess
        self.gliding: dict[str, _Pose] = {}  # how far each is from where it belongs
        self.arrived: dict[str, Arrival] = {}
        self._thumbnails = thumbnails
        self._wanted_side = tile_side
        self._has_text = False
        self.sheet = GridLayout(NO_HEADINGS, 0, 100, tile_side, 0)
        self.footer = button("", self.footer_clicked.emit)
        self.footer.setParent(self.viewport())
        self.footer.hide()
        self._frames = QTimer(self, interval=FRAME_INTERVAL)
        self._frames.timeout.connect(self._next_frame)
        self._last_frame = 0.0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()  # it keeps its room, but shows only with something to scroll
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, end: bar.setEnabled(end > 0))
        thumbnails.loaded.connect(lambda _: self.viewport().update())

    @property
    def scrolled(self) -> int:
        return self.verticalScrollBar().value()

    def in_sight(self) -> range:
        return self.sheet.between(self.scrolled, self.scrolled + self.viewport().height())

    def rect_of(self, position: int) -> QRect:
        return self.sheet.rect(position).translated(0, -self.scrolled)

    def position_at(self, point: QPoint) -> int | None:
        return self.sheet.at(point + QPoint(0, self.scrolled))

    def thumbnail(self, position: int) -> TileContent | None:
        assert self.arrangement
        side = round(self.sheet.side * self.devicePixelRatioF())
        return self._thumbnails.get(self.arrangement.catalogue, int(self.arrangement.rows[position]), side)

    def show_arrangement(
        self, arrangement: Arrangement, *, scroll_to: int | None = None, glide: bool = False
    ) -> None:
        """Without `scroll_to`, the photos in sight stay there, unless they are to glide."""
        before = self._tiles_in_sight()
        anchor = self._anchor() if scroll_to is None and not glide else None
        if self.arrangement is None or arrangement.catalogue is not self.arrangement.catalogue:
            self._has_text = bool(arrangement.catalogue.text_ids.any())
        earlier = self.arrangement
        self.arrangement = arrangement
        self._lay_out(anchor)
        if scroll_to is not None:
            self.verticalScrollBar().setValue(scroll_to)
            self.arrived = {}
        self.gliding = {}
        if glide and earlier and before:
            self.arrived |= arrivals(earlier, arrangement, self.in_sight(), time.monotonic())
            for path, new in self._tiles_in_sight().items():
                old = before.get(path, _Pose(new.x, new.y + RISE, 1))
                if old != new:
                    self.gliding[path] = _Pose(old.x - new.x, old.y - new.y, old.faintness)
            if not self._frames.isActive():
                self._last_frame = time.monotonic()
                self._frames.start()

    def set_tile_side(self, side: int) -> None:
        self._wanted_side = side
        self._lay_out(self._anchor())

    def reveal(self, position: int, *, at_top: bool = False) -> None:
        rect = self.sheet.rect(position)
        bar = self.verticalScrollBar()
        highest = rect.top() - HEADING - TOP
        lowest = rect.bottom() + 12 - self.viewport().height()
        bar.setValue(highest if at_top else min(max(bar.value(), lowest), highest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(self._anchor())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._move_footer()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.arrangement is None:
            return
        sight = self.in_sight()
        # The newest request is served first: so the lines beyond, and then those in sight from the last.
        ahead = LINES_AHEAD * self.sheet.columns
        for position in (*range(sight.start - ahead, sight.start), *range(sight.stop, sight.stop + ahead)):
            if 0 <= position < len(self.arrangement.rows):
                self.thumbnail(position)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing)
            self._paint_headings(painter)
            for position in reversed(sight):
                self._paint_tile(painter, self.arrangement, position)

    def _paint_headings(self, painter: QPainter) -> None:
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        bold.setPixelSize(15)
        painter.setFont(bold)
        painter.setPen(theme.colour("ink"))
        for title, top in self.sheet.headings(self.scrolled, self.scrolled + self.viewport().height()):
            band = QRect(MARGIN, top - self.scrolled, self.viewport().width() - MARGIN, HEADING - 10)
            text = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, band.width())
            painter.drawText(band, Qt.AlignmentFlag.AlignBottom, text)
        painter.setFont(self.font())

    def _paint_tile(self, painter: QPainter, arrangement: Arrangement, position: int) -> None:
        path = arrangement.path(position)
        shift = self.gliding.get(path, _AT_REST)
        rect = self.rect_of(position).translated(round(shift.x), round(shift.y))
        painter.setOpacity(1 - shift.faintness)
        tiles.paint(
            painter,
            rect,
            arrangement,
            int(arrangement.rows[position]),
            self.thumbnail(position),
            self._has_text,
        )
        if arrival := self.arrived.get(path):
            tiles.paint_arrival(painter, rect, arrival.side, arrival.strength(time.monotonic()))
        if self.pointer and rect.contains(self.pointer) and arrangement.is_guess(arrangement.rows[position]):
            tiles.paint_answers(painter, rect, self.pointer)
        if path in self.selected or (path == self.current and self.hasFocus()):
            tiles.paint_frame(painter, rect, is_selected=path in self.selected)

    def _tiles_in_sight(self) -> dict[str, _Pose]:
        found = {}
        for position in self.in_sight():
            assert self.arrangement
            path = self.arrangement.path(position)
            rect = self.rect_of(position)
            shift = self.gliding.get(path, _AT_REST)
            found[path] = _Pose(rect.x() + shift.x, rect.y() + shift.y, shift.faintness)
        return found

    def _anchor(self) -> _Anchor | None:
        sight = self.in_sight()
        if self.arrangement and self.scrolled and sight:
            return _Anchor(self.arrangement.path(sight[0]), self.rect_of(sight[0]).top())
        return None

    def _lay_out(self, anchor: _Anchor | None) -> None:
        if (arrangement := self.arrangement) is None:
            return
        below = 0
        if arrangement.found:
            below += tiles.BAR
        if self._has_text:
            below += tiles.TEXT
        size = self.viewport().size()
        bar = self.verticalScrollBar()
        self.sheet = GridLayout(
            arrangement.sections, len(arrangement.rows), size.width(), self._wanted_side, below
        )
        bar.setRange(
            0, max(self.sheet.bottom + (FOOTER if arrangement.footer else MARGIN) - size.height(), 0)
        )
        bar.setPageStep(size.height())
        bar.setSingleStep(SCROLL_STEP)
        if anchor and (position := arrangement.position_of(anchor.path)) is not None:
            bar.setValue(self.sheet.rect(position).top() - anchor.top)
        self.footer.setText(arrangement.footer)
        self.footer.setAccessibleName(arrangement.footer)
        self.footer.setVisible(bool(arrangement.footer))
        self.footer.adjustSize()
        self.scrollContentsBy(0, 0)

    def _move_footer(self) -> None:
        self.footer.move(
            (self.viewport().width() - self.footer.width()) // 2, self.sheet.bottom + 16 - self.scrolled
        )

    def _next_frame(self) -> None:
        now = time.monotonic()
        if self.gliding or any(each.strength(now) < 1 for each in self.arrived.values()):
            self.viewport().update()
        left = math.exp((self._last_frame - now) / GLIDE)
        self._last_frame = now
        shifts = {path: shift.scaled(left) for path, shift in self.gliding.items()}
        self.gliding = {path: shift for path, shift in shifts.items() if shift.is_seen}
        self.arrived = {path: each for path, each in self.arrived.items() if each.strength(now)}
        if not self.gliding and not self.arrived:
            self._frames.stop()
