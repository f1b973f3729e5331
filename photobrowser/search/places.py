"""Where each stack was taken. A stack has its cover's place, or else that of a file under it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Integers
from photobrowser.places.address import Address
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import places
from photobrowser.store.database import Database

Degrees = NDArray[np.float64]


@dataclass(frozen=True)
class Addresses:
    ids: Integers  # by row; 0 where the photo has none
    by_id: Mapping[int, Address]  # those that some row has

    def of(self, row: int) -> Address | None:
        return self.by_id.get(int(self.ids[row]))


def addresses(snapshot: Snapshot) -> Addresses:
    def load(db: Database) -> Addresses:
        ids = by_row(snapshot.catalogue, *places.address_ids(db), missing=0)
        used = set(np.unique(ids).tolist())
        return Addresses(ids, {id: each for id, each in places.addresses(db).items() if id in used})

    return snapshot.loaded("addresses", load)


def positions(snapshot: Snapshot) -> Degrees:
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
