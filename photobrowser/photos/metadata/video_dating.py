"""Choosing the moment at which a video was recorded. Its header has that in UTC, where it has it at all."""

from datetime import UTC, datetime, timedelta, timezone

from photobrowser.photos.metadata import zones
from photobrowser.photos.metadata.dates import (
    date_in_field,
    date_in_name,
    is_placeholder,
    offset_in_field,
    period_in_field,
)
from photobrowser.photos.metadata.dating import EXIF_TAKEN, MAX_OFFSET, XMP_TAKEN, date_taken
from photobrowser.photos.metadata.description import Position
from photobrowser.photos.metadata.fields import Fields
from photobrowser.photos.videos.tags.raw import Tag

_XMP_MADE = "Xmp.xmp.CreateDate"
_CLOCK_ZEROS = ("1904-01-01", "1970-01-01")  # a clock that was never set has run on since
_SLACK = timedelta(minutes=2)  # between a file's name and its header, beside the video's length


def own_video_date(own: Fields) -> str | None:
    """The file's own, in whatever zone it has it."""
    local, moment = _stated(own)
    return local or (moment.replace(tzinfo=None).isoformat() if moment else None)


def video_date_taken(
    own: Fields,
    sidecar: Fields,
    takeout: datetime | None,
    name: str,
    position: Position | None,
    duration: float,
) -> str | None:
    """A sidecar and Takeout correct it as they do a photo's."""
    local, moment = _stated(own)
    if moment and not (local and ("T" in local or not _is_about(local, moment))):
        local = _local(moment, own, name, position, timedelta(seconds=duration))
    # digiKam copies the header's UTC into its sidecar, without a zone.
    corrections = Fields(
        {key: [each for each in sidecar.texts(key) if not _restates(each, own)] for key in XMP_TAKEN}
    )
    in_file = Fields({EXIF_TAKEN[0]: [local or ""]})
    return date_taken(in_file, Fields(sidecar | corrections), takeout, name, position)


def _stated(own: Fields) -> tuple[str | None, datetime | None]:
    """The best date that is local, and the best that is in UTC."""
    written = [
        *(each for each in own.texts(*XMP_TAKEN) if not _restates(each, own)),
        *own.texts(Tag.RECORDED),
        *(each for each in own.texts(_XMP_MADE) if not _restates(each, own)),
        *(each for each in own.texts(Tag.DATE) if not period_in_field(each)),
        *(f"{each}Z" for each in own.texts(Tag.CREATED)),
    ]
    local = None
    for text in written:
        found = date_in_field(text)
        if not found or is_placeholder(text) or found.startswith(_CLOCK_ZEROS):
            continue
        if text.endswith("Z") and "T" in found:
            moment = datetime.fromisoformat(found).replace(tzinfo=UTC)
            return local or _same_moment_in_a_zone(written, moment), moment
        local = local or found
    return local, None


def _same_moment_in_a_zone(written: list[str], moment: datetime) -> str | None:
    for text in written:
        found, offset = date_in_field(text), offset_in_field(text)
        if found and offset and datetime.fromisoformat(found).replace(tzinfo=timezone(offset)) == moment:
            return found
    return None


def _restates(text: str, own: Fields) -> bool:
    """Whether it is the header's time in UTC once more."""
    return not offset_in_field(text) and date_in_field(text) in map(date_in_field, own.texts(Tag.CREATED))


def _is_about(day: str, moment: datetime) -> bool:
    return abs(datetime.fromisoformat(day).date() - moment.date()) <= timedelta(days=1)


def _local(moment: datetime, own: Fields, name: str, position: Position | None, length: timedelta) -> str:
    """By the offset that it states, else the zone at its position, else its name, else this computer's."""
    offset = offset_in_field(own.first(Tag.OFFSET))
    zone = zones.zone_at(position) if offset is None else timezone(offset)
    if zone is None and (named := date_in_name(name)) and "T" in named:
        # Android names a video when the recording starts, and writes its header at the end.
        apart = abs(datetime.fromisoformat(named) - moment.replace(tzinfo=None))
        is_named_in_utc = name.upper().startswith("PXL_")
        if apart <= MAX_OFFSET + length + _SLACK and not is_named_in_utc:
            return named
    return zones.local_time(moment, zone).isoformat(timespec="seconds")
