"""The list of views at the left of the window."""

from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from photobrowser.photos.text import tidy
from photobrowser.search.facets import album, area, place, trip
from photobrowser.search.facets import topic as topic_facet
from photobrowser.search.facets.facet import Facet
from photobrowser.ui.shell.sidebar.dropping import Dropping
from photobrowser.ui.shell.sidebar.entries import MAX_TOPICS, Contents, Entry
from photobrowser.ui.shell.sidebar.rows import Rows
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import Mode, View
from photobrowser.ui.widgets import icons, theme

__all__ = ["MAX_TOPICS", "Sidebar"]

ARROW_SIDE = 12
# What is marked while a value is open that has no line of its own.
_OVERVIEWS: dict[Facet, Mode] = {
    album.FACET: "albums",
    topic_facet.FACET: "topics",
    place.FACET: "places",
    trip.FACET: "trips",
    area.FACET: "map",
}
_LISTED_WITH_PHOTOS = View.favourites(), View.videos(), View.paperwork(), View.hidden()


class Sidebar(QTreeWidget):
    chosen = Signal(object)
    waiting_wanted = Signal()
    new_album_wanted = Signal()
    folders_wanted = Signal()
    menu_requested = Signal(object, QPoint)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.entries: dict[View, Entry] = {}
        self.rows = Rows(self, thumbnails)
        self.dropping = Dropping(self, self.rows)
        self._contents: Contents | None = None
        self.was_clicked = False  # and not stepped through by key
        self._view = View()
        self.setObjectName("sidebar")
        self.setAccessibleName("Views")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setMouseTracking(True)
        self.setMinimumWidth(170)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(self.rows)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.itemExpanded.connect(self._add_children)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(self._open)

    @property
    def waiting(self) -> Entry | None:
        return self._contents.waiting if self._contents else None

    @property
    def new_album(self) -> Entry | None:
        return self._contents.new_album if self._contents else None

    def show_views(self, result: ViewResult) -> None:
        view = result.view
        here = View(chosen=view.chosen)
        if view.has_cards or view.mode in ("map", "duplicates"):
            here = View(view.mode)
        if here == View() and result.state.has_saved(view.text):
            here = View(text=tidy(view.text))
        is_emptied = here in _LISTED_WITH_PHOTOS and not len(result.scope)
        wanted = result.library, result.state, here if is_emptied else None
        shown = self._contents
        if shown is None or wanted != (shown.overview, shown.state, shown.emptied):
            self._fill(Contents(*wanted))
        elif here == self._view:
            return
        self._view = here
        self._mark_view()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A right click opens no view, so it must not mark one."""
        if event.button() == Qt.MouseButton.LeftButton:
            self.was_clicked = True
            super().mousePressEvent(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.was_clicked = False
        super().keyPressEvent(event)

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

    def _mark_view(self) -> None:
        chosen = self._view.chosen
        overview = self.entries.get(View(_OVERVIEWS.get(chosen.facet, "photos"))) if chosen else None
        self.setAutoScroll(False)
        self.setCurrentItem(self.entries.get(self._view) or overview or self.entries[View()])
        self.setAutoScroll(True)

    def _open(self, entry: Entry) -> None:
        if entry is self.waiting:
            self._mark_view()
            self.waiting_wanted.emit()
        elif entry is self.new_album:
            self._mark_view()
            self.new_album_wanted.emit()
        elif self._contents and entry is self._contents.folder_list:
            self._mark_view()
            self.folders_wanted.emit()
        elif entry.view:
            self.chosen.emit(entry.view)

    def _fill(self, contents: Contents) -> None:
        scrolled = self.verticalScrollBar().value()
        expanded = [view for view, entry in self.entries.items() if entry.isExpanded()]
        self.entries = {}
        self.clear()
        self._contents = contents
        self.rows.catalogue = contents.overview.snapshot.catalogue
        self._add(self.invisibleRootItem(), contents.at_top())
        for view in expanded:
            if view in self.entries:
                self.entries[view].setExpanded(True)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _add(self, parent: QTreeWidgetItem, entries: Iterable[Entry]) -> None:
        for entry in entries:
            parent.addChild(entry)
            if entry.view:
                self.entries[entry.view] = entry

    def _add_children(self, entry: Entry) -> None:
        if self._contents and entry.view and entry.view.chosen and not entry.childCount():
            self._add(entry, self._contents.under(entry.view.chosen))

    def _menu(self, point: QPoint) -> None:
        entry = self.itemAt(point) or self.currentItem()
        if isinstance(entry, Entry) and entry.view:
            self.menu_requested.emit(entry.view, self.viewport().mapToGlobal(point))
