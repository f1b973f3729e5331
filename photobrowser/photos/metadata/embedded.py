"""Reading EXIF, IPTC and XMP with exiv2, from a photo or from a sidecar."""

import io
import re
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import exiv2
from PIL import Image

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats import heif
from photobrowser.photos.formats.detection import Data, format_of
from photobrowser.photos.metadata.cameras import camera_name
from photobrowser.photos.metadata.dates import date_in_field
from photobrowser.photos.metadata.description import Caption
from photobrowser.photos.text import decode_text, tidy

_LOCK = threading.Lock()  # exiv2's XMP toolkit keeps global state
exiv2.LogMsg.setLevel(exiv2.LogMsg.Level.mute)

_REGION_NAME = re.compile(r"Xmp\.mwg-rs\.Regions/[\w-]+:RegionList\[\d+\]/[\w-]+:Name")
_PERSON = re.compile(r"Xmp\.iptcExt\.PersonInImage|Xmp\.MP\.RegionInfo/.*:PersonDisplayName")
_WANTED_XMP = re.compile(r"Xmp\.(dc|mwg-rs|MP|iptcExt|photoshop|xmp|exif|tiff)\.")
_IPTC_RESOURCE = 0x0404  # among the resources in a JPEG's Photoshop segment
_WEBP_EXIF_FLAG = 0x08

Fields = dict[str, list[str]]


@dataclass(frozen=True)
class Metadata:
    """Descriptions and titles are candidates, the preferred one first, and may be boilerplate."""

    descriptions: tuple[Caption, ...] = ()
    titles: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    taken: str | None = None
    fraction: str = ""  # the digits after the point of that second, which tell the frames of a burst apart
    orientation: int | None = None
    make: str = ""
    model: str = ""
    adobe_rgb: bool = False  # a camera's way of saying so without embedding the profile
    sidecar_for: str = ""  # the extension of the file that a sidecar was written for
    problems: tuple[str, ...] = ()  # why some of it could not be read, in words that follow the file's name

    @property
    def camera(self) -> str:
        """Make and model as one name, such as "NIKON D70"; empty where neither is known."""
        return camera_name(self.make, self.model)


def read_embedded(data: Data) -> Metadata:
    """A photo's own metadata, as far as it can be read."""
    found = _Findings()
    match format_of(data):
        case "JPEG" | "PNG" | "WEBP" as kind:
            try:
                with _parsing():
                    found.add_file(data)
            except _Unreadable:  # exiv2 gives up on a file over one odd part, such as a colour profile
                with found.attempting("metadata"):
                    found.add_blocks(*_pillow_blocks(data, kind, found))
            else:
                if kind == "WEBP":
                    _check_webp_exif(data, found)
        case "HEIF" | "AVIF":  # exiv2 0.28 finds nothing in one that uses base offsets, as libheif's do
            with found.attempting("metadata"):
                found.add_blocks(*heif.metadata_blocks(data))
        case "TIFF" | "RAW":
            with found.attempting("metadata"):
                # BigTIFF and a few RAW formats are sound, but unknown to exiv2.
                if exiv2.ImageFactory.getType(data) != exiv2.ImageType.none:
                    found.add_file(data)
    return replace(_metadata(found.fields), problems=tuple(found.problems))


def read_packet(packet: str) -> Metadata:
    """The metadata in a sidecar's text."""
    try:
        return _metadata(_packet_fields(packet))
    except exiv2.Exiv2Error as error:
        raise PhotobrowserError("not valid XMP") from error


class _Unreadable(Exception):
    """A parser refused its input."""


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except MemoryError:  # says nothing about the file
        raise
    except Exception as error:  # exiv2's bindings raise many types for bad data, and Pillow as many
        raise _Unreadable from error


@dataclass
class _Findings:
    """The fields of one file, and the parts of it that could not be read."""

    fields: Fields = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @contextmanager
    def attempting(self, part: str) -> Iterator[None]:
        try:
            with _parsing():
                yield
        except _Unreadable:
            self.problems.append(f"its {part} is damaged and could not be read")

    def add_file(self, data: Data) -> None:
        with _LOCK:
            image = exiv2.ImageFactory.open(data)
            image.readMetadata()
            self.fields |= _exif_fields(image) | _iptc_fields(image) | _xmp_fields(image)
            packet = image.xmpPacket() if image.xmpData().empty() else ""
        # exiv2 passes over a packet that does not parse, as if it were empty. Given that alone, it tells.
        if packet.strip("\0 \t\r\n"):
            with self.attempting("XMP metadata"):
                _packet_fields(tidy(packet))

    def add_blocks(self, exif: bytes, xmp: bytes) -> None:
        if exif:
            with self.attempting("EXIF metadata"):
                self.add_file(exif)
        if xmp:
            with self.attempting("XMP metadata"):
                self.fields |= _packet_fields(decode_text(xmp))


def _check_webp_exif(data: Data, found: _Findings) -> None:
    """In this format alone, exiv2 passes over damaged EXIF as if there were none."""
    is_announced = data[12:16] == b"VP8X" and data[20] & _WEBP_EXIF_FLAG
    if is_announced and not any(key.startswith("Exif.") for key in found.fields):
        with found.attempting("EXIF metadata"):
            if exif := _pillow_blocks(data, "WEBP", found)[0]:
                _Findings().add_file(exif)


def _pillow_blocks(data: Data, kind: str, found: _Findings) -> tuple[bytes, bytes]:
    """EXIF and XMP. exiv2 reads IPTC only as part of a whole file, so that is lost."""
    with warnings.catch_warnings(action="ignore"):
        info = Image.open(io.BytesIO(data), formats=[kind]).info
    if _IPTC_RESOURCE in info.get("photoshop", ()) or "Raw profile type iptc" in info:
        found.problems.append("its IPTC metadata could not be read, as a part of the file is damaged")
    return info.get("exif", b"").removeprefix(b"Exif\0\0"), info.get("xmp", b"")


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
    "Exif.Photo.SubSecTimeOriginal",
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


def _user_comment(value: bytes, big_endian: bool) -> str:
    character_set = value[:8].rstrip(b"\0 ").upper()
    body = value[8:]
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
        body = value  # written without the header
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
    fraction = first("Exif.Photo.SubSecTimeOriginal")
    return Metadata(
        descriptions=tuple(Caption(text, source) for source, found in sources.items() for text in found),
        titles=texts("Xmp.dc.title", "Iptc.Application2.ObjectName", "Exif.Image.XPTitle"),
        keywords=texts("Xmp.dc.subject")
        or texts("Iptc.Application2.Keywords")
        or _distinct(first("Exif.Image.XPKeywords").split(";")),
        people=texts(*(key for key in fields if _names_a_person(key, fields))),
        taken=next(filter(None, map(date_in_field, dates)), None),
        fraction=(fraction.rstrip("0") or "0") if fraction.isdecimal() else "",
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
