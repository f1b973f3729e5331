"""Turning a time in UTC into the local time at a photo's position."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from photobrowser.photos.metadata.description import Position

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def of_timestamp(seconds: int) -> datetime | None:
    """Programs write 0 or -1 for no time. Unlike `fromtimestamp`, this takes 1969 on every system."""
    with suppress(OverflowError):
        return _EPOCH + timedelta(seconds=seconds) if seconds not in (0, -1) else None
    return None


def zone_at(position: Position | None) -> tzinfo | None:
    if position is None:
        return None
    # Few photos need it, and it takes 30 MB of each process that asks.
    from tzfpy import get_tz

    with suppress(ZoneInfoNotFoundError, ValueError):  # a zone newer than this system's list, or none
        return ZoneInfo(get_tz(position.longitude, position.latitude))
    return None


def local_time(moment: datetime, zone: tzinfo | None) -> datetime:
    """Without a zone it is this computer's, the best guess at where its owner takes photos."""
    with suppress(OverflowError, OSError, ValueError):  # Windows knows no local time before 1970
        moment = moment.astimezone(zone)
    return moment.replace(tzinfo=None)
