"""Reading EXIF, IPTC and XMP with exiv2, from a photo or from a sidecar."""

import io
import re
import threading
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import exiv2
from PIL import Image

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats import heif
from photobrowser.photos.formats.detection import Data, format_of
from photobrowser.photos.metadata.dates import date_in_field
from photobrowser.photos.metadata.description import Caption
from photobrowser.photos.text import decode_text, tidy

_LOCK = threading.Lock()  # exiv2's XMP toolkit keeps global state
exiv2.LogMsg.setLevel(exiv2.LogMsg.Level.mute)

_REGION_NAME = re.compile(r"Xmp\.mwg-rs\.Regions/[\w-]+:RegionList\[\d+\]/[\w-]+:Name")
_PERSON = re.compile(r"Xmp\.iptcExt\.PersonInImage|Xmp\.MP\.RegionInfo/.*:PersonDisplayName")
_WANTED_XMP = re.compile(r"Xmp\.(dc|mwg-rs|MP|iptcExt|photoshop|xmp|exif|tiff)\.")

Fields = dict[str, list[str]]


@dataclass(frozen=True)
class Metadata:
    """Descriptions and titles are candidates, the preferred one first, and may be boilerplate."""

    descriptions: tuple[Caption, ...] = ()
    titles: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    taken: str | None = None
    orientation: int | None = None
    make: str = ""
    model: str = ""
    adobe_rgb: bool = False  # a camera's way of saying so without embedding the profile
    sidecar_for: str = ""  # the extension of the file that a sidecar was written for


def read_embedded(data: Data) -> Metadata:
    """A photo's own metadata; empty where there is none or it is beyond reading."""
    kind = format_of(data)
    if kind is None:  # exiv2 would also try its parsers for video
        return Metadata()
    # exiv2 0.28 finds nothing in a HEIF file that uses base offsets, as libheif's do, and gives up on any
    # file over one odd part, such as a colour profile. It then gets the blocks one by one.
    # Its bindings turn C++ exceptions into many Python types, and Pillow has as many.
    if kind not in ("HEIF", "AVIF"):
        with suppress(Exception):
            return _metadata(_file_fields(data))
    fields: Fields = {}
    with suppress(Exception):
        exif, xmp = _blocks(data, kind)
        with suppress(Exception):
            fields |= _file_fields(exif)
        fields |= _packet_fields(decode_text(xmp))
    return _metadata(fields)


def read_packet(packet: str) -> Metadata:
    """The metadata in a sidecar's text."""
    try:
        return _metadata(_packet_fields(packet))
    except exiv2.Exiv2Error as error:
        raise PhotobrowserError("not valid XMP") from error


def _blocks(data: Data, kind: str) -> tuple[bytes, bytes]:
    if kind in ("HEIF", "AVIF"):
        return heif.metadata_blocks(data)
    if kind not in ("JPEG", "PNG", "WEBP"):
        return b"", b""
    with warnings.catch_warnings(action="ignore"):
        info = Image.open(io.BytesIO(data), formats=[kind]).info
    return info.get("exif", b"").removeprefix(b"Exif\0\0"), info.get("xmp", b"")


def _file_fields(data: Data) -> Fields:
    with _LOCK:
        image = exiv2.ImageFactory.open(data)
        image.readMetadata()
        return _exif_fields(image) | _iptc_fields(image) | _xmp_fields(image)


def _packet_fields(packet: str) -> Fields:
    # Opening it as a file would insist on a particular first line, and convert every field to EXIF too.
    with _LOCK:
        image = exiv2.ImageFactory.create(exiv2.ImageType.xmp)
        # The text is decoded already, so the encoding in its XML declaration no longer holds.
        image.setXmpPacket(re.sub(r"^<\?xml\s[^>]*>", "", packet.strip("\0 \t\r\n")))
        return _xmp_fields(image)


_EXIF_TEXT = (
    "Exif.Image.ImageDescription",
    "Exif.Photo.0x010e",  # ImageDescription, which some programs put in the wrong directory
    "Exif.Image.Make",
    "Exif.Image.Model",
    "Exif.Image.Orientation",
    "Exif.PanasonicRaw.Orientation",
    "Exif.Photo.DateTimeOriginal",
    "Exif.Image.DateTimeOriginal",
    "Exif.Photo.DateTimeDigitized",
    "Exif.Iop.InteroperabilityIndex",
)
_EXIF_WINDOWS = ("Exif.Image.XPComment", "Exif.Image.XPTitle", "Exif.Image.XPKeywords")
_USER_COMMENT = "Exif.Photo.UserComment"
_EXIF_KEYS = {name: exiv2.ExifKey(name) for name in (*_EXIF_TEXT, *_EXIF_WINDOWS, _USER_COMMENT)}


def _exif_fields(image: Any) -> Fields:
    exif = image.exifData()
    fields = {}
    for name, key in _EXIF_KEYS.items():
        found = exif.findKey(key)
        if found == exif.end():
            continue
        value = found.value()
        if name in _EXIF_TEXT:
            text = _legacy_text(value.toString())
        elif not value.size() or not hasattr(value, "data"):
            continue
        elif name == _USER_COMMENT:
            text = _user_comment(bytes(value.data()), image.byteOrder() == exiv2.ByteOrder.bigEndian)
        else:
            text = bytes(value.data()).decode("utf-16-le", "ignore")
        fields[name] = [tidy(text.partition("\0")[0])]
    return fields


