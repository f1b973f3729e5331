"""Painting the tiles and headings of a canvas in their states, and finding what lies under the pointer."""

import time
from collections.abc import Set
from functools import partial
from itertools import compress

from PySide6.QtCore import QMargins, QPoint, QRect, Signal
from PySide6.QtGui import QPainter, QPaintEvent

from photobrowser.ui.grid import badges, headings, overlays, signs, tiles
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.canvas import Canvas
from photobrowser.ui.grid.gliding import Pose
from photobrowser.ui.grid.layout import Box
from photobrowser.ui.grid.overlays import Hit, TilePart, TileState
from photobrowser.ui.grid.selection import Selection
from photobrowser.ui.grid.skimming import Skim
from photobrowser.ui.grid.videos import live_video
from photobrowser.ui.tasks.thumbnails import Thumbnails, TileContent
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import fill_rounded

LINES_AHEAD = 2  # whose thumbnails are loaded beyond each edge
MAX_KEPT_BANDS = 200
TICK_SLACK = QMargins(5, 5, 5, 5)  # pixels around a heading's tick in which a click counts


class PaintedCanvas(Canvas):
    painted = Signal()

    def __init__(self, thumbnails: Thumbnails, tile_side: int, ticks: Selection) -> None:
        super().__init__(thumbnails, tile_side)
        self.ticks = ticks
        self.pointer: QPoint | None = None  # where the mouse is
        self.skim: Skim | None = None  # of the video that it has moved over
        self.shows_focus = False  # since the keyboard was used, and until the next click
        self.insertion: QRect | None = None  # the line where dragged photos would go
        self._pointed: tuple[Hit | None, int | None] = None, None  # and the heading; as last painted
        self._measured: dict[tuple[tuple[int, int], ...], list[headings.HeadingText]] = {}
        self._measured_for: tuple[object, object] = None, None
        self._asked: tuple[object, range] = None, range(0)  # the sheet and tiles last asked for thumbnails
        self._overlaid: set[int] = set()
        self._whole_groups: dict[int, bool] = {}  # by their starts: whether all their photos are ticked
        self._counted_for: tuple[object, object] = None, None

    @property
    def selected(self) -> Set[str]:
        return self.ticks.paths

    def hit_at(self, point: QPoint | None) -> Hit | None:
        if point is None or self.arrangement is None:
            return None
        if (position := self.position_at(point)) is not None:
            state = self.tile_state(position, None)
            return Hit(
                position, overlays.part_at(point, self.picture_of(position), state, self.fontMetrics())
            )
        return self._heading_at(point)[0]

    def tile_state(self, position: int, pointed: Hit | None) -> TileState:
        arrangement = self.arrangement
        assert arrangement
        path = arrangement.path(position)
        is_selected = path in self.ticks.paths
        is_guess = arrangement.found is not None and bool(arrangement.is_guess(arrangement.rows[position]))
        stars, is_favourite = arrangement.marks_at(position)
        is_pointed = (
            pointed is not None and pointed.position == position and pointed.part is not TilePart.HEADING
        )
        return TileState(
            is_selected=is_selected,
            is_ticked=is_selected and self.ticks.is_ticking,
            is_focused=path == self.current and self.shows_focus and self.hasFocus(),
            is_guess=is_guess,
            can_be_hearted=arrangement.marks is not None and not is_guess,
            stars=stars,
            is_favourite=is_favourite,
            pointed=pointed.part if pointed and is_pointed else None,
        )

    def remark(self, position: int) -> str:
        """What its position on the page says about a photo, for tooltips and screen readers."""
        return ""

    def point_at(self, point: QPoint | None) -> None:
        self.pointer = point
        pointed = self._now_pointed()
        if self._skim_to(pointed[0]) or pointed != self._pointed:
            self.viewport().update()

    def show_arrangement(
        self, arrangement: Arrangement, *, scroll_to: int | None = None, glide: bool = False
    ) -> None:
        if scroll_to is not None or glide:  # a resting pointer must not hide the frame that has matched
            self.skim = None
        super().show_arrangement(arrangement, scroll_to=scroll_to, glide=glide)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._is_syncing:
            self.skim = None
        super().scrollContentsBy(dx, dy)

    def show_insertion(self, line: QRect | None) -> None:
        if line != self.insertion:
            self.insertion = line
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.arrangement is None:
            return
        self._ratio = self.devicePixelRatioF()
        boxes = list(self.sheet.boxes(0, self.viewport().height()))
        sight = range(boxes[0][0], boxes[-1][0] + 1) if boxes else range(0)
        self._pointed = self._now_pointed()
        self._overlaid = self._marked_or_pointed(sight)
        # The newest request is served first: so the lines beyond, and then those in sight from the last.
        if not self.gliding:
            self._ask_beyond(sight)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing)
            bars = tiles.bars(self.arrangement, sight)
            for position, box in reversed(boxes):
                self._paint_tile(painter, position, box, bars.get(position))
            painter.setOpacity(1)
            if self.insertion:
                fill_rounded(painter, self.insertion, theme.colour("ink"), 2)
            for band in self._bands():
                self._paint_band(painter, band)
        self.painted.emit()

    def _ask_beyond(self, sight: range) -> None:
        """For the thumbnails of the tiles that have come near."""
        ahead = LINES_AHEAD * (self.sheet.side + self.sheet.below)
        edges = -ahead, self.viewport().height() + ahead
        near = self.sheet.between(*edges)
        asked = self._asked[1] if self._asked[0] is self.sheet else range(0)
        self._asked = self.sheet, near
        for position, box in self.sheet.boxes(*edges) if near != asked else ():
            if position not in asked and position not in sight:
                self._thumbnail(position, box.width, box.height)

    def _marked_or_pointed(self, sight: range) -> set[int]:
        """Most tiles have nothing over them, and asking each would slow down scrolling."""
        assert self.arrangement
        rows = self.arrangement.rows[sight.start : sight.stop]
        is_marked = self.arrangement.is_guess(rows)
        if marks := self.arrangement.marks:
            is_marked = is_marked | marks.is_favourite[rows] | (marks.stars[rows] > 0)
        found = set(compress(sight, is_marked.tolist()))
        if hit := self._pointed[0]:
            found.add(hit.position)
        return found

    def _paint_tile(self, painter: QPainter, position: int, box: Box, bar: tiles.Bar | None) -> None:
        arrangement = self.arrangement
        assert arrangement
        home = QRect(*box)
        path = arrangement.path(position)
        shift = self.gliding.get(path)
        picture = Pose.of(home, shift).rect if shift else home
        if self.gliding:
            painter.setOpacity(1 - shift.faintness if shift else 1)
        thumbnail = self._thumbnail(position, box.width, box.height, is_passing=shift is not None)
        if self.skim:
            thumbnail = self._skimmed(position, home) or thumbnail
        row = int(arrangement.rows[position])
        tiles.paint(painter, picture, thumbnail, bar, self._has_text)
        copies = arrangement.catalogue.copies.get(row)
        if (arrangement.videos and arrangement.videos.has(row)) or (
            copies and live_video(arrangement.catalogue, row)
        ):
            self._paint_signs(painter, position, picture)
        elif copies:
            tiles.paint_file_count(painter, picture, len(copies) + 1, must_fit=False)
        if position in self._overlaid or path in self.ticks.paths or path == self.current:
            overlays.paint(painter, picture, self.tile_state(position, self._pointed[0]))
        if arrival := self.arrived.get(path):
            tiles.paint_arrival(painter, picture, arrival.side, arrival.strength(time.monotonic()))

    def _paint_signs(self, painter: QPainter, position: int, picture: QRect, margin: int = 0) -> None:
        """Those of a video or a Live Photo. `margin` is kept free at the right."""
        assert self.arrangement
        catalogue = self.arrangement.catalogue
        row = int(self.arrangement.rows[position])
        files = 1 + len(catalogue.copies.get(row, ()))
        video = self.arrangement.video_at(position)
        if not video and not live_video(catalogue, row):
            return
        state = self.tile_state(position, self._pointed[0])
        room = overlays.room_for_signs(painter, picture, state).adjusted(0, 0, -margin, 0)
        visible = overlays.inside_mat(picture) if state.is_ticked else picture
        skim = self._skim_at(position)
        if skim and skim.frame:
            signs.paint_position(painter, visible, skim.share)
        if video:
            frame = skim.frame if skim and skim.frame else video.match
            taken = signs.paint_video(painter, room, visible, signs.of_video(video, frame))
        else:
            taken = signs.paint(painter, room, signs.LIVE)
        if files > (1 if video else 2):  # "Live" says that there are two
            tiles.paint_file_count(painter, room.adjusted(0, 0, -taken, 0), files, must_fit=True)

    def _skim_to(self, hit: Hit | None) -> bool:
        """Returns whether another frame is to be shown."""
        before = self.skim
        video = None
        if self.arrangement and hit and hit.part is not TilePart.HEADING:
            video = self.arrangement.video_at(hit.position)
        if not (self.arrangement and hit and self.pointer is not None and video and len(video.frames) > 1):
            self.skim = None
            return before is not None
        path = self.arrangement.path(hit.position)
        if self.skim is None or self.skim.path != path or self.skim.video.frames != video.frames:
            self.skim = Skim(path, video)
        picture = self.picture_of(hit.position)
        return (
            self.skim.move_to((self.pointer.x() - picture.x()) / picture.width()) or self.skim is not before
        )

    def _skim_at(self, position: int) -> Skim | None:
        hit = self._pointed[0]
        if not (self.skim and self.arrangement and hit and hit.position == position):
            return None
        return self.skim if self.skim.path == self.arrangement.path(position) else None

    def _skimmed(self, position: int, picture: QRect) -> TileContent | None:
        if (skim := self._skim_at(position)) is None:
            return None
        assert self.arrangement
        row = int(self.arrangement.rows[position])
        size = picture.size() * self.devicePixelRatioF()
        skim.catch_up(
            partial(
                self._thumbnails.stored_frame, self.arrangement.catalogue, row, (size.width(), size.height())
            )
        )
        return skim.content

    def _paint_band(self, painter: QPainter, band: headings.Band) -> None:
        texts = self._heading_texts(band)
        headings.paint(painter, band, texts, self.viewport().width())
        hit, heading = self._pointed
        if heading is None and not self.ticks.is_ticking:
            return
        painter.setOpacity(band.opacity)
        for each in texts:
            is_ticked = self._is_all_ticked(each.position)
            if is_ticked or each.position == heading:
                is_pointed = hit == Hit(each.position, TilePart.HEADING)
                tick = each.tick.translated(0, band.bottom)
                badges.draw_tick(painter, tick, is_ticked, is_pointed=is_pointed, is_on_photo=False)
        painter.setOpacity(1)

    def _heading_texts(self, band: headings.Band) -> list[headings.HeadingText]:
        """They are kept, as measuring text would slow down scrolling."""
        is_outdated = self._measured_for != (self._titles, self.sheet)
        if is_outdated or len(self._measured) > MAX_KEPT_BANDS:
            self._measured_for = self._titles, self.sheet
            self._measured = {}
        key = tuple((each.position, each.width) for each in band.headings)
        if key not in self._measured and self._titles:
            self._measured[key] = headings.texts_of(band, self._titles, self.font())
        return self._measured.get(key, [])

    def _heading_at(self, point: QPoint) -> tuple[Hit | None, int | None]:
        """Its tick if the point is on that, and the position at which its group begins."""
        for band in self._bands():
            inside = point - QPoint(0, band.bottom)
            for each in self._heading_texts(band):
                if each.room.contains(inside):
                    is_on_tick = (each.tick + TICK_SLACK).contains(inside)
                    return Hit(each.position, TilePart.HEADING) if is_on_tick else None, each.position
        return None, None

    def _now_pointed(self) -> tuple[Hit | None, int | None]:
        hit = self.hit_at(self.pointer)
        if self.pointer is None or (hit and hit.part is not TilePart.HEADING):
            return hit, None
        return self._heading_at(self.pointer)

    def _is_all_ticked(self, start: int) -> bool:
        """The answers are kept, as a group may hold the whole library."""
        if self.arrangement is None or not self.ticks.is_ticking:
            return False
        if self._counted_for[0] is not self.selected or self._counted_for[1] is not self.arrangement.rows:
            self._counted_for = self.selected, self.arrangement.rows
            self._whole_groups = {}
        if start not in self._whole_groups:
            group = self.sheet.group_of(start)
            is_possible = group.stop - group.start <= len(self.selected)
            self._whole_groups[start] = is_possible and self.arrangement.path_set(group) <= self.selected
        return self._whole_groups[start]
