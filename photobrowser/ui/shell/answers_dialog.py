"""The list of all answers to guesses. A refused photo has left the results, and is found again here."""

from PySide6.QtWidgets import QDialog

from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.own_words import corrected
from photobrowser.search.own_words.corrected import Corrected
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.photo_list import Item, PhotoList
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row
from photobrowser.ui.widgets.text import quoted_name

_ABOUT = "Your answers to guesses, the latest first. They are kept in the library, and are in no caption."
_NONE = "There are no answers. Search for a name that you gave a few photos, and answer its guesses."


class AnswersDialog(QDialog):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._browser = browser
        self._queue = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._answers: list[Corrected] = []
        self._note = Label(role="muted", wraps=True)
        self.list = PhotoList(browser.thumbnails, "Your answers")
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self._take_back = button("Take back", self._take_back_selected)
        buttons = row(self._take_back, None, button("Close", self.reject))
        self.setLayout(column(self._note, self.list, buttons, margins=(16,) * 4))
        self.setWindowTitle("Your answers")
        self.resize(520, 520)
        browser.saver.corrected.connect(self._load)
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
        catalogue, self._answers = found
        self.list.fill(catalogue, [Item(each.row, _text(each)) for each in self._answers])
        self._note.setText(_ABOUT if self._answers else _NONE)
        self._enable()

    def _enable(self) -> None:
        self._take_back.setEnabled(self.list.selectionModel().hasSelection())

    def _take_back_selected(self) -> None:
        self._browser.saver.take_back([self._answers[each].correction for each in self.list.selected])


def _text(answer: Corrected) -> str:
    correction = answer.correction
    said = "Yes," if correction.is_yes else "Not"
    return f"{said} {quoted_name(correction.word)} · {correction.target.path}"


def _read(library: OpenLibrary) -> tuple[Catalogue, list[Corrected]]:
    with library.reading() as snapshot:
        return snapshot.catalogue, corrected.with_rows(snapshot, reversed(snapshot.typed.corrections()))
