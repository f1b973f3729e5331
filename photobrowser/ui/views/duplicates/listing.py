"""The list of groups as the keyboard and the menu of a right click work it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from photobrowser.ui.views.duplicates.bars import GroupAction
from photobrowser.ui.views.duplicates.canvas import GroupCanvas
from photobrowser.ui.views.duplicates.layout import Cell
from photobrowser.ui.widgets import focus
from photobrowser.ui.widgets.popups import pop_up_menu


class GroupList(GroupCanvas):
    def event(self, event: QEvent) -> bool:
        # Some of these keys are the window's too, for the photos that are ticked in the grid.
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if (
            is_offer
            and isinstance(event, QKeyEvent)
            and (self._for_key(event) or event.key() == Qt.Key.Key_Space)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self._for_key(event):
            action()
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.groups:
            return
        tile = self.tile(self.current)
        is_by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if is_by_mouse and not tile.rect().contains(tile.mapFromGlobal(event.globalPos())):
            return
        group = self.groups[self.current.group]
        choices = [("Look at it large\tReturn", self._open), ("Keep only this one\tK", self._keep_only)]
        choices += [
            (f"{each.text(group.kind)}\t{each.value}", partial(self._ask, group, each))
            for each in GroupAction
        ]
        pop_up_menu(
            self, event.globalPos() if is_by_mouse else tile.mapToGlobal(tile.picture.center()), choices
        )

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.groups:
            self.tile(self.current).setFocus(event.reason())

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Tab goes from the current photo through its group's buttons, and then leaves the list."""
        if not self.groups:
            return super().focusNextPrevChild(is_forward)
        buttons = self.bar(self.current.group).buttons.values()
        stops: list[QWidget] = [self.tile(self.current), *(each for each in buttons if each.isEnabled())]
        focused = QApplication.focusWidget()
        at = (stops.index(focused) if focused in stops else 0) + (1 if is_forward else -1)
        if not 0 <= at < len(stops):
            return focus.step(self.window(), 1 if is_forward else -1)
        self.go_to(Cell(self.current.group, 0) if at and not self._is_bar_in_sight else self.current)
        stops[at].setFocus(Qt.FocusReason.TabFocusReason if is_forward else Qt.FocusReason.BacktabFocusReason)
        return True

    @property
    def _is_bar_in_sight(self) -> bool:
        return self.viewport().rect().contains(self.bar(self.current.group).geometry())

    def _for_key(self, event: QKeyEvent) -> Callable[[], object] | None:
        if not self.groups:
            return None
        keys = QKeySequence(event.keyCombination()).toString().removeprefix("Num+")
        layout, current = self._layout, self.current
        last = len(self.groups) - 1
        moves = {
            "Left": layout.beside(current, -1),
            "Right": layout.beside(current, 1),
            "Up": layout.below(current, -1),
            "Down": layout.below(current, 1),
            "PgUp": Cell(max(current.group - 1, 0), 0),
            "PgDown": Cell(min(current.group + 1, last), 0),
            "Home": Cell(0, 0),
            "End": Cell(last, 0),
        }
        if keys in moves:
            return partial(self.go_to, moves[keys])
        actions: dict[str, Callable[[], object]] = {
            "Return": self._enter,
            "Enter": self._enter,
            "K": self._keep_only,
        }
        actions |= {
            action.value: partial(self._ask, self.groups[current.group], action) for action in GroupAction
        }
        # A held key would decide about groups that the user has not seen.
        return (lambda: None) if keys in actions and event.isAutoRepeat() else actions.get(keys)

    def _enter(self) -> None:
        pressed = (each for each in self.bar(self.current.group).buttons.values() if each.hasFocus())
        if button := next(pressed, None):
            button.click()
        else:
            self._open()

    def _keep_only(self) -> None:
        group = self.groups[self.current.group]
        self._keep(group, {group.files[self.current.file].path})
