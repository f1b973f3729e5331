"""The Creation Time in a PNG file's text chunks, which exiv2 does not read."""

import struct
import zlib
from contextlib import suppress

from photobrowser.photos.formats.detection import Data

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"Creation Time\0"
_MAX_BYTES = 200  # far more than any date takes


def creation_time(data: Data) -> str:
    """Empty for another format. Pillow would decode the picture to reach a chunk that follows it."""
    if data[: len(_SIGNATURE)] != _SIGNATURE:
        return ""
    at = len(_SIGNATURE)
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if not kind.isalpha():
            break
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            content = data[at + 8 : at + 8 + min(length, _MAX_BYTES)]
            if content.startswith(_KEYWORD):
                return _text(kind, content.removeprefix(_KEYWORD)).decode("utf-8", "replace")
        at += length + 12  # with the length, the kind and the checksum
    return ""


def _text(kind: bytes, content: bytes) -> bytes:
    if kind == b"tEXt":
        return content
    if kind == b"zTXt":
        text = content[1:]
    else:  # a flag and a method of compression, a language, and the keyword in that language
        text = content[2:].split(b"\0", 2)[-1]
        if content.startswith(b"\0"):
            return text
    with suppress(zlib.error):
        return zlib.decompressobj().decompress(text, _MAX_BYTES)
    return b""
