"""Thumbnails and first captions of the photos on screen, loaded in the background and kept for a while."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from photobrowser.errors import PhotobrowserError
from photobrowser.indexing.job import TASKS
from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.tasks.queues import Lane
from photobrowser.workers import Worker

KEPT_BYTES = 64_000_000
MAX_WAITING = 400  # requests; older ones have scrolled away
BATCH = 8
CORNER = 0.035  # of the side


class _Request(NamedTuple):
    path: str
    side: int  # in device pixels
    picture: int
    text_id: int


@dataclass(frozen=True)
class Thumbnail:
    image: QImage  # square, with round corners; null where the photo cannot be read
    caption: str
    picture: int
    text_id: int


class Thumbnails(QObject):
    loaded = Signal(object)  # the sides of those that came

    def __init__(self, library: OpenLibrary, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._worker = Worker()
        self._kept: OrderedDict[tuple[str, int], Thumbnail] = OrderedDict()
        self._sides: dict[str, int] = {}  # the largest kept of each photo
        self._bytes = 0
        # A photo that is not analysed yet is decoded from its file, which must not hold up the others.
        self._stored = _Loader(self, self._from_index, self._keep, BATCH)
        self._unanalysed = _Loader(self, self._from_files, self._keep, 1)
        if not library.is_indexed:
            self._unanalysed.prepare(lambda: self._worker.call(f"{TASKS}:start"))

    @property
    def is_busy(self) -> bool:
        return self._stored.lane.is_busy or self._unanalysed.lane.is_busy

    def get(self, catalogue: Catalogue, row: int, side: int) -> Thumbnail | None:
        """The best at hand, perhaps outdated or of another size. `loaded` says when to ask again."""
        request = _Request(
            catalogue.paths[row], side, int(catalogue.pictures[row]), int(catalogue.text_ids[row])
        )
        kept = self._kept.get(request[:2])
        if kept:
            self._kept.move_to_end(request[:2])
        if not kept or (kept.picture, kept.text_id) != request[2:]:
            (self._stored if request.picture else self._unanalysed).want(request)
        return kept or self._kept.get((request.path, self._sides.get(request.path, 0)))

    def close(self) -> None:
        self._worker.close()
        self._stored.close()
        self._unanalysed.close()

    def _from_index(self, requests: list[_Request]) -> list[tuple[bytes | None, str]]:
        return self._library.thumbnails([(each.picture, each.text_id) for each in requests])

    def _from_files(self, requests: list[_Request]) -> list[tuple[bytes | None, str]]:
        ((_, caption),) = self._from_index(requests)
        with suppress(PhotobrowserError):  # indexing reports it
            return [(self._library.preview(self._worker, requests[0].path, 400), caption)]
        return [(None, caption)]

    def _keep(self, thumbnails: dict[_Request, Thumbnail]) -> None:
        for request, thumbnail in thumbnails.items():
            if old := self._kept.pop(request[:2], None):
                self._bytes -= old.image.sizeInBytes()
            self._kept[request[:2]] = thumbnail
            self._sides[request.path] = max(request.side, self._sides.get(request.path, 0))
            self._bytes += thumbnail.image.sizeInBytes()
        while self._bytes > KEPT_BYTES:
            (path, side), oldest = self._kept.popitem(last=False)
            self._bytes -= oldest.image.sizeInBytes()
            if self._sides.get(path) == side:
                del self._sides[path]
        self.loaded.emit({request.side for request in thumbnails})


class _Loader:
    """Serves the newest request first."""

    def __init__(
        self,
        parent: QObject,
        read: Callable[[list[_Request]], list[tuple[bytes | None, str]]],
        keep: Callable[[dict[_Request, Thumbnail]], None],
        batch: int,
    ) -> None:
        self.lane = Lane(parent)
        self._read = read
        self._keep = keep
        self._batch = batch
        self._waiting: dict[_Request, None] = {}
        self._loading: list[_Request] = []
        self._lock = threading.Lock()

    def prepare(self, work: Callable[[], object]) -> None:
        self.lane.queue(work, lambda _: self._go_on(), lambda _: self._go_on())

    def want(self, request: _Request) -> None:
        with self._lock:
            if request not in self._loading:
                self._waiting.pop(request, None)
                self._waiting[request] = None
            if len(self._waiting) > MAX_WAITING:
                del self._waiting[next(iter(self._waiting))]
        self._go_on()

    def _go_on(self) -> None:
        if self._waiting and not self.lane.is_busy:
            self.lane.queue(self._load, self._loaded)

    def close(self) -> None:
        self.lane.close()

    def _load(self) -> dict[_Request, Thumbnail]:
        with self._lock:
            count = min(self._batch, len(self._waiting))
            self._loading = requests = [self._waiting.popitem()[0] for _ in range(count)]
        found: list[tuple[bytes | None, str]] = [(None, "")] * count
        with suppress(PhotobrowserError):  # a damaged index is reported by the next search or scan
            found = self._read(requests) if requests else []
        return {
            each: Thumbnail(
                _square(QImage.fromData(jpeg or b""), each.side), caption, each.picture, each.text_id
            )
            for each, (jpeg, caption) in zip(requests, found, strict=True)
        }

    def _loaded(self, thumbnails: dict[_Request, Thumbnail]) -> None:
        self._loading = []
        self._keep(thumbnails)
        self._go_on()


def _square(image: QImage, side: int) -> QImage:
    if image.isNull():
        return image
    shorter = min(image.width(), image.height())
    # Of an upright photo the upper part is kept, where the faces are.
    cropped = image.copy((image.width() - shorter) // 2, (image.height() - shorter) // 3, shorter, shorter)
    scaled = cropped.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    square = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    square.fill(Qt.GlobalColor.transparent)
    with QPainter(square) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(scaled)
        radius = max(CORNER * side, 4)
        painter.drawRoundedRect(QRectF(0, 0, side, side), radius, radius)
    return square
