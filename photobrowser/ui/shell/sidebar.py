"""The list of views: all photos, saved searches, topics and folders."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from photobrowser.ui.grid import tiles
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.overview import Overview
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.text import readable, tip

MAX_TOPICS = 12  # the others are a click away, and the folders stay within reach
ROW_HEIGHT = 32
PICTURE_SIDE = 24
ARROW_SIDE = 12


class Entry(QTreeWidgetItem):
    """Without a view it is a heading. `picture` is an icon's name, or the row of a photo."""

    def __init__(self, text: str, view: View | None = None, picture: str | int = "", count: int = 0) -> None:
        super().__init__([readable(text)])
        self.view = view
        self.picture = picture
        self.count = count
        if view is None:
            self.setFlags(Qt.ItemFlag.NoItemFlags)


class Sidebar(QTreeWidget):
    chosen = Signal(object)
    menu_requested = Signal(object, QPoint)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.overview: Overview | None = None
        self.entries: dict[View, Entry] = {}
        self._subfolders: dict[str, list[str]] = {}
        self._saved: Sequence[str] = ()
        self._view = View()
        self.setObjectName("sidebar")
        self.setAccessibleName("Views")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setMouseTracking(True)
        self.setMinimumWidth(170)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_Row(self, thumbnails))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.itemExpanded.connect(self._add_subfolders)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda entry: self.chosen.emit(entry.view) if entry.view else None)
        thumbnails.loaded.connect(self._repaint_for)

    @property
    def picture_side(self) -> int:
        return round(PICTURE_SIDE * self.devicePixelRatioF())

    def show_views(self, overview: Overview, saved: Sequence[str], view: View) -> None:
        here = View(
            topic=view.topic, folder=view.folder, mode="topics" if view.mode == "topics" else "photos"
        )
        if here == View() and view.text in saved:
            here = View(text=view.text)
        if overview is not self.overview or saved != self._saved:
            self.overview = overview
            self._saved = saved
            self._fill(overview)
        elif here == self._view:
            return
        self._view = here
        self.setAutoScroll(False)
        self.setCurrentItem(
            self.entries.get(here) or self.entries[View("topics" if here.topic else "photos")]
        )
        self.setAutoScroll(True)

    def drawBranches(
        self, painter: QPainter, rect: QRect, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.fillRect(rect, theme.colour("panel"))
        entry = self.itemFromIndex(index)
        if entry.childIndicatorPolicy() == QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator:
            arrow = icons.icon("expanded" if entry.isExpanded() else "forward")
            arrow.paint(
                painter, QRect(rect.right() - ARROW_SIDE, rect.center().y() - 5, ARROW_SIDE, ARROW_SIDE)
            )

    def _repaint_for(self, sides: set[int]) -> None:
        if self.picture_side in sides:
            self.viewport().update()

    def _fill(self, overview: Overview) -> None:
        scrolled = self.verticalScrollBar().value()
        expanded = [view for view, entry in self.entries.items() if entry.isExpanded()]
        self.entries = {}
        self._subfolders = {}
        self.clear()
        for folder in overview.folders:
            self._subfolders.setdefault(folder.rpartition("/")[0], []).append(folder)
        topics = [topic for topic in overview.topics.values() if not topic.is_hidden]
        root = self.invisibleRootItem()
        self._add(root, Entry("All photos", View(), "photos", len(overview.snapshot)))
        self._add(root, Entry("All topics", View("topics"), "topics", len(topics)))
        if self._saved:
            self._add(
                root,
                Entry("Saved searches"),
                *(Entry(each, View(text=each), "star") for each in self._saved),
            )
        if topics:
            self._add(root, Entry("Topics"))
        for topic in topics[:MAX_TOPICS]:
            entry = Entry(topic.label, View(topic=topic.number), int(topic.rows[0]), len(topic.rows))
            entry.setToolTip(0, tip(", ".join(topic.words)))
            self._add(root, entry)
        if overview.folders:
            self._add(root, Entry("Folders"), *self._folders(""))
        for view in expanded:
            if view in self.entries:
                self.entries[view].setExpanded(True)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _add(self, parent: QTreeWidgetItem, *entries: Entry) -> None:
        parent.addChildren(list(entries))
        self.entries |= {entry.view: entry for entry in entries if entry.view}

    def _folders(self, parent: str) -> list[Entry]:
        assert self.overview
        entries = []
        for folder in sorted(self._subfolders.get(parent, []), key=str.casefold):
            entries.append(
                Entry(folder.rpartition("/")[2], View(folder=folder), "folder", self.overview.folders[folder])
            )
            if folder in self._subfolders:
                entries[-1].setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return entries

    def _add_subfolders(self, entry: Entry) -> None:
        if entry.view and entry.view.folder and not entry.childCount():
            self._add(entry, *self._folders(entry.view.folder))

    def _menu(self, point: QPoint) -> None:
        entry = self.itemAt(point) or self.currentItem()
        if isinstance(entry, Entry) and entry.view:
            self.menu_requested.emit(entry.view, self.viewport().mapToGlobal(point))


class _Row(QStyledItemDelegate):
    def __init__(self, sidebar: Sidebar, thumbnails: Thumbnails) -> None:
        super().__init__(sidebar)
        self._sidebar = sidebar
        self._thumbnails = thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry = self._sidebar.itemFromIndex(index)
        rect = option.rect
        state = QStyle.StateFlag
        assert isinstance(entry, Entry) and self._sidebar.overview
        painter.save()
        painter.fillRect(rect, theme.colour("panel"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if entry.view is None:
            font = QFont(option.font)
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(theme.colour("muted"))
            painter.drawText(rect.adjusted(5, 0, 0, -3), Qt.AlignmentFlag.AlignBottom, entry.text(0))
            return painter.restore()
        if option.state & (state.State_Selected | state.State_MouseOver):
            painter.setPen(
                theme.colour("faint") if option.state & state.State_HasFocus else Qt.PenStyle.NoPen
            )
            painter.setBrush(theme.colour("pressed" if option.state & state.State_Selected else "hover"))
            painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 7, 7)
        square = QRect(rect.x() + 5, rect.y() + 4, PICTURE_SIDE, PICTURE_SIDE)
        if isinstance(entry.picture, str):
            icons.icon(entry.picture).paint(painter, square.adjusted(3, 3, -3, -3))
        else:
            catalogue = self._sidebar.overview.snapshot.catalogue
            side = self._sidebar.picture_side
            tiles.paint_picture(painter, square, self._thumbnails.get(catalogue, entry.picture, side))
        count = f"{entry.count:,}" if entry.count else ""
        band = rect.adjusted(36, 0, -7, 0)
        painter.setPen(theme.colour("muted"))
        painter.drawText(band, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
        room = band.width() - option.fontMetrics.horizontalAdvance(count) - 6
        painter.setPen(theme.colour("ink"))
        text = option.fontMetrics.elidedText(entry.text(0), Qt.TextElideMode.ElideRight, room)
        painter.drawText(band, Qt.AlignmentFlag.AlignVCenter, text)
        return painter.restore()
