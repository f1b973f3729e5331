"""A network's input, kept without loss from the pass that decodes a photo until the pass that needs it.

A thumbnail will do in its place, though its vector lies further from the original's (a cosine of 0.95, not
0.99). So these files can be deleted at any time, and one that cannot be written or read is passed over.
"""

import shutil
import struct
import zlib
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

import numpy as np

from photobrowser.networks.runtime import Pixels

FOLDER = "kept-pixels"
# All chosen. A file of 224 x 224 pixels takes 150 KB. As a PNG it would take 87, and 6 ms.
MAX_FILES = 20_000
MAX_FILE_BYTES = 160_000
SHARE_OF_FREE_DISK = 0.1
_SHAPE = struct.Struct("<3I")  # a file is this, the pixels, and a checksum of both


def name(key: str, maker: str) -> str:
    """Of the file that holds this picture for this network."""
    return f"{key}-{maker}.rgb"


def names(directory: Path) -> set[str]:
    return {file.name for file in (directory / FOLDER).glob("*")}


def room(directory: Path) -> int:
    """For how many more pictures."""
    fitting = int(SHARE_OF_FREE_DISK * shutil.disk_usage(directory).free / MAX_FILE_BYTES)
    return max(min(MAX_FILES, fitting) - len(names(directory)), 0)


def put(directory: Path, key: str, maker: str, pixels: Pixels) -> None:
    content = _SHAPE.pack(*pixels.shape) + pixels.tobytes()
    with suppress(OSError):
        (directory / FOLDER).mkdir(exist_ok=True)
        (directory / FOLDER / name(key, maker)).write_bytes(content + _checksum(content))


def get(directory: Path, key: str, maker: str) -> Pixels | None:
    with suppress(OSError, ValueError, struct.error):
        stored = (directory / FOLDER / name(key, maker)).read_bytes()
        content = stored[:-4]
        if stored[-4:] == _checksum(content):
            return np.frombuffer(content, np.uint8, offset=_SHAPE.size).reshape(_SHAPE.unpack_from(content))
    return None


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def remove_others(directory: Path, wanted: Set[str]) -> None:
    for each in names(directory) - wanted:
        with suppress(OSError):
            (directory / FOLDER / each).unlink()
    with suppress(OSError):  # unless it is empty
        (directory / FOLDER).rmdir()
