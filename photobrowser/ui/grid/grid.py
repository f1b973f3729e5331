"""The grid of photos: what the mouse does to them."""

from collections.abc import Set
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QDragLeaveEvent, QDropEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from photobrowser.ui.grid.accessible import PhotoList
from photobrowser.ui.grid.announcer import Announcer
from photobrowser.ui.grid.choosing import Chooser, Modifier
from photobrowser.ui.grid.overlays import Hit, TilePart
from photobrowser.ui.grid.reordering import Reordering
from photobrowser.ui.grid.selection import Selection
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.text import tip

Button = Qt.MouseButton
_TIPS = {
    TilePart.TICK: "Tick or untick (Space)",
    TilePart.HEADING: "Tick or untick all of these (Shift+Space)",
    TilePart.HEART: "Favourite (F)",
}


@dataclass(frozen=True)
class _Press:
    point: QPoint
    part: TilePart
    path: str
    ticked: Set[str]  # before it
    is_gathering: bool  # those ticks had not been used yet

    def is_far_from(self, point: QPoint) -> bool:
        return (point - self.point).manhattanLength() > QApplication.startDragDistance()


class Grid(Chooser):
    dragged = Signal()  # its receiver returns when the drag has ended
    dragging = Signal(bool)  # before and after that
    moved = Signal(object, object)  # photos as `dragging.photos_in` gives them, and the path after, or None
    hearted = Signal(object, bool)  # a photo's path, and whether it is to be a favourite
    answered = Signal(object, bool)  # a guess's path, and whether with "Yes"
    menu_requested = Signal(QPoint)

    def __init__(
        self, thumbnails: Thumbnails, tile_side: int, name: str, ticks: Selection | None = None
    ) -> None:
        super().__init__(thumbnails, tile_side, ticks or Selection())
        self._press: _Press | None = None  # the last
        self._may_drag = False
        self._unticks = False  # when the button is released, unless a drag has begun
        self._reordering = Reordering(self, self._move)
        self.setAccessibleName(name)
        self.viewport().setMouseTracking(True)
        self._announcer = Announcer(self, PhotoList(self, thumbnails.captions))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Button.LeftButton, Button.RightButton):
            event.ignore()
            return
        point = event.position().toPoint()
        hit = self.hit_at(point)
        self.shows_focus = self._may_drag = self._unticks = False
        self._press = None
        if self.arrangement is None or hit is None:
            if not self.ticks.is_ticking:  # a near miss must not cost the ticks
                self.select(set())
            return
        if event.button() == Button.RightButton:
            if hit.part is not TilePart.HEADING:
                self._include(hit.position)
            return
        if hit.part in (TilePart.HEART, TilePart.YES, TilePart.NO) and (
            event.modifiers() or not self.pointer
        ):
            hit = Hit(hit.position, TilePart.PICTURE)  # only what the pointer has brought into sight counts
        path = self.arrangement.path(hit.position)
        self._press = _Press(point, hit.part, path, self._ticked(), self.ticks.outlives_view)
        self._may_drag = hit.part is TilePart.PICTURE
        self._click(hit, event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._unticks and self._press:
            self.select(self.selected - {self._press.path}, as_ticks=True)
        self._may_drag = self._unticks = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._wait_for_quiet()
        self.point_at(point)
        press = self._press if self._may_drag and event.buttons() & Button.LeftButton else None
        if press and press.is_far_from(point):
            self._may_drag = self._unticks = False
            self.point_at(None)
            if press.path in self.selected:
                self._drag(press)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It opens the photo of its first click, and takes back what that click did to the ticks."""
        point = event.position().toPoint()
        press = None if self._press is None or self._press.is_far_from(point) else self._press
        if press and press.part not in (TilePart.PICTURE, TilePart.TICK, TilePart.HEADING):
            return  # after an answer or a heart, another photo may have moved under the pointer
        if (
            event.button() != Button.LeftButton
            or event.modifiers()
            or (press and press.part != TilePart.PICTURE)
        ):
            self.mousePressEvent(event)
        elif self.arrangement:
            position = self.arrangement.position_of(press.path) if press else self.position_at(point)
            if press and press.ticked:
                self.select(press.ticked, as_ticks=True)
            if position is not None:
                self.open(position)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selected:
            self.menu_requested.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(self._tip_position(event.pos()), tip(self._tip_at(event.pos())), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self.point_at(None)
        if isinstance(event, QDropEvent | QDragLeaveEvent) and self._reordering.handle(event):
            return True
        return super().viewportEvent(event)

    def _drag(self, press: _Press) -> None:
        """A photo that was not ticked joins the ticks, unless those have just been put somewhere."""
        if press.ticked and press.path not in press.ticked and not press.is_gathering:
            self.select(press.ticked, as_ticks=True)  # so that these are the ones to bring back
            self.select({press.path})
        self.dragging.emit(True)
        self.dragged.emit()
        self.dragging.emit(False)

    def _move(self, shown: dict[str, int | None], before: str | None) -> None:
        self.ticks.mark_used()
        self.moved.emit(shown, before)

    def _click(self, hit: Hit, modifiers: Modifier) -> None:
        assert self.arrangement
        position = hit.position
        path = self.arrangement.path(position)
        if hit.part is TilePart.HEADING:
            self.toggle_group(position)
        elif hit.part is TilePart.HEART:
            self.hearted.emit(path, not self.arrangement.marks_at(position)[1])
        elif hit.part in (TilePart.YES, TilePart.NO):
            self.answered.emit(path, hit.part is TilePart.YES)
        elif modifiers & Modifier.ShiftModifier:
            self.extend_to(position)
        elif modifiers & Modifier.ControlModifier:
            self._add_or_remove(position)
        elif hit.part is TilePart.TICK:
            self.toggle(position)
        else:
            self._unticks = path in self._ticked()
            self._include(position)

    def _include(self, position: int) -> None:
        assert self.arrangement
        if self.arrangement.path(position) in self.selected:
            self._make_current(position)
        elif self.ticks.is_ticking:
            self.toggle(position)
        else:
            self.choose(position)

    def _tip_position(self, point: QPoint) -> QPoint:
        """On the screen. Under a video that is being skimmed, so that its frames stay in sight."""
        if self.skim and (hit := self.hit_at(point)):
            point = QPoint(point.x(), self.picture_of(hit.position).bottom())
        return self.viewport().mapToGlobal(point)

    def _tip_at(self, point: QPoint) -> str:
        if (hit := self.hit_at(point)) is None:
            places = (place for room, _, place in self.headings_in_sight() if room.contains(point))
            return next(places, "")
        if hit.part in _TIPS:
            return _TIPS[hit.part]
        assert self.arrangement
        if self.tile_state(hit.position, None).is_guess:
            return ""  # it would cover the answers
        thumbnail = self.thumbnail(hit.position)
        caption = thumbnail.caption if thumbnail else ""
        lines = [caption, self.arrangement.path(hit.position), self.remark(hit.position)]
        if video := self.arrangement.video_at(hit.position):  # a narrow tile has no room for all of it
            lines.insert(2, video.tip)
        return "\n".join(filter(None, lines))
