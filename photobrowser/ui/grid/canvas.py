"""A scrolling sheet of tiles that glide to new positions. `PaintedCanvas`, `Chooser` and `Grid` build on it.

Qt's item views lay out every row, and stall on a large library. This touches only the tiles in sight.
"""

import math
import time
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from photobrowser.learning.arrays import Floats
from photobrowser.ui.grid import gliding, headings, scrubber, tiles
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.arrivals import Arrival, arrivals
from photobrowser.ui.grid.gliding import AT_REST, Pose
from photobrowser.ui.grid.layout import CLEARANCE, FOOTER, HEADING, MARGIN, TOP, GridLayout, Groups
from photobrowser.ui.tasks.thumbnails import Thumbnails, TileContent
from photobrowser.ui.widgets.buttons import button

FRAME_INTERVAL = 16  # milliseconds, for 60 frames a second
SETTLE_DELAY = 1200  # milliseconds of quiet after which tiles take the shapes that have arrived; chosen
SCROLL_STEP = 40  # pixels
REVEALED_BELOW = 12  # pixels under a tile that is scrolled into sight


@dataclass(frozen=True)
class _Pin:
    """A photo that is to stay at its height in the viewport."""

    path: str
    top: int


class Canvas(QAbstractScrollArea):
    footer_clicked = Signal()

    def __init__(self, thumbnails: Thumbnails, tile_side: int) -> None:
        super().__init__()
        self.arrangement: Arrangement | None = None
        self.current: str | None = None
        self.covered_below = 0  # pixels at the foot that the selection's bar hides
        self.gliding: dict[str, Pose] = {}  # how far each is from where it belongs
        self.arrived: dict[str, Arrival] = {}
        self.is_square = False
        self._thumbnails = thumbnails
        self._wanted_side = tile_side
        self._room_below = 0
        self._has_text = False
        self._ratio = self.devicePixelRatioF()  # as at the last painting
        self._places: headings.KnownPlaces | None = None
        self._titles: headings.Titles | None = None
        self._shapes: Floats = np.zeros(0, np.float32)  # by position, as they are shown
        self._kept_pin: _Pin | None = None  # until the user scrolls, or a long resize would drift
        self.sheet = GridLayout(self._shapes, Groups(np.zeros(1, int), False), (0, 0), tile_side)
        self.footer = button("", self.footer_clicked.emit)
        self.footer.setParent(self.viewport())
        self.footer.hide()
        self._frames = QTimer(self, interval=FRAME_INTERVAL)
        self._frames.timeout.connect(self._next_frame)
        self._last_frame = 0.0
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_DELAY)
        self._settling.timeout.connect(self._settle)
        self._is_syncing = False  # the scroll bar is being set from the sheet
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()  # it keeps its room, but shows only with something to scroll
        bar.setEnabled(False)
        bar.setSingleStep(SCROLL_STEP)
        bar.rangeChanged.connect(lambda _, end: bar.setEnabled(end > 0))
        self.scrubber = scrubber.Scrubber(bar, self._at_top, self)
        self.scrubber.position_chosen.connect(lambda position: self.reveal(position, at_top=True))
        thumbnails.loaded.connect(lambda _: self.viewport().update())

    @property
    def scrolled(self) -> int:
        return self.verticalScrollBar().value()

    def make_room_below(self, height: int) -> None:
        """So that the last photos and the footer can be scrolled clear of what floats over the foot."""
        if height != self._room_below:
            self._room_below = height
            self._lay_out(self._pin())

    def in_sight(self) -> range:
        return self.sheet.between(0, self.viewport().height())

    def rect_of(self, position: int) -> QRect:
        """The picture and the text under it."""
        return self.picture_of(position).adjusted(0, 0, 0, self.sheet.below)

    def picture_of(self, position: int) -> QRect:
        return QRect(*self.sheet.box(position))

    def position_at(self, point: QPoint) -> int | None:
        return None if point.y() < self._covered() else self.sheet.at(point.x(), point.y())

    def headings_in_sight(self) -> list[tuple[QRect, str, str]]:
        """Each one's room, title and place."""
        return [
            (
                QRect(MARGIN + each.left, band.bottom - HEADING, each.width, HEADING),
                *self._titles.at(each.position),
            )
            for band in self._bands()
            for each in band.headings
            if self._titles
        ]

    def thumbnail(self, position: int) -> TileContent | None:
        return self._thumbnail(position, *self.sheet.box(position)[2:])

    def show_arrangement(
        self, arrangement: Arrangement, *, scroll_to: int | None = None, glide: bool = False
    ) -> None:
        """Without `scroll_to`, the photos in sight stay there, unless they are to glide."""
        earlier = self.arrangement
        before = self._tiles_in_sight() if glide else {}
        holds_still = scroll_to is None and not glide
        pin = self._pin() if holds_still else None
        shapes = arrangement.tile_shapes()
        if holds_still:
            self._hold_shapes(arrangement, shapes)
        else:
            self._settling.stop()
        if earlier is None or arrangement.catalogue is not earlier.catalogue:
            self._has_text = bool(arrangement.catalogue.text_ids.any())
        self.arrangement = None  # making room resizes the viewport, which is to lay out nothing yet
        self._make_room_for_scrubber(arrangement.is_by_date)
        self.arrangement = arrangement
        self._shapes = shapes
        self._titles = headings.Titles(arrangement, self._places)
        self._lay_out(pin, scroll_to)
        if scroll_to is not None:
            self.arrived = {}
        self.gliding = {}
        if earlier and before:
            self.arrived |= arrivals(earlier, arrangement, self.in_sight(), time.monotonic())
            self._glide_from(before)

    def show_places(self, places: headings.KnownPlaces) -> None:
        self._places = places
        if self.arrangement:
            self._titles = headings.Titles(self.arrangement, places)
            self.viewport().update()

    def set_tile_side(self, side: int) -> None:
        self._wanted_side = side
        self._lay_out(self._pin())

    def set_square(self, is_square: bool) -> None:
        self.is_square = is_square
        self._lay_out(self._pin())

    def reveal(self, position: int, *, at_top: bool = False) -> None:
        rect = self.rect_of(position)
        highest = HEADING + TOP
        lowest = max(
            self.viewport().height() - max(REVEALED_BELOW, self.covered_below) - rect.height(), highest
        )
        if at_top or not highest <= rect.top() <= lowest:
            self.sheet.put(position, highest if at_top or rect.top() < highest else lowest)
            self._kept_pin = None
            self._follow_sheet()
        self._wait_for_quiet()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(self._pin())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._is_syncing:
            self.sheet.scroll_to(self.scrolled)
            self._kept_pin = None
            self._wait_for_quiet()
            self._follow_sheet()

    def _thumbnail(
        self, position: int, width: int, height: int, *, is_passing: bool = False
    ) -> TileContent | None:
        assert self.arrangement
        ratio = self._ratio
        row = int(self.arrangement.rows[position])
        size = round(width * ratio), round(height * ratio)
        frame = video.matching_frame if (video := self.arrangement.video_at(position)) else None
        return self._thumbnails.sized(self.arrangement.catalogue, row, size, frame, is_passing=is_passing)

    def _bands(self) -> list[headings.Band]:
        return headings.bands(self.sheet, self.viewport().height())

    def _covered(self) -> int:
        """The height that the heading which stays in sight hides."""
        return next((band.bottom for band in self._bands() if band.is_pinned), 0)

    def _at_top(self) -> int:
        """The first photo that is not mostly hidden."""
        return self.sheet.between(self._covered() + self.sheet.side // 3, self.viewport().height()).start

    def _tiles_in_sight(self) -> dict[str, Pose]:
        found = {}
        if self.arrangement:
            for position, box in self.sheet.boxes(0, self.viewport().height()):
                path = self.arrangement.path(position)
                found[path] = Pose.of(QRect(*box), self.gliding.get(path, AT_REST))
        return found

    def _pin(self) -> _Pin | None:
        """The photo that the user is at, or else the first in sight."""
        if self.arrangement is None or not self.scrolled or not (sight := self.in_sight()):
            return None
        paths = self.arrangement.paths(slice(sight.start, sight.stop))
        if self.current in paths and not (self._kept_pin and self._kept_pin.path == self.current):
            position = sight[paths.index(self.current)]
        elif self._kept_pin and self._kept_pin.path in paths:
            return self._kept_pin
        else:
            position = max(self._at_top(), sight.start)
        return _Pin(self.arrangement.path(position), self.sheet.box(position).y)

    def _hold_shapes(self, new: Arrangement, shapes: Floats) -> None:
        """The tiles that decide the lines in sight keep their shapes, until the grid is left in peace."""
        old = self.arrangement
        if old is None or self.is_square or not (sight := self.in_sight()):
            return
        if old.catalogue is new.catalogue and not self._settling.isActive():
            return
        positions = self.sheet.blocks_around(sight)
        moved_to = new.positions_of_photos(old.catalogue.covers[old.rows[positions]])
        is_there = moved_to >= 0
        moved_to = moved_to[is_there]
        held = self._shapes[positions][is_there]
        if np.array_equal(held, shapes[moved_to]):
            self._settling.stop()
            return
        known = old.tile_shapes(positions)
        is_news = is_there & (np.arange(positions.start, positions.stop) < sight.stop)
        is_news[is_there] &= known[is_there] != shapes[moved_to]
        if is_news.any() or not self._settling.isActive():
            self._settling.start()
        shapes[moved_to] = held

    def _wait_for_quiet(self) -> None:
        if self._settling.isActive():
            self._settling.start()

    def _settle(self) -> None:
        if QApplication.mouseButtons() or QApplication.activePopupWidget():
            self._settling.start()
        elif self.arrangement:
            before = self._tiles_in_sight()
            pin = self._pin()
            self._shapes = self.arrangement.tile_shapes()
            self._lay_out(pin)
            self._glide_from(before)

    def _make_room_for_scrubber(self, is_wanted: bool) -> None:
        if is_wanted != bool(self.viewportMargins().right()):
            policy = Qt.ScrollBarPolicy
            self.setVerticalScrollBarPolicy(
                policy.ScrollBarAlwaysOff if is_wanted else policy.ScrollBarAlwaysOn
            )
            self.setViewportMargins(0, 0, scrubber.WIDTH if is_wanted else 0, 0)

    def _lay_out(self, pin: _Pin | None, scroll_to: int | None = None) -> None:
        if (arrangement := self.arrangement) is None:
            return
        below = 0
        if arrangement.found:
            below += tiles.BAR
        if self._has_text:
            below += tiles.TEXT
        size = self.viewport().size()
        width = size.width()
        if arrangement.is_by_date:
            width += MARGIN - TOP  # the scrubber is margin enough, but for a selected tile's frame
        self.sheet = GridLayout(
            self._shapes,
            arrangement.groups,
            (width, size.height()),
            self._wanted_side,
            is_square=self.is_square,
            below=below,
            after=max(CLEARANCE, self._room_below) + (FOOTER if arrangement.footer else 0),
        )
        self._kept_pin = pin
        if pin and (position := arrangement.position_of(pin.path)) is not None:
            # A tile that was partly above the edge must not shrink out of sight.
            self.sheet.put(position, max(pin.top, 1 - self.sheet.height_of(position)))
        else:
            self.sheet.scroll_to(self.scrolled if scroll_to is None else scroll_to)
        self.verticalScrollBar().setPageStep(size.height())
        self.footer.setText(arrangement.footer)
        self.footer.setAccessibleName(arrangement.footer)
        self.footer.setVisible(bool(arrangement.footer))
        self.footer.adjustSize()
        self.scrubber.show_sheet(arrangement, self.sheet, self.viewport().geometry())
        self._follow_sheet()

    def _follow_sheet(self) -> None:
        bar = self.verticalScrollBar()
        self._is_syncing = True
        bar.setRange(0, self.sheet.maximum)
        bar.setValue(self.sheet.value)
        self._is_syncing = False
        if not self.footer.isHidden():
            self.footer.move((self.viewport().width() - self.footer.width()) // 2, self.sheet.bottom + MARGIN)
        self.viewport().update()

    def _glide_from(self, before: dict[str, Pose]) -> None:
        self.gliding = {}
        self.gliding = gliding.shifts(before, self._tiles_in_sight())
        if not self._frames.isActive():
            self._last_frame = time.monotonic()
            self._frames.start()

    def _next_frame(self) -> None:
        now = time.monotonic()
        if self.gliding or any(each.strength(now) < 1 for each in self.arrived.values()):
            self.viewport().update()
        left = math.exp((self._last_frame - now) / gliding.GLIDE)
        self._last_frame = now
        shifts = {path: shift.scaled(left) for path, shift in self.gliding.items()}
        self.gliding = {path: shift for path, shift in shifts.items() if shift.is_seen}
        self.arrived = {path: each for path, each in self.arrived.items() if each.strength(now)}
        if not self.gliding and not self.arrived:
            self._frames.stop()
