"""Messages and questions above the grid, which wait without blocking anything."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import shortened, tip

MAX_CHARACTERS = 900  # more would leave the grid no room
MAX_BUTTONS_BESIDE = 2  # the text; more go under it
MARGINS = 12, 6, 6, 6
Choices = Mapping[str, Callable[[], object]]


class Banners(QWidget):
    """One for each subject."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, str] = {}
        self._banners: dict[str, QWidget] = {}
        self._column = column(spacing=6, margins=(16, 6, 16, 2))
        self.setLayout(self._column)
        self.hide()

    def say(self, subject: str, text: str, choices: Choices | None = None) -> None:
        """Any choice also dismisses it."""
        if self.texts.get(subject) == text:
            return
        self.dismiss(subject)
        label = Label(shortened(text, MAX_CHARACTERS), wraps=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        label.setToolTip(tip(text) if len(text) > MAX_CHARACTERS else "")
        buttons = [
            button(name, partial(self._choose, subject, action))
            for name, action in (choices or {"Close": lambda: None}).items()
        ]
        if len(buttons) > MAX_BUTTONS_BESIDE:
            line = column(label, row(None, *buttons), spacing=4, margins=MARGINS)
        else:
            line = row(label, *buttons, margins=MARGINS)
            line.setStretch(0, 1)
        self.texts[subject] = text
        self._banners[subject] = holding(line, "banner")
        self._column.addWidget(self._banners[subject])
        self.show()

    def dismiss(self, subject: str) -> None:
        if banner := self._banners.pop(subject, None):
            del self.texts[subject]
            banner.hide()
            banner.deleteLater()
        self.setVisible(bool(self._banners))

    def _choose(self, subject: str, action: Callable[[], object]) -> None:
        self.dismiss(subject)
        action()
