"""The page itself. It is a grid whose photos stand by their two scores, so all that a grid can do works."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.tasks.thumbnails import Thumbnails, TileContent
from photobrowser.ui.views import arranging, explanations
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.why import backdrop, photos
from photobrowser.ui.views.why.corners import Corner, Members, has_something_to_say, sort_into_corners
from photobrowser.ui.views.why.layout import MAX_SIDE, Layout, Tile, lay_out, neighbour
from photobrowser.ui.views.why.wording import Wording, wording_of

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
        and has_something_to_say(result.found.scores)
    )


class WhyPage(Grid):
    """Its arrangement has the photos on the page in the order of the grid, so the lit ones come first."""

    blend_chosen = Signal(float)
    lit_changed = Signal()

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__(thumbnails, MAX_SIDE, "Photos by how they look and how they are described")
        self.setAccessibleDescription(
            "Higher photos look more like it, and those on the right are described so. Arrow keys move."
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.plan = Layout({}, [], 0)
        self.tiles: list[Tile] = []  # by position
        self.lit = 0  # the first so many positions
        self._result: ViewResult | None = None
        self._ranked: Arrangement | None = None
        self._wording: Wording | None = None
        self._members: dict[Corner, Members] = {}
        self._lights_before: dict[int, float] = {}  # by row, when the fade began
        self._hovered: int | None = None  # a row
        self._is_sliding = False
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=FADE_DURATION)
        self._fade.valueChanged.connect(lambda _: self.viewport().update())

    @property
    def area(self) -> QRect:
        """What the corners fill."""
        return self.viewport().rect().marginsRemoved(backdrop.MARGINS)

    def show_result(self, result: ViewResult, ranked: Arrangement) -> None:
        """`ranked` is the result as the grid has it."""
        assert result.found
        if result.view.order != "best":
            best_first = replace(result, view=replace(result.view, order="best"))
            ranked = arranging.arrange(best_first, ranked.blend)
        self._ranked = ranked
        if result is self._result:
            self._lights_before = {tile.row: self._light(at) for at, tile in enumerate(self.tiles)}
            self._fade.stop()
            self._fade.start()
            self._rank()
        else:
            self._result = result
            self._wording = wording_of(result)
            self._members = sort_into_corners(result.found.scores)
            self._place()

    def forget(self) -> None:
        """So that it does not keep a library's earlier vectors in memory."""
        self._result = self._ranked = self.arrangement = None
        self.tiles = []

    def in_sight(self) -> range:
        return range(len(self.tiles))

    def rect_of(self, position: int) -> QRect:
        return QRect(*self.tiles[position].box).translated(self.area.topLeft())

    def position_at(self, point: QPoint) -> int | None:
        return next(
            (position for position in self.in_sight() if self.rect_of(position).contains(point)), None
        )

    def thumbnail(self, position: int) -> TileContent | None:
        assert self.arrangement
        tile = self.tiles[position]
        side = round(tile.box.width * self.devicePixelRatioF())
        return self._thumbnails.get(self.arrangement.catalogue, tile.row, side)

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
            self.blend_chosen.emit(backdrop.blend_at(self.area, event.position()))
            return
        shape = Qt.CursorShape.PointingHandCursor if self._is_on_rail(event) else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        position = self.position_at(event.position().toPoint())
        self._hover(None if position is None else self.tiles[position].row)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_sliding = False
        super().mouseReleaseEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.arrangement is None or self._wording is None:
            return
        area = self.area
        blend = self.arrangement.blend
        panels = {corner: QRect(*box).translated(area.topLeft()) for corner, box in self.plan.corners.items()}
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            backdrop.paint_corners(painter, panels, area, blend)
            for corner, panel in panels.items():
                shown = sum(tile.corner is corner for tile in self.tiles)
                backdrop.paint_name(painter, panel, corner, self._wording, self._members[corner].total, shown)
            backdrop.paint_sides(painter, area, panels[Corner.NEITHER].left(), self._wording)
            backdrop.paint_rail(painter, area, blend)
            for position in reversed(self.in_sight()):  # the newest request for a thumbnail is served first
                self._paint_photo(painter, position)

    def _paint_photo(self, painter: QPainter, position: int) -> None:
        assert self.arrangement and self._wording
        tile = self.tiles[position]
        rect = self.rect_of(position)
        square = QRect(rect.x(), rect.y(), rect.width(), rect.width())
        thumbnail = self.thumbnail(position)
        path = self.arrangement.path(position)
        is_framed = path in self.selected or (path == self.current and self.hasFocus())
        is_looked_at = is_framed or tile.row == self._hovered
        photos.paint_picture(painter, square, thumbnail, 1 if is_looked_at else self._light(position))
        if thumbnail and rect.height() > rect.width():
            line = rect.adjusted(0, rect.width(), 0, 0)
            ink = "ink" if position < self.lit else "muted"
            photos.paint_caption(painter, line, thumbnail.caption, self._wording.words, ink)
        if self.arrangement.is_guess(tile.row):
            tiles.paint_guess(painter, square)
            if self.pointer and rect.contains(self.pointer):
                tiles.paint_answers(painter, rect, self.pointer)
        if is_framed:
            tiles.paint_frame(painter, rect, is_selected=path in self.selected)
        if position < self.lit:
            photos.paint_number(painter, square, position + 1)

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
        first = ranked.rows[: min(ranked.matches, self.plan.lit, len(rows))]
        # It stops at one that found no room, so that each number is that of the grid.
        self.lit = int(np.cumprod(first == rows[: len(first)]).sum())
        self.arrangement = Arrangement(
            ranked.catalogue, rows, matches=len(rows), found=ranked.found, mixed=mixed, blend=ranked.blend
        )
        self.viewport().update()
        self.lit_changed.emit()

    def _light(self, position: int) -> float:
        light = float(position < self.lit)
        if self._fade.state() != QVariantAnimation.State.Running:
            return light
        before = self._lights_before[self.tiles[position].row]
        return before + (light - before) * float(self._fade.currentValue())

    def _hover(self, row: int | None) -> None:
        if row != self._hovered:
            self._hovered = row
            self.viewport().update()

    def _is_on_rail(self, event: QMouseEvent) -> bool:
        return event.position().y() < self.area.top() or event.position().x() > self.area.right()

    def _target(self, key: int, position: int | None, last: int) -> int | None:
        if key in _DIRECTIONS and position is not None:
            return neighbour([tile.box for tile in self.tiles], position, *_DIRECTIONS[key])
        if key in _DIRECTIONS or key == Qt.Key.Key_Home:
            return 0
        return last if key == Qt.Key.Key_End else None

    def _description(self, position: int) -> str:
        assert self._wording
        reason = self._wording.corners[self.tiles[position].corner].spoken
        if position < self.lit:
            reason = f"Number {position + 1}. {reason}"
        return f"{super()._description(position)}\n{reason}"
