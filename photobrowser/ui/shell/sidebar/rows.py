"""Painting one row of the sidebar."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget

from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.grid import tiles
from photobrowser.ui.shell.sidebar.entries import Entry
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.drawing import bold

ROW_HEIGHT = 32
PICTURE_SIDE = 24
State = QStyle.StateFlag


class Rows(QStyledItemDelegate):
    def __init__(self, sidebar: QTreeWidget, thumbnails: Thumbnails) -> None:
        super().__init__(sidebar)
        self.catalogue: Catalogue | None = None  # of the entries' pictures
        self.target: Entry | None = None  # that would take the photos being dragged
        self._sidebar = sidebar
        self._thumbnails = thumbnails
        thumbnails.loaded.connect(self._repaint_for)

    @property
    def _pixels(self) -> int:
        return round(PICTURE_SIDE * self._sidebar.devicePixelRatioF())

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry = self._sidebar.itemFromIndex(index)
        assert isinstance(entry, Entry)
        painter.save()
        painter.fillRect(option.rect, theme.colour("panel"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if entry.picture == "":
            _paint_heading(painter, option, entry)
        else:
            _paint_ground(painter, option, is_target=entry is self.target)
            self._paint_picture(painter, option.rect, entry.picture)
            _paint_text(painter, option, entry)
        painter.restore()

    def _paint_picture(self, painter: QPainter, rect: QRect, picture: str | int) -> None:
        square = QRect(rect.x() + 5, rect.y() + 4, PICTURE_SIDE, PICTURE_SIDE)
        if isinstance(picture, str):
            icons.icon(picture).paint(painter, square.adjusted(3, 3, -3, -3))
        else:
            assert self.catalogue is not None
            tiles.paint_picture(painter, square, self._thumbnails.get(self.catalogue, picture, self._pixels))

    def _repaint_for(self, sides: set[int]) -> None:
        if self._pixels in sides:
            self._sidebar.viewport().update()


def _paint_heading(painter: QPainter, option: QStyleOptionViewItem, entry: Entry) -> None:
    painter.setFont(bold(option.font))
    painter.setPen(theme.colour("muted"))
    painter.drawText(option.rect.adjusted(5, 0, 0, -3), Qt.AlignmentFlag.AlignBottom, entry.text(0))


def _paint_ground(painter: QPainter, option: QStyleOptionViewItem, *, is_target: bool) -> None:
    if not (
        is_target or option.state & (State.State_Selected | State.State_MouseOver | State.State_HasFocus)
    ):
        return
    if is_target:
        painter.setPen(QPen(theme.colour("ink"), 2))
    else:
        painter.setPen(theme.colour("faint") if option.state & State.State_HasFocus else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("pressed" if is_target or option.state & State.State_Selected else "hover"))
    painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 7, 7)


def _paint_text(painter: QPainter, option: QStyleOptionViewItem, entry: Entry) -> None:
    count = f"{entry.count:,}" if entry.count else ""
    band = option.rect.adjusted(36, 0, -7, 0)
    painter.setPen(theme.colour("muted"))
    painter.drawText(band, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
    room = band.width() - option.fontMetrics.horizontalAdvance(count) - 6
    painter.setPen(theme.colour("ink"))
    text = option.fontMetrics.elidedText(entry.text(0), Qt.TextElideMode.ElideRight, room)
    painter.drawText(band, Qt.AlignmentFlag.AlignVCenter, text)
