"""Writing the metadata of an exported file.

It is written anew from a short list of fields. So nothing of the original gets out unasked: no maker note,
preview, serial number or editor's history, any of which may hold a position.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import exiv2

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.export.records import Facts
from photobrowser.photos.metadata.description import Shot
from photobrowser.places.address import WrittenPlace

DPI = 300  # the size at which a page layout program first places it
_IPTC = "Iptc.Application2"
_UTF_8 = "\x1b%G"  # as IPTC names it
_SRGB = "1"
_MAX_RATIONAL = 2**31 - 1
_MAX_SHORT = 65535
_SECOND_PARTS = 10_000  # of a second of arc: three millimetres
_PLACE_FIELDS = (  # in the order of `WrittenPlace`, with IPTC's limits in bytes
    ("Xmp.iptc.Location", "SubLocation", 32),
    ("Xmp.photoshop.City", "City", 32),
    ("Xmp.photoshop.State", "ProvinceState", 32),
    ("Xmp.photoshop.Country", "CountryName", 64),
)


@dataclass(frozen=True)
class Provenance:
    """What only the photo's own files say."""

    make: str = ""
    model: str = ""
    shot: Shot = field(default_factory=Shot)
    fraction: str = ""  # of the second in which it was taken
    offset: str = ""  # of that time from UTC, as "+09:00"
    authors: tuple[str, ...] = ()
    copyright: str = ""
    written_place: WrittenPlace | None = None


def embedded_in(jpeg: bytes, facts: Facts, provenance: Provenance) -> bytes:
    """`jpeg` is upright and in sRGB, and has no metadata but its profile."""
    image = exiv2.ImageFactory.open(jpeg)
    image.readMetadata()
    _put_exif(image.exifData(), facts, provenance, (image.pixelWidth(), image.pixelHeight()))
    _put_iptc(image.iptcData(), facts, provenance)
    _put_xmp(image.xmpData(), facts, provenance)
    try:
        image.writeMetadata()
    except exiv2.Exiv2Error as error:
        if error.code != exiv2.ErrorCode.kerTooLargeJpegSegment:
            raise
        raise PhotobrowserError("its caption and keywords are above a JPEG file's limit of 64 kB") from error
    return bytes(image.data())


def sidecar_with(facts: Facts, provenance: Provenance) -> bytes:
    image = exiv2.ImageFactory.create(exiv2.ImageType.xmp)
    xmp = image.xmpData()
    _put_xmp(xmp, facts, provenance)
    xmp["Xmp.xmp.Rating"] = _text(str(facts.rating))  # no stars must also replace the file's own
    if facts.caption:  # Immich would prefer the photo's own to dc:description
        xmp["Xmp.tiff.ImageDescription"] = exiv2.LangAltValue({"x-default": facts.caption})
    if facts.position:
        for axis, degrees, hemisphere in _axes(facts.position):
            xmp[f"Xmp.exif.GPS{axis}"] = _text(f"{int(degrees)},{degrees % 1 * 60:.7f}{hemisphere}")
    return str(image.xmpPacket()).encode()


