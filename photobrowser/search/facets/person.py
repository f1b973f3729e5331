"""`person:anna`: the photos that are tagged with a person, by the whole name or by words of it."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.facets.facet import Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import people
from photobrowser.store.database import Database


def rows_by_name(snapshot: Snapshot) -> dict[str, Integers]:
    def load(db: Database) -> dict[str, Integers]:
        tagged = people.photos_by_name(db).items()
        return {name: np.flatnonzero(snapshot.catalogue.with_photos(ids)) for name, ids in tagged}

    return snapshot.loaded("people", load)


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    wanted = spaced(typed)
    tagged = [(spaced(name), rows) for name, rows in rows_by_name(snapshot).items()]
    exact = [rows for name, rows in tagged if wanted == name]
    found = np.zeros(len(snapshot), bool)
    for rows in exact or [rows for name, rows in tagged if wanted in name]:
        found[rows] = True
    return found


def _values(snapshot: Snapshot) -> list[Value]:
    return [
        Value(name, name, len(rows)) for name, rows in sorted(rows_by_name(snapshot).items()) if len(rows)
    ]


FACET: Facet = Facet(
    key="person",
    rows=_rows,
    values=_values,
    label=lambda name: f"with {name}",
    negated_label=lambda name: f"without {name}",
    noun="person",
    chosen_rows=lambda snapshot, name: rows_by_name(snapshot).get(name, np.zeros(0, np.int64)),
)
