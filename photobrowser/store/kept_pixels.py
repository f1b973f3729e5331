"""A network's input, kept without loss from the pass that decodes a photo until the pass that needs it.

A thumbnail will do in its place, though its vector lies further from the original's (a cosine of 0.95, not
0.99). So these files can be deleted at any time, and one that cannot be written or read is passed over.
"""

import shutil
import zlib
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from photobrowser.networks.runtime import Pixels

FOLDER = "kept-pixels"
# All chosen. A file of 224 x 224 pixels takes about 80 KB, and twice that at the worst.
MAX_FILES = 20_000
MAX_FILE_BYTES = 160_000
SHARE_OF_FREE_DISK = 0.1


def name(key: str, maker: str) -> str:
    """Of the file that holds this picture for this network."""
    return f"{key}-{maker}.png"


def names(directory: Path) -> set[str]:
    return {file.name for file in (directory / FOLDER).glob("*")}


def room(directory: Path) -> int:
    """For how many more pictures."""
    fitting = int(SHARE_OF_FREE_DISK * shutil.disk_usage(directory).free / MAX_FILE_BYTES)
    return max(min(MAX_FILES, fitting) - len(names(directory)), 0)


def put(directory: Path, key: str, maker: str, pixels: Pixels) -> None:
    with suppress(OSError):
        (directory / FOLDER).mkdir(exist_ok=True)
        # For photos, run lengths alone are the quickest of zlib's methods, and as small as its level 1.
        Image.fromarray(pixels).save(directory / FOLDER / name(key, maker), compress_type=zlib.Z_RLE)


def get(directory: Path, key: str, maker: str) -> Pixels | None:
    file = directory / FOLDER / name(key, maker)
    with suppress(OSError, SyntaxError, ValueError):
        with Image.open(file, formats=["PNG"]) as image:
            image.verify()  # loading does not look at the checksums
        with Image.open(file, formats=["PNG"]) as image:
            return np.asarray(image)
    return None


def remove_others(directory: Path, wanted: Set[str]) -> None:
    for each in names(directory) - wanted:
        with suppress(OSError):
            (directory / FOLDER / each).unlink()
    with suppress(OSError):  # unless it is empty
        (directory / FOLDER).rmdir()
