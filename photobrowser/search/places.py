"""Where each stack was taken. A stack has its cover's place, or else that of a file under it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from photobrowser.learning.arrays import Doubles, Integers
from photobrowser.places.address import Address
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import places
from photobrowser.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Addresses:
    ids: Integers  # by row; 0 where the photo has none
    by_id: Mapping[int, Address]  # those that some row has

    def of(self, row: int) -> Address | None:
        return self.by_id.get(int(self.ids[row]))


def has_any(snapshot: Snapshot) -> bool:
    """Whether any photo has an address. It does not load them."""
    return snapshot.loaded("has places", places.has_any)


def addresses(snapshot: Snapshot) -> Addresses:
    def load(db: Database) -> Addresses:
        catalogue = snapshot.catalogue
        ids = catalogue.of_stacks(catalogue.columns.address, lambda ids: ids > 0).astype(np.int64)
        return snapshot.kept("addresses", [ids], lambda: Addresses(ids, _in_use(snapshot, db, ids)))

    return snapshot.loaded("addresses", load)


def from_addresses(snapshot: Snapshot, name: str, make: Callable[[], T]) -> T:
    """A part that depends on the addresses alone. It is kept while they stay, as through an edit."""
    return snapshot.kept(name, [addresses(snapshot)], make)


def positions(snapshot: Snapshot) -> Doubles:
    """A line of latitude and longitude for each row; NaN where it has no position."""
    catalogue = snapshot.catalogue
    both = catalogue.columns.latitude, catalogue.columns.longitude
    return snapshot.kept(
        "positions",
        (catalogue.row_of_photo, catalogue.covers, *both),
        lambda: np.column_stack([catalogue.of_stacks(each, np.isfinite) for each in both]),
    )


def _in_use(snapshot: Snapshot, db: Database, ids: Integers) -> places.StoredAddresses:
    """An address never changes, so only those that the last revision lacked are read."""
    used = np.flatnonzero(np.bincount(ids)[1:]) + 1

    def load() -> places.StoredAddresses:
        earlier = snapshot.carried.get("stored addresses", places.StoredAddresses({}))
        found = snapshot.carried["stored addresses"] = earlier.with_only(db, used.tolist())
        return found

    return snapshot.kept("addresses in use", [used], load)
