"""The EXIF, IPTC and XMP fields that are used, as text under exiv2's names for them."""

import re
from collections.abc import Iterable
from typing import Any

import exiv2

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.metadata.maker_notes import live_id_in
from photobrowser.photos.text import decode_text, tidy

LIVE_ID = "Apple.ContentIdentifier"

_EXIF_TAGS = {
    "Image": "ImageDescription Make Model Software Orientation DateTime DateTimeOriginal Rating "
    "RatingPercent ExposureTime FNumber ISOSpeedRatings FocalLength Artist Copyright",
    # 0x010e is ImageDescription, which some programs put in the wrong directory.
    "Photo": "0x010e DateTimeOriginal SubSecTimeOriginal DateTimeDigitized OffsetTimeOriginal OffsetTime "
    "ExposureTime ShutterSpeedValue FNumber ApertureValue ISOSpeedRatings RecommendedExposureIndex "
    "FocalLength LensModel LensSpecification",
    "GPSInfo": "GPSLatitude GPSLatitudeRef GPSLongitude GPSLongitudeRef GPSStatus GPSDateStamp GPSTimeStamp",
    "Iop": "InteroperabilityIndex",
    "PanasonicRaw": "Orientation",
    # Maker notes
    "Canon": "LensModel",
    "Fujifilm": "Rating",
    "Nikon3": "Lens",
    "OlympusEq": "LensModel",
    "Panasonic": "LensType",
    "Sony1": "Rating",
    "Sony2": "Rating",
}
_EXIF_TEXT = frozenset(f"Exif.{group}.{tag}" for group, tags in _EXIF_TAGS.items() for tag in tags.split())
_EXIF_WINDOWS = ("Exif.Image.XPComment", "Exif.Image.XPTitle", "Exif.Image.XPKeywords")
_USER_COMMENT = "Exif.Photo.UserComment"
_MAKER_NOTE = exiv2.ExifKey("Exif.Photo.MakerNote")
_EXIF_KEYS = {name: exiv2.ExifKey(name) for name in (*_EXIF_TEXT, *_EXIF_WINDOWS, _USER_COMMENT)}
_WANTED_IPTC = re.compile(
    r"Caption|ObjectName|Headline|Keywords|(Date|Time)Created|SubLocation|City|ProvinceState|Country(Name|Code)"
    r"|Byline|Copyright"
)
# The rest is mostly the settings and history of editors, which may run to thousands of fields.
_WANTED_XMP = re.compile(
    r"Xmp\.(dc|xmp|exif|exifEX|aux|tiff|photoshop|iptc|iptcExt|lr|digiKam|mwg-rs|MP|MicrosoftPhoto|acdsee[\w-]*"
    r"|mediapro|drone-dji)\."
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NUMBER = re.compile(r"([-+]?\d{1,20}(?:\.\d{1,30})?)(?:/([-+]?\d{1,20}))?", re.ASCII)


class Fields(dict[str, list[str]]):
    """Of one file. Wherever several keys are given, the preferred one comes first."""

    def texts(self, *keys: str) -> tuple[str, ...]:
        return distinct(text for key in keys for text in self.get(key, ()))

    def first(self, *keys: str) -> str:
        return next(iter(self.texts(*keys)), "")


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """Tidied, and without the blank ones."""
    return tuple(dict.fromkeys(filter(None, map(tidy, texts))))


def number(text: str) -> float | None:
    """A decimal or a fraction. Cameras write 0/0 for what they do not know."""
    match = _NUMBER.fullmatch(text)
    denominator = int(match[2] or 1) if match else 0
    return float(match[1]) / denominator if match and denominator else None


def exif_fields(image: Any) -> Fields:
    exif = image.exifData()
    fields = Fields()
    end = exif.end()
    for name, key in _EXIF_KEYS.items():
        found = exif.findKey(key)
        if found == end:
            continue
        value = found.value()
        if name in _EXIF_TEXT:
            text = _legacy_text(found.toString())
        elif not value.size() or not hasattr(value, "data"):
            continue
        elif name == _USER_COMMENT:
            text = _user_comment(bytes(value.data()), image.byteOrder() == exiv2.ByteOrder.bigEndian)
        else:
            text = bytes(value.data()).decode("utf-16-le", "ignore")
        fields[name] = [text.partition("\0")[0]]
    if fields.first("Exif.Image.Make") == "Apple":
        note = exif.findKey(_MAKER_NOTE)
        if note != end and note.value().size() and hasattr(note.value(), "data"):
            fields[LIVE_ID] = [live_id_in(bytes(note.value().data()))]
    return fields


def iptc_fields(image: Any) -> Fields:
    fields = Fields()
    for datum in image.iptcData():
        if _WANTED_IPTC.fullmatch(datum.tagName()):
            fields.setdefault(datum.key(), []).append(_legacy_text(datum.toString()))
    return fields


def xmp_fields(image: Any) -> Fields:
    fields = Fields()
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


def comment_of(image: Any) -> str:
    """A JPEG file's. Cameras and encoders keep binary records there too."""
    text = image.comment().rstrip("\0")
    return "" if _BINARY.search(text) else _legacy_text(text)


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
    text = body.partition(b"\0")[0].decode("utf-8", "surrogateescape")
    return "" if _BINARY.search(text) else _legacy_text(text)  # cameras keep binary records here


def _legacy_text(text: str) -> str:
    """EXIF and IPTC text has no reliable encoding. exiv2 hands over what is not UTF-8 as surrogates."""
    if not re.search("[\udc80-\udcff]", text):
        return text
    try:
        return decode_text(text.encode("utf-8", "surrogateescape"))
    except PhotobrowserError:
        return ""
