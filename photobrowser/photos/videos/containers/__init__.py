"""Telling a video's container from its content, and finding its parts.

FFmpeg is never left to guess, since it also knows playlists and scripts that name URLs and other files.
"""

import mmap
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data, format_of
from photobrowser.photos.limits import reading_ordinary_file
from photobrowser.photos.videos.containers import asf, matroska, mpeg, quicktime, riff
from photobrowser.photos.videos.containers.layout import DAMAGED, Layout
from photobrowser.system import mappings

_START_CODE = b"\0\0\0\1"  # of H.264 and HEVC
_PLAYLIST = re.compile(
    rb"#EXTM3U|ffconcat |<MPD\b|^v=0\r?\n|<asx\b|\[reference\]|\[playlist\]", re.IGNORECASE
)


@contextmanager
def mapped(path: Path) -> Iterator[tuple[BinaryIO, Data]]:
    """The open file and its content. Only the pages that are looked at get read."""
    with reading_ordinary_file(path) as size:
        if not size:
            raise PhotobrowserError("the file is empty")
        with (
            path.open("rb", buffering=0) as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
        ):
            mappings.expect_jumps(data)
            yield file, data


def layout_of(data: Data) -> Layout:
    """Refuses what is no video, or is cut off."""
    if format_of(data) and not quicktime.has_movie(data):
        raise PhotobrowserError("it is a picture with the extension of a video")
    try:
        for container in (quicktime, riff, matroska, asf, mpeg):
            if layout := container.layout_of(data):
                return layout
    except (ValueError, LookupError, struct.error) as error:
        raise PhotobrowserError(DAMAGED) from error
    if _PLAYLIST.search(data[:1024]):
        raise PhotobrowserError("not a video, but a playlist that names other files")
    if data[:4] == _START_CODE:
        raise PhotobrowserError(
            "it is a bare stream, without the length and times that an MP4 file would give it"
        )
    raise PhotobrowserError("not a video in a known format")
