"""The outline of an MP4, MOV or 3GP file."""

import struct
from collections.abc import Iterator
from itertools import islice

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.boxes import boxes
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.limits import MAX_VIDEO_HEADER_BYTES, MEGABYTE
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

MAX_BOXES = 10_000  # side by side; a file that is written in fragments has two for each

_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip", b"junk", b"pnot", b"uuid")
_UNKNOWN_DURATIONS = (0, 2**32 - 1, 2**64 - 1)


def children(data: Data, parent: Span | None = None) -> Iterator[tuple[bytes, Span]]:
    for kind, start, end in islice(boxes(data, *parent or ()), MAX_BOXES):
        yield kind, Span(start, min(end, parent.end) if parent else end)


def find(data: Data, parent: Span | None, *path: bytes) -> Iterator[Span]:
    for kind, span in children(data, parent):
        if kind == path[0]:
            yield from find(data, span, *path[1:]) if path[1:] else [span]


def has_movie(data: Data) -> bool:
    return data[4:8] in _FIRST_BOXES and any(find(data, None, b"moov"))


def layout_of(data: Data) -> Layout | None:
    if data[4:8] not in _FIRST_BOXES:
        return None
    found = list(children(data))
    movie = next((span for kind, span in found if kind == b"moov"), None)
    # Cameras write the header last. Other boxes may be anything that a program appended.
    if not movie or any(span.end > len(data) for kind, span in found if kind in (b"moov", b"moof", b"mdat")):
        raise PhotobrowserError(CUT_OFF)
    if movie.end - movie.start > MAX_VIDEO_HEADER_BYTES:
        raise PhotobrowserError(f"its header is above the limit of {MAX_VIDEO_HEADER_BYTES // MEGABYTE} MB")
    if _refers_to_other_files(data, movie):
        raise PhotobrowserError("not a video, but a reference movie that names other files")
    media = [span for kind, span in found if kind == b"mdat" and span.end > span.start]
    if not media:
        raise PhotobrowserError(CUT_OFF)
    end = media[-1].end if len(found) < MAX_BOXES else len(data)
    duration = None if any(find(data, movie, b"mvex")) else _duration(data, movie)
    return Layout("mov", Span(media[0].start, end), tuple(_tables(data, movie)), duration)


def _picture_tracks(data: Data, movie: Span) -> Iterator[Span]:
    for track in find(data, movie, b"trak"):
        if any(data[start + 8 : start + 12] == b"vide" for start, _ in find(data, track, b"mdia", b"hdlr")):
            yield track


def _refers_to_other_files(data: Data, movie: Span) -> bool:
    flags = [
        data[entry.start + 3]
        for track in _picture_tracks(data, movie)
        for start, end in find(data, track, b"mdia", b"minf", b"dinf", b"dref")
        for _, entry in children(data, Span(start + 8, end))
        if entry.end - entry.start > 4  # it holds a name
    ]
    return any(not each & 1 for each in flags) or any(find(data, movie, b"rmra"))


def _tables(data: Data, movie: Span) -> Iterator[Span]:
    for track in _picture_tracks(data, movie):
        for header in find(data, track, b"tkhd"):
            yield Span(header.end - 44, header.end)  # the matrix and the size, without the dates
        yield from find(data, track, b"edts", b"elst")
        for table in (b"stts", b"stsz"):
            yield from find(data, track, b"mdia", b"minf", b"stbl", table)


def _duration(data: Data, movie: Span) -> float | None:
    for start, _ in find(data, movie, b"mvhd"):
        scale, length = struct.unpack_from(">20xIQ" if data[start] else ">12xII", data, start)
        if scale and length not in _UNKNOWN_DURATIONS:
            return float(length / scale)
    return None
