"""What the details panel shows for several photos: their marks and albums, and words for their captions."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.details.caption_editor import ENDING_KEYS
from photobrowser.ui.details.groups import Albums
from photobrowser.ui.details.marks import MarksInHand, MarksRow
from photobrowser.ui.details.section import Section
from photobrowser.ui.tasks.saving import EditSaver
from photobrowser.ui.views import counts
from photobrowser.ui.views.following import as_shown, picture_of
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row


class SelectionDetails(QWidget):
    left = Signal()

    def __init__(self, saver: EditSaver, marks: MarksInHand) -> None:
        super().__init__()
        self._saver = saver
        self._paths: Collection[str] = []
        self._catalogue: Catalogue | None = None
        self._count = Label(role="title", wraps=True)
        self.marks = MarksRow(marks)
        self.albums = Albums()
        self.addition = QLineEdit()
        self.addition.setAccessibleName("Words to add to each caption")
        self.addition.setPlaceholderText("Words to add to each caption")
        note = Label("They go at the end of each photo's caption, and replace nothing.", "muted", wraps=True)
        add = button("Add to captions", self.commit)
        captions = Section("Captions", self.addition, note, row(add, None))
        self.setLayout(column(self._count, self.marks, captions, self.albums, spacing=10))

    def must_stay(self, catalogue: Catalogue, paths: Collection[str]) -> bool:
        """Whether words are being typed for photos of which some are missing from `paths` for now."""
        is_typing = bool(self.addition.text()) or self.window().focusWidget() is self.addition
        return is_typing and len(paths) < len(self._paths) and self._has_changed_in(catalogue)

    def show_selection(self, catalogue: Catalogue, paths: Collection[str]) -> None:
        """Words that were typed for a selection are added to it as it ends."""
        if len(paths) <= 1:
            self.commit()
        self._catalogue = catalogue
        self._paths = paths
        self._count.setText(f"{counts.of_paths(paths)} selected")
        self.setVisible(len(paths) > 1)

    def commit(self) -> None:
        if len(self._paths) > 1 and (words := self.addition.text().strip()):
            self.addition.clear()
            self._saver.add_words(self._shown(), words, lambda: self.addition.setText(words))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The box passes on the keys that end a caption."""
        if self.addition.hasFocus() and event.key() in ENDING_KEYS:
            self.commit()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _shown(self) -> dict[str, int | None]:
        assert self._catalogue is not None
        return as_shown(self._catalogue, self._paths)

    def _has_changed_in(self, catalogue: Catalogue) -> bool:
        """Whether a selected photo has another name there, or its name another picture."""
        if self._catalogue is None or self._catalogue is catalogue:
            return False
        return any(seen and seen != picture_of(catalogue, path) for path, seen in self._shown().items())
