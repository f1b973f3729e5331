"""Spreading the array work of one search over the cores. numpy and NumKong let go of the GIL."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from photobrowser.workers import cores

MAX_THREADS = 4  # more would wait for the memory

T = TypeVar("T")
R = TypeVar("R")


def each_of(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    count = min(len(items), cores(), MAX_THREADS)
    if count < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(work, items))
