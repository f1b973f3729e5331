"""The grid of photos: choosing them with mouse and keyboard, and dragging them out."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.canvas import Canvas
from photobrowser.ui.grid.layout import HEADING, GridLayout
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.text import readable, tip

Key = Qt.Key
Modifier = Qt.KeyboardModifier


class Grid(Canvas):
    selection_changed = Signal()
    opened = Signal()
    dragged = Signal()
    answered = Signal(object, bool)  # a guess's path, and whether with "Yes"
    menu_requested = Signal(QPoint)

    def __init__(self, thumbnails: Thumbnails, tile_side: int, name: str) -> None:
        super().__init__(thumbnails, tile_side)
        self._range_start: str | None = None
        self._pressed: QPoint | None = None
        self._steps: tuple[GridLayout, int, int] | None = None  # where Up or Down last led, and its x
        self._has_answered = False  # with the last click
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)

    def selection(self) -> list[str]:
        """In the order shown, then those that the slider has moved out of the arrangement."""
        if len(self.selected) <= 1 or self.arrangement is None:
            return list(self.selected)
        shown = [path for path in self.arrangement.paths() if path in self.selected]
        return shown + sorted(self.selected.difference(shown))

    def choose(self, position: int, modifiers: Modifier = Modifier.NoModifier) -> None:
        """As a click does."""
        assert self.arrangement
        self.current = path = self.arrangement.path(position)
        start = (
            self.arrangement.position_of(self._range_start) if modifiers & Modifier.ShiftModifier else None
        )
        kept = self.selected if modifiers & Modifier.ControlModifier else set()
        if start is None:
            self.selected = kept ^ {path}
            self._range_start = path
        else:
            self.selected = kept | set(
                self.arrangement.paths(slice(min(start, position), max(start, position) + 1))
            )
        self.reveal(position)
        self._changed()
        QAccessible.updateAccessibility(
            QAccessibleAnnouncementEvent(self, readable(self._description(position)))
        )

    def select(self, paths: set[str]) -> None:
        self.selected = paths
        self._changed()

    def rename_selection(self, names: Mapping[str, str]) -> None:
        """From old names to new, for all that are selected from now on."""
        self.selected = set(names.values())
        if self.current:
            self.current = names.get(self.current, self.current)
        if self._range_start:
            self._range_start = names.get(self._range_start, self._range_start)

    def show_arrangement(
        self, arrangement: Arrangement, *, scroll_to: int | None = None, glide: bool = False
    ) -> None:
        super().show_arrangement(arrangement, scroll_to=scroll_to, glide=glide)
        # A single photo stays chosen when it drops out of sight, so that its caption can still be finished.
        if (
            len(self.selected) > 1
            and not glide
            and (shown := self.selected & set(arrangement.paths())) != self.selected
        ):
            self.select(shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            return event.ignore()
        position = self.position_at(event.position().toPoint())
        self._has_answered = (is_yes := self._answer_at(event)) is not None
        if self.arrangement and position is not None and is_yes is not None:
            return self.answered.emit(self.arrangement.path(position), is_yes)
        self._pressed = None if position is None else event.position().toPoint()
        if self.arrangement is None or position is None:
            self.select(set())
        elif event.modifiers() or self.arrangement.path(position) not in self.selected:
            self.choose(position, event.modifiers())
        return None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A press on one of several leaves them selected until now, in case it begins a drag."""
        position = self.position_at(self._pressed) if self._pressed else None
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if position is not None and is_plain and len(self.selected) > 1:
            self.choose(position)
        self._pressed = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._wait_for_quiet()
        self._point_at(None if self._guess_at(point) is None else point)
        if self._pressed and event.buttons() & Qt.MouseButton.LeftButton:
            way = (event.position().toPoint() - self._pressed).manhattanLength()
            if way > QApplication.startDragDistance():
                self._pressed = None
                self.dragged.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click on an answer does nothing, as another photo may have moved under it."""
        if not self._has_answered and (position := self.position_at(event.position().toPoint())) is not None:
            self.choose(position)
            self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selected:
            self.menu_requested.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.arrangement is None or not len(self.arrangement.rows):
            return event.ignore()
        position = self.arrangement.position_of(self.current)
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.select(set(self.arrangement.paths()))
        elif (
            event.key() == Key.Key_Space
            and event.modifiers() & Modifier.ControlModifier
            and position is not None
        ):
            self.choose(position, Modifier.ControlModifier)
        elif event.key() in (Key.Key_Return, Key.Key_Enter, Key.Key_Space) and self.selected:
            self.opened.emit()
        elif event.key() == Key.Key_Escape and self.selected:
            self.select(set())
        elif (target := self._target(event.key(), position, len(self.arrangement.rows) - 1)) is None:
            event.ignore()
        elif event.modifiers() == Modifier.ControlModifier:
            self.current = self.arrangement.path(target)
            self.reveal(target)
            self.viewport().update()
        else:
            self.choose(target, event.modifiers() & Modifier.ShiftModifier)
        return None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self._tip_at(event.pos())), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        return super().viewportEvent(event)

    def _point_at(self, point: QPoint | None) -> None:
        if point != self.pointer:
            self.pointer = point
            self.viewport().update()

    def _guess_at(self, point: QPoint) -> int | None:
        position = self.position_at(point)
        if self.arrangement is None or position is None:
            return None
        return position if self.arrangement.is_guess(self.arrangement.rows[position]) else None

    def _answer_at(self, event: QMouseEvent) -> bool | None:
        """Only answers that the pointer has brought into sight can be clicked."""
        point = event.position().toPoint()
        position = self._guess_at(point)
        if (
            position is None
            or not self.pointer
            or event.button() != Qt.MouseButton.LeftButton
            or event.modifiers()
        ):
            return None
        areas = tiles.answer_rects(self.picture_of(position), self.fontMetrics())
        return next((is_yes for is_yes, area in areas.items() if area.contains(point)), None)

    def _target(self, key: int, position: int | None, last: int) -> int | None:
        page = max(self.viewport().height() // (self.sheet.side + self.sheet.below + HEADING), 1)
        lines: dict[int, int] = {
            Key.Key_Up: -1,
            Key.Key_Down: 1,
            Key.Key_PageUp: -page,
            Key.Key_PageDown: page,
        }
        steps: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Home: -last, Key.Key_End: last}
        if key not in lines and key not in steps:
            return None
        if position is None and key not in (Key.Key_Home, Key.Key_End):
            return min(self._at_top(), last)
        if key in lines:
            return self._above_or_below(position or 0, lines[key])
        return min(max((position or 0) + steps[key], 0), last)

    def _above_or_below(self, position: int, lines: int) -> int:
        """A run of such steps keeps to one x, so that it does not wander and can be retraced."""
        x = self.picture_of(position).center().x()
        if self._steps and self._steps[:2] == (self.sheet, position):
            x = self._steps[2]
        target = self.sheet.neighbour(position, lines, x)
        self._steps = self.sheet, target, x
        return target

    def _tip_at(self, point: QPoint) -> str:
        if (position := self.position_at(point)) is not None:
            return "" if self.pointer else self._description(position)  # it would cover a guess's answers
        places = (place for room, _, place in self.headings_in_sight() if room.contains(point))
        return next(places, "")

    def _description(self, position: int) -> str:
        assert self.arrangement
        thumbnail = self.thumbnail(position)
        return "\n".join(
            filter(None, [thumbnail.caption if thumbnail else "", self.arrangement.path(position)])
        )

    def _changed(self) -> None:
        self.viewport().update()
        self.selection_changed.emit()
