"""`camera:iphone`: the photos of a camera, by its whole name or by words of it."""

import numpy as np

from photobrowser.language.words import tokens, words
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.facets.facet import Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot


def _rows_by_camera(snapshot: Snapshot) -> dict[str, Integers]:
    columns = snapshot.catalogue.columns

    def make() -> dict[str, Integers]:
        taken = snapshot.catalogue.rows_by(columns.camera).items()
        return {columns.cameras[at]: np.unique(rows) for at, rows in taken if at}

    return snapshot.kept(
        "rows by camera", (snapshot.catalogue.row_of_photo, columns.camera, columns.cameras), make
    )


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    """The whole name, else words in their order, else in any, else any part: "fuji", or "xt4" for X-T4."""
    cameras = [(spaced(name), rows) for name, rows in _rows_by_camera(snapshot).items()]
    wanted = spaced(typed)
    parts = tokens(words(typed))
    fitting = (
        [rows for name, rows in cameras if wanted == name]
        or [rows for name, rows in cameras if wanted in name]
        or [rows for name, rows in cameras if parts and all(f" {part} " in name for part in parts)]
        or [rows for name, rows in cameras if _is_part(wanted, name)]
    )
    return snapshot.catalogue.with_rows(fitting)


def _is_part(wanted: str, name: str) -> bool:
    """But a number is whole: a D70 is no D700."""
    _, part, after = name.replace(" ", "").partition(wanted.replace(" ", ""))
    return bool(part) and not (part[-1].isdigit() and after[:1].isdigit())


def _values(snapshot: Snapshot) -> list[Value]:
    cameras = sorted(_rows_by_camera(snapshot).items())
    return [Value(name, name, len(rows)) for name, rows in cameras if len(rows)]


FACET: Facet = Facet(
    key="camera",
    rows=_rows,
    values=_values,
    label=lambda name: f"taken with {name}",
    chosen_rows=lambda snapshot, name: _rows_by_camera(snapshot).get(name, np.zeros(0, np.int64)),
)
