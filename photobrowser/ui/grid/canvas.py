"""A scrolling sheet of tiles that glide to new positions. It only shows; `Grid` adds mouse and keyboard.

Qt's item views lay out every row, and stall on a large library. This touches only the tiles in sight.
"""

import math
import time

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.layout import FOOTER, HEADING, MARGIN, GridLayout
from photobrowser.ui.tasks.thumbnails import Thumbnail, Thumbnails
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button

GLIDE = 0.07  # seconds in which a tile covers 63 percent of its way


class Canvas(QAbstractScrollArea):
    footer_clicked = Signal()

    def __init__(self, thumbnails: Thumbnails, tile_side: int) -> None:
        super().__init__()
        self.arrangement: Arrangement | None = None
        self.selected: set[str] = set()
        self.current: str | None = None
        self.gliding: dict[str, tuple[float, float, float]] = {}  # how far from its position, and how faint
        self._thumbnails = thumbnails
        self._wanted_side = tile_side
        self._has_text = False
        self.tiles = GridLayout((("", 0),), 0, 100, tile_side, 0)
        self.footer = button("", self.footer_clicked.emit)
        self.footer.setParent(self.viewport())
        self.footer.hide()
        self._frames = QTimer(self, interval=16)
        self._frames.timeout.connect(self._glide)
        self._last_frame = 0.0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        thumbnails.loaded.connect(lambda _: self.viewport().update())

    @property
    def scrolled(self) -> int:
        return self.verticalScrollBar().value()

    def in_sight(self) -> range:
        return self.tiles.between(self.scrolled, self.scrolled + self.viewport().height())

    def rect_of(self, position: int) -> QRect:
        return self.tiles.rect(position).translated(0, -self.scrolled)

    def position_at(self, point: QPoint) -> int | None:
        return self.tiles.at(point + QPoint(0, self.scrolled))

    def thumbnail(self, position: int) -> Thumbnail | None:
        assert self.arrangement
        side = round(self.tiles.side * self.devicePixelRatioF())
        return self._thumbnails.get(self.arrangement.catalogue, int(self.arrangement.rows[position]), side)

    def show_arrangement(
        self, arrangement: Arrangement, *, scroll_to: int | None = None, glide: bool = False
    ) -> None:
        """Without `scroll_to`, the photos in sight stay there, unless they are to glide."""
        before = self._tiles_in_sight()
        anchor = self._anchor() if scroll_to is None and not glide else None
        if self.arrangement is None or arrangement.catalogue is not self.arrangement.catalogue:
            self._has_text = bool(arrangement.catalogue.text_ids.any())
        self.arrangement = arrangement
        self._lay_out(anchor)
        if scroll_to is not None:
            self.verticalScrollBar().setValue(scroll_to)
        self.gliding = {}
        if glide and before:
            for path, (x, y, _) in self._tiles_in_sight().items():
                old = before.get(path, (x, y + 24, 1))
                if old != (x, y, 0):
                    self.gliding[path] = old[0] - x, old[1] - y, old[2]
            if not self._frames.isActive():
                self._last_frame = time.monotonic()
                self._frames.start()

    def set_tile_side(self, side: int) -> None:
        self._wanted_side = side
        self._lay_out(self._anchor())

    def reveal(self, position: int, *, at_top: bool = False) -> None:
        rect = self.tiles.rect(position)
        bar = self.verticalScrollBar()
        highest = rect.top() - HEADING - 4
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
        ahead = 2 * self.tiles.columns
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
        for title, top in self.tiles.headings(self.scrolled, self.scrolled + self.viewport().height()):
            band = QRect(MARGIN, top - self.scrolled, self.viewport().width(), HEADING - 10)
            painter.drawText(band, Qt.AlignmentFlag.AlignBottom, title)
        painter.setFont(self.font())

    def _paint_tile(self, painter: QPainter, arrangement: Arrangement, position: int) -> None:
        path = arrangement.path(position)
        dx, dy, faint = self.gliding.get(path, (0, 0, 0))
        rect = self.rect_of(position).translated(round(dx), round(dy))
        painter.setOpacity(1 - faint)
        tiles.paint(
            painter,
            rect,
            arrangement,
            int(arrangement.rows[position]),
            self.thumbnail(position),
            self._has_text,
        )
        if path in self.selected or (path == self.current and self.hasFocus()):
            tiles.paint_frame(painter, rect, is_selected=path in self.selected)

    def _tiles_in_sight(self) -> dict[str, tuple[float, float, float]]:
        found = {}
        for position in self.in_sight():
            assert self.arrangement
            path = self.arrangement.path(position)
            rect = self.rect_of(position)
            dx, dy, faint = self.gliding.get(path, (0, 0, 0))
            found[path] = rect.x() + dx, rect.y() + dy, faint
        return found

    def _anchor(self) -> tuple[str, int] | None:
        sight = self.in_sight()
        if self.arrangement and self.scrolled and sight:
            return self.arrangement.path(sight[0]), self.rect_of(sight[0]).top()
        return None

    def _lay_out(self, anchor: tuple[str, int] | None) -> None:
        if (arrangement := self.arrangement) is None:
            return
        below = tiles.BAR * bool(arrangement.found) + tiles.TEXT * self._has_text
        size = self.viewport().size()
        bar = self.verticalScrollBar()
        self.tiles = GridLayout(
            arrangement.sections, len(arrangement.rows), size.width(), self._wanted_side, below
        )
        bar.setRange(
            0, max(self.tiles.bottom + (FOOTER if arrangement.footer else MARGIN) - size.height(), 0)
        )
        bar.setPageStep(size.height())
        bar.setSingleStep(40)
        if anchor and (position := arrangement.position_of(anchor[0])) is not None:
            bar.setValue(self.tiles.rect(position).top() - anchor[1])
        self.footer.setText(arrangement.footer)
        self.footer.setAccessibleName(arrangement.footer)
        self.footer.setVisible(bool(arrangement.footer))
        self.footer.adjustSize()
        self.scrollContentsBy(0, 0)

    def _move_footer(self) -> None:
        self.footer.move(
            (self.viewport().width() - self.footer.width()) // 2, self.tiles.bottom + 16 - self.scrolled
        )

    def _glide(self) -> None:
        now = time.monotonic()
        left = math.exp((self._last_frame - now) / GLIDE)
        self._last_frame = now
        self.gliding = {
            path: (dx * left, dy * left, faint * left)
            for path, (dx, dy, faint) in self.gliding.items()
            if max(abs(dx), abs(dy), 30 * faint) * left > 0.5
        }
        if not self.gliding:
            self._frames.stop()
        self.viewport().update()
