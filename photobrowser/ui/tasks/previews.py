"""Large pictures of a photo: its thumbnail at once, and then what its file holds."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtGui import QImage

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.tasks import pixels
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.queues import Failed, ignore
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.workers import Worker

MAX_KEPT = 4  # enough to step back and forth
MAX_KEPT_SIDE = 4096  # a larger one was decoded for zooming, and can take over 100 MB


class Previews:
    def __init__(self, library: OpenLibrary, tasks: TaskGroup) -> None:
        self._library = library
        self._worker = Worker()
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._kept: OrderedDict[tuple[str, int, int], pixels.Pixels] = OrderedDict()  # only tasks use it

    def stand_in(self, catalogue: Catalogue, path: str) -> QImage:
        with suppress(PhotobrowserError):
            ((jpeg, _),) = self._library.thumbnails([(_picture(catalogue, path), 0)])
            return QImage.fromData(jpeg or b"")
        return QImage()

    def load(
        self,
        catalogue: Catalogue,
        path: str,
        side: int,
        done: Callable[[QImage], object],
        failed: Failed = ignore,
    ) -> None:
        """Only the one last asked for arrives."""
        picture = _picture(catalogue, path)
        self._queue.latest(lambda: self._read(path, picture, side), lambda read: done(as_image(read)), failed)

    def drop(self) -> None:
        self._queue.drop()

    def close(self) -> None:
        self._worker.close()

    def _read(self, path: str, picture: int, side: int) -> pixels.Pixels:
        key = path, picture, side
        read = self._kept.get(key) or pixels.whole(
            self._library.preview(self._worker, path, min(side, pixels.MAX_SIDE))
        )
        if side <= MAX_KEPT_SIDE:
            self._kept[key] = read
        if len(self._kept) > MAX_KEPT:
            self._kept.popitem(last=False)
        return read


def _picture(catalogue: Catalogue, path: str) -> int:
    return int(catalogue.pictures[catalogue.rows[path]]) if path in catalogue.rows else 0
