"""Photos as the API and the window show them."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from photobrowser.photos.metadata.description import Shot, Written
from photobrowser.places.address import Address
from photobrowser.store import lines, places, roots
from photobrowser.store.database import Database
from photobrowser.store.values import decode_json, decode_path

CHUNK = 2048  # photos that are listed at a time

_PHOTOS = f"""SELECT photos.id, address, {roots.PATH}, taken, width, height, latitude, longitude, camera,
    rating, is_favourite, is_hidden, duration FROM photos JOIN metadata ON photo = photos.id
    LEFT JOIN pictures ON pictures.id = picture WHERE failure IS NULL"""


@dataclass(frozen=True)
class Place:
    """Each part is None where it is unknown. Far from any town, `city` is "near" and the nearest one."""

    city: str | None
    region: str | None
    country: str | None


@dataclass(frozen=True)
class Photo:
    """One picture file. `width` and `height` are upright, and None until the photo is analysed."""

    path: str
    captions: tuple[str, ...]
    caption_sources: tuple[str, ...]
    title: str | None
    keywords: tuple[str, ...]
    people: tuple[str, ...]
    taken: str | None
    width: int | None
    height: int | None
    latitude: float | None = None
    longitude: float | None = None
    place: Place | None = None
    camera: str | None = None
    rating: int | None = None
    favourite: bool = False
    hidden: bool = False
    albums: tuple[str, ...] = ()
    kind: str = "photo"  # or "video"
    duration: float | None = None  # of a video, in seconds
    text: str | None = None  # what was read in the picture, line by line


@dataclass(frozen=True)
class Properties:
    """What the window shows of a file beside its `Photo`."""

    size: int  # bytes
    shot: Shot
    address: Address | None


def every(db: Database) -> Iterator[Photo]:
    by_address = {id: _place(address) for id, address in places.addresses(db).items()}
    cursor = db.execute(f"{_PHOTOS} ORDER BY root, path")
    while rows := cursor.fetchmany(CHUNK):
        written = lines.of_photos(db, [row[0] for row in rows])
        for photo, address, *rest in rows:
            yield _photo(written.get(photo, Written()), by_address.get(address), rest)


def at(db: Database, path: str) -> Photo | None:
    row = db.execute(f"{_PHOTOS} AND root = ? AND path = ?", roots.locate(db, path)).fetchone()
    if row is None:
        return None
    address = places.address_of(db, row[0])
    return _photo(lines.of(db, row[0]), _place(address) if address else None, row[2:])


def properties_at(db: Database, path: str) -> Properties | None:
    sql = "SELECT id, size, details FROM photos JOIN metadata ON photo = id WHERE root = ? AND path = ?"
    row = db.execute(sql, roots.locate(db, path)).fetchone()
    if row is None:
        return None
    photo, size, details = row
    return Properties(size, Shot(**decode_json(details or "{}")), places.address_of(db, photo))


def _photo(written: Written, place: Place | None, columns: Sequence[Any]) -> Photo:
    *others, duration = columns
    path, taken, width, height, latitude, longitude, camera, rating, is_favourite, is_hidden = others
    captions = written.captions
    return Photo(
        decode_path(path),
        tuple(caption.text for caption in captions),
        tuple(caption.source for caption in captions),
        written.title,
        written.keywords,
        written.people,
        taken,
        width,
        height,
        latitude,
        longitude,
        place,
        camera and sys.intern(camera),
        rating,
        bool(is_favourite),
        bool(is_hidden),
        kind="photo" if duration is None else "video",
        duration=duration or None,
    )


def _place(address: Address) -> Place | None:
    parts = address.city_label, address.region.text, address.country.text
    return Place(*(part or None for part in parts)) if any(parts) else None
