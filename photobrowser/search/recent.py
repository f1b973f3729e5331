"""What was lately worked out. Each keystroke asks for all of the earlier words again."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Flags

MAX_REMEMBERED = 128  # flags; each takes a bit for every photo

T = TypeVar("T")


class Recent(Generic[T]):
    """Safe for several threads. `lru_cache` on a method would keep its object's arrays alive in a cycle."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, T] = {}
        self._lock = threading.Lock()

    def get(self, name: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if name in self._kept:
                return self._kept.setdefault(name, self._kept.pop(name))
        made = make()
        with self._lock:
            self._kept[name] = made
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
        return made


class RecentFlags:
    """Each caller gets an array of its own."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._packed = Recent[NDArray[np.uint8]](MAX_REMEMBERED)

    def get(self, name: Hashable, make: Callable[[], Flags]) -> Flags:
        packed = self._packed.get(name, lambda: np.packbits(make()))
        return np.unpackbits(packed, count=self._size).view(bool)
