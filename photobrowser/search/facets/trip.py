"""`trip:scotland`: the photos of a trip, by words of its name."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search import folder_tree, trips
from photobrowser.search.facets.facet import Choice, Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import Trip
from photobrowser.store import changes

# Both were chosen. The larger the library, the longer it takes to find its trips.
PHOTOS_PER_CHANGE = 10_000  # for each so many photos, one change may wait for more
MAX_UNASKED = 200_000  # photos; with more, trips are not found only to complete a word


@dataclass(frozen=True, eq=False)
class _Listed:
    """The trips as they were when they were last listed."""

    values: Sequence[Value]
    number_of_photo: Integers  # by id; -1 for a photo in none
    change: int  # the number in the log
    names: object  # of the trips and of the library's folders


def choice(trip: Trip) -> Choice:
    return Choice(FACET, trip.id)


def value_of(snapshot: Snapshot, row: int) -> Value | None:
    """The trip of a photo. In a large library, it may not yet allow for a few changes to other photos."""
    photo = snapshot.catalogue.covers.item(row)
    listed = _listed(snapshot, photo)
    number = listed.number_of_photo.item(photo)
    return listed.values[number] if number >= 0 else None


def _listed(snapshot: Snapshot, photo: int = 0) -> _Listed:
    if earlier := _lately_listed(snapshot, photo):
        return earlier
    catalogue = snapshot.catalogue
    names = _names(snapshot)
    every = trips.of_library(snapshot)
    number_of_row = np.full(len(snapshot) + 1, -1, np.int32)  # the last is for photos without a row
    for number, trip in enumerate(every):
        number_of_row[trip.rows] = number
    values = [Value(trip.id, trip.label, len(trip.rows)) for trip in every]
    listed = _Listed(values, number_of_row[catalogue.row_of_photo], catalogue.columns.change, names)
    snapshot.carried["listed trips"] = listed
    return listed


def _lately_listed(snapshot: Snapshot, photo: int = 0) -> _Listed | None:
    """Unless a name has changed since, or more than a few photos, or this photo's file."""
    earlier: _Listed | None = snapshot.carried.get("listed trips")
    if earlier is None or earlier.names != _names(snapshot):
        return None
    with snapshot.transaction() as db:
        changed = changes.since(db, earlier.change)
        if changed is None or len(changed) >= len(snapshot) // PHOTOS_PER_CHANGE:
            return None
        return None if photo in changes.of_files(db, earlier.change)[0] else earlier


def _names(snapshot: Snapshot) -> object:
    return snapshot.typed.trip_names(), folder_tree.of(snapshot)


def _rows(snapshot: Snapshot, name: str) -> Flags:
    """The whole name, else all of these words in the name or in the one that was found."""
    wanted = spaced(name)
    every = trips.of_library(snapshot)
    fitting = [trip for trip in every if wanted == spaced(trip.label)]
    if not fitting:
        asked = set(wanted.split())
        fitting = [trip for trip in every if asked <= set(spaced(f"{trip.label} {trip.found_label}").split())]
    return snapshot.catalogue.with_rows(trip.rows for trip in fitting)


def _chosen_rows(snapshot: Snapshot, id: str) -> Integers:
    trip = trips.with_id(snapshot, id)
    return trip.rows if trip else np.zeros(0, np.int64)


def _chosen_label(snapshot: Snapshot, id: str) -> str:
    trip = trips.with_id(snapshot, id)
    return FACET.label(trip.label) if trip else "on a trip that is gone"


FACET: Facet = Facet(
    key="trip",
    rows=_rows,
    values=lambda snapshot: _listed(snapshot).values,
    label=lambda name: f"on trip {name}",
    noun="trip",
    chosen_rows=_chosen_rows,
    chosen_label=_chosen_label,
    is_at_hand=lambda snapshot: len(snapshot) <= MAX_UNASKED or _lately_listed(snapshot) is not None,
)
