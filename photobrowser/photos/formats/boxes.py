"""The boxes of ISO/IEC 14496-12, of which HEIC, CR3, MP4 and QuickTime files consist."""

import mmap
from collections.abc import Iterator


def boxes(data: bytes | mmap.mmap, at: int = 0, end: int | None = None) -> Iterator[tuple[bytes, int, int]]:
    """Each box's kind, and where its content starts and ends. The end may lie beyond a cut-off file's."""
    end = len(data) if end is None else min(end, len(data))
    while at + 8 <= end:
        size = int.from_bytes(data[at : at + 4]) or end - at  # 0 stands for all the rest
        start = at + 8
        if size == 1:  # the size follows in 64 bits
            size = int.from_bytes(data[start : start + 8])
            start += 8
        if at + size < start:
            return
        yield data[at + 4 : at + 8], start, at + size
        at += size
