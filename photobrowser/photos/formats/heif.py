"""The boxes of a HEIC or AVIF file (ISO/IEC 23008-12): its pictures, their rotation, their metadata."""

import io
import mmap
import re
from collections.abc import Iterator

from photobrowser.photos.formats.boxes import boxes

_METADATA_ITEMS = (b"Exif", b"mime", b"uri ", b"iptc")
# The EXIF orientation for 0 to 3 anticlockwise quarter turns, by the mirroring that follows them
_ORIENTATIONS = {None: (1, 8, 3, 6), 0: (4, 5, 2, 7), 1: (2, 7, 4, 5)}


def box_orientation(data: bytes | mmap.mmap) -> int:
    """The main picture's `irot` and `imir` properties as an EXIF orientation."""
    try:
        properties = dict(_main_properties(_meta(data)))
        mirror = properties[b"imir"][0] & 1 if b"imir" in properties else None
        return _ORIENTATIONS[mirror][properties.get(b"irot", b"\0")[0] & 3]
    except (ValueError, LookupError):
        return 1


def colour_boxes(data: bytes | mmap.mmap) -> list[bytes]:
    """The main picture's `colr` properties, or else its first tile's."""
    meta = _meta(data)
    main = int.from_bytes(meta[b"pitm"][4:])
    for item in (main, *_references(meta.get(b"iref", b""), b"dimg").get(main, [])[:1]):
        if found := [content for kind, content in _properties(meta, item) if kind == b"colr"]:
            return found
    return []


def image_data(data: bytes) -> Iterator[bytes | memoryview]:
    """The properties and coded data of the pictures. Raises ValueError or LookupError on an odd structure."""
    meta = _meta(data)
    yield meta[b"pitm"]
    for kind, content in _main_properties(meta):
        if kind not in (b"colr", b"irot", b"imir"):
            yield kind + content
    # Tiles keep their decoder settings in properties of their own, and their order in references.
    yield from (body for kind, body in _children(_property_list(meta)) if kind in (b"hvcC", b"av1C"))
    yield from (body for kind, body in _children(meta.get(b"iref", b"")[4:]) if kind == b"dimg")
    kinds = _item_kinds(meta[b"iinf"])
    sources = (memoryview(data), memoryview(meta.get(b"idat", b"")))
    total = 0
    for item, method, offset, length in sorted(_extents(meta[b"iloc"]), key=lambda extent: extent[0]):
        if kinds[item] not in _METADATA_ITEMS:
            total += length
            if not length or offset + length > len(sources[method]) or total > len(data):
                raise ValueError("an item does not fit the file")
            yield sources[method][offset : offset + length]
    if not total:
        raise ValueError("no pictures")


def metadata_blocks(data: bytes | mmap.mmap) -> tuple[bytes, bytes]:
    """The main picture's EXIF, from its TIFF header on, and its XMP. Either may be empty."""
    meta = _meta(data)
    main = int.from_bytes(meta[b"pitm"][4:])
    kinds = _item_kinds(meta[b"iinf"])
    described = _references(meta.get(b"iref", b""), b"cdsc")
    sources = (data, meta.get(b"idat", b""))
    items: dict[int, bytes] = {}
    room = len(data)
    for item, method, offset, length in _extents(meta[b"iloc"]):
        # Depth and gain maps have XMP of their own.
        if kinds.get(item) in (b"Exif", b"mime") and main in described.get(item, [main]) and length <= room:
            room -= length
            items[item] = items.get(item, b"") + sources[method][offset : offset + length]
    exif = next((block for item, block in items.items() if kinds[item] == b"Exif"), b"")
    xmp = next((block for item, block in items.items() if kinds[item] == b"mime" and b":RDF" in block), b"")
    header = re.search(rb"II\*\0|MM\0\*", exif)  # writers disagree on the offset that precedes it
    if header:
        return exif[header.start() :], xmp
    return exif[4:].removeprefix(b"Exif").strip(b"\0"), xmp  # empty, or damaged and for its parser to refuse


def media_data(data: bytes) -> Iterator[memoryview]:
    """The `mdat` boxes, where Canon's CR3 keeps its sensor data apart from the metadata."""
    return (memoryview(data)[start:end] for kind, start, end in boxes(data) if kind == b"mdat")


def is_cut_off(data: bytes) -> bool:
    return any(end > len(data) for kind, _, end in boxes(data) if kind in (b"meta", b"mdat"))


def _children(content: bytes) -> list[tuple[bytes, bytes]]:
    return [(kind, content[start:end]) for kind, start, end in boxes(content)]


def _meta(data: bytes | mmap.mmap) -> dict[bytes, bytes]:
    for kind, start, end in boxes(data):
        if kind == b"meta":
            return dict(_children(data[start + 4 : end]))
    raise ValueError("no meta box")


def _number(stream: io.BytesIO, size: int) -> int:
    field = stream.read(size)
    if len(field) < size:
        raise ValueError("a box ends early")
    return int.from_bytes(field)


def _property_list(meta: dict[bytes, bytes]) -> bytes:
    return dict(_children(meta[b"iprp"]))[b"ipco"]


def _main_properties(meta: dict[bytes, bytes]) -> Iterator[tuple[bytes, bytes]]:
    return _properties(meta, int.from_bytes(meta[b"pitm"][4:]))


def _properties(meta: dict[bytes, bytes], wanted: int) -> Iterator[tuple[bytes, bytes]]:
    properties = _children(_property_list(meta))
    for kind, content in _children(meta[b"iprp"]):
        if kind != b"ipma":
            continue
        stream = io.BytesIO(content)
        version = _number(stream, 1)
        wide = _number(stream, 3) & 1
        for _ in range(_number(stream, 4)):
            item = _number(stream, 4 if version else 2)
            for _ in range(_number(stream, 1)):
                index = _number(stream, 2) & 0x7FFF if wide else _number(stream, 1) & 0x7F
                if item == wanted and index:
                    yield properties[index - 1]


def _item_kinds(content: bytes) -> dict[int, bytes]:
    kinds = {}
    for _, entry in _children(content[8 if content[0] else 6 :]):
        end = 8 if entry[0] > 2 else 6
        kinds[int.from_bytes(entry[4:end])] = entry[end + 2 : end + 6]
    return kinds


def _references(references: bytes, wanted: bytes) -> dict[int, list[int]]:
    size = 4 if references[:1] == b"\1" else 2
    return {
        int.from_bytes(body[:size]): [
            int.from_bytes(body[at : at + size]) for at in range(size + 2, len(body), size)
        ]
        for kind, body in _children(references[4:])
        if kind == wanted
    }


def _extents(content: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Item, source (0 the file, 1 the `idat` box), offset and length."""
    stream = io.BytesIO(content)
    version = _number(stream, 4) >> 24
    offset_size, length_size = divmod(_number(stream, 1), 16)
    base_size, index_size = divmod(_number(stream, 1), 16)
    if not length_size:
        raise ValueError("extents without lengths")
    id_size = 4 if version == 2 else 2
    for _ in range(_number(stream, id_size)):
        item = _number(stream, id_size)
        method = _number(stream, 2) & 15 if version else 0
        _number(stream, 2)  # the data reference
        base = _number(stream, base_size)
        for _ in range(_number(stream, 2)):
            _number(stream, index_size if version else 0)
            yield item, method, base + _number(stream, offset_size), _number(stream, length_size)
