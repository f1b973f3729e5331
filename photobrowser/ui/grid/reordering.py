"""Dropping photos between the tiles of a grid whose order is the user's."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QDragMoveEvent, QDropEvent

from photobrowser.ui.grid import dragging
from photobrowser.ui.grid.canvas import FRAME_INTERVAL
from photobrowser.ui.grid.layout import MARGIN, GridLayout
from photobrowser.ui.grid.lines import GAP
from photobrowser.ui.grid.painting import PaintedCanvas

# In pixels, and chosen:
LINE_WIDTH = 4
EDGE = 64  # of the band at the top and the foot in which a drag scrolls
MAX_SPEED = 24  # in a frame, at the very edge


class Gap(NamedTuple):
    before: int  # a position, or the number of photos for the end
    line: QRect


def gap_at(sheet: GridLayout, point: QPoint, height: int) -> Gap | None:
    """The nearest one in the line under the point. Below the last line, that is the end."""
    lines = list(sheet.lines(0, height))
    if not lines:
        return None
    under = [(line, y) for line, y in lines if point.y() < y + line.height + sheet.below + GAP]
    line, y = under[0] if under else lines[-1]
    passed = sum(not under or MARGIN + left + width / 2 < point.x() for left, width in line.spans)
    if passed:
        left, width = line.spans[passed - 1]
        x = MARGIN + left + width + GAP // 2
    else:
        x = MARGIN + line.spans[0][0] - GAP // 2
    return Gap(line.positions.start + passed, QRect(x - LINE_WIDTH // 2, y, LINE_WIDTH, line.height))


class Reordering(QObject):
    """It takes only the library's own photos, so other drags go on to the window."""

    def __init__(
        self, grid: PaintedCanvas, move: Callable[[dict[str, int | None], str | None], None]
    ) -> None:
        super().__init__(grid)
        self._grid = grid
        self._move = move
        self._point = QPoint()
        self._scrolling = QTimer(self, interval=FRAME_INTERVAL)
        self._scrolling.timeout.connect(self._scroll)
        grid.viewport().setAcceptDrops(True)

    def handle(self, event: QEvent) -> bool:
        """Whether it was the event of a drag that this grid takes."""
        if event.type() == QEvent.Type.DragLeave:
            self._end()
        if not isinstance(event, QDropEvent):  # of which entering and moving are kinds
            return False
        arrangement = self._grid.arrangement
        if not (arrangement and arrangement.is_reorderable and dragging.holds_photos(event.mimeData())):
            self._end()
            return False
        self._point = event.position().toPoint()
        event.setDropAction(Qt.DropAction.CopyAction)  # the only one on offer, as the files stay
        event.accept()
        if isinstance(event, QDragMoveEvent):
            self._show_gap()
            if not self._scrolling.isActive():
                self._scrolling.start()
        else:
            self._end()
            self._drop(dragging.photos_in(event.mimeData()))
        return True

    def _drop(self, photos: dict[str, int | None]) -> None:
        """Ticks from other views are not of this order, and a drop that changes nothing is no edit."""
        arrangement = self._grid.arrangement
        if arrangement is None or (gap := self._gap()) is None:
            return
        paths = arrangement.paths()
        shown = {path: photos[path] for path in paths if path in photos}
        earlier = [path for path in paths[: gap.before] if path not in shown]
        later = [path for path in paths[gap.before :] if path not in shown]
        if [*earlier, *shown, *later] != paths:
            self._move(shown, later[0] if later else None)

    def _gap(self) -> Gap | None:
        return gap_at(self._grid.sheet, self._point, self._grid.viewport().height())

    def _show_gap(self) -> None:
        gap = self._gap()
        self._grid.show_insertion(gap.line if gap else None)

    def _scroll(self) -> None:
        grid = self._grid
        y = self._point.y()
        foot = grid.viewport().height() - grid.covered_below
        depth = min(y - EDGE, 0) + max(y - (foot - EDGE), 0)
        if step := round(MAX_SPEED * max(min(depth / EDGE, 1), -1)):
            grid.verticalScrollBar().setValue(grid.scrolled + step)
            self._show_gap()

    def _end(self) -> None:
        self._scrolling.stop()
        self._grid.show_insertion(None)
