"""The picture key: a hash of a photo's image data and effective orientation, blind to its metadata."""

import hashlib
import struct
from collections.abc import Callable, Iterable, Iterator

from photobrowser.photos.formats import heif, jpeg, tiff
from photobrowser.photos.formats.detection import format_of
from photobrowser.photos.formats.orientation import file_orientation
from photobrowser.photos.metadata.embedded import Metadata, read_embedded

Parts = Iterable[bytes | memoryview]

_PNG_PICTURE = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"fcTL", b"fdAT")
_WEBP_PICTURE = (b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF")


def picture_key(data: bytes, orientation: int | None, embedded: Metadata | None = None) -> str:
    """32 hex digits. `orientation` is a sidecar's, and replaces the file's own."""
    effective = orientation or file_orientation(data, embedded or read_embedded(data))
    try:
        return _hash(_READERS[format_of(data) or ""](data), effective)
    except (ValueError, LookupError, OverflowError, struct.error):
        # Hashing too much costs one more analysis after an edit; too little would confuse two photos.
        return _hash([data], effective)


def _hash(parts: Parts, orientation: int) -> str:
    digest = hashlib.sha256(b"%d:" % orientation)
    is_empty = True
    for part in parts:
        digest.update(part)
        is_empty = False
    if is_empty:
        raise ValueError("no image data")
    return digest.hexdigest()[:32]


def _png(data: bytes) -> Iterator[bytes | memoryview]:
    at = 8
    kind = b""
    kinds = set()
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind in _PNG_PICTURE:
            if kind not in kinds:  # once, as a program may split the same data into other chunks
                yield kind
            kinds.add(kind)
            yield memoryview(data)[at + 8 : at + 8 + length]
        at += length + 12
    if b"IDAT" not in kinds:
        raise ValueError("no image data")


def _webp(data: bytes) -> Iterator[memoryview]:
    at = 12
    end = 8 + int.from_bytes(data[4:8], "little")
    while at < end:
        kind, length = struct.unpack_from("<4sI", data, at)
        if kind in _WEBP_PICTURE:
            yield memoryview(data)[at : at + 8 + length]
        at += 8 + length + length % 2


def _gif(data: bytes) -> Iterator[bytes | memoryview]:
    def palette_size(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette_size(data[10])
    yield data[6:at]  # not the version, which changes when a comment is added
    while (kind := data[at]) != 0x3B:
        if kind not in b",!":
            raise ValueError("an unknown block")
        start = at
        at += 11 + palette_size(data[at + 9]) if kind == 0x2C else 2
        while data[at]:
            at += data[at] + 1
        at += 1
        if kind == 0x2C or data[start + 1] == 0xF9:  # a frame, or its transparency and delay
            yield memoryview(data)[start:at]


def _raw(data: bytes) -> Parts:
    if data[4:8] == b"ftyp":
        return heif.media_data(data)
    if data.startswith(b"FUJIFILM"):
        offset, length = struct.unpack_from(">II", data, 100)
        parts: list[bytes | memoryview] = [memoryview(data)[offset : offset + length]]
    elif data.startswith((b"II*\0", b"MM\0*", b"IIRO", b"IIRS", b"MMOR")):
        parts = list(tiff.image_data(data))
        if tiff.is_dng(data):
            return parts
    else:
        parts = []
    # Sensor data is the bulk of a RAW file. Less means that the maker keeps it somewhere else.
    return parts if 2 * sum(map(len, parts)) > len(data) else [data]


_READERS: dict[str, Callable[[bytes], Parts]] = {
    "JPEG": jpeg.image_data,
    "PNG": _png,
    "WEBP": _webp,
    "GIF": _gif,
    "TIFF": tiff.image_data,
    "HEIF": heif.image_data,
    "AVIF": heif.image_data,
    "RAW": _raw,
}
