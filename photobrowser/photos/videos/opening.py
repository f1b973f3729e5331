"""Opening a video with PyAV, such that nothing but that one file is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer
from av.stream import Discard, Disposition
from av.video.stream import VideoStream

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.limits import MAX_FRAME_PIXELS, MAX_PIXELS, MAX_VIDEO_READ_BYTES, MAX_VIDEO_STREAMS
from photobrowser.photos.videos.containers import layout_of, mapped
from photobrowser.photos.videos.containers.layout import CUT_OFF, DAMAGED, Layout

_CONTAINER_OPTIONS = {
    "protocol_whitelist": "none",  # no protocol has this name; the file itself comes as an open object
    "enable_drefs": "0",  # QuickTime's references to other files
}
# Opening decodes a frame to learn its size. A frame that is refused there has none to report.
_PROBING_OPTIONS = {"max_pixels": str(MAX_PIXELS), "threads": "1"}
_NO_FILM = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image


@dataclass(frozen=True)
class Opened:
    data: Data
    layout: Layout
    container: InputContainer
    stream: VideoStream


class _Reader:
    """FFmpeg's view of the file: without a name, and with an error code for a seek that cannot be done."""

    def __init__(self, file: BinaryIO) -> None:
        self.tell = file.tell
        self._file = file
        self._left = MAX_VIDEO_READ_BYTES

    def read(self, size: int) -> bytes:
        """The file seems to end at the limit. After damage, FFmpeg would search all the rest of it."""
        block = self._file.read(min(size, self._left))
        self._left -= len(block)
        return block

    def seek(self, offset: int, whence: int) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, OverflowError):  # a damaged index may point anywhere
            return -1


@contextmanager
def opened(path: Path) -> Iterator[Opened]:
    with mapped(path) as (file, data):
        layout = layout_of(data)
        try:
            with av.open(
                _Reader(file),
                "r",
                format=layout.demuxer,
                options=_PROBING_OPTIONS,
                container_options=_CONTAINER_OPTIONS,
                metadata_errors="surrogateescape",
            ) as container:
                assert isinstance(container, InputContainer)
                yield Opened(data, layout, container, _picture_stream(container, data))
        except av.FFmpegError as error:
            raise PhotobrowserError(DAMAGED) from error


def _picture_stream(container: InputContainer, data: Data) -> VideoStream:
    if len(container.streams) > MAX_VIDEO_STREAMS:
        raise PhotobrowserError(f"it is above the limit of {MAX_VIDEO_STREAMS} streams")
    films = [each for each in container.streams.video if not each.disposition & _NO_FILM]
    if not films:
        raise PhotobrowserError("it has no picture" if container.streams else DAMAGED)
    known = [each for each in films if each.codec_context is not None]
    if not known:
        raise PhotobrowserError("its picture is in a codec that is not supported")
    stream = max(known, key=lambda each: (Disposition.default in each.disposition, each.width * each.height))
    if stream.width * stream.height > MAX_FRAME_PIXELS:
        limit = f"the limit of {MAX_FRAME_PIXELS // 1_000_000} megapixels for a video"
        raise PhotobrowserError(f"{stream.width} x {stream.height} pixels is above {limit}")
    if _lacks_last_frame(stream, data):
        raise PhotobrowserError(CUT_OFF)
    for other in container.streams:
        if other.index != stream.index:
            other.discard = Discard.all
    stream.codec_context.options = {"max_pixels": str(MAX_FRAME_PIXELS)}  # the size may change midway
    stream.codec_context.thread_count = 1  # each worker has one core
    return stream


def _lacks_last_frame(stream: VideoStream, data: Data) -> bool:
    """A copy that was broken off may leave zeros there. So does black, where all frames have one size."""
    index = stream.index_entries
    if not len(index):
        return False
    last = index[len(index) - 1]
    end = last.pos + last.size
    return end > len(data) or (0 < last.size != index[0].size and not any(data[last.pos : end]))
