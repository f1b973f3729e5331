"""A list for dialogs, with a photo and a line of text in each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPalette, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import readable

PICTURE_SIDE = 64
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Item:
    row: int  # of its photo
    text: str


class PhotoList(QListView):
    def __init__(self, thumbnails: Thumbnails, name: str, *, has_ticks: bool = False) -> None:
        """With ticks, a plain click adds a row to the selection or takes it away."""
        super().__init__(uniformItemSizes=True, spacing=2)
        self._model = _Model(thumbnails, self)
        self.setIconSize(QSize(PICTURE_SIDE, PICTURE_SIDE))
        self.setAccessibleName(name)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        if has_ticks:
            self.setSelectionMode(QListView.SelectionMode.MultiSelection)
            self.setItemDelegate(_TickedRow(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setModel(self._model)
        thumbnails.loaded.connect(self._repaint)

    @property
    def selected(self) -> list[int]:
        """The numbers of the items."""
        return sorted(each.row() for each in self.selectionModel().selectedRows())

    def fill(self, catalogue: Catalogue, items: Sequence[Item]) -> None:
        self._model.fill(catalogue, items)

    def _repaint(self, _: set[int]) -> None:
        self.viewport().update()


class _TickedRow(QStyledItemDelegate):
    """A tick shows that it is selected, and no colour."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
        option.checkState = Qt.CheckState.Checked if is_selected else Qt.CheckState.Unchecked
        option.state &= ~QStyle.StateFlag.State_Selected
        option.palette.setColor(QPalette.ColorRole.Window, theme.colour("muted"))  # for the box's outline


class _Model(QAbstractListModel):
    def __init__(self, thumbnails: Thumbnails, view: QListView) -> None:
        super().__init__(view)
        self._items: Sequence[Item] = []
        self._catalogue: Catalogue | None = None
        self._thumbnails = thumbnails
        self._view = view

    def fill(self, catalogue: Catalogue, items: Sequence[Item]) -> None:
        self._catalogue = catalogue
        if items != self._items:
            self.beginResetModel()
            self._items = items
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._items)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        item = self._items[index.row()]
        if role == Role.DisplayRole:
            return readable(item.text)
        return self._picture(item.row) if role == Role.DecorationRole else None

    def _picture(self, row: int) -> QPixmap:
        assert self._catalogue
        ratio = self._view.devicePixelRatioF()
        side = round(PICTURE_SIDE * ratio)
        thumbnail = self._thumbnails.get(self._catalogue, row, side)
        if thumbnail and not thumbnail.image.isNull():
            picture = QPixmap.fromImage(thumbnail.image.scaled(side, side))
        else:
            picture = QPixmap(side, side)
            picture.fill(Qt.GlobalColor.transparent)
        picture.setDevicePixelRatio(ratio)
        return picture
