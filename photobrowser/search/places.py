"""Where each stack was taken. A stack has its cover's place, or else that of a file under it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Doubles, Integers
from photobrowser.places.address import Address
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import places
from photobrowser.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class Addresses:
    ids: Integers  # by row; 0 where the photo has none
    by_id: Mapping[int, Address]  # those that some row has

    def of(self, row: int) -> Address | None:
        return self.by_id.get(int(self.ids[row]))


def has_any(snapshot: Snapshot) -> bool:
    """Without loading them."""
    return snapshot.loaded("has places", places.has_any)


def addresses(snapshot: Snapshot) -> Addresses:
    def load(db: Database) -> Addresses:
        ids = by_row(snapshot.catalogue, *places.address_ids(db), missing=0)
        earlier: Addresses | None = snapshot.carried.get("addresses")
        if earlier and np.array_equal(earlier.ids, ids):
            return earlier
        used = (np.flatnonzero(np.bincount(ids)[1:]) + 1).tolist()
        known = earlier.by_id if earlier else None
        if not (isinstance(known, places.StoredAddresses) and all(id in known for id in used)):
            known = places.addresses(db)
        found = snapshot.carried["addresses"] = Addresses(ids, known.only(used))
        return found

    return snapshot.loaded("addresses", load)


def from_addresses(snapshot: Snapshot, name: str, make: Callable[[], T]) -> T:
    """A part that depends on the addresses alone. It is kept while they stay, as through an edit."""

    def find() -> T:
        now = addresses(snapshot)
        earlier: tuple[Addresses, T] | None = snapshot.carried.get(name)
        if earlier is None or earlier[0] is not now:
            earlier = snapshot.carried[name] = now, make()
        return earlier[1]

    return snapshot.remembered(name, find)


def positions(snapshot: Snapshot) -> Doubles:
    """A line of latitude and longitude for each row; NaN where it has no position."""
    return snapshot.loaded(
        "positions", lambda db: by_row(snapshot.catalogue, *places.positions(db), missing=np.nan)
    )


def by_row(catalogue: Catalogue, photos: Integers, values: NDArray[Any], missing: float) -> NDArray[Any]:
    """From the values of some photos to one for each row."""
    found = np.full((len(catalogue) + 1, *values.shape[1:]), missing, values.dtype)
    is_known = photos < len(catalogue.row_of_photo)
    photos = photos[is_known]
    values = values[is_known]
    rows = catalogue.row_of_photo[photos]
    found[rows] = values  # a photo that is in no row goes to the spare line at the end
    is_cover = np.append(catalogue.covers, 0)[rows] == photos
    found[rows[is_cover]] = values[is_cover]
    return found[:-1]
