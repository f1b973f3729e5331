"""Choosing the moment at which a photo was taken, from all the dates that it comes with."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import filterfalse

from photobrowser.photos.metadata import zones
from photobrowser.photos.metadata.dates import (
    date_in_field,
    date_in_name,
    date_in_prose,
    is_placeholder,
    offset_in_field,
    period_in_field,
)
from photobrowser.photos.metadata.description import Position
from photobrowser.photos.metadata.fields import Fields, number

EXIF_TAKEN = "Exif.Photo.DateTimeOriginal", "Exif.Image.DateTimeOriginal"
XMP_TAKEN = "Xmp.exif.DateTimeOriginal", "Xmp.photoshop.DateCreated"
_FILE_MADE = "Exif.Photo.DateTimeDigitized", "Xmp.xmp.CreateDate"  # for a scan, long after the photo
_EXIF_OFFSET = "Exif.Photo.OffsetTimeOriginal", "Exif.Photo.OffsetTime"
PNG_CREATION_TIME = "Png.CreationTime"
# They keep the camera's name, and set DateTime to when they saved the file.
_EDITORS = re.compile(
    r"adobe|photoshop|lightroom|gimp|picasa|acd ?s|digikam|darktable|rawtherapee|paint|affinity|capture|dxo"
    r"|snapseed|shotwell|gthumb|irfanview|xnview|pixelmator|luminar|quicktime|iphoto|aperture|windows|viewnx",
    re.IGNORECASE,
)
_ZONE_STEP = timedelta(minutes=15)
MAX_OFFSET = timedelta(hours=14)
_DAY = timedelta(days=1)
_FIRST_GPS_YEAR = 1990  # a receiver without a fix writes 1970 or 1980


def own_date(fields: Fields) -> str | None:
    """The file's own. No editor changes it by saving, so it helps to know the photo again."""
    return _first(fields, *EXIF_TAKEN) or _stated(fields) or _first(fields, *_FILE_MADE)


def date_taken(
    own: Fields, sidecar: Fields, takeout: datetime | None, name: str, position: Position | None
) -> str | None:
    """`takeout` is in UTC."""
    in_file = own_date(own)
    if corrected := _sidecar_correction(sidecar, in_file, _exif_offset(own)):
        return corrected
    # Google reads the camera's date, so a different one is the user's. It may have missed another field's.
    is_stated = not _first(own, *EXIF_TAKEN) and _stated(own)
    if takeout and not (in_file and (is_stated or _is_within_a_day(takeout, in_file, position))):
        return _local(takeout, own, name, position)
    return (
        in_file
        or date_in_prose(own.first(PNG_CREATION_TIME))
        or _by_the_cameras_clock(own, name, position)
        or date_in_name(name, position)
        or _first(sidecar, *_FILE_MADE)
    )


def _first(fields: Fields, *keys: str) -> str | None:
    return next(filter(None, map(date_in_field, fields.texts(*keys))), None)


def _stated(fields: Fields) -> str | None:
    """In XMP or IPTC."""
    iptc = fields.first("Iptc.Application2.DateCreated"), fields.first("Iptc.Application2.TimeCreated")
    return _first(fields, *XMP_TAKEN) or date_in_field(" ".join(iptc))


def _exif_offset(own: Fields) -> timedelta | None:
    return offset_in_field(own.first(*_EXIF_OFFSET))


def _sidecar_correction(sidecar: Fields, in_file: str | None, file_offset: timedelta | None) -> str | None:
    """The sidecar's date, unless it only restates the file's."""
    written = next(filterfalse(is_placeholder, sidecar.texts(*XMP_TAKEN)), "")
    found = date_in_field(written)
    if not found or not in_file:
        return found
    if "T" not in found or "T" not in in_file:
        return None if in_file.startswith(period_in_field(written) or found) else found
    ours, its = datetime.fromisoformat(in_file), datetime.fromisoformat(found)
    if not re.search(r"[T ]\d+:\d\d:\d\d", written):  # XMP lets the seconds be left out
        ours = ours.replace(second=0)
    is_in_another_zone = offset_in_field(written) not in (None, file_offset) and _is_an_offset(its - ours)
    return None if its == ours or is_in_another_zone else found


def _is_an_offset(difference: timedelta) -> bool:
    return abs(difference) <= MAX_OFFSET and not difference % _ZONE_STEP


def _is_within_a_day(moment: datetime, local: str, position: Position | None) -> bool:
    def is_near(zone: tzinfo | None) -> bool:
        return abs(zones.local_time(moment, zone) - datetime.fromisoformat(local)) <= _DAY

    # The first test settles nearly all, without looking up a zone.
    difference = moment.replace(tzinfo=None) - datetime.fromisoformat(local)
    return abs(difference) <= _DAY - MAX_OFFSET or is_near(zones.zone_at(position) or UTC)


def _local(moment: datetime, own: Fields, name: str, position: Position | None) -> str:
    """By the zone at the position, else the one that the file states, else the one that its name implies."""
    zone = zones.zone_at(position)
    if zone is None and (offset := _exif_offset(own)) is not None:
        zone = timezone(offset)
    if zone is None and (named := date_in_name(name)) and "T" in named:
        offset = datetime.fromisoformat(named) - moment.replace(tzinfo=None)
        if offset and _is_an_offset(offset):  # some phones name their files in UTC
            return named
    return zones.local_time(moment, zone).isoformat(timespec="seconds")


def _by_the_cameras_clock(own: Fields, name: str, position: Position | None) -> str | None:
    changed = _first(own, "Exif.Image.DateTime")
    gps = _gps_time(own)
    if changed and not _EDITORS.search(own.first("Exif.Image.Software")):
        if gps and _is_within_a_day(gps, changed, position):
            return changed
        if own.first("Exif.Image.Make", "Exif.Image.Model"):
            return changed
    return _local(gps, own, name, position) if gps else None


def _gps_time(own: Fields) -> datetime | None:
    day = _first(own, "Exif.GPSInfo.GPSDateStamp")
    parts = [number(part) for part in own.first("Exif.GPSInfo.GPSTimeStamp").split()]
    if day and len(parts) == 3 and None not in parts:
        written = "{} {:02}:{:02}:{:02}".format(day[:10], *(int(part or 0) for part in parts))
    else:
        written = own.first("Xmp.exif.GPSTimeStamp")
    found = date_in_field(written)
    if not found or "T" not in found or int(found[:4]) < _FIRST_GPS_YEAR:
        return None
    return datetime.fromisoformat(found).replace(tzinfo=UTC)
