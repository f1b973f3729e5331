"""The names that the user gave to trips.

Each is a collection, stored as a renamed topic is, so the same edits write it, undo it and back it up.
"""

from dataclasses import dataclass

from photobrowser.store.schema import Corrupt
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.topic_choices import Origin, TopicChoice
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

    def as_change(self, *, is_removed: bool = False) -> TopicChoice:
        origin = Origin(self.found_label, (self.first, self.last), self.keys)
        return TopicChoice(self.id, self.name, is_removed=is_removed, origin=origin)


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
