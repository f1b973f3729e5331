"""The list that drops down from the search box."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QCompleter, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

WIDTH = 340  # pixels; the box is far wider, and the list would hide the first results
MARGIN = 28  # as the style sheet pads an entry
MAX_VISIBLE = 10


@dataclass(frozen=True)
class Entry:
    text: str  # what choosing it puts in the box
    label: str
    note: str = ""  # in fainter letters, on the right


class _Painter(QStyledItemDelegate):
    """The completer's own ignores the style sheet."""

    entries: Sequence[Entry] = ()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry = self.entries[index.row()]
        option.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget
        )
        area = option.rect.adjusted(MARGIN, 0, -MARGIN // 2, 0)
        room = area.width() - option.fontMetrics.horizontalAdvance(f"  {entry.note}")
        label = option.fontMetrics.elidedText(entry.label, Qt.TextElideMode.ElideMiddle, room)
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.save()
        painter.setPen(option.palette.color(QPalette.ColorRole.Text))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignLeft, label)
        painter.setPen(option.palette.color(QPalette.ColorRole.PlaceholderText))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, entry.note)
        painter.restore()


class Completer(QCompleter):
    """Shows all that it is offered. A completion need not begin with what was typed: it may add quotes."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._texts = QStringListModel(self)
        self.setModel(self._texts)
        self.setMaxVisibleItems(MAX_VISIBLE)
        self._list = QListView()
        self._list.setObjectName("completions")
        self._list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setMaximumWidth(WIDTH)
        self.setPopup(self._list)
        self._painter = _Painter(self._list)
        self._list.setItemDelegate(self._painter)

    @property
    def is_open(self) -> bool:
        return self._list.isVisible()

    @property
    def entries(self) -> Sequence[Entry]:
        return self._painter.entries

    def offer(self, entries: Sequence[Entry]) -> None:
        """If only their notes have changed, the one that is highlighted stays so."""
        self._painter.entries = entries
        texts = [each.text for each in entries]
        if texts != self._texts.stringList():
            self._texts.setStringList(texts)
        self._list.viewport().update()

    def close(self) -> None:
        self._list.hide()

    def splitPath(self, path: str) -> list[str]:
        return [""]
