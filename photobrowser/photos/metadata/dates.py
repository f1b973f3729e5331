"""Dates as ISO local time without an offset, or as a bare date where that is all there is."""

import re
from datetime import date, datetime, timedelta

from photobrowser.photos.metadata import zones
from photobrowser.photos.metadata.description import Position

_FIELD = re.compile(
    r"\s*(\d{4})[-:/.](\d\d?)[-:/.](\d\d?)(?:[T ]+(\d\d?)[:.](\d\d)(?:[:.](\d\d))?)?", re.ASCII
)
_PERIOD = re.compile(r"\s*(1[89]\d\d|20\d\d)(?:[-:](\d\d))?(?:[-:]00)?\s*", re.ASCII)
_OFFSET = re.compile(r"(?:^|:\d\d(?:\.\d+)? ?)(?:Z|([-+])(0\d|1[0-4])(?::?([0-5]\d))?)$", re.ASCII)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?![\d:])"
_IN_PROSE = (re.compile(rf"{_DAY}\.? {_MONTH}", re.ASCII), re.compile(rf"\b{_MONTH} {_DAY}", re.ASCII))
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])m\b)?", re.ASCII)
_YEAR = r"(?<!\d)((?:19|20)\d\d)"
_IN_NAME = tuple(
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}(\d\d)(\d\d)[-_ T](\d\d)(\d\d)(\d\d)(?:\d{{3}})?(?!\d|[a-f]+\d)",
        rf"{_YEAR}[-_.](\d\d)[-_.](\d\d)(?:[-_ T]| at | um | à )"
        r"(\d\d?)[-_.:h]?(\d\d)[-_.:m]?(\d\d)(?!\d)(?:\s?([ap])m\b)?",
        rf"{_YEAR}[-_.](\d\d)[-_.](\d\d)(?!\d)",
        rf"(?:^|_)(?:(?:MV)?IMG|VID|PANO|BURST|Screenshot|Snapshot|Photo|PIC|DJI|WIN)[-_]?"
        rf"{_YEAR}(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(?:\d{{3}})?(?!\d)",
        # Eight digits alone may be a counter or an id; they count after a camera's or an app's prefix.
        rf"^(?:IMG|PXL|VID|PANO|WP|Screenshot)[-_]{_YEAR}(\d\d)(\d\d)[-_]",
    )
)
# Seconds or milliseconds from 2004 to 2036. Messenger's "received_" and "Snapchat-" are followed by ids.
_UNIX_TIME = re.compile(
    r"(?:FB_IMG|mmexport|wx_camera|microMsg|LINE|FaceApp|Screenshot|IMG|image|photo)[-_.]?"
    r"((?:1[1-9]|20)\d{8})(?:\d{3})?(?![\da-z])",
    re.ASCII | re.IGNORECASE,
)
_FIRST_PHOTOGRAPH = "1826"  # Windows counts from 1601, and .NET from the year 1
_MAC_EPOCH = "1904-01-01T00:00:00"
_UNIX_EPOCH = datetime(1970, 1, 1)


def date_in_field(value: str) -> str | None:
    """An EXIF, XMP or IPTC date. The offset is dropped, since the time is already local."""
    if match := _PERIOD.fullmatch(value):  # as people date a scan; it counts from its first day
        return _iso([int(match[1]), int(match[2] or 1) or 1, 1])
    match = _FIELD.match(value)
    return _iso([int(part) for part in match.groups() if part]) if match else None


def period_in_field(value: str) -> str | None:
    """Such as "2018" or "2018-07", where the field says no more than that."""
    match = _PERIOD.fullmatch(value)
    return "-".join(part for part in match.groups() if part and int(part)) if match else None


def is_placeholder(value: str) -> bool:
    """The zero of a program's clock, written for "no date". People date scans to 1970, but with no zone."""
    found = date_in_field(value) or ""
    offset = offset_in_field(value)
    if found < _FIRST_PHOTOGRAPH or found == _MAC_EPOCH:
        return True
    return offset is not None and datetime.fromisoformat(found) - _UNIX_EPOCH == offset


def offset_in_field(value: str) -> timedelta | None:
    """From UTC: the end of an XMP date, or EXIF's field of its own."""
    match = _OFFSET.search(value)
    if not match:
        return None
    offset = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
    return -offset if match[1] == "-" else offset


def date_in_prose(text: str) -> str | None:
    """PNG allows any form, and suggests "Wed, 5 Apr 2023 10:11:12 +0200". "05/04/2023" could be two days."""
    if found := date_in_field(text):
        return found
    text = " ".join(text.lower().split())
    day = next(filter(None, (pattern.search(text) for pattern in _IN_PROSE)), None)
    year = re.search(rf"(?<![-+]){_YEAR}(?!\d)", text, re.ASCII)
    if not day or not year:
        return None
    numbers = [int(year[1]), _MONTHS.index(day["month"]) + 1, int(day["day"])]
    if time := _TIME.search(text):
        numbers += [_hour(int(time[1]), time[4]), int(time[2]), int(time[3] or 0)]
    return _iso(numbers)


def date_in_name(name: str, position: Position | None = None) -> str | None:
    for pattern in _IN_NAME:
        if match := pattern.search(name):
            parts = [part for part in match.groups() if part]
            numbers = [int(part) for part in parts[:6]]
            if len(parts) == 7:
                numbers[3] = _hour(numbers[3], parts[6])
            if found := _iso(numbers):
                return found
    if (match := _UNIX_TIME.match(name)) and (moment := zones.of_timestamp(int(match[1]))):
        return zones.local_time(moment, zones.zone_at(position)).isoformat()
    return None


def _hour(hour: int, half_of_day: str | None) -> int:
    """`half_of_day` is the first letter of AM or PM."""
    if not half_of_day:
        return hour
    return hour % 12 + (12 if half_of_day.lower() == "p" else 0)


def _iso(numbers: list[int]) -> str | None:
    try:
        day = date(*numbers[:3])
    except ValueError:  # cameras with an unset clock write 0000:00:00
        return None
    if len(numbers) > 3:
        hour, minute, second = [*numbers[3:], 0][:3]
        if hour < 24 and minute < 60 and second < 60:
            return f"{day}T{hour:02}:{minute:02}:{second:02}"
    return day.isoformat()
