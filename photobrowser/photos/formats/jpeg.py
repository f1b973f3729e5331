"""The segments of a JPEG file's first picture."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

END_OF_IMAGE = 0xD9
_PROGRESSIVE_FRAME = 0xC2
_HUFFMAN_TABLES = 0xC4
_START_OF_SCAN = 0xDA
_RESTART_INTERVAL = 0xDD
_FIRST_APPLICATION = 0xE0
_ADOBE = 0xEE
_COMMENT = 0xFE
# Inside a scan, FF is followed by a stuffed zero, a restart marker or more padding.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_IS_MARKER = np.array([bool(_MARKER.match(bytes((0xFF, following)))) for following in range(256)])
_SEARCHED_AT_ONCE = 1 << 17  # bytes, so that they stay in the processor's cache


def segments(data: bytes) -> Iterator[tuple[int, memoryview]]:
    """Each marker with its bytes, up to the end marker if there is one. A scan includes its coded data."""
    view = memoryview(data)
    found = _MARKER.search(data, 2)
    while found:
        start = found.start()
        marker = data[start + 1]
        if marker == END_OF_IMAGE:
            yield marker, view[start : start + 2]
            return
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if marker == _START_OF_SCAN:
            end = _end_of_scan(data, end)
        found = _MARKER.search(data, end)
        yield marker, view[start:end]


def _end_of_scan(data: bytes, start: int) -> int:
    """Where `_MARKER` next matches, or the end. Over megabytes, this takes half its time."""
    values = np.frombuffer(data, np.uint8)
    for at in range(start, len(data) - 1, _SEARCHED_AT_ONCE):
        part = values[at : at + _SEARCHED_AT_ONCE + 1]
        unstuffed = np.flatnonzero((part[:-1] == 0xFF) & (part[1:] != 0))
        if len(unstuffed) and len(markers := unstuffed[_IS_MARKER[part[unstuffed + 1]]]):
            return at + int(markers[0])
    return len(data)


def image_data(data: bytes) -> Iterator[memoryview]:
    """All but metadata and trailers (further pictures, a motion photo's video)."""
    has_scan = False
    for marker, content in segments(data):
        has_scan |= marker == _START_OF_SCAN
        is_metadata = _FIRST_APPLICATION <= marker <= 0xEF or marker == _COMMENT
        # Adobe's segment says how the channels are to be read.
        if marker == _ADOBE or not (is_metadata or marker == END_OF_IMAGE):
            yield content
    if not has_scan:
        raise ValueError("no scan")


def coding(data: bytes) -> list[int | bytes]:
    """What tells one encoder from another: the order of its tables, and its Huffman codes."""
    header = takewhile(lambda segment: segment[0] != _START_OF_SCAN, segments(data))
    return [
        bytes(content) if marker == _HUFFMAN_TABLES else marker
        for marker, content in header
        if marker < _FIRST_APPLICATION and marker != _RESTART_INTERVAL
    ]


def lacks_scans(data: bytes) -> bool:
    """Whether a progressive file ends before every channel's finest detail has begun."""
    unfinished: set[int] = set()
    for marker, content in segments(data):
        if marker == _PROGRESSIVE_FRAME:
            unfinished = set(content[10::3])
        elif marker == _START_OF_SCAN and len(content) >= 10:
            channels, channel, _, _, last_coefficient, bits = content[4:10]
            if channels == 1 and last_coefficient == 63 and not bits & 15:
                unfinished.discard(channel)
    return bool(unfinished)
