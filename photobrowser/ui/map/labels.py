"""The names on the map: those of countries and towns, and those of the photos' own places."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.places.address import Address
from photobrowser.places.outlines import Labels
from photobrowser.search.places import Addresses
from photobrowser.ui.map.projection import Viewport, flattened

LAST_COUNTRY_ZOOM = 8  # chosen; further in, a country's name would pass for that of one spot
CITY_LEAD = 3.5  # chosen; a town that has been named for so many zooms stands out
LAST_CITY_ZOOM = 7  # chosen; one that is first named later never does
FEW = 32  # photos
MARGIN = 80  # pixels; half of a long label


class LabelKind(IntEnum):
    TOWN = 0
    COUNTRY = 1
    CITY = 2  # a large town, among its suburbs
    OWN_PLACE = 3  # of the photos in a cluster


class Label(NamedTuple):
    text: str
    kind: LabelKind
    across: float  # the pixel that it names
    down: float
    drop: float = 0  # pixels from there down to its middle


class LabelIndex:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._points = flattened(*labels.points.T)

    def in_sight(self, viewport: Viewport) -> list[Label]:
        labels = self._labels
        x, y = self._points[:, : np.searchsorted(labels.first_zooms, viewport.zoom, "right")]
        sight = viewport.box(MARGIN)
        scale = viewport.scale
        found: list[Label] = []
        for repeat in range(math.floor(sight.left), math.ceil(sight.right)):
            west = sight.left - repeat
            is_in = (x >= west) & (x <= sight.right - repeat) & (y >= sight.top) & (y <= sight.bottom)
            chosen = is_in.nonzero()[0]
            if viewport.zoom >= LAST_COUNTRY_ZOOM:
                chosen = chosen[~labels.is_country[chosen]]
            is_city = labels.first_zooms[chosen] <= min(viewport.zoom - CITY_LEAD, LAST_CITY_ZOOM)
            kinds = np.where(labels.is_country[chosen], LabelKind.COUNTRY, is_city * LabelKind.CITY)
            found += map(
                Label,
                [labels.texts[index] for index in chosen.tolist()],
                map(LabelKind, kinds.tolist()),
                ((x[chosen] - west) * scale - MARGIN).tolist(),
                ((y[chosen] - sight.top) * scale - MARGIN).tolist(),
            )
        return found


def shared_place(addresses: Addresses, rows: Integers) -> list[str]:
    """The parts that these photos' addresses have in common, the narrowest first."""
    shared: Sequence[str] | None = None
    ids = addresses.ids[rows]
    for id in _distinct(ids):
        if id not in addresses.by_id:
            continue
        parts = _parts(addresses.by_id[id])
        shared = parts if shared is None else [part for part in shared if part in parts]
        if not shared:
            break
    return list(dict.fromkeys(shared or ()))


def description(addresses: Addresses, rows: Integers) -> str:
    """Such as "Hamburg, Germany", or "Germany, Norway and elsewhere"."""
    if shared := shared_place(addresses, rows):
        return ", ".join(shared)
    ids, counts = np.unique(addresses.ids[rows], return_counts=True)
    by_count = (addresses.by_id.get(id) for id in ids[np.argsort(-counts, kind="stable")].tolist())
    widest = list(dict.fromkeys(parts[-1] for each in by_count if each and (parts := _parts(each))))
    return f"{widest[0]}, {widest[1]} and elsewhere" if len(widest) > 2 else " and ".join(widest)


def _distinct(ids: Integers) -> Iterator[int]:
    """The first few photos mostly show that a cluster shares no place, and the rest need not be sorted."""
    yield from set(ids[:FEW].tolist())
    if len(ids) > FEW:
        yield from np.unique(ids[FEW:]).tolist()


def _parts(address: Address) -> list[str]:
    narrow = (address.location.text, address.district.text, address.city.text and address.city_label)
    return [part for part in (*narrow, address.region.text, address.country.text) if part]
