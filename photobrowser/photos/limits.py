"""How large a file or a caption may be, and reading a file within its limit."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.system.files import other_cause

MEGABYTE = 1_000_000

MAX_PIXELS = 250_000_000  # "200 megapixel" phones write up to 16384 x 12288, which is 201
MAX_PHOTO_BYTES = 2000 * MEGABYTE  # such a picture as an uncompressed 16-bit TIFF takes 1200
MAX_FRAME_PIXELS = 40_000_000  # of a video; 8K has up to 35
MAX_VIDEO_STREAMS = 100  # an iPhone writes up to about 10
MAX_VIDEO_HEADER_BYTES = 256 * MEGABYTE  # ten hours at 60 frames a second take about 60
MAX_VIDEO_READ_BYTES = 1000 * MEGABYTE  # of one video, of any size; ten minutes of 1080p need about 25
MAX_TABLE_BYTES = 128 * MEGABYTE  # the captions of COCO's whole training set take about 90
MAX_SIDECAR_BYTES = 10 * MEGABYTE
MAX_TEXT_FILE_BYTES = 1 * MEGABYTE
MAX_TEXT_FILE_CAPTIONS = 1000
MAX_CAPTION_CHARACTERS = 10_000


def read_limited(path: Path, limit: int) -> bytes:
    """The file's bytes. The error names the cause and leaves the path to the caller."""
    with reading_ordinary_file(path) as size:
        if size > limit:
            raise PhotobrowserError(f"the file is above the limit of {limit // MEGABYTE:,} MB")
        return path.read_bytes()


@contextmanager
def reading_ordinary_file(path: Path) -> Iterator[int]:
    """Gives its size, and names the cause of what the system refuses within the block."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would block
            raise PhotobrowserError("not an ordinary file")
        yield status.st_size
    except OSError as error:
        raise PhotobrowserError(cause_of(error)) from error
    except MemoryError as error:
        raise PhotobrowserError("there is not enough memory to read it") from error


def is_out_of_reach(error: PhotobrowserError) -> bool:
    """Whether `read_limited` failed for a cause that may pass, as opposed to the file being wrong."""
    return isinstance(error.__cause__, OSError | MemoryError)


def cause_of(error: OSError) -> str:
    if not isinstance(error, FileNotFoundError | PermissionError):
        return f"it cannot be read ({error.strerror or type(error).__name__})"
    cause = "it is no longer there" if isinstance(error, FileNotFoundError) else "no permission to read it"
    other = other_cause(error)
    return f"{cause}, or {other}" if other else cause
