"""Thumbnails and first captions of the photos on screen, loaded in the background and kept for a while."""

import itertools
import logging
import math
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.photos.finding import is_only_in_cloud
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.videos import Frame
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.pixels import Pixels, rounded, size_of
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.tasks.tile_captions import TileCaptions
from photobrowser.workers import Worker

MAX_KEPT_BYTES = 64_000_000
MAX_WAITING = 400  # requests; older ones have scrolled away
BATCH = 8  # stored thumbnails that share one read of the index, and one repaint
MAX_WAITING_FILES = 60  # about a screenful, as each takes long
MAX_LOGGED_FAILURES = 20  # a drive that is away would fill the log, and slow the others
UNANALYSED_SIDE = 400  # pixels decoded from a file that has no stored thumbnail yet
MAX_ENLARGEMENT = 1.4  # of a stored thumbnail; beyond it the file is read. Chosen by eye.

_Kind = tuple[str, float | None, bool]


class _Key(NamedTuple):
    path: str
    width: int  # in device pixels
    height: int
    second: float | None = None  # of a video's frame; None for its poster, and for a photo

    @property
    def kind(self) -> _Kind:
        """Those of one kind stand in for each other. Other shapes take a square for want of better."""
        return self.path, self.second, self.width == self.height


class _Request(NamedTuple):
    key: _Key
    picture: int
    text_id: int


@dataclass(frozen=True)
class _Loaded:
    request: _Request
    pixels: Pixels | None
    caption: str
    is_soft: bool = False


@dataclass(frozen=True)
class TileContent:
    image: QImage  # with round corners; null where the photo cannot be read
    caption: str
    request: _Request
    is_soft: bool = False  # the file may give a sharper one


class Thumbnails(QObject):
    loaded = Signal(object)  # the widths of those that came

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._worker = Worker()
        self._is_closed = False
        self._kept: OrderedDict[_Key, TileContent] = OrderedDict()
        self._largest: dict[_Kind, _Key] = {}  # of those kept, by kind
        self._bytes = 0
        self._failures = itertools.count()
        # Files are decoded for large tiles and for photos not yet analysed. That must not hold up the others.
        self._stored = _Loader(tasks.queue(TaskKind.INTERACTIVE), self._from_index, self._keep, BATCH)
        self._files = _Loader(tasks.queue(TaskKind.INTERACTIVE), self._from_file, self._keep, 1)
        self.captions = TileCaptions(library, tasks.queue(TaskKind.INTERACTIVE), self)

    def decode_with(self, worker: Worker) -> None:
        """Before any is asked for: a worker whose process is under way already."""
        self._worker = worker

    def get(
        self, catalogue: Catalogue, row: int, side: int, frame: Frame | None = None
    ) -> TileContent | None:
        """A square."""
        return self.sized(catalogue, row, (side, side), frame)

    def sized(
        self,
        catalogue: Catalogue,
        row: int,
        size: tuple[int, int],
        frame: Frame | None = None,
        *,
        is_passing: bool = False,
    ) -> TileContent | None:
        """The best at hand, perhaps outdated or of another size. `loaded` says when to ask again.

        A size that `is_passing` is loaded only if there is nothing else to show.
        """
        best = self._best(_request(catalogue, row, size, frame), is_passing)
        if best is None and frame:
            return self._nearest(_Key(catalogue.paths[row], *size))  # the poster
        return best

    def stored_frame(
        self, catalogue: Catalogue, row: int, size: tuple[int, int], frame: Frame
    ) -> TileContent | None:
        """That very frame. It is never read from the file, which takes too long for one that soon goes."""
        return self._best(_request(catalogue, row, size, frame), is_passing=False, sharpens=False)

    def of_file(self, path: str, picture: int, size: tuple[int, int]) -> TileContent | None:
        """The same for any file, also one that lies under a cover. It has no caption."""
        return self._best(_Request(_Key(path, *size), picture, 0), is_passing=False)

    def _best(self, request: _Request, is_passing: bool, *, sharpens: bool = True) -> TileContent | None:
        kept = self._nearest(request.key)
        if not kept or (kept.request != request and not is_passing):
            loader = self._stored if request.picture else self._files
            loader.want(request)
        elif kept.is_soft and sharpens and not is_passing:
            self._files.want(request, MAX_WAITING_FILES)
        return kept

    def _nearest(self, key: _Key) -> TileContent | None:
        kept = self._kept.get(key)
        if kept is None:
            other = self._largest.get(key.kind) or self._largest.get((key.path, key.second, True))
            kept = self._kept[other] if other else None
        if kept:
            self._kept.move_to_end(kept.request.key)
        return kept

    def close(self) -> None:
        self._is_closed = True
        self._worker.close()

    def _from_index(self, requests: list[_Request]) -> list[_Loaded]:
        stored = self._library.thumbnails([(each.picture, each.text_id) for each in requests])
        loaded = []
        for request, (jpeg, caption) in zip(requests, stored, strict=True):
            each = self._fitted(request, jpeg, caption)
            if each.pixels and jpeg and _sharp_side(jpeg, request.key):
                each = replace(each, is_soft=True)
            loaded.append(each)
        return loaded

    def _from_file(self, requests: list[_Request]) -> list[_Loaded]:
        (request,) = requests
        ((jpeg, caption),) = self._library.thumbnails([(request.picture, request.text_id)])
        key = request.key
        side = _sharp_side(jpeg, key) if jpeg else max(UNANALYSED_SIDE, key.width, key.height)
        try:
            if not is_only_in_cloud(self._library.folder / key.path):
                jpeg = self._library.preview(self._worker, key.path, side, key.second)
        except PhotobrowserError:  # indexing tells the user
            if not jpeg:
                self._log_failure(request)
        return [self._fitted(request, jpeg, caption)]

    def _fitted(self, request: _Request, jpeg: bytes | None, caption: str) -> _Loaded:
        try:
            return _Loaded(
                request, rounded(jpeg, request.key.width, request.key.height) if jpeg else None, caption
            )
        except PhotobrowserError:  # the others of its batch are still shown
            self._log_failure(request)
            return _Loaded(request, None, caption)

    def _log_failure(self, request: _Request) -> None:
        if not self._is_closed and next(self._failures) < MAX_LOGGED_FAILURES:
            logging.getLogger(__name__).warning("No thumbnail of %s", request.key.path, exc_info=True)

    def _keep(self, batch: list[_Loaded]) -> None:
        for each in batch:
            key = each.request.key
            if old := self._kept.pop(key, None):
                self._bytes -= old.image.sizeInBytes()
            self._kept[key] = TileContent(as_image(each.pixels), each.caption, each.request, each.is_soft)
            self._bytes += self._kept[key].image.sizeInBytes()
            self._largest[key.kind] = max(key, self._largest.get(key.kind, key))
        while self._bytes > MAX_KEPT_BYTES:
            key, oldest = self._kept.popitem(last=False)
            self._bytes -= oldest.image.sizeInBytes()
            if self._largest.get(key.kind) == key:
                del self._largest[key.kind]
        self.loaded.emit({each.request.key.width for each in batch})


