"""Giving the viewer the whole screen, and taking it back."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

FULL_SCREEN = Qt.WindowState.WindowFullScreen


class FullScreen(QObject):
    changed = Signal(bool)

    def __init__(self, within: QWidget, hidden: Sequence[QWidget]) -> None:
        """`hidden` go with the menu bar."""
        super().__init__(within)
        window = within.window()
        assert isinstance(window, QMainWindow)
        self.is_on = False
        self._window = window
        self._hidden = [window.menuBar(), *hidden]
        self._geometry = QByteArray()
        self._was_full = False  # by the desktop's own key, which is then also what ends it

    def switch(self, is_on: bool) -> None:
        if is_on == self.is_on:
            return
        window = self._window
        self.is_on = is_on
        for each in self._hidden:
            each.setVisible(not is_on)
        if is_on:
            self._was_full = window.isFullScreen()
            self._geometry = window.saveGeometry()
            window.setWindowState(window.windowState() | FULL_SCREEN)
            window.installEventFilter(self)
        else:
            window.removeEventFilter(self)
            if not self._was_full:
                window.setWindowState(window.windowState() & ~FULL_SCREEN)
        self.changed.emit(is_on)

    def end_at_once(self) -> None:
        """A window that closes remembers its size, and cannot wait for the desktop to give that back."""
        if self.is_on:
            self.switch(False)
            self._window.restoreGeometry(self._geometry)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange and not self._window.isFullScreen():
            self.switch(False)  # the desktop has ended it
        return False
