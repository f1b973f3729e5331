"""Running plain functions off the window's thread, and handing their results back to it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from photobrowser.errors import PhotobrowserError

T = TypeVar("T")


class Lane(QObject):
    """One thread that does its tasks in order. `failed` carries messages that are meant for people."""

    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "lane")
        self._newest = 0
        self._unfinished = 0
        self._is_closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._unfinished > 0

    def queue(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Every task is done, and every result handed over."""
        self._start(work, done, failed, lambda: True)

    def latest(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Makes the earlier tasks obsolete: those waiting are skipped, and a late result is dropped."""
        self._newest = number = self._newest + 1
        self._start(work, done, failed, lambda: number == self._newest)

    def drop(self) -> None:
        self._newest += 1

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: have this called on the window's."""
        self._posted.emit(call)

    def wait(self) -> None:
        if not self._is_closed:
            self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self.drop()
        self._is_closed = True
        self._thread.shutdown()

    def _start(
        self,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[str], object] | None,
        is_wanted: Callable[[], bool],
    ) -> None:
        def finish(result: Any, error: Exception | None) -> None:
            self._unfinished -= 1
            if not is_wanted():
                return
            if error is None:
                done(result)
            elif isinstance(error, PhotobrowserError):
                (failed or self.failed.emit)(str(error))
            else:
                if failed:
                    failed(f"An unexpected error: {error}")
                raise error

        def task() -> None:
            try:
                result = work() if is_wanted() else None, None
            except Exception as error:  # raised again on the window's thread
                result = None, error  # type: ignore[assignment]
            self.post(lambda: finish(*result))

        if self._is_closed:
            return
        self._unfinished += 1
        self._thread.submit(task)

    def _call(self, call: Callable[[], object]) -> None:
        if not self._is_closed:
            call()
