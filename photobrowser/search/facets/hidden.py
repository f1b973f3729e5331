"""`is:hidden`: the photos that the user has hidden. A request for them is given a snapshot of them alone."""

import numpy as np

from photobrowser.search.facets.facet import Choice, Facet, Value, beginnings
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import stacks

HIDDEN = "hidden"


def count(snapshot: Snapshot) -> int:
    return snapshot.loaded("hidden count", stacks.count_hidden)


FACET: Facet = Facet(
    key="is",
    rows=lambda snapshot, _: np.full(len(snapshot), snapshot.is_of_hidden),
    values=lambda snapshot: [Value(HIDDEN, HIDDEN, count(snapshot))] if count(snapshot) else [],
    label=lambda _: HIDDEN,
    read=lambda typed: HIDDEN if typed.lower() == HIDDEN else None,
    unfinished=f"is:{beginnings(HIDDEN)}",
)
CHOICE = Choice(FACET, HIDDEN)
