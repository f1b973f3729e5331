"""Telling the system how a mapped file is read. Windows takes no such advice."""

import mmap
import sys


def expect_jumps(mapping: mmap.mmap) -> None:
    """Otherwise megabytes are read around each page."""
    if sys.platform != "win32":
        mapping.madvise(mmap.MADV_RANDOM)


def release(mapping: mmap.mmap, start: int, end: int) -> None:
    """Give back the pages of these bytes. They are read again if they are needed."""
    if sys.platform != "win32":
        start -= start % mmap.PAGESIZE
        mapping.madvise(mmap.MADV_DONTNEED, start, end - start)
