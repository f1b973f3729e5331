"""The list of views: all photos, saved searches, and the values of each facet that has a heading."""

from collections.abc import Iterator

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from photobrowser.photos.text import tidy
from photobrowser.search.facets import area, place, trip
from photobrowser.search.facets import topic as topic_facet
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.overview import Overview
from photobrowser.ui.grid import tiles
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.state import LibraryState
from photobrowser.ui.views.view import Mode, View
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.text import readable, tip

MAX_TOPICS = 6  # chosen: the others are a click away, and the folders stay within reach
ROW_HEIGHT = 32
PICTURE_SIDE = 24
ARROW_SIDE = 12
# What is marked while a value is open that has no line of its own.
_OVERVIEWS: dict[Facet, Mode] = {
    topic_facet.FACET: "topics",
    place.FACET: "places",
    trip.FACET: "trips",
    area.FACET: "map",
}


class Entry(QTreeWidgetItem):
    """Without a picture it is a heading. `picture` is an icon's name, or the row of a photo."""

    def __init__(self, text: str, view: View | None = None, picture: str | int = "", count: int = 0) -> None:
        super().__init__([readable(text)])
        self.view = view
        self.picture = picture
        self.count = count
        if picture == "":
            self.setFlags(Qt.ItemFlag.NoItemFlags)
        elif view is None:  # it opens something beside the view, which stays marked
            self.setFlags(Qt.ItemFlag.ItemIsEnabled)


class Sidebar(QTreeWidget):
    chosen = Signal(object)
    waiting_wanted = Signal()
    menu_requested = Signal(object, QPoint)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.overview: Overview | None = None
        self.entries: dict[View, Entry] = {}
        self.waiting: Entry | None = None
        self._children: dict[Choice, list[Value]] = {}  # those of a heading are under the id ""
        self._state: LibraryState | None = None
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
        self.itemExpanded.connect(self._add_children)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(self._open)
        thumbnails.loaded.connect(self._repaint_for)

    @property
    def picture_side(self) -> int:
        return round(PICTURE_SIDE * self.devicePixelRatioF())

    def show_views(self, result: ViewResult) -> None:
        view = result.view
        here = View(view.mode) if view.has_cards or view.mode == "map" else View(chosen=view.chosen)
        if here == View() and result.state.has_saved(view.text):
            here = View(text=tidy(view.text))
        if result.overview is not self.overview or result.state != self._state:
            self.overview = result.overview
            self._state = result.state
            self._fill(result.overview, result.state)
        elif here == self._view:
            return
        self._view = here
        self._mark_view()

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
        elif entry.view:
            self.chosen.emit(entry.view)

    def _fill(self, overview: Overview, state: LibraryState) -> None:
        scrolled = self.verticalScrollBar().value()
        expanded = [view for view, entry in self.entries.items() if entry.isExpanded()]
        self.entries = {}
        self._children = {}
        self.clear()
        root = self.invisibleRootItem()
        self._add(root, Entry("All photos", View(), "photos", len(overview.snapshot)))
        self._add(root, *_where_and_when(overview))
        self.waiting = None
        if state.waiting:
            self.waiting = Entry("Waiting captions", None, "waiting", len(state.waiting))
            self._add(root, self.waiting)
        if saved := [Entry(each, View(text=each), "star") for each in state.saved_searches]:
            self._add(root, Entry("Saved searches"), *saved)
        for facet, values in overview.lists.items():
            for value in values:
                self._children.setdefault(Choice(facet, value.parent), []).append(value)
            entries = self._entries_under(Choice(facet, ""))
            if facet is topic_facet.FACET:
                entries.append(Entry("All topics", View("topics"), "topics", len(values)))
            if entries:
                self._add(root, Entry(facet.heading), *entries)
        for view in expanded:
            if view in self.entries:
                self.entries[view].setExpanded(True)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _add(self, parent: QTreeWidgetItem, *entries: Entry) -> None:
        parent.addChildren(list(entries))
        self.entries |= {entry.view: entry for entry in entries if entry.view}

    def _add_children(self, entry: Entry) -> None:
        if entry.view and entry.view.chosen and not entry.childCount():
            self._add(entry, *self._entries_under(entry.view.chosen))

    def _entries_under(self, parent: Choice) -> list[Entry]:
        values = self._children.get(parent, [])
        if parent.facet is topic_facet.FACET:
            values = values[:MAX_TOPICS]
        return [self._entry(parent.facet, value) for value in values]

    def _entry(self, facet: Facet, value: Value) -> Entry:
        assert self.overview
        choice = Choice(facet, value.id)
        view = View(chosen=choice)
        text = value.text.removeprefix(f"{value.parent}/") if value.parent else value.text
        entry = Entry(text, view, facet.key if facet.key in icons.GLYPHS else "tag", value.count)
        if view.topic is not None:
            topic = self.overview.topics[view.topic]
            entry.picture = int(topic.rows[0])
            entry.setToolTip(0, tip(", ".join(topic.words)))
        if choice in self._children:
            entry.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return entry

    def _menu(self, point: QPoint) -> None:
        entry = self.itemAt(point) or self.currentItem()
        if isinstance(entry, Entry) and entry.view:
            self.menu_requested.emit(entry.view, self.viewport().mapToGlobal(point))


def _where_and_when(overview: Overview) -> Iterator[Entry]:
    """Only those that can have something to show."""
    if overview.has_places:
        yield Entry("Places", View("places"), "place")
        yield Entry("Map", View("map"), "map")
    if overview.snapshot.catalogue.is_dated.any():
        yield Entry("Trips", View("trips"), "trip")
    if overview.on_this_day:
        yield Entry("On this day", View.on_this_day(), "on this day", overview.on_this_day)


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
        if entry.picture == "":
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
