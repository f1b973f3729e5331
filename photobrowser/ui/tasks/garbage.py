"""Python's garbage collection, kept on the window's thread."""

import gc

from PySide6.QtCore import QTimer

INTERVAL = 250  # milliseconds


class GarbageCollector:
    """Left to itself, Python collects in whichever thread allocates, and would destroy Qt's objects there."""

    def __init__(self) -> None:
        gc.disable()
        self._timer = QTimer(interval=INTERVAL)
        self._timer.timeout.connect(_collect_if_due)
        self._timer.start()

    def close(self) -> None:
        """Once the other threads have ended."""
        self._timer.stop()
        gc.enable()


def _collect_if_due() -> None:
    """The oldest generation that is over its threshold, as Python would choose."""
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    due = [generation for generation, (count, threshold) in enumerate(counts) if count > threshold]
    if due:
        gc.collect(max(due))
