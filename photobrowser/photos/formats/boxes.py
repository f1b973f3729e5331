"""The boxes of ISO/IEC 14496-12, of which HEIC, CR3, MP4 and QuickTime files consist."""

import mmap
from collections.abc import Iterator


def boxes(data: bytes | mmap.mmap, at: int = 0, end: int | None = None) -> Iterator[tuple[bytes, int, int]]:
    """Each one's kind, and where its content starts and ends. In a file that is cut off, that is too far."""
    end = len(data) if end is None else min(end, len(data))
    while at + 8 <= end:
        size, start = int.from_bytes(data[at : at + 4]) or end - at, at + 8
        if size == 1:
            size, start = int.from_bytes(data[start : start + 8]), start + 8
        if at + size < start:
            return
        yield data[at + 4 : at + 8], start, at + size
        at += size
