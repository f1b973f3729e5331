"""Large pictures of a photo: its thumbnail at once, and then what its file holds."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.tasks.queues import Lane
from photobrowser.workers import Worker

KEPT = 4
LARGEST_KEPT = 4096


class Previews(QObject):
    def __init__(self, library: OpenLibrary, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._worker = Worker()
        self.lane = Lane(self)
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
