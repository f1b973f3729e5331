"""The first captions of photos whose thumbnails may not be loaded, for screen readers."""

from PySide6.QtCore import QObject, Signal

from photobrowser.library import OpenLibrary
from photobrowser.ui.tasks.queues import TaskQueue

MAX_KEPT = 10_000


class TileCaptions(QObject):
    loaded = Signal()

    def __init__(self, library: OpenLibrary, queue: TaskQueue, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._queue = queue
        self._kept: dict[int, str] = {}  # by text id; empty until it is loaded

    def get(self, text_id: int) -> str:
        return self._kept.get(text_id, "")

    def want(self, text_ids: list[int]) -> None:
        """`loaded` says when they have come."""
        if len(self._kept) > MAX_KEPT:
            self._kept = {each: self._kept[each] for each in text_ids if each in self._kept}
        if missing := [each for each in set(text_ids) if each and each not in self._kept]:
            self._kept.update(dict.fromkeys(missing, ""))
            self._queue.add(lambda: self._read(missing), self._keep)

    def _read(self, text_ids: list[int]) -> dict[int, str]:
        found = self._library.thumbnails([(0, each) for each in text_ids])  # 0 is no picture
        return {each: caption for each, (_, caption) in zip(text_ids, found, strict=True)}

    def _keep(self, captions: dict[int, str]) -> None:
        self._kept.update(captions)
        self.loaded.emit()
