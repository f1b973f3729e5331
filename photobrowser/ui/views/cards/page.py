"""A page of cards under headings. Each has covers, a name, a count and a second line."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.grid import tiles
from photobrowser.ui.grid.canvas import SCROLL_STEP
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.cards.card import Card, CardGroup
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.drawing import bold, write_line
from photobrowser.ui.widgets.text import readable, tip

# In pixels:
WIDTH = 250  # that a card should have, as nearly as a whole number of them allows
SMALL_WIDTH = 165
HEADING = 40
PADDING = 8
GAP = 3
LINE = 20
TEXT_MARGIN = 6
TEXT = TEXT_MARGIN + 2 * LINE + 2  # under the covers
EMPTY_ICON = 32  # in the place of a cover
HIDDEN_OPACITY = 0.35


class CardPage(QListView):
    chosen = Signal(object)  # a card's view
    menu_requested = Signal(object, QPoint)  # the same

    def __init__(self, thumbnails: Thumbnails, name: str) -> None:
        super().__init__()
        self.catalogue: Catalogue | None = None
        self.items: list[tuple[CardGroup, Card | None]] = []  # None for the group's heading
        self._groups: Sequence[CardGroup] = ()
        self._room_below = 0
        self._model = QStandardItemModel(self)
        self.setModel(self._model)
        self.setObjectName("cards")
        self.setAccessibleName(name)
        self.setItemDelegate(_Item(self, thumbnails))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        for signal in (self.clicked, self.activated):
            signal.connect(self._open)
        self.customContextMenuRequested.connect(self._menu)
        thumbnails.loaded.connect(lambda _: self.viewport().update())

    @property
    def cards(self) -> list[Card]:
        return [card for _, card in self.items if card]

    @property
    def current(self) -> Card | None:
        """The one that the keyboard is on, which at first is the first."""
        return self._card_at(self.currentIndex()) or next(iter(self.cards), None)

    def show_cards(self, catalogue: Catalogue, groups: Sequence[CardGroup]) -> None:
        self.catalogue = catalogue
        self.viewport().update()
        if groups == self._groups:
            return
        current = self._card_at(self.currentIndex())
        self._groups = groups
        self.items = [
            (group, card) for group in groups for card in (None, *group.cards) if card or group.heading
        ]
        self._model.setRowCount(len(self.items))
        for number, (group, card) in enumerate(self.items):
            self._model.setItem(number, _standard_item(group, card))
        self.scheduleDelayedItemsLayout()
        if current:
            self.move_to(current)

    def move_to(self, wanted: Card) -> None:
        """Put the keyboard on the card that opens the same view, without scrolling."""
        for number, (_, card) in enumerate(self.items):
            if card and card.view == wanted.view:
                self.setAutoScroll(False)
                self.setCurrentIndex(self._model.index(number, 0))
                self.setAutoScroll(True)

    def size_of(self, group: CardGroup, card: Card | None) -> QSize:
        room = self.viewport().width() - self.frameWidth() - 4  # Qt wraps a line that only just fits
        if card is None:
            return QSize(room, HEADING)
        width = room // max(1, round(room / (SMALL_WIDTH if group.is_small else WIDTH)))
        inner = width - 2 * PADDING
        return QSize(width, (inner if group.is_small else inner * 2 // 3) + TEXT + 2 * PADDING)

    def make_room_below(self, height: int) -> None:
        if height != self._room_below:
            self._room_below = height
            self.updateGeometries()

    def updateGeometries(self) -> None:
        bar = self.verticalScrollBar()
        scrolled = bar.value()
        super().updateGeometries()  # it ends the range at the last card
        if self._room_below:
            bar.setMaximum(max(self.contentsSize().height() + self._room_below - self.viewport().height(), 0))
            bar.setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()
        self.verticalScrollBar().setSingleStep(SCROLL_STEP)

    def _card_at(self, index: QModelIndex) -> Card | None:
        return self.items[index.row()][1] if index.isValid() else None

    def _open(self, index: QModelIndex) -> None:
        if card := self._card_at(index):
            self.chosen.emit(card.view)

    def _menu(self, point: QPoint) -> None:
        """From the keyboard, the point may be on no card."""
        if card := self._card_at(self.indexAt(point)) or self._card_at(self.currentIndex()):
            self.menu_requested.emit(card.view, self.viewport().mapToGlobal(point))


def _standard_item(group: CardGroup, card: Card | None) -> QStandardItem:
    """Its text is for screen readers, and for finding it by typing."""
    if card is None:
        item = QStandardItem(group.heading)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        return item
    item = QStandardItem(readable(f"{card.title}, {card.contents}"))
    item.setToolTip(tip(f"{card.title}\n{card.note}".strip()))
    return item


class _Item(QStyledItemDelegate):
    def __init__(self, page: CardPage, thumbnails: Thumbnails) -> None:
        super().__init__(page)
        self._page = page
        self._thumbnails = thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._page.size_of(*self._page.items[index.row()])

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        group, card = self._page.items[index.row()]
        inner = option.rect.adjusted(PADDING, PADDING, -PADDING, -PADDING)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if card is None:
            _paint_title(painter, option.font, inner.translated(0, PADDING), group.heading)
            return painter.restore()
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(theme.colour("faint") if has_focus else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("hover"))
            painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 10, 10)
        painter.setOpacity(HIDDEN_OPACITY if card.is_hidden else 1)
        squares = [QRect(0, 0, inner.width(), inner.width())] if group.is_small else _collage(inner.width())
        for number, square in enumerate(squares[: len(card.covers) or None]):
            self._paint_cover(painter, square.translated(inner.topLeft()), card.covers[number:])
        _paint_text(painter, option.font, inner.adjusted(0, squares[0].height() + TEXT_MARGIN, 0, 0), card)
        return painter.restore()

    def _paint_cover(self, painter: QPainter, square: QRect, rows: Sequence[int]) -> None:
        assert self._page.catalogue is not None
        pixels = round(square.width() * self._page.devicePixelRatioF())
        found = self._thumbnails.get(self._page.catalogue, rows[0], pixels) if rows else None
        tiles.paint_picture(painter, square, found)
        if not rows:
            middle = QRect(0, 0, EMPTY_ICON, EMPTY_ICON)
            middle.moveCenter(square.center())
            icons.icon("photos", colour="faint").paint(painter, middle)


def _collage(width: int) -> list[QRect]:
    """One large square, and two small ones beside it."""
    small = (width - 2 * GAP) // 3
    large = 2 * small + GAP
    beside = [QRect(large + GAP, y, small, small) for y in (0, small + GAP)]
    return [QRect(0, 0, large, large), *beside]


def _paint_text(painter: QPainter, font: QFont, rect: QRect, card: Card) -> None:
    first = QRect(rect.x(), rect.y(), rect.width(), LINE)
    count = "hidden" if card.is_hidden else f"{card.count:,}"
    painter.setFont(font)
    painter.setPen(theme.colour("muted"))
    painter.drawText(first, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
    write_line(painter, first.translated(0, LINE), card.note)
    first.setWidth(first.width() - painter.fontMetrics().horizontalAdvance(count) - PADDING)
    _paint_title(painter, font, first, card.title)


def _paint_title(painter: QPainter, font: QFont, rect: QRect, text: str) -> None:
    painter.setFont(bold(font))
    painter.setPen(theme.colour("ink"))
    write_line(painter, rect, text)
