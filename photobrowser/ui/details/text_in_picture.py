"""The text that was read in a picture. It can be selected and copied, and is no caption."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from photobrowser.library import OpenLibrary, picture_text
from photobrowser.library.picture_text import PictureText
from photobrowser.ui.details.section import Section
from photobrowser.ui.details.text_box import TextBox
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.layouts import column, row


class TextInPicture(QWidget):
    changed = Signal()
    copied = Signal()

    def __init__(self, library: OpenLibrary, tasks: TaskGroup) -> None:
        super().__init__()
        self._library = library
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self.found = PictureText()  # empty until that of this very photo has come
        self._is_unfolded = False
        self.box = TextBox("Text in the picture")
        self.fold = button("Show all", self._switch_fold, "hint")
        self.copy_button = button("Copy", self.copy, "hint", name="Copy all the text in the picture")
        buttons = row(self.copy_button, self.fold, None, spacing=6)
        self.setLayout(column(Section("Text in the picture", self.box, buttons)))
        self.hide()

    def show_photo(self, result: ViewResult, path: str | None) -> None:
        """The last photo's text goes at once. Its room stays a moment, or the panel would jump."""
        if path != self.found.path:
            self._is_unfolded = False
            self.box.blank()
            self._hold(PictureText(path))
        if path is None:
            self._queue.drop()
            self.hide()
            return
        cover = result.snapshot.catalogue.stack_of(path)[0]
        query = result.search.query if result.search else None
        read = partial(picture_text.of, self._library, path, cover, query)
        self._queue.latest(read, self._show, lambda _: self._show(PictureText(path)))

    def copy(self) -> None:
        if self.found.words.text:
            QApplication.clipboard().setText(self.found.words.text)
            self.copied.emit()

    def _show(self, found: PictureText) -> None:
        self._hold(found)
        self._fill()
        self.setVisible(bool(found.words.text))

    def _hold(self, found: PictureText) -> None:
        """Most photos have no text, and stepping through those tells nobody."""
        before, self.found = self.found, found
        if before.words.text or found.words.text:
            self.changed.emit()

    def _switch_fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._fill()

    def _fill(self) -> None:
        whole = self.found.words
        excerpt = whole.excerpt()
        self.box.show_text(whole if self._is_unfolded else excerpt)
        self.fold.setVisible(excerpt.text != whole.text)
        self.fold.setText("Show less" if self._is_unfolded else "Show all")
        self.fold.setAccessibleName(f"{self.fold.text()} of the text in the picture")
