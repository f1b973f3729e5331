"""What a video says about itself, before any of it is chosen."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata.fields import Fields
from photobrowser.photos.text import decode_text
from photobrowser.photos.videos.containers.layout import Span


class Tag(StrEnum):
    """Keys of `Fields`, beside those of EXIF and XMP."""

    TITLE = "Video.Title"
    SHOWN_NAME = "Video.ShownName"  # stands in for a title
    DESCRIPTION = "Video.Description"
    COMMENT = "Video.Comment"
    KEYWORD = "Video.Keyword"
    KEYWORD_LIST = "Video.Keywords"  # with commas or semicolons between them
    STARS = "Video.Stars"
    PERCENT = "Video.Percent"  # Windows' rating
    MAKE = "Video.Make"
    MODEL = "Video.Model"
    POSITION = "Video.Position"  # in the form of ISO 6709
    RECORDED = "Video.Recorded"  # a local date, unless it ends in Z
    DATE = "Video.Date"  # the same, but less sure to be that of the recording
    CREATED = "Video.Created"  # the header's date, in UTC
    OFFSET = "Video.Offset"  # of the local time from that


@dataclass
class RawTags:
    fields: Fields = field(default_factory=Fields)
    xmp: bytes = b""

    def add(self, key: str, value: str | bytes) -> None:
        self.fields.setdefault(key, []).append(value if isinstance(value, str) else text_of(value))


def content(data: Data, span: Span) -> bytes:
    """Of a part that holds metadata, as far as that can reasonably go."""
    return data[span.start : min(span.end, span.start + MAX_SIDECAR_BYTES)]


def text_of(value: bytes, legacy_encoding: str | None = None) -> str:
    """Up to its end marker. The containers ask for UTF-8, and older programs do not care."""
    if value.startswith((b"\xfe\xff", b"\xff\xfe")):
        return value.decode("utf-16", "ignore").partition("\0")[0]
    value = value.partition(b"\0")[0]
    with suppress(UnicodeDecodeError):
        return value.decode()
    with suppress(PhotobrowserError):
        return value.decode(legacy_encoding) if legacy_encoding else decode_text(value)
    return value.decode(errors="replace")
