"""Directories of EXIF tags that makers keep outside a whole EXIF block, where exiv2 does not read them."""

import struct
import warnings
from contextlib import suppress
from typing import Any

from PIL import Image

_APPLE_NOTE = b"Apple iOS\0"
_APPLE_DIRECTORY_AT = 14
_CONTENT_IDENTIFIER = 0x11


def tags_in(tiff: bytes, within: int | None = None) -> dict[int, Any]:
    """Of the first directory, or of the one that its tag `within` points to. Empty if it is damaged."""
    with warnings.catch_warnings(action="ignore"), suppress(Exception):  # Pillow raises many types
        exif = Image.Exif()
        exif.load(tiff)
        return dict(exif.get_ifd(within) if within else exif)
    return {}


def as_tiff(block: bytes, at: int, order: str) -> bytes:
    """For a directory at `at`, whose offsets count from the block's start. A copy follows the new header."""
    header = (b"II*\0" if order == "<" else b"MM\0*") + struct.pack(f"{order}I", len(block) + at)
    return header + block[len(header) :] + block


def live_id_in(note: bytes) -> str:
    """What an iPhone's photo shares with its Live Photo's video."""
    if not note.startswith(_APPLE_NOTE):
        return ""
    found = tags_in(as_tiff(note, _APPLE_DIRECTORY_AT, ">")).get(_CONTENT_IDENTIFIER)
    return found if isinstance(found, str) else ""
