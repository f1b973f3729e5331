"""The details panel's picture of a photo: its thumbnail at once, and then what its file holds."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QImage

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.videos import Frame
from photobrowser.ui.tasks import pixels
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.queues import Call, Failed, ignore
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.workers import Worker

MAX_KEPT = 4  # enough to step back and forth


class Previews:
    """The viewer borrows `worker` and `queue`, as choosing a photo has started that process already."""

    def __init__(self, library: OpenLibrary, tasks: TaskGroup) -> None:
        self._library = library
        self.worker = Worker()
        self.queue = tasks.queue(TaskKind.INTERACTIVE)
        self._kept: OrderedDict[tuple[str, int, int], pixels.Pixels] = OrderedDict()  # only tasks use it
        self._is_paused = False
        self._wanted: Call | None = None  # asks for the one that has yet to arrive

    def stand_in(self, catalogue: Catalogue, path: str, frame: Frame | None = None) -> QImage:
        with suppress(PhotobrowserError):
            ((jpeg, _),) = self._library.thumbnails([(picture_id(catalogue, path, frame), 0)])
            return QImage.fromData(jpeg or b"")
        return QImage()

    def load(
        self,
        catalogue: Catalogue,
        path: str,
        side: int,
        done: Callable[[QImage], object],
        failed: Failed = ignore,
        *,
        frame: Frame | None = None,
    ) -> None:
        """Only the one last asked for arrives."""

        def arrived(read: pixels.Pixels) -> None:
            self._wanted = None
            done(as_image(read))

        read = partial(
            self._read, path, picture_id(catalogue, path, frame), side, frame.second if frame else None
        )
        self._wanted = partial(self.queue.latest, read, arrived, failed)
        if not self._is_paused:
            self._wanted()

    def pause(self) -> None:
        self._is_paused = True
        self.queue.drop()

    def resume(self) -> None:
        self._is_paused = False
        if self._wanted:
            self._wanted()

    def close(self) -> None:
        self.worker.close()

    def _read(self, path: str, picture: int, side: int, second: float | None) -> pixels.Pixels:
        key = path, picture, side
        read = self._kept.get(key) or pixels.whole(self._library.preview(self.worker, path, side, second))
        self._kept[key] = read
        if len(self._kept) > MAX_KEPT:
            self._kept.popitem(last=False)
        return read


def picture_id(catalogue: Catalogue, path: str, frame: Frame | None = None) -> int:
    """That of the video's frame, or else of the file's stack; 0 where it has none."""
    if frame:
        return frame.picture
    return int(catalogue.pictures[catalogue.rows[path]]) if path in catalogue.rows else 0
