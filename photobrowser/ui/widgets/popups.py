"""Questions and menus that pop up."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QMenu,
    QMessageBox,
    QWidget,
)

from photobrowser.ui.widgets.text import readable, unmarked


def ask(parent: QWidget, title: str, text: str, action: str, refusal: str = "Cancel") -> bool:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, readable(text), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    agreed = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(refusal, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is agreed


def pop_up_menu(parent: QWidget, at: QPoint, choices: Iterable[tuple[str, Callable[[], object]]]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, action in choices:
        menu.addAction(unmarked(text), action)
    menu.popup(at)
