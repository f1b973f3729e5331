"""Keeping glibc's allocator from holding on to what has been freed. Other systems need none of this."""

import ctypes
import platform
import sys
from functools import cache

_M_ARENA_MAX = -8  # in malloc.h


def share_between_threads() -> None:
    """Before the first thread starts. Each would otherwise keep room of its own for a whole search."""
    if library := _glibc():
        library.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """After work that has freed much. glibc keeps what is freed between blocks that are in use."""
    if library := _glibc():
        library.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
