"""Photos that are only a time, a place and a path, for finding trips without files or networks."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from photobrowser.library import OpenLibrary
from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.photos.metadata.description import Description, Position
from photobrowser.places.address import Address, Name
from photobrowser.search.places import Addresses
from photobrowser.search.trips import found
from photobrowser.store import database, photos, pictures, places, roots

NOON_NS = 12 * 3600 * 10**9  # on 1 January 1970


class Town(NamedTuple):
    city: str
    region: str
    country: str
    latitude: float | None = None
    longitude: float | None = None

    @property
    def address(self):
        return Address(city=Name(self.city), region=Name(self.region), country=Name(self.country))


class Taken(NamedTuple):
    path: str
    time: datetime | None
    town: Town | None = None
    key: str = ""  # of its picture
    rating: int | None = None


HAMBURG = Town("Hamburg", "Hamburg", "Germany", 53.55, 9.99)
KIEL = Town("Kiel", "Schleswig-Holstein", "Germany", 54.32, 10.13)
BREMEN = Town("Bremen", "Bremen", "Germany", 53.08, 8.80)
MUNICH = Town("Munich", "Bavaria", "Germany", 48.14, 11.58)
EDINBURGH = Town("Edinburgh", "Scotland", "United Kingdom", 55.95, -3.19)
INVERNESS = Town("Inverness", "Scotland", "United Kingdom", 57.48, -4.22)
LONDON = Town("London", "England", "United Kingdom", 51.51, -0.13)
NICE = Town("Nice", "Provence", "France", 43.70, 7.27)
ROME = Town("Rome", "Lazio", "Italy", 41.89, 12.48)


def shots(first, days, a_day, town=None, folder="", hour=10, every=1):
    """So many photos a day, a quarter of an hour apart, on `days` days from the ISO date `first`."""
    start = datetime.fromisoformat(first) + timedelta(hours=hour)
    times = [start + timedelta(day * every, minutes=15 * n) for day in range(days) for n in range(a_day)]
    keys = [f"{time:%Y%m%d%H%M}{town.city if town else ''}" for time in times]
    return [
        Taken(f"{folder}/{key}.jpg".lstrip("/"), t, town, key) for key, t in zip(keys, times, strict=True)
    ]


def clues(taken, library_name=""):
    ids = {town: id for id, town in enumerate(dict.fromkeys(each.town for each in taken if each.town), 1)}
    folders = defaultdict(list)
    for row, each in enumerate(taken):
        folders[each.path.rpartition("/")[0]].append(row)
    return found.Clues(
        np.array([each.time or datetime(1970, 1, 1) for each in taken], "datetime64[m]").astype(np.int64),
        np.array([each.time is not None for each in taken], bool),
        np.array([each.town[3:] if each.town else (None, None) for each in taken], float).reshape(-1, 2),
        Addresses(
            np.array([ids.get(each.town, 0) for each in taken], np.int64),
            {id: town.address for town, id in ids.items()},
        ),
        folders,
        library_name,
    )


def store(library: OpenLibrary, taken):
    """Leaves these photos, and no others, in the index, as indexing would."""
    with database.open_for_writing(library.directory) as db:
        roots.put(db, library.settings.roots[0])
        photos.remove(db, set(photos.ids(db)) - {each.path for each in taken})
        for each in taken:
            has_position = each.town and each.town.latitude is not None
            own = Description(
                taken=each.time and each.time.isoformat(),
                position=Position(*each.town[3:]) if has_position else None,
                rating=each.rating,
            )
            stamp = Stamp(each.path, 1, int(each.time.timestamp()) * 10**9 if each.time else NOON_NS, 0)
            photos.put(db, PhotoFile(stamp, ()), own, each.key or None)
            record = photos.record(db, each.path)
            if each.key:
                pictures.link(
                    db, record.id, record.state[:3], pictures.put(db, each.key, 4, 3, b""), each.key
                )
            if each.town:
                places.put_address(db, [record.id], each.town.address)
        database.commit(db)
