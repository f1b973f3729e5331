"""`trip:scotland`: the photos of a trip, by words of its name."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search import trips
from photobrowser.search.facets.facet import Choice, Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import Trip


def choice(trip: Trip) -> Choice:
    return Choice(FACET, trip.id)


def _rows(snapshot: Snapshot, name: str) -> Flags:
    """The whole name, else all of these words in the name or in the one that was found."""
    wanted = spaced(name)
    every = trips.of_library(snapshot)
    fitting = [trip for trip in every if wanted == spaced(trip.label)] or [
        trip
        for trip in every
        if set(wanted.split()) <= set(spaced(f"{trip.label} {trip.found_label}").split())
    ]
    found = np.zeros(len(snapshot), bool)
    for trip in fitting:
        found[trip.rows] = True
    return found


def _values(snapshot: Snapshot) -> list[Value]:
    return [Value(trip.id, trip.label, len(trip.rows)) for trip in trips.of_library(snapshot)]


def _chosen_rows(snapshot: Snapshot, id: str) -> Integers:
    trip = trips.with_id(snapshot, id)
    return trip.rows if trip else np.zeros(0, np.int64)


def _chosen_label(snapshot: Snapshot, id: str) -> str:
    trip = trips.with_id(snapshot, id)
    return FACET.label(trip.label) if trip else "on a trip that is gone"


FACET: Facet = Facet(
    key="trip",
    rows=_rows,
    values=_values,
    label=lambda name: f"on trip {name}",
    noun="trip",
    chosen_rows=_chosen_rows,
    chosen_label=_chosen_label,
)
