"""Selecting and ticking the photos of a canvas, and doing so with the keyboard."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence

from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.layout import HEADING, GridLayout
from photobrowser.ui.grid.painting import PaintedCanvas
from photobrowser.ui.grid.selection import Selection
from photobrowser.ui.tasks.thumbnails import Thumbnails

Key = Qt.Key
Modifier = Qt.KeyboardModifier
_BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


@dataclass(frozen=True)
class _Extension:
    """What Shift last did, so that a step back takes photos out again."""

    before: Set[str]
    after: Set[str]


class Chooser(PaintedCanvas):
    selection_changed = Signal()
    focused = Signal()
    cleared = Signal()  # the user has cleared the ticks
    opened = Signal()  # on `current`

    def __init__(self, thumbnails: Thumbnails, tile_side: int, ticks: Selection) -> None:
        super().__init__(thumbnails, tile_side, ticks)
        self._range_start: str | None = None
        self._extension: _Extension | None = None
        self._steps: tuple[GridLayout, int, int] | None = None  # where Up or Down last led, and its x
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def selection(self) -> Sequence[str]:
        return self.ticks.in_order(self.arrangement)

    def choose(self, position: int) -> None:
        """Select this photo alone, in the place of any ticks."""
        self.reveal(position)
        self.select({self._make_current(position)})

    def go_to(self, position: int) -> None:
        """As an arrow key does: it selects the photo, unless that would throw ticks away."""
        if self.ticks.is_ticking:
            self.reveal(position)
            self._make_current(position)
        else:
            self.choose(position)

    def select(self, paths: Set[str], *, as_ticks: bool = False) -> None:
        self.ticks.put(paths, as_ticks=as_ticks)
        self.viewport().update()
        self.selection_changed.emit()

    def clear(self) -> None:
        had_ticks = bool(self._ticked())
        self.select(set())
        if had_ticks:
            self.cleared.emit()

    def toggle(self, position: int) -> None:
        """Tick or untick. A photo that the user was only looking at does not become a tick with it."""
        self.select(self._ticked() ^ {self._make_current(position)}, as_ticks=True)

    def toggle_group(self, position: int) -> None:
        """Tick all of this photo's day or section, or untick them if all are ticked."""
        assert self.arrangement
        paths = self.arrangement.path_set(self._group_of(position))
        ticked = self._ticked()
        self.select(ticked - paths if paths <= ticked else ticked | paths, as_ticks=True)

    def extend_to(self, position: int) -> None:
        """Tick all from the photo last chosen to this one."""
        assert self.arrangement
        start = self.arrangement.position_of(self._range_start if self.current else None)
        if start is None:
            start = position
        last = self._extension
        before = last.before if last and last.after is self.selected else self._ticked()
        span = self.arrangement.path_set(slice(min(start, position), max(start, position) + 1))
        self._make_current(position)
        self._range_start = self.arrangement.path(start)
        self._extension = _Extension(before, before | span)
        self.select(self._extension.after, as_ticks=True)

    def tick_all(self) -> None:
        """Right after a search, that is all of its results and not of the photos still on show."""
        if self.ticks.awaits_view:
            self.ticks.wants_all = True
        elif self.arrangement:
            self.select(self._ticked() | self.arrangement.path_set(), as_ticks=True)

    def end_waiting(self) -> None:
        """The view that was asked for is shown."""
        if self.ticks.end_waiting() and self.isVisible():
            self.tick_all()

    def open(self, position: int) -> None:
        self.go_to(position)
        self.opened.emit()

    def rename_current(self, names: Mapping[str, str]) -> None:
        """From old names to new."""
        if self.current:
            self.current = names.get(self.current, self.current)
        if self._range_start:
            self._range_start = names.get(self._range_start, self._range_start)

    def untick_those_gone(self, earlier: Arrangement | None) -> None:
        """Those that an edit has taken out of this view. A ranking may drop a photo unasked, and keeps it."""
        now = self.arrangement
        if now is None or now.found or not self.ticks.is_ticking:
            return
        if gone := self.ticks.shown_in(earlier) - self.ticks.shown_in(now):
            self.select(self.selected - gone, as_ticks=True)

    def show_arrangement(
        self, arrangement: Arrangement, *, scroll_to: int | None = None, glide: bool = False
    ) -> None:
        """Photos that the user has moved glide to their new positions, and the grid stays still."""
        earlier = self.arrangement
        is_moved = scroll_to is None and earlier is not None and arrangement.is_reordering_of(earlier)
        super().show_arrangement(arrangement, scroll_to=scroll_to, glide=glide or is_moved)
        position = arrangement.position_of(self.current) if is_moved else None
        if position is not None and self.current in self.selected:
            self.reveal(position)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab comes to a photo in sight, so that the focus shows. It selects nothing."""
        super().focusInEvent(event)
        self.focused.emit()
        if event.reason() in _BY_KEYBOARD and self.arrangement and (sight := self.in_sight()):
            self.shows_focus = True
            if self.arrangement.position_of(self.current) not in sight:
                self._make_current(self._first_in_sight())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Key.Key_Escape and (self.selected or self.ticks.is_ticking):
            if not event.isAutoRepeat():  # or the key that left the viewer would go on to clear
                self.clear()
            return
        if self.arrangement is None or not len(self.arrangement.rows):
            event.ignore()
            return
        position = self.arrangement.position_of(self.current)
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.tick_all()
        elif key == Key.Key_Space:
            self._press_space(self._first_in_sight() if position is None else position, event)
        elif key in (Key.Key_Return, Key.Key_Enter) and (position is not None or self.selected):
            self._press_return(position)
        elif (target := self._target(key, position, len(self.arrangement.rows) - 1)) is not None:
            self._step_to(target, event.modifiers())
        else:
            event.ignore()

    def _press_space(self, position: int, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        self.shows_focus = True
        if event.modifiers() & Modifier.ShiftModifier:
            self.toggle_group(position)
        elif event.modifiers() & Modifier.ControlModifier:
            self._add_or_remove(position)
        else:
            self.toggle(position)
        self.reveal(position)

    def _press_return(self, position: int | None) -> None:
        if position is None:  # a single photo stays selected when it drops out of the view
            self.opened.emit()
        else:
            self.open(position)

    def _step_to(self, position: int, modifiers: Modifier) -> None:
        self.shows_focus = True
        if modifiers & Modifier.ShiftModifier:
            self.extend_to(position)
            self.reveal(position)
        elif modifiers & Modifier.ControlModifier:
            self.reveal(position)
            self._make_current(position)
        else:
            self.go_to(position)

    def _add_or_remove(self, position: int) -> None:
        """As Ctrl does everywhere: whatever is selected stays so."""
        self.select(self.selected ^ {self._make_current(position)}, as_ticks=True)

    def _ticked(self) -> Set[str]:
        return self.selected if self.ticks.is_ticking else set()

    def _make_current(self, position: int) -> str:
        assert self.arrangement
        path = self.arrangement.path(position)
        self._range_start = path
        self._extension = None
        self.current = path
        self.viewport().update()
        return path

    def _group_of(self, position: int) -> slice:
        return self.sheet.group_of(position)

    def _first_in_sight(self) -> int:
        assert self.arrangement
        return min(self._at_top(), len(self.arrangement.rows) - 1)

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
            return self._first_in_sight()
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
