"""The rows that were lately found for a word. Each keystroke asks for all of the earlier words again."""

import threading
from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Flags

MAX_REMEMBERED = 128  # each takes a bit for every photo


class RecentFlags:
    """Safe for several threads. Each caller gets an array of its own."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._packed: dict[Hashable, NDArray[np.uint8]] = {}
        self._lock = threading.Lock()

    def get(self, name: Hashable, make: Callable[[], Flags]) -> Flags:
        packed = self._packed.get(name)
        if packed is None:
            packed = np.packbits(make())
        with self._lock:
            self._packed.pop(name, None)
            self._packed[name] = packed
            if len(self._packed) > MAX_REMEMBERED:
                del self._packed[next(iter(self._packed))]
        return np.unpackbits(packed, count=self._size).view(bool)
