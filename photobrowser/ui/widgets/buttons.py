"""Buttons in the roles that the style sheet knows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStyle, QStyleOptionButton

from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.keys import with_keys
from photobrowser.ui.widgets.text import readable, tip, unmarked

ICON_SIDE = 18
ROW_MARGINS = 20  # pixels of a row that are not its text or its icon


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", icon: str = "", name: str = ""
) -> QPushButton:
    """`name` is for the tooltip and for screen readers, where the text does not say it all."""
    made = (_Row if role == "row" else QPushButton)(unmarked(text))
    made.setProperty("role", role)
    made.setAccessibleName(readable(name or text))
    made.setToolTip(tip(name))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    if icon:
        made.setIcon(icons.icon(icon))
        made.setIconSize(QSize(ICON_SIDE, ICON_SIDE))
    if role == "row":
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    if action:
        made.clicked.connect(lambda: action())
    return made


def relabel(made: QPushButton, text: str, purpose: str) -> None:
    """For a button whose text is a value, such as a date. The tooltip says what a click does."""
    made.setText(unmarked(text))
    made.setAccessibleName(readable(f"{text}. {purpose}"))
    made.setToolTip(tip(f"{text}\n{purpose}"))


def show_state(made: QPushButton, icon: str, name: str, key: str, *, is_set: bool = False) -> None:
    """For a button without text, whose icon and purpose change."""
    made.setIcon(icons.icon(icon, colour="ink" if is_set else "muted"))
    made.setAccessibleName(name)
    made.setToolTip(tip(with_keys(name, key)))


class _Row(QPushButton):
    """Each line of its text ends in an ellipsis where it has no room."""

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        room = self.width() - ROW_MARGINS - (0 if self.icon().isNull() else ICON_SIDE)
        flags = Qt.TextFlag.TextShowMnemonic
        option.text = "\n".join(
            self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, room, flags)
            for line in self.text().split("\n")
        )
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


class DoubleClickFilter(QObject):
    """Installed on a button, it drops the second click of a double click."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick
