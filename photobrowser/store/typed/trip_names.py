"""The names that the user gave to trips. Each is stored as a collection."""

from dataclasses import dataclass

from photobrowser.store.schema import Corrupt
from photobrowser.store.typed.collections import Origin, UserCollection
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json


@dataclass(frozen=True)
class TripName:
    """A name, and the trip as it was when it got it."""

    id: int
    name: str
    found_label: str
    first: str
    last: str
    keys: tuple[str, ...]  # of its pictures; for a photo that was not analysed, its stamp

    def as_collection(self, *, is_removed: bool = False) -> UserCollection:
        origin = Origin(self.found_label, (self.first, self.last), self.keys)
        return UserCollection(self.id, self.name, is_removed=is_removed, origin=origin)


def read(db: Typed) -> list[TripName]:
    """Oldest first."""
    sql = "SELECT id, name, details FROM collections WHERE kind = 'trip' AND NOT is_removed ORDER BY id"
    return [_trip_name(*row) for row in db.execute(sql).fetchall()]


def _trip_name(id: int, name: str, details: str) -> TripName:
    try:
        origin = Origin(**decode_json(details)["origin"])
        first, last = origin.words
    except (KeyError, TypeError, ValueError) as error:
        raise Corrupt("a trip's name is garbled") from error
    return TripName(id, name, origin.name, first, last, tuple(origin.keys))
