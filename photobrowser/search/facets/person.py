"""`person:anna`: the photos that are tagged with a person, by the whole name or by words of it."""

from collections import defaultdict

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.facets.facet import Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot
from photobrowser.store.values import decode_json


def rows_by_name(snapshot: Snapshot) -> dict[str, Integers]:
    columns = snapshot.catalogue.columns

    def make() -> dict[str, Integers]:
        parts = defaultdict(list)
        for at, rows in snapshot.catalogue.rows_by(columns.company).items():
            for name in decode_json(columns.companies[at]):
                parts[name].append(rows)
        return {name: np.unique(np.concatenate(parts[name])) for name in sorted(parts)}

    return snapshot.kept(
        "people", (snapshot.catalogue.row_of_photo, columns.company, columns.companies), make
    )


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    wanted = spaced(typed)
    tagged = [(spaced(name), rows) for name, rows in rows_by_name(snapshot).items()]
    exact = [rows for name, rows in tagged if wanted == name]
    return snapshot.catalogue.with_rows(exact or [rows for name, rows in tagged if wanted in name])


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
