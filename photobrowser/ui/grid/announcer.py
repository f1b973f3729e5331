"""Telling screen readers what changes in a grid."""

from collections.abc import Set

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QAccessibleInterface,
    QAccessibleTableModelChangeEvent,
)

from photobrowser.ui.grid.accessible import PhotoList
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.choosing import Chooser

Event = QAccessible.Event
TELLING_DELAY = 30  # milliseconds in which changes are gathered
MAX_TOLD_TICKS = 20  # changes of the selection that are told one by one


class Announcer(QObject):
    """Whatever changes in a grid has it painted. After that, this tells screen readers what is different."""

    def __init__(self, grid: Chooser, photos: PhotoList) -> None:
        super().__init__(grid)
        self._photos = photos
        self._arrangement: Arrangement | None = None
        self._selected: Set[str] = set()
        self._focused: str | None = None
        self._soon = QTimer(self, singleShot=True, interval=TELLING_DELAY)
        self._soon.timeout.connect(self._tell)
        photos.captions.loaded.connect(self._tell_names)
        grid.painted.connect(self._tell_soon)
        grid.focused.connect(self._tell_focus_again)

    def _tell_soon(self) -> None:
        if (self._photos.items or QAccessible.isActive()) and not self._soon.isActive():
            self._soon.start()

    def _tell_focus_again(self) -> None:
        """Qt has told only that the grid has it."""
        self._focused = None
        self._tell_soon()

    def _tell(self) -> None:
        photos = self._photos
        photos.keep_only(photos.listed())
        if photos.arrangement is not self._arrangement:
            self._arrangement = photos.arrangement
            reset = QAccessibleTableModelChangeEvent.ModelChangeType.ModelReset
            QAccessible.updateAccessibility(QAccessibleTableModelChangeEvent(photos, reset))
            self._tell_names()
        focused = photos.focusChild()
        if focused and focused.path != self._focused:
            self._focused = focused.path
            _send(focused, Event.Focus)
        if photos.grid.selected is not self._selected:
            self._tell_selection(photos.grid.selected)

    def _tell_names(self) -> None:
        for item in list(self._photos.items.values()):
            if item.told_name and (name := item.name) and name != item.told_name:
                item.told_name = name
                _send(item, Event.NameChanged)

    def _tell_selection(self, selected: Set[str]) -> None:
        """Screen readers keep the states of the photos that they have met, so each of those is told."""
        photos = self._photos
        changed = selected ^ self._selected
        self._selected = selected
        for path in changed if len(changed) <= MAX_TOLD_TICKS else changed & set(photos.items):
            if item := photos.item(path):
                _send(item, Event.SelectionAdd if path in selected else Event.SelectionRemove)
        if changed:
            _send(photos, Event.SelectionWithin)
            _send(photos, Event.DescriptionChanged)


def _send(interface: QAccessibleInterface, kind: QAccessible.Event) -> None:
    QAccessible.updateAccessibility(QAccessibleEvent(interface, kind))
