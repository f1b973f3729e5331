"""The list that drops down from the search box."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QListView, QStyledItemDelegate


class Completer(QCompleter):
    """Shows all that it is offered. A completion need not begin with what was typed: it may add quotes."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._texts = QStringListModel(self)
        self.setModel(self._texts)
        popup = QListView()
        popup.setObjectName("completions")
        popup.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPopup(popup)
        popup.setItemDelegate(QStyledItemDelegate(popup))  # the completer's own ignores the style sheet

    def offer(self, texts: Sequence[str]) -> None:
        self._texts.setStringList(texts)

    def splitPath(self, path: str) -> list[str]:
        return [""]
