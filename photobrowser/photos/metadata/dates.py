"""Dates as ISO local time without an offset, or as a bare date where that is all there is."""

import re
from datetime import date, datetime

_FIELD = re.compile(
    r"\s*(\d{4})[-:/.](\d\d?)[-:/.](\d\d?)(?:[T ]+(\d\d?)[:.](\d\d)(?:[:.](\d\d))?)?", re.ASCII
)
_PERIOD = re.compile(r"\s*(1[89]\d\d|20\d\d)(?:[-:](\d\d))?(?:[-:]00)?\s*", re.ASCII)
_YEAR = r"(?<!\d)((?:19|20)\d\d)"
_IN_NAME = tuple(
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}(\d\d)(\d\d)[-_ T](\d\d)(\d\d)(\d\d)(?:\d{{3}})?(?!\d|[a-f]+\d)",
        rf"{_YEAR}[-_.](\d\d)[-_.](\d\d)(?:[-_ T]| at | um | à )"
        r"(\d\d?)[-_.:h]?(\d\d)[-_.:m]?(\d\d)(?!\d)(?:\s?([ap])m\b)?",
        rf"{_YEAR}[-_.](\d\d)[-_.](\d\d)(?!\d)",
        # Eight digits alone may be a counter or an id; they count after a camera's or an app's prefix.
        rf"^(?:IMG|PXL|VID|PANO|WP|Screenshot)[-_]{_YEAR}(\d\d)(\d\d)[-_]",
    )
)


def date_in_field(value: str) -> str | None:
    """An EXIF, XMP or IPTC date. The offset is dropped, since the time is already local."""
    if match := _PERIOD.fullmatch(value):  # as people date a scan; it counts from its first day
        return _iso([int(match[1]), int(match[2] or 1) or 1, 1])
    match = _FIELD.match(value)
    return _iso([int(part) for part in match.groups() if part]) if match else None


def date_in_name(name: str) -> str | None:
    for pattern in _IN_NAME:
        if match := pattern.search(name):
            parts = [part for part in match.groups() if part]
            numbers = [int(part) for part in parts[:6]]
            if len(parts) == 7:
                numbers[3] = numbers[3] % 12 + (12 if parts[6].lower() == "p" else 0)
            if found := _iso(numbers):
                return found
    return None


def date_of_timestamp(seconds: int) -> str | None:
    """A UTC timestamp in this computer's time zone, the best guess at where the photo was taken."""
    try:
        return datetime.fromtimestamp(seconds).isoformat() if seconds else None
    except (OverflowError, OSError, ValueError):
        return None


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