def _put_exif(exif: Any, facts: Facts, provenance: Provenance, size: tuple[int, int]) -> None:
    shot = provenance.shot
    day, _, time = (facts.taken or "").partition("T")
    fields = {
        "Image.ImageDescription": facts.caption,  # in UTF-8, as the Metadata Working Group advises
        "Image.Make": provenance.make,
        "Image.Model": provenance.model,
        "Image.Artist": "; ".join(provenance.authors),
        "Image.Copyright": provenance.copyright,
        "Image.Orientation": "1",
        "Image.XResolution": f"{DPI}/1",
        "Image.YResolution": f"{DPI}/1",
        "Image.ResolutionUnit": "2",  # inches
        "Image.YCbCrPositioning": "1",
        "Photo.ExifVersion": "48 50 51 50",  # "0232"
        "Photo.FlashpixVersion": "48 49 48 48",
        "Photo.ComponentsConfiguration": "1 2 3 0",
        "Photo.ColorSpace": _SRGB,
        "Photo.PixelXDimension": str(size[0]),
        "Photo.PixelYDimension": str(size[1]),
        # EXIF has no date without a time, and midnight would be an invention.
        "Photo.DateTimeOriginal": time and f"{day.replace('-', ':')} {time}",
        "Photo.SubSecTimeOriginal": time and provenance.fraction,
        "Photo.OffsetTimeOriginal": time and provenance.offset,
        "Photo.LensModel": shot.lens,
        "Photo.ExposureTime": _rational(shot.exposure_time),
        "Photo.FNumber": _rational(shot.f_number),
        "Photo.FocalLength": _rational(shot.focal_length),
        "Photo.ISOSpeedRatings": str(min(shot.iso, _MAX_SHORT)) if shot.iso else "",
        "Photo.RecommendedExposureIndex": str(shot.iso) if _MAX_SHORT <= (shot.iso or 0) < 2**32 else "",
    }
    if facts.position:
        fields["GPSInfo.GPSVersionID"] = "2 3 0 0"
        for axis, degrees, hemisphere in _axes(facts.position):
            minutes, seconds = divmod(round(degrees * 3600 * _SECOND_PARTS), 60 * _SECOND_PARTS)
            fields[f"GPSInfo.GPS{axis}"] = f"{minutes // 60}/1 {minutes % 60}/1 {seconds}/{_SECOND_PARTS}"
            fields[f"GPSInfo.GPS{axis}Ref"] = hemisphere
    for name, value in fields.items():
        if value:
            exif[f"Exif.{name}"] = value


def _put_iptc(iptc: Any, facts: Facts, provenance: Provenance) -> None:
    """Its fields have limits in bytes. XMP has the whole text."""

    def add(name: str, text: str, limit: int) -> None:
        if text:
            cut = text.encode()[:limit].decode(errors="ignore")
            iptc.add(exiv2.IptcKey(f"{_IPTC}.{name}"), exiv2.StringValue(cut))

    iptc["Iptc.Envelope.ModelVersion"] = "4"
    iptc["Iptc.Envelope.CharacterSet"] = _UTF_8
    iptc[f"{_IPTC}.RecordVersion"] = "4"
    add("Caption", facts.caption, 2000)
    add("ObjectName", facts.title, 64)
    add("Copyright", provenance.copyright, 128)
    for keyword in facts.keywords:
        add("Keywords", keyword, 64)
    for author in provenance.authors:
        add("Byline", author, 32)
    for (_, name, limit), text in zip(_PLACE_FIELDS, provenance.written_place or (), strict=False):
        add(name, text, limit)


def _put_xmp(xmp: Any, facts: Facts, provenance: Provenance) -> None:
    for name, text in (
        ("description", facts.caption),
        ("title", facts.title),
        ("rights", provenance.copyright),
    ):
        if text:
            xmp[f"Xmp.dc.{name}"] = exiv2.LangAltValue({"x-default": text})
    for key, texts, kind in (
        ("Xmp.dc.subject", facts.keywords, exiv2.TypeId.xmpBag),
        ("Xmp.dc.creator", provenance.authors, exiv2.TypeId.xmpSeq),
        ("Xmp.iptcExt.PersonInImage", facts.people, exiv2.TypeId.xmpBag),
    ):
        if texts:
            xmp[key] = exiv2.XmpArrayValue(list(texts), kind)
    if facts.taken:
        xmp["Xmp.photoshop.DateCreated"] = _text(
            facts.taken + (provenance.offset if "T" in facts.taken else "")
        )
    if facts.rating:
        xmp["Xmp.xmp.Rating"] = _text(str(facts.rating))
    for (key, _, _), text in zip(_PLACE_FIELDS, provenance.written_place or (), strict=False):
        if text:
            xmp[key] = _text(text)


def _text(text: str) -> Any:
    """exiv2 takes a first word `type=…` for the value's type, unless a space precedes it."""
    return exiv2.XmpTextValue(re.sub("^(?=type=)", " ", text))


def _axes(position: tuple[float, float]) -> list[tuple[str, float, str]]:
    latitude, longitude = position
    return [
        ("Latitude", abs(latitude), "S" if latitude < 0 else "N"),
        ("Longitude", abs(longitude), "W" if longitude < 0 else "E"),
    ]


def _rational(value: float | None) -> str:
    fraction = Fraction(value or 0).limit_denominator(1_000_000)
    return f"{fraction.numerator}/{fraction.denominator}" if 0 < fraction.numerator <= _MAX_RATIONAL else ""