def _user_comment(field: bytes, big_endian: bool) -> str:
    character_set, body = field[:8].rstrip(b"\0 ").upper(), field[8:]
    if character_set == b"UNICODE":
        if body.startswith((b"\xff\xfe", b"\xfe\xff")):
            return body.decode("utf-16", "ignore")
        # Windows writes little-endian whatever the file's order. Within a script, high bytes hardly vary.
        first, second = len(set(body[0::2])), len(set(body[1::2]))
        if min(first, second) * 2 <= max(first, second):
            big_endian = first < second
        return body.decode("utf-16-be" if big_endian else "utf-16-le", "ignore")
    if character_set == b"JIS":
        return body.decode("iso2022_jp" if b"\x1b" in body else "shift_jis", "ignore")
    if character_set not in (b"ASCII", b""):
        body = field  # written without the header
    body = body.partition(b"\0")[0]
    if re.search(rb"[\x01-\x08\x0e-\x1f]", body):  # cameras keep binary records here
        return ""
    return _legacy_text(body.decode("utf-8", "surrogateescape"))


def _legacy_text(text: str) -> str:
    """EXIF and IPTC text has no reliable encoding. exiv2 hands over what is not UTF-8 as surrogates."""
    if not re.search("[\udc80-\udcff]", text):
        return text
    try:
        return decode_text(text.encode("utf-8", "surrogateescape"))
    except PhotobrowserError:
        return ""


def _iptc_fields(image: Any) -> Fields:
    fields: Fields = {}
    for datum in image.iptcData():
        if datum.tagName() in ("Caption", "ObjectName", "Keywords", "DateCreated", "TimeCreated"):
            fields.setdefault(datum.key(), []).append(tidy(_legacy_text(datum.toString())))
    return fields


def _xmp_fields(image: Any) -> Fields:
    fields = {}
    for datum in image.xmpData():
        key = datum.key()
        if not _WANTED_XMP.match(key):
            continue
        value = datum.value()
        if isinstance(value, exiv2.LangAltValue):
            texts = [text for _, text in sorted(value.items(), key=lambda item: item[0] != "x-default")]
        elif isinstance(value, exiv2.XmpArrayValue):
            texts = list(value)
        else:  # an empty array or a structure has no text, but prints as its type
            texts = [value.toString()] if value.xmpArrayType() == value.xmpStruct() == 0 else []
        fields[key] = texts
    return fields


def _metadata(fields: Fields) -> Metadata:
    def texts(*keys: str) -> tuple[str, ...]:
        return _distinct(text for key in keys for text in fields.get(key, ()))

    def first(*keys: str) -> str:
        return next(iter(texts(*keys)), "")

    sources = {
        "EXIF": texts("Exif.Image.ImageDescription", "Exif.Photo.0x010e"),
        "XMP": texts("Xmp.dc.description"),
        "IPTC": texts("Iptc.Application2.Caption"),
        "Windows comment": texts("Exif.Image.XPComment"),
        "EXIF comment": texts(_USER_COMMENT),
    }
    dates = (
        *texts("Exif.Photo.DateTimeOriginal", "Exif.Image.DateTimeOriginal"),
        *texts("Xmp.exif.DateTimeOriginal", "Xmp.photoshop.DateCreated"),
        f"{first('Iptc.Application2.DateCreated')} {first('Iptc.Application2.TimeCreated')}",
        # These say when the file was made, which for a scan is long after the photo.
        *texts("Exif.Photo.DateTimeDigitized", "Xmp.xmp.CreateDate"),
    )
    turned = first("Exif.PanasonicRaw.Orientation", "Exif.Image.Orientation", "Xmp.tiff.Orientation")
    return Metadata(
        descriptions=tuple(Caption(text, source) for source, found in sources.items() for text in found),
        titles=texts("Xmp.dc.title", "Iptc.Application2.ObjectName", "Exif.Image.XPTitle"),
        keywords=texts("Xmp.dc.subject")
        or texts("Iptc.Application2.Keywords")
        or _distinct(first("Exif.Image.XPKeywords").split(";")),
        people=texts(*(key for key in fields if _names_a_person(key, fields))),
        taken=next(filter(None, map(date_in_field, dates)), None),
        orientation=int(turned) if re.fullmatch("[1-8]", turned) else None,
        make=first("Exif.Image.Make", "Xmp.tiff.Make"),
        model=first("Exif.Image.Model", "Xmp.tiff.Model"),
        adobe_rgb=first("Exif.Iop.InteroperabilityIndex") == "R03",
        sidecar_for=first("Xmp.photoshop.SidecarForExtension"),
    )


def _names_a_person(key: str, fields: Fields) -> bool:
    if _REGION_NAME.fullmatch(key):  # regions also mark pets, bar codes and the focus
        return fields.get(key.removesuffix("Name") + "Type", ["Face"]) == ["Face"]
    return _PERSON.fullmatch(key) is not None


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, texts))))
