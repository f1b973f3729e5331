"""Python's garbage collection, kept on the window's thread, and giving freed memory back."""

import gc
import time

from PySide6.QtCore import QTimer

from photobrowser.system import heap

INTERVAL = 250  # milliseconds
REST_INTERVAL = 2000  # milliseconds
RESTING_TIME = 0.05  # seconds of work within that, below which the window is at rest; chosen


class GarbageCollector:
    """Left to itself, Python collects in whichever thread allocates, and would destroy Qt's objects there."""

    def __init__(self) -> None:
        gc.disable()
        self._timer = QTimer(interval=INTERVAL)
        self._timer.timeout.connect(_collect_if_due)
        self._timer.start()
        self._worked = 0.0
        self._has_rested = False
        self._rest = QTimer(interval=REST_INTERVAL)
        self._rest.timeout.connect(self._give_back_at_rest)
        self._rest.start()

    def close(self) -> None:
        """Once the other threads have ended."""
        self._timer.stop()
        self._rest.stop()
        gc.enable()

    def _give_back_at_rest(self) -> None:
        """Not between one key and the next, as memory is slow to get again."""
        is_resting = time.process_time() - self._worked < RESTING_TIME
        if is_resting and not self._has_rested:
            heap.give_back()
        self._has_rested = is_resting
        self._worked = time.process_time()


def _collect_if_due() -> None:
    """The oldest generation that is over its threshold, as Python would choose."""
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    due = [generation for generation, (count, threshold) in enumerate(counts) if count > threshold]
    if due:
        gc.collect(max(due))
