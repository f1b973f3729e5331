"""The list of a library's folders."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from photobrowser.library.folders import Folder
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row
from photobrowser.ui.widgets.text import readable, tip

ROW_HEIGHT = 34
NAME_WIDTH = 170
_NAME, _PATH, _STATE = range(3)
_ABOUT = "Search, topics and albums span all of these folders, which can be on any drives."


class FoldersDialog(QDialog):
    add_wanted = Signal()
    remove_wanted = Signal(object)
    locate_wanted = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._folders: Sequence[Folder] = []
        self._counts: Mapping[int, str] = {}
        self.list = QTreeWidget(columnCount=3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setObjectName("table")
        self.list.setAccessibleName("Folders")
        self.list.setAllColumnsShowFocus(True)
        ground, ink = (theme.colour(each).name() for each in ("pressed", "ink"))  # on which an icon shows
        self.list.setStyleSheet(f"QTreeView::item:selected {{ background: {ground}; color: {ink}; }}")
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setColumnWidth(_NAME, NAME_WIDTH)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_PATH, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(_STATE, QHeaderView.ResizeMode.ResizeToContents)
        self.note = Label(role="muted", wraps=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        self._locate = button("Locate…", lambda: self.locate_wanted.emit(self._current))
        self._remove = button("Remove…", lambda: self.remove_wanted.emit(self._current))
        add = button("Add folder…", self.add_wanted.emit)
        buttons = row(add, self._locate, self._remove, None, button("Close", self.reject))
        self.setLayout(
            column(Label(_ABOUT, wraps=True), self.list, self.note, buttons, spacing=12, margins=(16,) * 4)
        )
        self.list.currentItemChanged.connect(self._show_current)
        self.setWindowTitle("Folders")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 340)
        self._show_current()

    @property
    def _current(self) -> Folder | None:
        item = self.list.currentItem()
        return self._folders[self.list.indexOfTopLevelItem(item)] if item else None

    def show_folders(self, folders: Sequence[Folder], counts: Mapping[int, str]) -> None:
        """`counts` are in words, by the folder's id. A folder that is new or newly offline is marked."""
        if (folders, counts) == (self._folders, self._counts):
            return
        before = self._current
        known = {each.id for each in self._folders}
        new = [each.id for each in folders if (each.id not in known if known else each.offline)]
        marked = new[0] if new else before and before.id
        self.list.clear()
        self._folders = folders
        self._counts = counts
        self.list.addTopLevelItems([_item(each, counts.get(each.id)) for each in folders])
        at = next((at for at, each in enumerate(folders) if each.id == marked), 0)
        self.list.setCurrentIndex(self.list.model().index(at, _NAME))

    def _show_current(self) -> None:
        folder = self._current
        self._remove.setEnabled(folder is not None and not folder.is_main)
        self._locate.setEnabled(folder is not None and bool(folder.offline))
        self.note.setText(_note(folder) if folder else "")


def _item(folder: Folder, count: str | None) -> QTreeWidgetItem:
    states = ["Offline"] if folder.offline else []
    if folder.is_part_of_main:
        states.append("In the main folder")
    elif count is not None:
        states.append(count)
    texts = [readable(each) for each in (folder.name, str(folder.path), " · ".join(states))]
    item = QTreeWidgetItem(texts)
    item.setIcon(_NAME, icons.icon("offline" if folder.offline else "folder"))
    item.setSizeHint(_NAME, QSize(NAME_WIDTH, ROW_HEIGHT))
    item.setData(_NAME, Qt.ItemDataRole.AccessibleTextRole, ", ".join(filter(None, texts)))
    item.setToolTip(_PATH, tip(str(folder.path)))
    item.setTextAlignment(_STATE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item


def _note(folder: Folder) -> str:
    if folder.offline:
        return folder.offline
    if folder.is_main:
        return "This is the main folder, by which the library is opened. It cannot be removed."
    if folder.is_part_of_main:
        return "This lies in the main folder, so its photos are counted there."
    return "Removing a folder deletes no photo, and keeps all that you typed."
