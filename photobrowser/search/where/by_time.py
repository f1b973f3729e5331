"""Where a photo without any place probably was, by the photos that were taken before and after it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search import places
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips.timeline import DAY
from photobrowser.search.where import known
from photobrowser.search.where.known import Place

# Both were chosen, not fitted, and are in minutes.
CLOSE = 3 * 60  # from a photo whose place is taken over
MAX_BETWEEN = 2 * DAY  # from one photo with a place to the next, for all between them to share it


@dataclass(frozen=True)
class Neighbours:
    """Each of `rows` is in the places that its two neighbours share. One neighbour may stand for both."""

    rows: Integers
    before: Integers
    after: Integers


def probably_in(snapshot: Snapshot, wanted: Iterable[Place]) -> Flags:
    """None of these rows has an address."""
    there = known.of(snapshot).flags(wanted)
    found = np.zeros(len(snapshot), bool)
    if there.any():
        catalogue = snapshot.catalogue
        inputs = (
            places.addresses(snapshot),
            catalogue.row_of_photo,
            catalogue.columns.time,
            catalogue.is_dated,
        )
        near = snapshot.kept("neighbours in time", inputs, lambda: _neighbours(snapshot))
        found[near.rows] = there[near.before] & there[near.after]
    return found


def neighbours(minutes: Integers, is_placed: Flags, is_unplaced: Flags) -> Neighbours:
    """All three are by row."""
    placed = np.flatnonzero(is_placed)
    rows = np.flatnonzero(is_unplaced)
    if not len(placed):
        return Neighbours(placed, placed, placed)
    placed = placed[np.argsort(minutes[placed], kind="stable")]
    at = np.searchsorted(minutes[placed], minutes[rows])
    before = placed[np.maximum(at - 1, 0)]
    after = placed[np.minimum(at, len(placed) - 1)]
    since = np.where(at > 0, minutes[rows] - minutes[before], np.inf)
    until = np.where(at < len(placed), minutes[after] - minutes[rows], np.inf)
    follows = since <= CLOSE
    precedes = until <= CLOSE
    is_known = follows | precedes | (since + until <= MAX_BETWEEN)
    first = np.where(precedes & ~follows, after, before)
    second = np.where(follows & ~precedes, before, after)
    return Neighbours(rows[is_known], first[is_known], second[is_known])


def _neighbours(snapshot: Snapshot) -> Neighbours:
    """A date without a time of day says too little: it is a scan's, or that of a photo that someone sent."""
    catalogue = snapshot.catalogue
    is_placed = places.addresses(snapshot).ids > 0
    minutes, has_clock = catalogue.minutes(0)
    is_timed = catalogue.is_dated & has_clock
    return neighbours(minutes, is_timed & is_placed, is_timed & ~is_placed)
