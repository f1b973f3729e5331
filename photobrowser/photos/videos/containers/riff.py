"""The outline of an AVI file."""

from collections.abc import Iterator

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

MAX_CHUNKS = 1000  # side by side, outside the media
MAX_DEPTH = 3  # the file, its header, a stream's header

_UNKNOWN_SIZES = (0, 2**32 - 1)


def chunks(data: Data, parent: Span | None = None, depth: int = 0) -> Iterator[tuple[bytes, Span]]:
    """All but those within the media. A list comes under the name of its type, before its content."""
    at, end = parent or (0, len(data))
    for _ in range(MAX_CHUNKS):
        if at + 8 > min(end, len(data)):
            return
        kind, size = data[at : at + 4], int.from_bytes(data[at + 4 : at + 8], "little")
        if kind in (b"RIFF", b"LIST"):
            kind, content = data[at + 8 : at + 12], Span(at + 12, at + 8 + size)
            yield kind, content
            if kind != b"movi" and depth < MAX_DEPTH:
                yield from chunks(data, content, depth + 1)
        else:
            yield kind, Span(at + 8, at + 8 + size)
        at += 8 + size + size % 2


def layout_of(data: Data) -> Layout | None:
    if data[:4] != b"RIFF" or data[8:12] != b"AVI ":
        return None
    media = []
    tables = []
    has_index = False
    for kind, span in chunks(data):
        if kind == b"movi":
            media.append(span)
        elif kind in (b"strh", b"idx1"):
            tables.append(span)
            has_index |= kind == b"idx1"
    if int.from_bytes(data[4:8]) in _UNKNOWN_SIZES and not has_index:
        raise PhotobrowserError(f"{CUT_OFF}, or its recording was never finished")
    if not media or not media[-1].start < media[-1].end <= len(data):
        raise PhotobrowserError(CUT_OFF)
    # A copy that was broken off in a file of the full size has zeros in place of the index.
    end, stated = media[0].end, 8 + int.from_bytes(data[4:8], "little")
    if not has_index and end + 8 < stated and not any(data[end - 8 : end + 8]):
        raise PhotobrowserError(CUT_OFF)
    return Layout("avi", Span(media[0].start, media[-1].end), tuple(tables))
