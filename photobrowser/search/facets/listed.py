"""Exactly some photos, such as the ticked ones. It is only ever chosen, so it is not among `FACETS`."""

from collections.abc import Iterable

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.facets.facet import Choice, Facet
from photobrowser.search.snapshot import Snapshot


def choice(catalogue: Catalogue, paths: Iterable[str]) -> Choice:
    rows = sorted(row for row in map(catalogue.rows.get, paths) if row is not None)
    return Choice(FACET, " ".join(map(str, catalogue.covers[rows].tolist())))


def _rows(snapshot: Snapshot, photo_ids: str) -> Flags:
    return snapshot.catalogue.with_photos(np.array(photo_ids.split(), np.int64))


FACET: Facet = Facet(key="", rows=_rows, values=lambda _: [], label=lambda _: "selected photos")
