"""Which trip a name that the user gave belongs to now. It follows the photos that the trip had then."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.search.trips.found import Clues, FoundTrip, iso
from photobrowser.search.trips.timeline import DAY
from photobrowser.store.typed.trip_names import TripName

Named = tuple[FoundTrip, list[TripName]]  # trips that have joined have several names


def pair(
    found: Sequence[FoundTrip], names: Sequence[TripName], rows: Sequence[Integers], clues: Clues
) -> list[Named]:
    """`rows` has what is left of each name's photos. The names are the oldest first.

    Where those photos no longer make a trip, they are kept as one, so that the name stays in sight.
    """
    trip_of_row = np.full(len(clues.minutes), -1)
    for number, trip in enumerate(found):
        trip_of_row[trip.rows] = number
    name_of_row = np.full(len(clues.minutes), -1)
    for number, each in enumerate(rows):
        name_of_row[each] = number  # a part that was split off and named anew is no longer the older name's
    named: list[Named] = [(trip, []) for trip in found]
    for number, (name, left) in enumerate(zip(names, rows, strict=True)):
        own = left[name_of_row[left] == number]
        successor = _successor(name, trip_of_row[own], found) if len(left) else _namesake(name, found)
        free = own[trip_of_row[own] < 0]
        if successor is not None:
            named[successor][1].append(name)
        elif len(free):
            named.append((_kept(name, free, clues), [name]))
    return named


def _successor(name: TripName, trips: Integers, found: Sequence[FoundTrip]) -> int | None:
    """The trip with the most of its photos. One on other days needs more than a few that were re-dated."""
    numbers, counts = np.unique(trips[trips >= 0], return_counts=True)
    for at in np.argsort(-counts, kind="stable"):
        trip = found[numbers[at]]
        has_most = 2 * counts[at] >= max(len(trips), min(len(name.keys), len(trip.rows)))
        if has_most or _share_days(name, trip):
            return int(numbers[at])
    return None


def _namesake(name: TripName, found: Sequence[FoundTrip]) -> int | None:
    """Where every photo was exported anew, or the index is being rebuilt: the same place on the same days."""
    same = (at for at, trip in enumerate(found) if trip.label == name.found_label and _share_days(name, trip))
    return next(same, None)


def _share_days(name: TripName, trip: FoundTrip) -> bool:
    return name.first <= trip.last and trip.first <= name.last


def _kept(name: TripName, rows: Integers, clues: Clues) -> FoundTrip:
    rows = rows[np.lexsort((clues.minutes[rows], ~clues.is_dated[rows]))]
    days = clues.minutes[rows[clues.is_dated[rows]]] // DAY
    kept = FoundTrip(name.found_label, name.first, name.last, rows)
    return replace(kept, first=iso(days[0]), last=iso(days[-1])) if len(days) else kept
