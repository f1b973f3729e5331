"""What the details panel shows for several photos: words to add to all their captions."""

from PySide6.QtWidgets import QLineEdit, QWidget

from photobrowser.phrases import counted
from photobrowser.ui.tasks.captioning import Captioning
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row


class SelectionDetails(QWidget):
    def __init__(self, captioning: Captioning) -> None:
        super().__init__()
        self._captioning = captioning
        self._paths: list[str] = []
        self._count = Label(role="title")
        self.addition = QLineEdit()
        self.addition.setAccessibleName("Words to add to each caption")
        self.addition.setPlaceholderText("Words to add to each caption")
        self.addition.returnPressed.connect(self.commit)
        note = Label("They go at the end of each photo's caption, and replace nothing.", "muted", wraps=True)
        self.setLayout(
            column(self._count, self.addition, note, row(button("Add to captions", self.commit), None))
        )

    def show_selection(self, paths: list[str]) -> None:
        """Words that were typed for a selection are added to it as it ends."""
        if len(paths) <= 1:
            self.commit()
        self._paths = paths
        self._count.setText(f"{counted(len(paths), 'photo')} selected")
        self.setVisible(len(paths) > 1)

    def commit(self) -> None:
        if len(self._paths) > 1 and (words := self.addition.text().strip()):
            self.addition.clear()
            self._captioning.add_words(self._paths, words, lambda: self.addition.setText(words))
