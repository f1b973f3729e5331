"""Reading EXIF, IPTC and XMP with exiv2, from a photo or from a sidecar."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import exiv2
from PIL import Image

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats import heif
from photobrowser.photos.formats.detection import Data, format_of
from photobrowser.photos.metadata.cameras import camera_name
from photobrowser.photos.metadata.dating import PNG_CREATION_TIME, own_date
from photobrowser.photos.metadata.description import (
    EXIF,
    EXIF_COMMENT,
    JPEG_COMMENT,
    WINDOWS_COMMENT,
    Caption,
)
from photobrowser.photos.metadata.fields import Fields, comment_of, exif_fields, iptc_fields, xmp_fields
from photobrowser.photos.metadata.png_text import creation_time
from photobrowser.photos.text import decode_text, tidy

_LOCK = threading.Lock()  # exiv2's XMP toolkit keeps global state
exiv2.LogMsg.setLevel(exiv2.LogMsg.Level.mute)

_IPTC_RESOURCE = 0x0404  # among the resources in a JPEG's Photoshop segment
_WEBP_EXIF_FLAG = 0x08


@dataclass(frozen=True)
class Metadata:
    """Descriptions and titles are candidates, the preferred one first, and may be boilerplate."""

    descriptions: tuple[Caption, ...] = ()
    titles: tuple[str, ...] = ()
    taken: str | None = None
    fraction: str = ""  # the digits after the point of that second, which tell the frames of a burst apart
    orientation: int | None = None
    make: str = ""
    model: str = ""
    adobe_rgb: bool = False  # a camera's way of saying so without embedding the profile
    sidecar_for: str = ""  # the extension of the file that a sidecar was written for
    problems: tuple[str, ...] = ()  # why some of it could not be read, in words that follow the file's name
    fields: Fields = field(default_factory=Fields, compare=False)  # for what only `describe` needs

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
            if created := creation_time(data):
                found.fields[PNG_CREATION_TIME] = [created]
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

    fields: Fields = field(default_factory=Fields)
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
            self.fields |= exif_fields(image) | iptc_fields(image) | xmp_fields(image)
            if image.imageType() == exiv2.ImageType.jpeg:
                self.fields[JPEG_COMMENT] = [comment_of(image)]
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
        return xmp_fields(image)


def _metadata(fields: Fields) -> Metadata:
    texts, first = fields.texts, fields.first
    sources = {
        EXIF: texts("Exif.Image.ImageDescription", "Exif.Photo.0x010e"),
        "XMP": texts("Xmp.dc.description"),
        "IPTC": texts("Iptc.Application2.Caption"),
        WINDOWS_COMMENT: texts("Exif.Image.XPComment"),
        EXIF_COMMENT: texts("Exif.Photo.UserComment"),
    }
    turned = first("Exif.PanasonicRaw.Orientation", "Exif.Image.Orientation", "Xmp.tiff.Orientation")
    turned = turned.partition(" ")[0]  # some cameras write two numbers
    fraction = first("Exif.Photo.SubSecTimeOriginal")
    return Metadata(
        descriptions=tuple(Caption(text, source) for source, found in sources.items() for text in found),
        titles=texts("Xmp.dc.title", "Iptc.Application2.ObjectName", "Exif.Image.XPTitle"),
        taken=own_date(fields),
        fraction=(fraction.rstrip("0") or "0") if fraction.isdecimal() else "",
        orientation=int(turned) if re.fullmatch("[1-8]", turned) else None,
        make=first("Exif.Image.Make", "Xmp.tiff.Make"),
        model=first("Exif.Image.Model", "Xmp.tiff.Model"),
        adobe_rgb=first("Exif.Iop.InteroperabilityIndex") == "R03",
        sidecar_for=first("Xmp.photoshop.SidecarForExtension"),
        fields=fields,
    )
