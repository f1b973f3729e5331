"""Choosing the album that photos go into, or naming a new one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from photobrowser.annotations.topic_matching import plain
from photobrowser.photos.text import tidy
from photobrowser.phrases import quoted
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.grid import tiles
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.drawing import write_line
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row
from photobrowser.ui.widgets.text import readable

# In pixels:
WIDTH = 420
ROW_HEIGHT = 56
COVER_SIDE = 44
ICON_SIDE = 22
MIN_ROWS = 3
MAX_ROWS = 7  # then it scrolls
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True)
class Offer:
    """One row of the list."""

    album: int | None  # None for the one that would be made
    name: str
    note: str
    cover: int | None = None  # a row of the catalogue

    @property
    def title(self) -> str:
        return f"New album {quoted([self.name])}" if self.album is None else self.name


def matching(offers: Sequence[Offer], typed: str) -> list[Offer]:
    """Those whose names hold each typed word: the very name first, then those that begin with it."""
    wanted = plain(tidy(typed))
    found = [each for each in offers if all(word in plain(each.name) for word in wanted.split())]
    return sorted(
        found, key=lambda each: (plain(each.name) != wanted, not plain(each.name).startswith(wanted))
    )


class AlbumPicker(QDialog):
    """The keyboard stays in the box, from where Up and Down move through the list."""

    picked = Signal(object)  # an offer

    def __init__(
        self,
        parent: QWidget,
        thumbnails: Thumbnails,
        catalogue: Catalogue,
        albums: Sequence[Offer],
        *,
        what: str,
        default_name: str,
        problem: Callable[[str], str],
    ) -> None:
        """`what` counts the photos in words. `problem` says why a new album cannot have some name."""
        super().__init__(parent)
        self.offers: list[Offer] = []
        self._albums = albums
        self._default_name = default_name
        self._problem = problem
        self.box = QLineEdit()
        self.box.setAccessibleName("Album")
        self.box.setPlaceholderText("Find an album, or name a new one" if albums else "Name a new album")
        self.box.textChanged.connect(self._fill)
        self.box.installEventFilter(self)
        self.list = QListWidget()
        self.list.setAccessibleName("Albums")
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_Row(self, thumbnails, catalogue))
        self.list.setFixedHeight(min(max(len(albums) + 1, MIN_ROWS), MAX_ROWS) * ROW_HEIGHT + 14)
        self.list.itemClicked.connect(self._pick)
        self._said = Label(role="muted", wraps=True)
        self._add = button("Add", self._pick)
        self._add.setDefault(True)
        buttons = row(self._said, button("Cancel", self.reject), self._add)
        buttons.setStretchFactor(self._said, 1)
        heading = Label(f"Add {what} to", "strong")
        self.setLayout(column(heading, self.box, self.list, buttons, spacing=10, margins=(16,) * 4))
        self.setWindowTitle("Add to an album")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(WIDTH)
        thumbnails.loaded.connect(self._repaint)
        self._fill()
        self.box.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _fill(self) -> None:
        """The new album stands first, where it is always in sight, but Return takes the best match."""
        typed = tidy(self.box.text())
        found = matching(self._albums, typed)
        name = typed or self._default_name
        problem = self._problem(name)
        self.offers = list(found)
        if not problem:
            self.offers.insert(0, Offer(None, name, "" if typed else "Type above for another name"))
        self.list.clear()
        for offer in self.offers:
            self.list.addItem(QListWidgetItem(readable(", ".join(filter(None, [offer.title, offer.note])))))
        self.list.setCurrentRow(self.offers.index(found[0]) if found else 0)
        self._said.setText("" if self.offers else problem)
        self._add.setEnabled(bool(self.offers))

    def _pick(self) -> None:
        offer = self.offers[self.list.currentRow()]
        self.accept()
        self.picked.emit(offer)

    def _repaint(self, _: set[int]) -> None:
        self.list.viewport().update()


class _Row(QStyledItemDelegate):
    def __init__(self, picker: AlbumPicker, thumbnails: Thumbnails, catalogue: Catalogue) -> None:
        super().__init__(picker)
        self._picker = picker
        self._thumbnails = thumbnails
        self._catalogue = catalogue

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(COVER_SIDE, ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        offer = self._picker.offers[index.row()]
        rect = option.rect
        state = QStyle.StateFlag
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if option.state & (state.State_Selected | state.State_MouseOver):
            painter.setPen(theme.colour("ink") if option.state & state.State_HasFocus else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("pressed" if option.state & state.State_Selected else "panel"))
            painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 7, 7)
        margin = (ROW_HEIGHT - COVER_SIDE) // 2
        self._paint_cover(painter, QRect(rect.x() + margin, rect.y() + margin, COVER_SIDE, COVER_SIDE), offer)
        lines = [(offer.title, "ink"), (offer.note, "muted")] if offer.note else [(offer.title, "ink")]
        height = option.fontMetrics.height() + 2
        top = rect.y() + (ROW_HEIGHT - height * len(lines)) // 2
        line = QRect(rect.x() + ROW_HEIGHT + margin, top, rect.width() - ROW_HEIGHT - 2 * margin, height)
        for text, colour in lines:
            painter.setPen(theme.colour(colour))
            write_line(painter, line, text)
            line.translate(0, height)
        painter.restore()

    def _paint_cover(self, painter: QPainter, square: QRect, offer: Offer) -> None:
        if offer.cover is None:
            tiles.paint_picture(painter, square, None)
            inset = (COVER_SIDE - ICON_SIDE) // 2
            icon = icons.icon("add" if offer.album is None else "album")
            icon.paint(painter, square.adjusted(inset, inset, -inset, -inset))
        else:
            side = round(COVER_SIDE * self._picker.devicePixelRatioF())
            tiles.paint_picture(painter, square, self._thumbnails.get(self._catalogue, offer.cover, side))
