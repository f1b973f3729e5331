"""Buttons in the roles that the style sheet knows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
)

from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.text import readable, tip, unmarked

ICON_SIDE = 18


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", icon: str = "", name: str = ""
) -> QPushButton:
    """`name` is for the tooltip and for screen readers, where the text does not say it all."""
    made = QPushButton(unmarked(text))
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


class DoubleClickFilter(QObject):
    """Installed on a button, it drops the second click of a double click."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick
