"""The list of the photos that an export left out."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from photobrowser.errors import Failure
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.layouts import column, row
from photobrowser.ui.widgets.text import readable


class FailuresDialog(QDialog):
    def __init__(self, failures: Sequence[Failure], parent: QWidget) -> None:
        super().__init__(parent)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setPlainText(readable("\n".join(f"{each.path}: {each.reason}" for each in failures)))
        self.text.setAccessibleName("Photos that were not exported")
        self.setLayout(column(self.text, row(None, button("Close", self.reject)), margins=(16,) * 4))
        self.setWindowTitle("Not exported")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 320)
