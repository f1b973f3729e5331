"""The grid of photos: choosing them with mouse and keyboard, and dragging them out."""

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

from photobrowser.ui.canvas import Canvas
from photobrowser.ui.listings import Listing
from photobrowser.ui.thumbnails import Thumbnails
from photobrowser.ui.widgets import readable, tip

Key = Qt.Key
Modifier = Qt.KeyboardModifier


class Grid(Canvas):
    selection_changed = Signal()
    opened = Signal()
    dragged = Signal()
    menu_requested = Signal(QPoint)

    def __init__(self, thumbnails: Thumbnails, tile_side: int, name: str) -> None:
        super().__init__(thumbnails, tile_side)
        self._range_start: str | None = None
        self._pressed: QPoint | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def selection(self) -> list[str]:
        """In the order shown, then those that the slider has moved out of the listing."""
        if len(self.selected) <= 1 or self.listing is None:
            return list(self.selected)
        shown = [path for path in self.listing.paths() if path in self.selected]
        return shown + sorted(self.selected.difference(shown))

    def choose(self, place: int, modifiers: Modifier = Modifier.NoModifier) -> None:
        """As a click does."""
        assert self.listing
        self.current = path = self.listing.path(place)
        start = self.listing.place_of(self._range_start) if modifiers & Modifier.ShiftModifier else None
        kept = self.selected if modifiers & Modifier.ControlModifier else set()
        if start is None:
            self.selected, self._range_start = kept ^ {path}, path
        else:
            self.selected = kept | set(self.listing.paths(slice(min(start, place), max(start, place) + 1)))
        self.reveal(place)
        self._changed()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, readable(self._told(place))))

    def select(self, paths: set[str]) -> None:
        self.selected = paths
        self._changed()

    def show_listing(self, listing: Listing, *, scroll_to: int | None = None, glide: bool = False) -> None:
        super().show_listing(listing, scroll_to=scroll_to, glide=glide)
        # A single photo stays chosen when it drops out of sight, so that its caption can still be finished.
        if (
            len(self.selected) > 1
            and not glide
            and (shown := self.selected & set(listing.paths())) != self.selected
        ):
            self.select(shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            return event.ignore()
        place = self.place_at(event.position().toPoint())
        self._pressed = None if place is None else event.position().toPoint()
        if self.listing is None or place is None:
            self.select(set())
        elif event.modifiers() or self.listing.path(place) not in self.selected:
            self.choose(place, event.modifiers())
        return None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A press on one of several leaves them selected until now, in case it begins a drag."""
        place = self.place_at(self._pressed) if self._pressed else None
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if place is not None and is_plain and len(self.selected) > 1:
            self.choose(place)
        self._pressed = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and event.buttons() & Qt.MouseButton.LeftButton:
            way = (event.position().toPoint() - self._pressed).manhattanLength()
            if way > QApplication.startDragDistance():
                self._pressed = None
                self.dragged.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (place := self.place_at(event.position().toPoint())) is not None:
            self.choose(place)
            self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selected:
            self.menu_requested.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.listing is None or not len(self.listing.rows):
            return event.ignore()
        place = self.listing.place_of(self.current)
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.select(set(self.listing.paths()))
        elif (
            event.key() == Key.Key_Space
            and event.modifiers() & Modifier.ControlModifier
            and place is not None
        ):
            self.choose(place, Modifier.ControlModifier)
        elif event.key() in (Key.Key_Return, Key.Key_Enter, Key.Key_Space) and self.selected:
            self.opened.emit()
        elif event.key() == Key.Key_Escape and self.selected:
            self.select(set())
        elif (target := self._target(event.key(), place, len(self.listing.rows) - 1)) is None:
            event.ignore()
        elif event.modifiers() == Modifier.ControlModifier:
            self.current = self.listing.path(target)
            self.reveal(target)
            self.viewport().update()
        else:
            self.choose(target, event.modifiers() & Modifier.ShiftModifier)
        return None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            place = self.place_at(event.pos())
            QToolTip.showText(event.globalPos(), "" if place is None else tip(self._told(place)), self)
            return True
        return super().viewportEvent(event)

    def _target(self, key: int, place: int | None, last: int) -> int | None:
        page = max(self.viewport().height() // self.places.pitch, 1)
        lines: dict[int, int] = {
            Key.Key_Up: -1,
            Key.Key_Down: 1,
            Key.Key_PageUp: -page,
            Key.Key_PageDown: page,
        }
        steps: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Home: -last, Key.Key_End: last}
        if key not in lines and key not in steps:
            return None
        if place is None and key not in (Key.Key_Home, Key.Key_End):
            return min(self.in_sight().start, last)
        if key in lines:
            return self.places.neighbour(place or 0, lines[key])
        return min(max((place or 0) + steps[key], 0), last)

    def _told(self, place: int) -> str:
        assert self.listing
        thumbnail = self.thumbnail(place)
        return "\n".join(filter(None, [thumbnail.caption if thumbnail else "", self.listing.path(place)]))

    def _changed(self) -> None:
        self.viewport().update()
        self.selection_changed.emit()
