"""The list of all answers to guesses. A refused photo has left the results, and is found again here."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QListView

from photobrowser.library import OpenLibrary
from photobrowser.phrases import quoted
from photobrowser.search import corrected
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.corrected import Corrected
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row
from photobrowser.ui.widgets.text import readable, shortened

PICTURE_SIDE = 64
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ABOUT = "Your answers to guesses, the latest first. They are kept in the library, and are in no caption."
_NONE = "There are no answers. Search for a name that you gave a few photos, and answer its guesses."


class AnswersDialog(QDialog):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._browser = browser
        self._queue = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._model = _Model(browser.thumbnails, self)
        self._note = Label(role="muted", wraps=True)
        self.list = QListView(uniformItemSizes=True, spacing=2)
        self.list.setIconSize(QSize(PICTURE_SIDE, PICTURE_SIDE))
        self.list.setAccessibleName("Your answers")
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.setModel(self._model)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self._take_back = button("Take back", self._take_back_selected)
        buttons = row(self._take_back, None, button("Close", self.reject))
        self.setLayout(column(self._note, self.list, buttons, margins=(16,) * 4))
        self.setWindowTitle("Your answers")
        self.resize(520, 520)
        browser.thumbnails.loaded.connect(lambda _: self.list.viewport().update())
        browser.captioning.corrected.connect(self._load)
        browser.indexer.stopped.connect(self._load)

    def open(self) -> None:
        self.show()
        self.activateWindow()
        self._enable()
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            library = self._browser.library
            self._queue.latest(lambda: _read(library), self._show, self._note.setText)

    def _show(self, found: tuple[Catalogue, list[Corrected]]) -> None:
        self._model.fill(*found)
        self._note.setText(_ABOUT if self._model.answers else _NONE)
        self._enable()

    def _enable(self) -> None:
        self._take_back.setEnabled(self.list.selectionModel().hasSelection())

    def _take_back_selected(self) -> None:
        chosen = [self._model.answers[each.row()] for each in self.list.selectionModel().selectedRows()]
        self._browser.captioning.take_back([each.correction for each in chosen])


class _Model(QAbstractListModel):
    def __init__(self, thumbnails: Thumbnails, dialog: QDialog) -> None:
        super().__init__(dialog)
        self.answers: list[Corrected] = []
        self._catalogue: Catalogue | None = None
        self._thumbnails = thumbnails
        self._dialog = dialog

    def fill(self, catalogue: Catalogue, answers: list[Corrected]) -> None:
        self._catalogue = catalogue
        if answers != self.answers:
            self.beginResetModel()
            self.answers = answers
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.answers)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        answer = self.answers[index.row()]
        correction = answer.correction
        if role == Role.DisplayRole:
            said = "Yes," if correction.is_yes else "Not"
            return readable(f"{said} {quoted([shortened(correction.word)])} · {correction.target.path}")
        return self._picture(answer.row) if role == Role.DecorationRole else None

    def _picture(self, row: int) -> QPixmap:
        assert self._catalogue
        ratio = self._dialog.devicePixelRatioF()
        side = round(PICTURE_SIDE * ratio)
        thumbnail = self._thumbnails.get(self._catalogue, row, side)
        if thumbnail and not thumbnail.image.isNull():
            picture = QPixmap.fromImage(thumbnail.image.scaled(side, side))
        else:
            picture = QPixmap(side, side)
            picture.fill(Qt.GlobalColor.transparent)
        picture.setDevicePixelRatio(ratio)
        return picture


def _read(library: OpenLibrary) -> tuple[Catalogue, list[Corrected]]:
    with library.reading() as snapshot:
        return snapshot.catalogue, corrected.in_sight(snapshot, reversed(snapshot.corrections()))
