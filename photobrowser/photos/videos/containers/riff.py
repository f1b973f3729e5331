"""The outline of an AVI file."""

from collections.abc import Iterator

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

MAX_CHUNKS = 1000  # side by side, outside the media
MAX_DEPTH = 3  # the file, its header, a stream's header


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
    for kind, span in chunks(data):
        if kind == b"movi":
            media.append(span)
        elif kind in (b"strh", b"idx1"):
            tables.append(span)
    # A recording that was broken off has no sizes yet.
    if not media or not media[-1].start < media[-1].end <= len(data):
        raise PhotobrowserError(CUT_OFF)
    return Layout("avi", Span(media[0].start, media[-1].end), tuple(tables))
