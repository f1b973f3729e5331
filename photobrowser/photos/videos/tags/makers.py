"""What cameras' makers add to a video in forms of their own. The layouts follow ExifTool's tag tables."""

import re
import struct
from collections.abc import Mapping
from contextlib import suppress

from PIL.ExifTags import IFD

from photobrowser.photos.formats.boxes import boxes
from photobrowser.photos.metadata.maker_notes import as_tiff, tags_in
from photobrowser.photos.videos.tags.raw import RawTags, Tag

_EXIF_DATE = re.compile(rb"(?:19|20)\d\d:\d\d:\d\d \d\d:\d\d:\d\d")
_EXIF_IN_JPEG = re.compile(rb"\xff\xe1..Exif\0\0", re.DOTALL)
_WITH_A_JPEG = (b"CNTH", b"PANA", b"LEIC")

_RATIONAL = 5
_TYPE_SIZES = {1: 1, 2: 1, 3: 2, 4: 4, _RATIONAL: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}
_MAIN = {0x010F: Tag.MAKE, 0x0110: Tag.MODEL, 0x9003: Tag.RECORDED, 0xA434: "Exif.Photo.LensModel"}
_GPS_TAGS = {1: "LatitudeRef", 2: "Latitude", 3: "LongitudeRef", 4: "Longitude", 9: "Status"}
_GPS = {number: f"Exif.GPSInfo.GPS{name}" for number, name in _GPS_TAGS.items()}
_NIKON = {1: Tag.MAKE, 2: Tag.MODEL, 0x12: Tag.RECORDED} | {0x1200000 + at: key for at, key in _GPS.items()}

_AVCHD = bytes.fromhex("17ee8c60f84d11d98cd60800200c9a66") + b"MDPM"
_AVCHD_MAKERS = {0x0103: "Panasonic", 0x0108: "Sony", 0x1011: "Canon", 0x1104: "JVC"}


def read_box(kind: bytes, box: bytes, found: RawTags) -> None:
    """A box of QuickTime's user data, or a chunk of an AVI file's header. A damaged one says what it can."""
    with suppress(struct.error):
        if kind in _WITH_A_JPEG and (exif := _EXIF_IN_JPEG.search(box)):
            _read_tiff(box[exif.end() :], found)
        elif kind in (b"CMT1", b"CMT2", b"CMT4"):  # Canon's, one for each directory
            _read_tiff(box, found, _GPS if kind == b"CMT4" else _MAIN)
        elif kind == b"MVTG":  # Fujifilm's
            _read_tiff(as_tiff(box[16:], 0, "<"), found)
        elif kind == b"strd" and box.startswith(b"AVIF"):
            _read_tiff(as_tiff(box[8:], 0, "<"), found)
        elif kind == b"NCDT":  # Nikon's
            for inner, start, end in boxes(box):
                if inner == b"NCTG":
                    _read_nikon(box[start:end], found)
        elif kind == b"nctg" and (date := _EXIF_DATE.search(box)):  # Nikon's, in AVI
            found.add(Tag.RECORDED, date[0])


def read_sony_xml(xml: bytes, found: RawTags) -> None:
    """XAVC's "NonRealTimeMeta". Its few values need no parser."""
    patterns = {
        Tag.RECORDED: rb'<CreationDate value="([^"]{1,40})"',
        Tag.MAKE: rb'<Device [^>]{0,200}manufacturer="([^"]{1,80})"',
        Tag.MODEL: rb'<Device [^>]{0,200}modelName="([^"]{1,80})"',
    }
    for tag, pattern in patterns.items():
        if match := re.search(pattern, xml):
            found.add(tag, match[1])
    for name in _GPS_TAGS.values():
        if match := re.search(rb'<Item name="%s" value="([^"]{1,40})"' % name.encode(), xml):
            found.add(f"Exif.GPSInfo.GPS{name}", re.sub(rb"[:;]", b" ", match[1]))


def read_avchd(packet: bytes, found: RawTags) -> None:
    """The records that a camcorder puts before each keyframe of H.264: a tag and four bytes each."""
    at = packet.find(_AVCHD) + len(_AVCHD)
    if at < len(_AVCHD):
        return
    block = packet[at : at + 2000].replace(b"\0\0\3", b"\0\0")  # H.264 escapes what looks like a start code
    starts = range(1, min(1 + 5 * int.from_bytes(block[:1]), len(block) - 4), 5)
    records = {block[start]: block[start + 1 : start + 5] for start in starts}

    def joined(first: int, count: int) -> bytes:
        return b"".join(records.get(first + number, b"") for number in range(count))

    if len(date := joined(0x18, 2)) == 8:  # the zone, then two decimal digits a byte
        found.add(Tag.RECORDED, "{:02x}{:02x}:{:02x}:{:02x} {:02x}:{:02x}:{:02x}".format(*date[1:]))
    make = _AVCHD_MAKERS.get(int.from_bytes(joined(0xE0, 1)[:2]), "")
    found.add(Tag.MAKE, make)
    if make == "Sony":
        found.add(Tag.MODEL, joined(0xE4, 3))
    for number, tag in ((1, 0xB1), (3, 0xB5), (9, 0xBE)):
        found.add(_GPS[number], joined(tag, 1))
    for number, tag in ((2, 0xB2), (4, 0xB6)):
        found.add(_GPS[number], _fractions(">HH", joined(tag, 3)))


def _read_tiff(tiff: bytes, found: RawTags, first: Mapping[int, str] = _MAIN) -> None:
    for within, wanted in ((None, first), (IFD.Exif, _MAIN), (IFD.GPSInfo, _GPS)):
        for tag, value in tags_in(tiff, within).items():
            if tag in wanted:
                found.add(wanted[tag], " ".join(map(str, value)) if isinstance(value, tuple) else str(value))


def _read_nikon(block: bytes, found: RawTags) -> None:
    at = 0
    while at + 8 < len(block):
        tag, kind, count = struct.unpack_from(">IHH", block, at)
        if kind not in _TYPE_SIZES:
            return
        start, at = at + 8, at + 8 + count * _TYPE_SIZES[kind]
        if tag in _NIKON:
            value = block[start:at]
            found.add(_NIKON[tag], _fractions(">II", value) if kind == _RATIONAL else value)


def _fractions(form: str, value: bytes) -> str:
    return " ".join(f"{above}/{below}" for above, below in struct.iter_unpack(form, value))
