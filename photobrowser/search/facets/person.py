"""`person:anna`: the photos that are tagged with a person, by the whole name or by words of it."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.facets.facet import Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import people


def _photos(snapshot: Snapshot) -> dict[str, Integers]:
    return snapshot.loaded("people", people.photos_by_name)


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    wanted = spaced(typed)
    names = {name: spaced(name) for name in _photos(snapshot)}
    fitting = [name for name in names if wanted == names[name]] or [
        name for name in names if wanted in names[name]
    ]
    ids = [np.zeros(0, np.int64), *(_photos(snapshot)[name] for name in fitting)]
    return snapshot.catalogue.with_photos(np.concatenate(ids))


def _values(snapshot: Snapshot) -> list[Value]:
    counts = {name: snapshot.catalogue.with_photos(ids).sum() for name, ids in _photos(snapshot).items()}
    return [Value(name, name, int(counts[name])) for name in sorted(counts, key=str.casefold) if counts[name]]


FACET: Facet = Facet(
    key="person",
    rows=_rows,
    values=lambda snapshot: snapshot.remembered("people's names", lambda: _values(snapshot)),
    label=lambda name: f"with {name}",
    negated_label=lambda name: f"without {name}",
    noun="person",
)
