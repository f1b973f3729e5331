"""The overview of topics: a card for each, with a collage, a name, a count and its words."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from photobrowser.phrases import counted
from photobrowser.search.overview import Overview
from photobrowser.search.topics import Topic, successor
from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.canvas import SCROLL_STEP
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import tip

# In pixels:
WIDTH = 250  # that a card should have, as nearly as a whole number of them allows
PADDING = 8
GAP = 3
LINE = 20
TEXT_MARGIN = 6
TEXT = TEXT_MARGIN + 2 * LINE + 2  # under the collage
HIDDEN_OPACITY = 0.35


class TopicCards(QListView):
    chosen = Signal(object)
    menu_requested = Signal(object, QPoint)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.topics: list[Topic] = []
        self.overview: Overview | None = None
        self._items = QStandardItemModel(self)
        self.setModel(self._items)
        self.setObjectName("cards")
        self.setAccessibleName("Topics")
        self.setItemDelegate(_Card(self, thumbnails))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: self.chosen.emit(self.topics[index.row()]))
        self.customContextMenuRequested.connect(self._menu)
        thumbnails.loaded.connect(lambda _: self.viewport().update())

    @property
    def current(self) -> Topic | None:
        """The one that the keyboard is on, which at first is the first."""
        return self.topics[max(self.currentIndex().row(), 0)] if self.topics else None

    def show_topics(self, overview: Overview) -> None:
        """Hidden and empty ones come last, so that they can be brought back."""
        topics = sorted(overview.topics.values(), key=lambda topic: not topic.is_listed)
        current = successor(self.current, topics) if self.current and self.currentIndex().isValid() else None
        self.overview = overview
        self.topics = topics
        self._items.setRowCount(len(topics))
        for number, topic in enumerate(topics):
            item = QStandardItem(f"{topic.label}, {counted(len(topic.rows), 'photo')}")
            item.setToolTip(tip(", ".join(topic.words)))
            self._items.setItem(number, item)
            if topic.number == current:
                self.setAutoScroll(False)
                self.setCurrentIndex(item.index())
                self.setAutoScroll(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - self.frameWidth() - 4  # Qt wraps a line that only just fits
        width = room // max(1, round(room / WIDTH))
        self.setGridSize(QSize(width, (width - 2 * PADDING) * 2 // 3 + TEXT + 2 * PADDING))
        self.verticalScrollBar().setSingleStep(SCROLL_STEP)
        super().resizeEvent(event)

    def _menu(self, point: QPoint) -> None:
        index = self.indexAt(point)
        if not index.isValid():  # by the keyboard
            index = self.currentIndex()
        if index.isValid():
            self.menu_requested.emit(self.topics[index.row()], self.viewport().mapToGlobal(point))


class _Card(QStyledItemDelegate):
    def __init__(self, cards: TopicCards, thumbnails: Thumbnails) -> None:
        super().__init__(cards)
        self._cards = cards
        self._thumbnails = thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._cards.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        assert self._cards.overview
        topic = self._cards.topics[index.row()]
        catalogue = self._cards.overview.snapshot.catalogue
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("hover"))
            painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 10, 10)
        painter.setOpacity(HIDDEN_OPACITY if topic.is_hidden else 1)
        inner = option.rect.adjusted(PADDING, PADDING, -PADDING, -PADDING)
        small = (inner.width() - 2 * GAP) // 3
        large = 2 * small + GAP
        squares = [(0, 0, large), (large + GAP, 0, small), (large + GAP, small + GAP, small)]
        for number, (x, y, side) in enumerate(squares):
            pixels = round(side * self._cards.devicePixelRatioF())
            found = (
                self._thumbnails.get(catalogue, topic.rows[number], pixels)
                if number < len(topic.rows)
                else None
            )
            tiles.paint_picture(painter, QRect(inner.x() + x, inner.y() + y, side, side), found)
        _paint_text(painter, option.font, inner.adjusted(0, large + TEXT_MARGIN, 0, 0), topic)
        painter.restore()


def _paint_text(painter: QPainter, font: QFont, rect: QRect, topic: Topic) -> None:
    first = QRect(rect.x(), rect.y(), rect.width(), LINE)
    count = "hidden" if topic.is_hidden else f"{len(topic.rows):,}"
    painter.setFont(font)
    painter.setPen(theme.colour("muted"))
    painter.drawText(first, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
    _paint_line(painter, first.translated(0, LINE), ", ".join(topic.words))
    first.setWidth(first.width() - painter.fontMetrics().horizontalAdvance(count) - PADDING)
    bold = QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)
    painter.setFont(bold)
    painter.setPen(theme.colour("ink"))
    _paint_line(painter, first, topic.label)


def _paint_line(painter: QPainter, rect: QRect, text: str) -> None:
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, elided)