def _request(catalogue: Catalogue, row: int, size: tuple[int, int], frame: Frame | None) -> _Request:
    key = _Key(catalogue.paths[row], *size, frame.second if frame else None)
    return _Request(
        key, frame.picture if frame else int(catalogue.pictures[row]), int(catalogue.text_ids[row])
    )


def _sharp_side(jpeg: bytes, key: _Key) -> int:
    """The longer side that a picture needs to fill this tile; 0 where its stored thumbnail will do."""
    width, height = size_of(jpeg)
    enlargement = max(key.width / width, key.height / height)
    return math.ceil(max(width, height) * enlargement) if enlargement > MAX_ENLARGEMENT else 0


class _Loader:
    """Serves the newest request first."""

    def __init__(
        self,
        queue: TaskQueue,
        read: Callable[[list[_Request]], list[_Loaded]],
        keep: Callable[[list[_Loaded]], None],
        batch: int,
    ) -> None:
        self._queue = queue
        self._read = read
        self._keep = keep
        self._batch = batch
        self._lock = threading.Lock()  # guards the next two
        self._waiting: dict[_Request, None] = {}
        self._loading: list[_Request] = []

    def want(self, request: _Request, max_waiting: int = MAX_WAITING) -> None:
        with self._lock:
            if request not in self._loading:
                self._waiting.pop(request, None)
                self._waiting[request] = None
            if len(self._waiting) > max_waiting:
                del self._waiting[next(iter(self._waiting))]
        self._go_on()

    def _go_on(self) -> None:
        if self._waiting and not self._queue.is_busy:
            self._queue.latest(self._load, self._loaded, self._failed)

    def _load(self) -> list[_Loaded]:
        with self._lock:
            count = min(self._batch, len(self._waiting))
            self._loading = [self._waiting.popitem()[0] for _ in range(count)]
        return self._read(self._loading)

    def _loaded(self, batch: list[_Loaded]) -> None:
        self._loading = []
        self._keep(batch)
        self._go_on()

    def _failed(self, message: str) -> None:
        """They stay blank and are not asked for again. The next search or scan reports a damaged index."""
        self._loaded([_Loaded(request, None, "") for request in self._loading])
