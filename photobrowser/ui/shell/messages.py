"""The window's message boxes: the search tips, About, and errors that nothing caught."""

import logging

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from photobrowser import logs
from photobrowser.errors import PhotobrowserError
from photobrowser.ui.shell import about, search_tips
from photobrowser.ui.tasks.queues import LOGGED
from photobrowser.ui.widgets.text import readable, shortened

MAX_ERROR_CHARACTERS = 300  # the log has the rest


class Messages:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._box: QMessageBox | None = None

    def show_tips(self) -> None:
        search_tips.show(self._window)

    def show_about(self) -> None:
        about.show(self._window)

    def show_error(self, error: BaseException) -> None:
        if isinstance(error, PhotobrowserError):
            self._tell("That could not be done", str(error))
            return
        if LOGGED not in getattr(error, "__notes__", ()):
            logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        self._tell(
            "Something went wrong",
            f"{type(error).__name__}: {shortened(str(error), MAX_ERROR_CHARACTERS)}\n\n"
            f"Your photos and captions are safe. The details are in {logs.file()}",
        )

    def _tell(self, title: str, text: str) -> None:
        """One box at a time, as an error in painting would come again and again."""
        if self._box is None or not self._box.isVisible():
            self._box = QMessageBox(QMessageBox.Icon.NoIcon, title, readable(text), parent=self._window)
            self._box.setTextFormat(Qt.TextFormat.PlainText)
            self._box.open()
