"""The page itself. It is a grid whose photos stand by their two scores, so all that a grid can do works."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QMargins, QPoint, QRect, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from photobrowser.ui.grid import overlays, tiles
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.grid.selection import Selection
from photobrowser.ui.tasks.thumbnails import Thumbnails, TileContent
from photobrowser.ui.views import arranging, explanations, reasons
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.why import backdrop, photos, rail
from photobrowser.ui.views.why.corners import Corner, Members, has_something_to_say
from photobrowser.ui.views.why.layout import MAX_SIDE, Layout, Tile, lay_out, neighbour
from photobrowser.ui.views.why.wording import NAMES, Wording, what_numbers_mean, wording_of

MARGINS = QMargins(12, 20, 28, 30)  # pixels around the corners, for the rail and the lower side's name
ROOMY_WIDTH = 640  # pixels; with fewer, the details panel makes way
MATCH_LIGHT = 0.7  # chosen; that of a match which is not among the first
FADE_DURATION = 140  # milliseconds
_DIRECTIONS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def can_show_why(result: ViewResult) -> bool:
    """Without any caption, similar photos have inferred words, which nobody described them with."""
    return (
        result.found is not None
        and not explanations.why_no_blend(result)
        and bool(result.snapshot.is_written.any())
        and has_something_to_say(result.sides)
    )


class WhyPage(Grid):
    """Its arrangement has the photos on the page in the order of the grid, so the lit ones come first."""

    blend_chosen = Signal(float)
    explained = Signal(str)  # what the numbers mean

    def __init__(self, thumbnails: Thumbnails, ticks: Selection) -> None:
        super().__init__(thumbnails, MAX_SIDE, "Photos by how they look and how they are described", ticks)
        self.setAccessibleDescription(
            "Higher photos look more like it, and those on the right are described so. Arrow keys move."
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.plan = Layout({}, [], 0)
        self.tiles: list[Tile] = []  # by position
        self.numbers: dict[int, int] = {}  # by row, of the photos that the grid has first
        self._result: ViewResult | None = None
        self._ranked: Arrangement | None = None
        self._wording: Wording | None = None
        self._members: dict[Corner, Members] = {}
        self._lights: dict[int, float] = {}  # by row, of the matches
        self._lights_before: dict[int, float] = {}  # when the fade began
        self._is_sliding = False
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=FADE_DURATION)
        self._fade.valueChanged.connect(lambda _: self.viewport().update())

    @property
    def area(self) -> QRect:
        """What the lane and the corners fill."""
        return self.viewport().rect().marginsRemoved(MARGINS)

    @property
    def panels(self) -> dict[Corner, QRect]:
        return {
            corner: QRect(*box).translated(self.area.topLeft()) for corner, box in self.plan.corners.items()
        }

    @property
    def plane(self) -> QRect:
        """The four corners, without the lane."""
        panels = self.panels
        return panels[Corner.PICTURE].united(panels[Corner.CAPTION])

    def show_result(self, result: ViewResult, ranked: Arrangement) -> None:
        """`ranked` is the result as the grid has it."""
        assert result.found
        if result.view.order != "best":
            best_first = replace(result, view=replace(result.view, order="best"))
            ranked = arranging.arrange(best_first, ranked.blend)
        self._ranked = ranked
        if result is self._result:
            self._lights_before = {tile.row: self._light(tile.row) for tile in self.tiles}
            self._fade.stop()
            self._fade.start()
            self._rank()
        else:
            self._result = result
            self._wording = wording_of(result)
            self._members = result.corners
            self._place()

    def forget(self) -> None:
        """So that it does not keep a library's earlier vectors in memory."""
        self._result = self._ranked = self.arrangement = None
        self.tiles = []

    def in_sight(self) -> range:
        return range(len(self.tiles))

    def rect_of(self, position: int) -> QRect:
        return QRect(*self.tiles[position].box).translated(self.area.topLeft())

    def picture_of(self, position: int) -> QRect:
        rect = self.rect_of(position)
        rect.setHeight(rect.width())
        return rect

    def position_at(self, point: QPoint) -> int | None:
        return next(
            (position for position in self.in_sight() if self.rect_of(position).contains(point)), None
        )

    def thumbnail(self, position: int) -> TileContent | None:
        assert self.arrangement
        tile = self.tiles[position]
        side = round(tile.box.width * self.devicePixelRatioF())
        video = self.arrangement.video_at(position)
        return self._thumbnails.get(
            self.arrangement.catalogue, tile.row, side, video.matching_frame if video else None
        )

    def reveal(self, position: int, *, at_top: bool = False) -> None:
        """All are in sight."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._ranked:
            self._place()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_sliding = event.button() == Qt.MouseButton.LeftButton and self._is_on_rail(event)
        if self._is_sliding:
            self.mouseMoveEvent(event)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_sliding and event.buttons() & Qt.MouseButton.LeftButton:
            self.blend_chosen.emit(rail.blend_at(self.plane, event.position()))
            return
        shape = Qt.CursorShape.PointingHandCursor if self._is_on_rail(event) else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_sliding = False
        super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.arrangement is None or self._wording is None:
            return
        blend = self.arrangement.blend
        panels = self.panels
        plane = self.plane
        self._pointed = self._now_pointed()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            backdrop.paint_corners(painter, panels, plane, rail.lamp_at(plane, blend))
            for corner, panel in panels.items():
                shown = sum(tile.corner is corner for tile in self.tiles)
                backdrop.paint_name(painter, panel, corner, self._members[corner].total, shown)
            backdrop.paint_sides(painter, plane, self._wording)
            rail.paint(painter, plane, blend)
            for position in reversed(self.in_sight()):  # the newest request for a thumbnail is served first
                self._paint_photo(painter, position)
        self.painted.emit()

    def _paint_photo(self, painter: QPainter, position: int) -> None:
        assert self.arrangement and self._wording
        tile = self.tiles[position]
        rect = self.rect_of(position)
        thumbnail = self.thumbnail(position)
        path = self.arrangement.path(position)
        state = self.tile_state(position, self._pointed[0])
        light = 1 if state.has_tick else self._light(tile.row)
        square = photos.square_in(rect, light)
        painter.setOpacity(photos.opacity(light))
        tiles.paint_picture(painter, square, self._skimmed(position, square) or thumbnail)
        self._paint_signs(
            painter, position, square, photos.number_width(square) if tile.row in self.numbers else 0
        )
        overlays.paint(painter, square, state)
        painter.setOpacity(1)
        if thumbnail and rect.height() > rect.width():
            line = QRect(square.x(), square.bottom() + 1, square.width(), rect.height() - rect.width())
            words = self._words_to_mark(thumbnail.caption) if tile.corner.is_described else ()
            text = photos.telling_text(thumbnail.caption, path, words)
            photos.paint_caption(painter, line, text, words, "ink" if tile.row in self.numbers else "muted")
        if number := self.numbers.get(tile.row):
            photos.paint_number(painter, square, number)

    def _words_to_mark(self, caption: str) -> tuple[str, ...]:
        assert self._wording
        words = self._wording.words
        return words if photos.has_any(caption, words) else words + self._wording.related

    def _place(self) -> None:
        self.plan = lay_out(self._members, self.area.width(), self.area.height())
        self._fade.stop()
        self._rank()

    def _rank(self) -> None:
        ranked = self._ranked
        assert ranked and ranked.mixed is not None
        mixed = ranked.mixed
        self.tiles = sorted(self.plan.tiles, key=lambda tile: (-mixed[tile.row], tile.row))
        rows = np.array([tile.row for tile in self.tiles], np.int64)
        matches = ranked.rows[: ranked.matches]
        self.numbers = {row: number for number, row in enumerate(matches[: self.plan.numbered].tolist(), 1)}
        here = rows[np.isin(rows, matches, kind="table")]
        self._lights = dict.fromkeys(here.tolist(), MATCH_LIGHT)
        self._lights.update(dict.fromkeys(self.numbers, 1))
        self.arrangement = Arrangement(
            ranked.catalogue,
            rows,
            matches=len(here),
            found=ranked.found,
            mixed=mixed,
            blend=ranked.blend,
            marks=ranked.marks,
            videos=ranked.videos,
        )
        self.viewport().update()
        self.explained.emit(what_numbers_mean(ranked.blend) if self.numbers else "")

    def _light(self, row: int) -> float:
        light = self._lights.get(row, 0)
        if self._fade.state() != QVariantAnimation.State.Running:
            return light
        before = self._lights_before[row]
        return before + (light - before) * float(self._fade.currentValue())

    def _is_on_rail(self, event: QMouseEvent) -> bool:
        if self.arrangement is None or self.plane.contains(event.position().toPoint()):
            return False
        return rail.holds(self.plane, event.position())

    def _first_in_sight(self) -> int:
        return 0

    def _group_of(self, position: int) -> slice:
        return slice(None)

    def _target(self, key: int, position: int | None, last: int) -> int | None:
        if key in _DIRECTIONS and position is not None:
            return neighbour([tile.box for tile in self.tiles], position, *_DIRECTIONS[key])
        if key in _DIRECTIONS or key == Qt.Key.Key_Home:
            return 0
        return last if key == Qt.Key.Key_End else None

    def remark(self, position: int) -> str:
        name = NAMES[self.tiles[position].corner]
        reason = f"{name.title}: {name.notes[0]}"
        if self._result and (read := reasons.words_read(self._result, self.tiles[position].row)):
            reason = f"{name.title}. {read[0].text}"
        if number := self.numbers.get(self.tiles[position].row):
            reason = f"Number {number}. {reason}"
        return reason
