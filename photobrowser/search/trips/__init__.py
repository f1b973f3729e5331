"""A library's trips as people see them: those that were found, under the names that the user gave."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from photobrowser.learning.arrays import Doubles, Integers
from photobrowser.search.catalogue import iso_day
from photobrowser.search.marks import marks_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import covers, found, given_names, labels
from photobrowser.store import trips as stored
from photobrowser.store.database import Database
from photobrowser.store.typed.trip_names import TripName


@dataclass(frozen=True, eq=False)
class Trip:
    id: str  # its first photo to be indexed and that photo's day, so it stays while photos are added
    label: str  # its name, which no other trip has
    found_label: str  # the name without the user's
    first: str  # ISO dates
    last: str
    rows: Integers  # oldest first
    covers: Integers  # up to three rows, the best first
    names: Sequence[TripName] = field(default=(), repr=False)  # the user's; several once trips have joined


def of_library(snapshot: Snapshot) -> Sequence[Trip]:
    """Newest first. They are the same objects until something changes that they were made from."""
    return snapshot.until_edited("trips", lambda: _current(snapshot))


def with_id(snapshot: Snapshot, id: str) -> Trip | None:
    """Also what the trip has become after joining another, a move of its files, or a new index."""
    photo, _, day = id.partition("@")
    row_of_photo = snapshot.catalogue.row_of_photo
    row = row_of_photo[int(photo)] if photo.isdecimal() and int(photo) < len(row_of_photo) else -1
    every = of_library(snapshot)
    on_that_day = [trip for trip in every if trip.first <= day <= trip.last]
    holders = (trip for trip in on_that_day or every if row in trip.rows)
    return next(chain(holders, on_that_day), None)


def cover_merits(snapshot: Snapshot) -> Doubles:
    """How well each row would do on a card; see `covers.choose`."""
    catalogue = snapshot.catalogue
    clues = _clues(snapshot)
    of_moments = snapshot.kept("merits of moments", [clues], lambda: covers.merits_of_moments(clues))
    return covers.merits(of_moments, _stars(snapshot), catalogue.is_captioned, catalogue.pictures > 0)


def _clues(snapshot: Snapshot) -> found.Clues:
    return snapshot.remembered("trips' clues", lambda: found.clues_of(snapshot))


def _current(snapshot: Snapshot) -> Sequence[Trip]:
    names = snapshot.typed.trip_names()
    rows = [_rows_of(snapshot, name) for name in names]
    # In one array, each name's rows ending in -1, so that `kept` can compare them.
    all_rows = np.concatenate([np.zeros(0, np.int64), *(np.append(each, -1) for each in rows)])
    merit = cover_merits(snapshot)
    inputs = _clues(snapshot), names, all_rows, merit
    return snapshot.kept("named trips", inputs, lambda: _trips(snapshot, names, rows, merit))


def _trips(
    snapshot: Snapshot, names: Sequence[TripName], rows: Sequence[Integers], merit: Doubles
) -> Sequence[Trip]:
    clues = _clues(snapshot)
    known = snapshot.carried.setdefault("subjects of trips", {})
    every = snapshot.kept("found trips", [clues], lambda: found.find(clues, known))
    named = given_names.pair(every, names, rows, clues)
    named.sort(key=lambda each: each[1][0].id if each[1] else np.inf)  # the user's names are not numbered
    wanted = (" / ".join(dict.fromkeys(name.name for name in given)) or trip.label for trip, given in named)
    first_photos = _first_photos(snapshot)
    trips = []
    for (trip, given), label in zip(named, labels.distinct(wanted), strict=True):
        row = trip.rows[first_photos[trip.rows].argmin()]
        day = iso_day(snapshot.catalogue.day_numbers.item(row)) if clues.is_dated[row] else ""
        shown = covers.choose(trip.rows, merit)
        id = f"{first_photos[row]}@{day}"
        trips.append(Trip(id, label, trip.label, trip.first, trip.last, trip.rows, shown, tuple(given)))
    trips.sort(key=lambda trip: (trip.first, clues.minutes[trip.rows[0]]), reverse=True)
    return tuple(trips)


def _rows_of(snapshot: Snapshot, name: TripName) -> Integers:
    def load(db: Database) -> Integers:
        return np.flatnonzero(snapshot.catalogue.with_photos(stored.photos_known_by(db, name.keys)))

    return snapshot.loaded(name, load)


def _stars(snapshot: Snapshot) -> Integers:
    marks = marks_of(snapshot)
    return np.where(marks.is_favourite, covers.FAVOURITE, marks.stars)


def _first_photos(snapshot: Snapshot) -> Integers:
    """The least id of each row's files, which stays when a new copy becomes its cover."""
    row_of_photo = snapshot.catalogue.row_of_photo
    firsts = np.full(len(snapshot) + 1, len(row_of_photo))
    np.minimum.at(firsts, row_of_photo, np.arange(len(row_of_photo)))
    return firsts[:-1]
