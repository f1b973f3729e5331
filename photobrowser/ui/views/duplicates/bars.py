"""The heading of a kind of duplicates, and the bar above each group."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from photobrowser.photos.duplicates.groups import Group, Kind
from photobrowser.ui.views.duplicates import wording
from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import holding, row
from photobrowser.ui.widgets.text import readable, tip


class GroupAction(Enum):
    """What can be done with a group, by its key."""

    SAVE = "S"
    DISMISS = "N"
    HIDE = "H"

    def text(self, kind: Kind) -> str:
        return {GroupAction.SAVE: wording.SAVE, GroupAction.HIDE: wording.HIDE}.get(
            self, wording.KINDS[kind].dismissal
        )


_TIPS = {
    GroupAction.SAVE: "Write a list of the files that are not kept",
    GroupAction.DISMISS: "Do not offer these as a group again",
    GroupAction.HIDE: "Hide the files that are not kept. None is deleted.",
}


def heading(kind: Kind) -> QWidget:
    words = wording.KINDS[kind]
    return holding(row(Label(words.title, "title"), Label(words.note, "muted"), None, spacing=10))


def fit(save: QPushButton, line: QLayout, width: int) -> None:
    """Where the line has no room, the button that saves paths is an icon."""
    save.setIcon(QIcon())
    save.setText(wording.SAVE)
    line.invalidate()
    if line.sizeHint().width() > width:
        save.setIcon(icons.icon("export"))
        save.setText("")


class GroupBar(QWidget):
    def __init__(self, group: Group, do: Callable[[GroupAction], object]) -> None:
        super().__init__()
        title = wording.title(group)
        self.buttons: dict[GroupAction, QPushButton] = {}
        for action in GroupAction:
            text = action.text(group.kind)
            made = self.buttons[action] = button(
                text, partial(do, action), "" if action == GroupAction.HIDE else "quiet"
            )
            made.setAccessibleName(readable(f"{text}, {title}"))
            made.setToolTip(tip(f"{_TIPS[action]} ({action.value})"))
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the list leads Tab to those of one group
            made.installEventFilter(DoubleClickFilter(made))  # the next group slides under the pointer
        self.setObjectName("section")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        labels = Label(title, "strong"), Label(wording.note(group), "muted")
        self._line = row(*labels, None, *self.buttons.values(), spacing=6, margins=(0, 6, 0, 0))
        self._line.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit(self.buttons[GroupAction.SAVE], self._line, self.width())

    def show_rest(self, has_any: bool) -> None:
        for action in (GroupAction.SAVE, GroupAction.HIDE):
            self.buttons[action].setEnabled(has_any)
