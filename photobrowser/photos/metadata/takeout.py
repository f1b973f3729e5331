"""Reading the JSON file that Google Takeout puts beside a photo."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata import zones
from photobrowser.photos.metadata.description import Position
from photobrowser.photos.metadata.positions import checked
from photobrowser.photos.text import parse_json, read_text, tidy

_ALBUM_KEYS = frozenset(("access", "albumData", "date"))


@dataclass(frozen=True)
class Takeout:
    description: str = ""
    people: tuple[str, ...] = ()
    taken: datetime | None = None  # in UTC
    position: Position | None = None
    is_favourite: bool = False


def read_takeout(path: Path) -> Takeout:
    record = parse_json(read_text(path, MAX_SIDECAR_BYTES))
    if not isinstance(record, dict) or ("photoTakenTime" not in record and _ALBUM_KEYS & record.keys()):
        return Takeout()
    people = record.get("people")
    names = [_text(person, "name") for person in people] if isinstance(people, list) else []
    try:
        taken = zones.of_timestamp(int(record["photoTakenTime"]["timestamp"]))
    except (KeyError, TypeError, ValueError, OverflowError):
        taken = None
    return Takeout(
        description=_text(record, "description"),
        people=tuple(filter(None, names)),
        taken=taken,
        # The first holds what the user set in Google Photos, and the second what the file said.
        position=_position(record.get("geoData")) or _position(record.get("geoDataExif")),
        is_favourite=record.get("favorited") is True,
    )


def _position(record: object) -> Position | None:
    if not isinstance(record, dict):
        return None
    latitude, longitude = record.get("latitude"), record.get("longitude")
    return checked(*(each if type(each) in (int, float) else None for each in (latitude, longitude)))


def _text(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return tidy(value) if isinstance(value, str) else ""
