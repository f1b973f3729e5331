"""A video's tags in the form of a photo's metadata, so that the same rules choose among them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.extras import VIDEOS
from photobrowser.photos.limits import is_out_of_reach
from photobrowser.photos.metadata import boilerplate
from photobrowser.photos.metadata.description import VIDEO_COMMENT, VIDEO_DESCRIPTION, Caption
from photobrowser.photos.metadata.embedded import Metadata, read_packet
from photobrowser.photos.metadata.fields import Fields, distinct
from photobrowser.photos.metadata.video_dating import own_video_date
from photobrowser.photos.text import decode_text
from photobrowser.photos.videos.containers import layout_of, mapped
from photobrowser.photos.videos.tags import quicktime, riff
from photobrowser.photos.videos.tags.raw import RawTags, Tag

_READERS = {"mov": quicktime.read, "avi": riff.read}
_ISO_6709 = re.compile(r"([-+])(\d{1,7})(\.\d+)?([-+])(\d{1,7})(\.\d+)?", re.ASCII)


@dataclass(frozen=True)
class Tags:
    metadata: Metadata = field(default_factory=Metadata)
    duration: float | None = None
    is_complete: bool = True  # False where the file was out of reach


def read_tags(path: Path) -> Tags:
    """A file that is refused has none; decoding reports it."""
    found = RawTags()
    try:
        with mapped(path) as (_, data):
            layout = layout_of(data)
            if layout.demuxer in _READERS:
                _READERS[layout.demuxer](data, found)
        duration = layout.duration
        if duration is None:
            if not VIDEOS.is_installed:
                return Tags(_metadata(found), is_complete=False)
            from photobrowser.photos.videos.tags import streams

            duration = streams.read(path, found)
    except PhotobrowserError as error:
        return Tags(is_complete=not is_out_of_reach(error))
    return Tags(_metadata(found), duration)


def _metadata(found: RawTags) -> Metadata:
    """XMP comes first: it is what a photo program wrote."""
    xmp = Metadata(problems=("its XMP metadata is damaged and could not be read",) if found.xmp else ())
    if found.xmp:
        with suppress(PhotobrowserError):
            xmp = read_packet(decode_text(found.xmp))
    own = found.fields
    fields = Fields(own | xmp.fields)
    listed = (word for text in own.texts(Tag.KEYWORD_LIST) for word in re.split("[,;]", text))
    as_for_a_photo = {
        "Xmp.dc.subject": distinct([*own.texts(Tag.KEYWORD), *listed]),
        "Xmp.xmp.Rating": own.texts(Tag.STARS),
        "Xmp.MicrosoftPhoto.Rating": own.texts(Tag.PERCENT),
        **_position(own.first(Tag.POSITION)),
    }
    for key, texts in as_for_a_photo.items():
        fields[key] = list(fields.texts(key) or texts)
    descriptions = [
        *xmp.descriptions,
        *(Caption(text, VIDEO_DESCRIPTION) for text in own.texts(Tag.DESCRIPTION)),
        *(
            Caption(text, VIDEO_COMMENT)
            for text in own.texts(Tag.COMMENT)
            if not boilerplate.is_by_a_program(text) or boilerplate.may_be_by_a_person(text)
        ),
    ]
    return replace(
        xmp,
        descriptions=tuple(each for each in descriptions if not boilerplate.is_video_filler(each.text)),
        titles=tuple(
            text
            for text in (*xmp.titles, *own.texts(Tag.TITLE, Tag.SHOWN_NAME))
            if not boilerplate.is_video_filler(text)
        ),
        taken=own_video_date(fields),
        orientation=None,
        make=own.first(Tag.MAKE) or xmp.make,
        model=own.first(Tag.MODEL) or xmp.model,
        fields=fields,
    )


def _position(text: str) -> dict[str, tuple[str, ...]]:
    """ISO 6709 has degrees, or degrees and minutes, or seconds too, told apart by the number of digits."""
    match = _ISO_6709.match(text)
    if not match:
        return {}
    found: dict[str, tuple[str, ...]] = {}
    axes = (("Latitude", "NS", 2, match.groups("")[:3]), ("Longitude", "EW", 3, match.groups("")[3:]))
    for axis, letters, width, (sign, digits, fraction) in axes:
        parts = [digits[:width], digits[width : width + 2], digits[width + 2 :]]
        found[f"Xmp.exif.GPS{axis}"] = (",".join(filter(None, parts)) + fraction + letters[sign == "-"],)
    return found
