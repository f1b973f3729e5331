"""The list of files that could not be read, and of warnings."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from photobrowser.errors import Failure
from photobrowser.ui.views.state import LibraryState
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column
from photobrowser.ui.widgets.text import readable


class ProblemsDialog(QDialog):
    def __init__(self, state: LibraryState, parent: QWidget) -> None:
        super().__init__(parent)
        sections = {"Could not be read": state.failures, "Warnings": state.warnings}
        lists = [_listed(title, found) for title, found in sections.items() if found]
        text = QPlainTextEdit("\n\n".join(lists), readOnly=True)
        text.setAccessibleName("Problems")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        notes = []
        if state.failures:
            notes.append("Files that could not be read are tried again at every scan.")
        if state.warnings:
            notes.append("A warning goes away once its cause is gone.")
        note = Label(" ".join(notes), "muted", wraps=True)
        self.setLayout(column(note, text, buttons, margins=(16,) * 4))
        self.setWindowTitle("Problems")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 400)


def _listed(title: str, found: Sequence[Failure]) -> str:
    return readable("\n".join([title, *(f"  • {each.path}: {each.reason}" for each in found)]))
