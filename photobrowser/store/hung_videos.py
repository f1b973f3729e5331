"""The videos that hung their decoder. Each try takes minutes, so they are not tried at every run."""

from collections.abc import Mapping

from photobrowser.store import properties
from photobrowser.store.database import Database

PAUSE = 24 * 3600  # seconds; the cause may have been a slow drive
REASON = "reading it took too long, so it is left alone for a day or until it changes"
_PROPERTY = "hung videos"
Stamp = tuple[int, int, int]  # a file's size and times


def recent(db: Database, now: float) -> dict[str, Stamp]:
    """The stamp that each such file had then, by its path."""
    return {path: (size, mtime, ctime) for path, (_, (size, mtime, ctime)) in _recent(db, now).items()}


def note(db: Database, path: str, stamp: Stamp, now: float) -> None:
    properties.put(db, _PROPERTY, {**_recent(db, now), path: (now, stamp)})


def _recent(db: Database, now: float) -> Mapping[str, tuple[float, Stamp]]:
    noted = properties.get(db, _PROPERTY, {})
    return {path: each for path, each in noted.items() if abs(now - each[0]) < PAUSE}
