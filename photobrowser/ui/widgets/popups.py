"""Questions and menus that pop up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QMessageBox,
    QWidget,
)

from photobrowser.ui.widgets.text import readable


def ask(parent: QWidget, title: str, text: str, action: str, refusal: str = "Cancel") -> bool:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, readable(text), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    agreed = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(refusal, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is agreed
