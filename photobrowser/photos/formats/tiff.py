"""The directories of a TIFF file, which is also the container of DNG and most RAW formats."""

import mmap
import struct
from collections.abc import Iterator

Directory = dict[int, tuple[int, ...]]

_COMPRESSION = 259
_PHOTOMETRIC = 262
_SUB_DIRECTORIES = 330
_DNG_VERSION = 50706
_PIECES = ((273, 279), (324, 325))  # the offsets and lengths of strips, and of tiles
# Size, depth, compression, colour model, bit order, layout, predictor, palette, tiles, alpha, JPEG tables
_LAYOUT = (256, 257, 258, 259, 262, 266, 277, 278, 284, 317, 320, 322, 323, 338, 339, 347, 530)
_WANTED = frozenset((*_LAYOUT, *_PIECES[0], *_PIECES[1], _SUB_DIRECTORIES, _DNG_VERSION))
_INTEGERS = {1: "B", 3: "H", 4: "I", 7: "B", 13: "I", 16: "Q", 18: "Q"}
_SENSOR_MODELS = frozenset((32803, 34892))  # colour filter array, linear raw
_SENSOR_COMPRESSIONS = frozenset((32767, 32769, 32770, 32772, 34713, 65000, 65535))
_MAX_DIRECTORIES = 64
_MAX_ENTRIES = 4096  # in one directory; like the other limits, only damage reaches it
_MAX_VALUES = 2_000_000


def holds_raw(data: bytes | mmap.mmap) -> bool:
    if data[8:11] == b"CR\x02" or data[8:12] == b"IIII":  # Canon, Phase One
        return True
    try:
        return any(
            _DNG_VERSION in directory
            or _SENSOR_MODELS.intersection(directory.get(_PHOTOMETRIC, ()))
            or _SENSOR_COMPRESSIONS.intersection(directory.get(_COMPRESSION, ()))
            for directory in _directories(data)
        )
    except (ValueError, struct.error):
        return False


def is_dng(data: bytes) -> bool:
    return _DNG_VERSION in next(_directories(data), {})


def image_data(data: bytes) -> Iterator[bytes | memoryview]:
    """The layout and pixel data of every picture in the file. Raises ValueError on an odd structure."""
    view = memoryview(data)
    total = 0
    for directory in _directories(data):
        pieces = [
            piece
            for offsets, lengths in _PIECES
            for piece in zip(directory.get(offsets, ()), directory.get(lengths, ()), strict=True)
        ]
        if pieces:
            yield data[:2] + repr([directory.get(tag) for tag in _LAYOUT]).encode()
        for offset, length in pieces:
            total += length
            if not length or offset + length > len(data) or total > len(data):
                raise ValueError("a strip does not fit the file")
            yield view[offset : offset + length]
    if not total:
        raise ValueError("no strips or tiles")


def _directories(data: bytes | mmap.mmap) -> Iterator[Directory]:
    order = "<" if data[:2] == b"II" else ">"
    big = data[2:4] in (b"+\0", b"\0+")
    pointer = struct.Struct(order + ("Q" if big else "I"))
    counter = struct.Struct(order + ("Q" if big else "H"))
    entry = struct.Struct(order + ("HHQ8s" if big else "HHI4s"))
    waiting = list(pointer.unpack_from(data, pointer.size))
    seen = {0}
    values_left = _MAX_VALUES
    while waiting:
        offset = waiting.pop()
        if offset in seen:
            continue
        seen.add(offset)
        if len(seen) > _MAX_DIRECTORIES or offset >= len(data):
            raise ValueError("too many directories, or one outside the file")
        start = offset + counter.size
        end = start + min(counter.unpack_from(data, offset)[0], _MAX_ENTRIES) * entry.size
        directory: Directory = {}
        for tag, kind, count, field in entry.iter_unpack(data[start:end]):
            if tag not in _WANTED or kind not in _INTEGERS:
                continue
            values_left -= count
            if values_left < 0:
                raise ValueError("too many values")
            values = struct.Struct(f"{order}{count}{_INTEGERS[kind]}")
            if values.size > len(field):
                at = pointer.unpack(field)[0]
                field = data[at : at + values.size]
            directory[tag] = values.unpack_from(field)
        yield directory
        waiting += [*pointer.unpack_from(data, end), *directory.get(_SUB_DIRECTORIES, ())]
