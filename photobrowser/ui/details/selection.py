"""What the details panel shows for several photos: words to add to all their captions."""

from PySide6.QtWidgets import QLineEdit, QWidget

from photobrowser.phrases import counted
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.tasks.captioning import Captioning
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row


class SelectionDetails(QWidget):
    def __init__(self, captioning: Captioning) -> None:
        super().__init__()
        self._captioning = captioning
        self._paths: list[str] = []
        self._catalogue: Catalogue | None = None
        self._count = Label(role="title")
        self.addition = QLineEdit()
        self.addition.setAccessibleName("Words to add to each caption")
        self.addition.setPlaceholderText("Words to add to each caption")
        self.addition.returnPressed.connect(self.commit)
        note = Label("They go at the end of each photo's caption, and replace nothing.", "muted", wraps=True)
        self.setLayout(
            column(self._count, self.addition, note, row(button("Add to captions", self.commit), None))
        )

    def show_selection(self, catalogue: Catalogue, paths: list[str]) -> None:
        """Words that were typed for a selection are added to it as it ends, or as its files change names."""
        if self.addition.text() and self._has_changed_in(catalogue):
            self.commit()
            self.addition.clearFocus()
        if len(paths) <= 1:
            self.commit()
        self._catalogue = catalogue
        self._paths = paths
        self._count.setText(f"{counted(len(paths), 'photo')} selected")
        self.setVisible(len(paths) > 1)

    def commit(self) -> None:
        if len(self._paths) > 1 and (words := self.addition.text().strip()):
            self.addition.clear()
            self._captioning.add_words(self._shown(), words, lambda: self.addition.setText(words))

    def _shown(self) -> dict[str, int | None]:
        assert self._catalogue is not None
        return {path: _picture(self._catalogue, path) for path in self._paths}

    def _has_changed_in(self, catalogue: Catalogue) -> bool:
        """Whether a selected photo has another name there, or its name another picture."""
        if self._catalogue is None or self._catalogue is catalogue:
            return False
        return any(seen and seen != _picture(catalogue, path) for path, seen in self._shown().items())


def _picture(catalogue: Catalogue, path: str) -> int | None:
    """None unless the file is analysed and on top of its stack: one under it may hold another picture."""
    row = catalogue.rows.get(path)
    if row is None or catalogue.paths[row] != path:
        return None
    return int(catalogue.pictures[row]) or None
