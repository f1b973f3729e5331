"""Large pictures of a photo: its thumbnail at once, and then what its file holds."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui import theme
from photobrowser.ui.background import Lane
from photobrowser.workers import Worker

KEPT, LARGEST_KEPT = 4, 4096


class Previews(QObject):
    def __init__(self, library: OpenLibrary, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._worker, self.lane = library, Worker(), Lane(self)
        self._kept: OrderedDict[tuple[str, int, int], QImage] = OrderedDict()

    def stand_in(self, catalogue: Catalogue, path: str) -> QImage:
        with suppress(PhotobrowserError):
            ((jpeg, _),) = self._library.thumbnails([(self._picture(catalogue, path), 0)])
            return QImage.fromData(jpeg or b"")
        return QImage()

    def load(
        self,
        catalogue: Catalogue,
        path: str,
        side: int,
        done: Callable[[QImage], object],
        failed: Callable[[str], object],
    ) -> None:
        key = path, self._picture(catalogue, path), side

        def read() -> QImage:
            if key not in self._kept:
                image = QImage.fromData(self._library.preview(self._worker, path, side))
                if side > LARGEST_KEPT:
                    return image
                self._kept[key] = image
                if len(self._kept) > KEPT:
                    self._kept.popitem(last=False)
            return self._kept[key]

        self.lane.latest(read, done, failed)

    def close(self) -> None:
        self._worker.close()
        self.lane.close()

    @staticmethod
    def _picture(catalogue: Catalogue, path: str) -> int:
        return int(catalogue.pictures[catalogue.rows[path]]) if path in catalogue.rows else 0


class Preview(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image, self._scaled = QImage(), QImage()
        self.setFixedHeight(200)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Preview")

    def show_image(self, image: QImage) -> None:
        self.image, self._scaled = image, QImage()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                return painter.fillRect(self.rect(), theme.colour("hover"))
            size = (
                self.image.size()
                .scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                .expandedTo(QSize(1, 1))
            )
            if self._scaled.size() != (pixels := size * self.devicePixelRatioF()):
                self._scaled = self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
            return painter.drawImage(QRectF(left, top, size.width(), size.height()), self._scaled)
