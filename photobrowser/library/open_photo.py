"""A photo that a worker keeps decoded, so that the viewer can ask for any part of it at any size."""

from dataclasses import dataclass
from typing import Self

from photobrowser.indexing.job import FILE_TIMEOUT
from photobrowser.library import OpenLibrary
from photobrowser.photos.formats.source import Source
from photobrowser.workers import Worker

TASKS = "photobrowser.photos.formats.parts"
# Of one answer from the worker. Parsing it holds the GIL, and so the window, for a few milliseconds.
BAND_PIXELS = 400_000

Size = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right and bottom


@dataclass(frozen=True)
class OpenPhoto:
    """A photo that a worker has decoded."""

    worker: Worker
    source: Source
    size: Size  # upright, in the file's own pixels

    @classmethod
    def of(
        cls,
        library: OpenLibrary,
        worker: Worker,
        path: str,
        picture: int,
        side: int,
        second: float | None = None,
    ) -> Self:
        """Decoded to a shorter side of at least `side`, or in full. Of a video, this is one frame."""
        source = library.source(path, picture, side, second)
        width, height = worker.call(f"{TASKS}:size", source, timeout=FILE_TIMEOUT)
        if source.second is not None and (video := library.photo(path)) and video.width and video.height:
            width, height = video.width, video.height
        return cls(worker, source, (width, height))

    def part(self, whole: Size, box: Box) -> bytes:
        """The red, green and blue of `box` in the picture as it would be at the size `whole`."""
        left, top, right, bottom = box
        lines = max(BAND_PIXELS // (right - left), 1)
        bands = [(left, y, right, min(y + lines, bottom)) for y in range(top, bottom, lines)]
        return b"".join(
            self.worker.call(f"{TASKS}:part", self.source, whole, band, timeout=FILE_TIMEOUT)
            for band in bands
        )


def forget(worker: Worker) -> None:
    """Free the picture that it holds."""
    worker.call(f"{TASKS}:forget", timeout=FILE_TIMEOUT)
