"""The outline of an MKV or WebM file (RFC 9559)."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

MAX_ELEMENTS = 1000  # side by side, before the media
MAX_CLUSTER_BYTES = 16_000_000  # that are searched for the next one

_EBML, _SEGMENT, _CLUSTER = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67", b"\x1f\x43\xb6\x75"
_SEEK_HEAD, _SEEK, _SEEK_POSITION = b"\x11\x4d\x9b\x74", b"\x4d\xbb", b"\x53\xac"
_TRACKS, _TRACK, _VIDEO = b"\x16\x54\xae\x6b", b"\xae", b"\xe0"
_CUES, _TIMESTAMP = b"\x1c\x53\xbb\x6b", b"\xe7"
_MAX_HEAD = 12  # bytes of an element's kind and size


class Cluster(NamedTuple):
    """A few seconds of the media."""

    at: int
    ticks: int  # its time, in the unit of the streams


def layout_of(data: Data) -> Layout | None:
    if data[:4] != _EBML:
        return None
    segment = next((span for kind, span in _elements(data, Span(0, len(data))) if kind == _SEGMENT), None)
    if not segment or segment.end > len(data):
        raise PhotobrowserError(CUT_OFF)
    tables: list[Span] = []
    listed: list[int] = []  # where the parts other than the media are
    has_index = False
    for kind, span in _elements(data, segment):
        if kind == _TRACKS:
            tables += _grandchildren(data, span, _TRACK, _VIDEO)
        elif kind == _SEEK_HEAD:
            positions = _grandchildren(data, span, _SEEK, _SEEK_POSITION)
            listed += [segment.start + int.from_bytes(data[start:end][:8]) for start, end in positions]
        elif kind == _CUES:
            has_index = True
        elif kind == _CLUSTER:
            later = [at for at in listed if span.start < at < segment.end and data[at : at + 4] != _CLUSTER]
            kinds = {data[at : at + 4] for at in later}
            if kinds == {bytes(4)}:  # a copy that was broken off in a file of the full size
                break
            media = Span(span.start, min(later, default=segment.end))
            return Layout("matroska", media, tuple(tables), lacks_index=not has_index and _CUES not in kinds)
    raise PhotobrowserError(CUT_OFF)


def cluster_at(data: Data, media: Span, ticks: int) -> Cluster | None:
    """The last that starts by that time, or else the first. It is found by bisection."""
    found, end = _next_cluster(data, media.start - _MAX_HEAD, media.end), media.end
    while found and end - found.at > 1:
        middle = (found.at + end) // 2
        later = _next_cluster(data, middle, end)
        if later and later.ticks <= ticks:
            found = later
        else:
            end = middle
    return found


def _next_cluster(data: Data, start: int, end: int) -> Cluster | None:
    end = min(end, start + MAX_CLUSTER_BYTES) + len(_CLUSTER) - 1
    while (at := data.find(_CLUSTER, start, end)) >= 0:
        for _, content in islice(_elements(data, Span(at, len(data))), 1):
            for kind, span in islice(_elements(data, content), 2):  # a checksum may come first
                if kind == _TIMESTAMP and span.end - span.start <= 8:
                    return Cluster(at, int.from_bytes(data[span.start : span.end]))
        start = at + 1
    return None


def _grandchildren(data: Data, parent: Span, child_kind: bytes, wanted: bytes) -> list[Span]:
    children = (span for kind, span in _elements(data, parent) if kind == child_kind)
    return [span for child in children for kind, span in _elements(data, child) if kind == wanted]


def _elements(data: Data, parent: Span) -> Iterator[tuple[bytes, Span]]:
    """One of unknown size, as a live recording has, reaches to its parent's end."""
    at, end = parent.start, min(parent.end, len(data))
    for _ in range(MAX_ELEMENTS):
        if at >= end or (size_at := at + _width(data[at])) >= end:
            return
        start = size_at + _width(data[size_at])
        unknown = (1 << 7 * (start - size_at)) - 1
        size = int.from_bytes(data[size_at:start]) & unknown
        span = Span(start, end if size == unknown else start + size)
        yield data[at:size_at], span
        at = max(span.end, start)


def _width(first_byte: int) -> int:
    """Of a number, whose leading zeros count its further bytes."""
    return 9 - first_byte.bit_length()
