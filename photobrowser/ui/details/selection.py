"""What the details panel shows for several photos: words to add to all their captions."""

import numpy as np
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
        if self._catalogue and self._catalogue is not catalogue and self.addition.text():
            followed = [_followed(path, self._catalogue, catalogue) for path in self._paths]
            if followed != self._paths:
                self._add_to([path for path in followed if path])
                self.addition.clearFocus()
        self._catalogue = catalogue
        if len(paths) <= 1:
            self.commit()
        self._paths = paths
        self._count.setText(f"{counted(len(paths), 'photo')} selected")
        self.setVisible(len(paths) > 1)

    def commit(self) -> None:
        if len(self._paths) > 1:
            self._add_to(self._paths)

    def _add_to(self, paths: list[str]) -> None:
        if paths and (words := self.addition.text().strip()):
            self.addition.clear()
            self._captioning.add_words(paths, words, lambda: self.addition.setText(words))


def _followed(path: str, before: Catalogue, now: Catalogue) -> str | None:
    """The name that this photo has now. None where it has gone."""
    picture = before.pictures[before.rows[path]] if path in before.rows else 0
    if not picture or (path in now.rows and now.pictures[now.rows[path]] == picture):
        return path
    rows = np.flatnonzero(now.pictures == picture)
    return now.paths[rows[0]] if len(rows) else None
