"""A rectangle of the map. It is only ever chosen, so it has no key and is not among `FACETS`."""

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Choice, Facet
from photobrowser.search.places import addresses, positions
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known
from photobrowser.search.where.known import Level

LABEL = "in this area"
MAJORITY = 0.8  # chosen: the share of an area's photos from which their place names it
_TURN = 360  # degrees
_POLE = 90


def choice(south: float, west: float, north: float, east: float) -> Choice:
    """It reaches eastwards from `west`, so with west > east it crosses the date line. Edges are inside."""
    return Choice(FACET, " ".join(repr(float(each)) for each in (south, west, north, east)))


def _rows(snapshot: Snapshot, id: str) -> Flags:
    south, west, north, east = map(float, id.split())
    latitudes, longitudes = positions(snapshot).T
    width = _TURN if east - west >= _TURN else (east - west) % _TURN
    is_between = ((longitudes - west) % _TURN <= width) | (np.abs(latitudes) == _POLE)  # all meet at a pole
    inside: Flags = (south <= latitudes) & (latitudes <= north) & is_between
    return inside


def _chosen_label(snapshot: Snapshot, id: str) -> str:
    """With the narrowest place, from a city up, that most of its photos have."""
    ids = addresses(snapshot).ids
    inside = ids[_rows(snapshot, id)]
    counts = np.bincount(inside, minlength=ids.max(initial=0) + 1).tolist()
    fitting = [
        each
        for each in known.of(snapshot).by_path.values()
        if each.level <= Level.CITY and sum(counts[id] for id in each.address_ids) > MAJORITY * len(inside)
    ]
    return f"{LABEL} ({max(fitting, key=lambda each: each.level).label})" if fitting else LABEL


FACET: Facet = Facet(
    key="", rows=_rows, values=lambda _: [], label=lambda _: LABEL, chosen_label=_chosen_label
)
