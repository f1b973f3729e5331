"""A scrolling sheet of tiles that glide to their new places. It only shows; `Grid` adds mouse and keyboard.

Qt's item views lay out every row, and stall on a large library. This touches only the tiles in sight.
"""

import math
import time

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from photobrowser.ui import theme, tiles
from photobrowser.ui.grid_layout import FOOTER, HEADING, MARGIN, GridLayout
from photobrowser.ui.listings import Listing
from photobrowser.ui.thumbnails import Thumbnail, Thumbnails
from photobrowser.ui.widgets import button

GLIDE = 0.07  # seconds in which a tile covers 63 percent of its way


class Canvas(QAbstractScrollArea):
    footer_clicked = Signal()

    def __init__(self, thumbnails: Thumbnails, tile_side: int) -> None:
        super().__init__()
        self.listing: Listing | None = None
        self.selected: set[str] = set()
        self.current: str | None = None
        self.gliding: dict[str, tuple[float, float, float]] = {}  # how far from its place, and how faint
        self._thumbnails, self._wanted_side, self._has_text = thumbnails, tile_side, False
        self.places = GridLayout((("", 0),), 0, 100, tile_side, 0)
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
        return self.places.between(self.scrolled, self.scrolled + self.viewport().height())

    def rect_of(self, place: int) -> QRect:
        return self.places.rect(place).translated(0, -self.scrolled)

    def place_at(self, point: QPoint) -> int | None:
        return self.places.at(point + QPoint(0, self.scrolled))

    def thumbnail(self, place: int) -> Thumbnail | None:
        assert self.listing
        side = round(self.places.side * self.devicePixelRatioF())
        return self._thumbnails.get(self.listing.catalogue, int(self.listing.rows[place]), side)

    def show_listing(self, listing: Listing, *, scroll_to: int | None = None, glide: bool = False) -> None:
        """Without `scroll_to`, the photos in sight stay there, unless they are to glide."""
        before = self._tiles_in_sight()
        anchor = self._anchor() if scroll_to is None and not glide else None
        if self.listing is None or listing.catalogue is not self.listing.catalogue:
            self._has_text = bool(listing.catalogue.text_ids.any())
        self.listing = listing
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

    def reveal(self, place: int, *, at_top: bool = False) -> None:
        rect, bar = self.places.rect(place), self.verticalScrollBar()
        highest, lowest = rect.top() - HEADING - 4, rect.bottom() + 12 - self.viewport().height()
        bar.setValue(highest if at_top else min(max(bar.value(), lowest), highest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(self._anchor())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._place_footer()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.listing is None:
            return
        sight = self.in_sight()
        # The newest request is served first: so the lines beyond, and then those in sight from the last.
        ahead = 2 * self.places.columns
        for place in (*range(sight.start - ahead, sight.start), *range(sight.stop, sight.stop + ahead)):
            if 0 <= place < len(self.listing.rows):
                self.thumbnail(place)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing)
            self._paint_headings(painter)
            for place in reversed(sight):
                self._paint_tile(painter, self.listing, place)

    def _paint_headings(self, painter: QPainter) -> None:
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        bold.setPixelSize(15)
        painter.setFont(bold)
        painter.setPen(theme.colour("ink"))
        for title, top in self.places.headings(self.scrolled, self.scrolled + self.viewport().height()):
            band = QRect(MARGIN, top - self.scrolled, self.viewport().width(), HEADING - 10)
            painter.drawText(band, Qt.AlignmentFlag.AlignBottom, title)
        painter.setFont(self.font())

    def _paint_tile(self, painter: QPainter, listing: Listing, place: int) -> None:
        path = listing.path(place)
        dx, dy, faint = self.gliding.get(path, (0, 0, 0))
        rect = self.rect_of(place).translated(round(dx), round(dy))
        painter.setOpacity(1 - faint)
        tiles.paint(painter, rect, listing, int(listing.rows[place]), self.thumbnail(place), self._has_text)
        if path in self.selected or (path == self.current and self.hasFocus()):
            tiles.paint_frame(painter, rect, is_selected=path in self.selected)

    def _tiles_in_sight(self) -> dict[str, tuple[float, float, float]]:
        found = {}
        for place in self.in_sight():
            assert self.listing
            path, rect = self.listing.path(place), self.rect_of(place)
            dx, dy, faint = self.gliding.get(path, (0, 0, 0))
            found[path] = rect.x() + dx, rect.y() + dy, faint
        return found

    def _anchor(self) -> tuple[str, int] | None:
        sight = self.in_sight()
        if self.listing and self.scrolled and sight:
            return self.listing.path(sight[0]), self.rect_of(sight[0]).top()
        return None

    def _lay_out(self, anchor: tuple[str, int] | None) -> None:
        if (listing := self.listing) is None:
            return
        below = tiles.BAR * bool(listing.found) + tiles.TEXT * self._has_text
        size, bar = self.viewport().size(), self.verticalScrollBar()
        self.places = GridLayout(listing.sections, len(listing.rows), size.width(), self._wanted_side, below)
        bar.setRange(0, max(self.places.bottom + (FOOTER if listing.footer else MARGIN) - size.height(), 0))
        bar.setPageStep(size.height())
        bar.setSingleStep(40)
        if anchor and (place := listing.place_of(anchor[0])) is not None:
            bar.setValue(self.places.rect(place).top() - anchor[1])
        self.footer.setText(listing.footer)
        self.footer.setAccessibleName(listing.footer)
        self.footer.setVisible(bool(listing.footer))
        self.footer.adjustSize()
        self.scrollContentsBy(0, 0)

    def _place_footer(self) -> None:
        self.footer.move(
            (self.viewport().width() - self.footer.width()) // 2, self.places.bottom + 16 - self.scrolled
        )

    def _glide(self) -> None:
        now = time.monotonic()
        left, self._last_frame = math.exp((self._last_frame - now) / GLIDE), now
        self.gliding = {
            path: (dx * left, dy * left, faint * left)
            for path, (dx, dy, faint) in self.gliding.items()
            if max(abs(dx), abs(dy), 30 * faint) * left > 0.5
        }
        if not self.gliding:
            self._frames.stop()
        self.viewport().update()
