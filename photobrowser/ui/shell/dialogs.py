"""Asking for a name, a choice among topics or photos, or a file to save, and showing a page of help."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QLineEdit, QWidget

from photobrowser.ui.shell.photo_list import PhotoList
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row

WIDTH = 440  # pixels
LIST_HEIGHT = 520
HELP_WIDTH = 580


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, note: str, body: QWidget, action: str) -> None:
        super().__init__(parent)
        self.action = button(action, self.accept)
        self.action.setDefault(True)
        self.problem = Label(role="muted", wraps=True)
        buttons = row(self.problem, button("Cancel", self.reject), self.action)
        buttons.setStretchFactor(self.problem, 1)
        self.setLayout(column(Label(note, wraps=True), body, buttons, spacing=12, margins=(16,) * 4))
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.scaled(WIDTH))
        body.setFocus()


def ask_name(
    parent: QWidget,
    title: str,
    note: str,
    name: str,
    *,
    problem: Callable[[str], str],
    then: Callable[[str], object],
) -> None:
    """A name is accepted once `problem` has nothing to say against it."""
    box = QLineEdit(name)
    box.setAccessibleName("Name")
    box.selectAll()
    dialog = _Dialog(parent, title, note, box, "Save")

    def check() -> None:
        said = problem(box.text())
        dialog.problem.setText(said)
        dialog.action.setEnabled(not said)

    check()
    box.textChanged.connect(check)
    dialog.accepted.connect(lambda: then(box.text()))
    dialog.open()


def ask_choice(
    parent: QWidget,
    title: str,
    note: str,
    choices: PhotoList,
    action: str,
    then: Callable[[list[int]], object],
) -> None:
    """`then` gets the numbers of the chosen items."""
    dialog = _Dialog(parent, title, note, choices, action)
    dialog.action.setEnabled(False)
    choices.selectionModel().selectionChanged.connect(
        lambda: dialog.action.setEnabled(bool(choices.selected))
    )
    dialog.accepted.connect(lambda: then(choices.selected))
    dialog.resize(WIDTH, LIST_HEIGHT)
    dialog.open()


def ask_file_to_save(parent: QWidget, title: str, suggested: str, kind: str) -> tuple[Path, bool] | None:
    """One with the suggested name's extension, and whether the user has agreed to overwrite it."""
    start = Path.home() / suggested
    name = QFileDialog.getSaveFileName(parent, title, str(start), f"{kind} (*{start.suffix})")[0]
    if not name:
        return None
    if name.lower().endswith(start.suffix):
        return Path(name), True
    return Path(name + start.suffix), False  # the dialog has asked about another file


def show_help(parent: QWidget, title: str, rows: Mapping[str, str], note: str) -> None:
    dialog = QDialog(parent)
    table = QFormLayout(horizontalSpacing=20, verticalSpacing=10)
    for subject, text in rows.items():
        label = Label(text, wraps=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        table.addRow(Label(subject, "muted"), label)
    last = row(None, button("Close", dialog.accept))
    parts = Label(title, "title"), table, Label(note, "muted", wraps=True), last
    dialog.setLayout(column(*parts, spacing=16, margins=(20,) * 4))
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(theme.scaled(HELP_WIDTH), dialog.heightForWidth(theme.scaled(HELP_WIDTH)))
    dialog.open()
