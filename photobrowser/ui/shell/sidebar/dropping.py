"""Dropping the library's photos on a row of the sidebar."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QTreeWidget

from photobrowser.ui.grid import dragging
from photobrowser.ui.shell.sidebar.entries import Entry
from photobrowser.ui.shell.sidebar.rows import Rows

EDGE = 24  # pixels at the top and the bottom in which a drag scrolls the list
SCROLL_STEP = 8  # pixels
SCROLL_INTERVAL = 20  # milliseconds


class Dropping(QObject):
    """Files from other programs are left to the window."""

    dropped = Signal(object, object)  # the entry's view, or None for a new album, and the photos

    def __init__(self, sidebar: QTreeWidget, rows: Rows) -> None:
        super().__init__(sidebar)
        self._sidebar = sidebar
        self._rows = rows
        self._step = 0
        self._scrolling = QTimer(self, interval=SCROLL_INTERVAL)
        self._scrolling.timeout.connect(self._scroll)
        sidebar.viewport().setAcceptDrops(True)
        sidebar.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._end()
        if not isinstance(event, QDropEvent) or not dragging.holds_photos(event.mimeData()):
            return False
        point = event.position().toPoint()
        entry = self._sidebar.itemAt(point)
        target = entry if isinstance(entry, Entry) and entry.takes_photos else None
        event.setDropAction(Qt.DropAction.CopyAction)
        # Qt sends no further move to a widget that refuses a drag as it enters.
        event.setAccepted(target is not None or event.type() == QEvent.Type.DragEnter)
        if event.type() == QEvent.Type.Drop:
            self._end()
            if target:
                self.dropped.emit(target.view, dragging.photos_in(event.mimeData()))
        else:
            self._highlight(target)
            self._step = (point.y() > self._sidebar.viewport().height() - EDGE) - (point.y() < EDGE)
            if not self._scrolling.isActive():
                self._scrolling.start()
        return True

    def _highlight(self, target: Entry | None) -> None:
        if target is not self._rows.target:
            self._rows.target = target
            self._sidebar.viewport().update()

    def _scroll(self) -> None:
        bar = self._sidebar.verticalScrollBar()
        bar.setValue(bar.value() + self._step * SCROLL_STEP)

    def _end(self) -> None:
        self._scrolling.stop()
        self._highlight(None)
