"""Which photos a query's filters let through."""

from collections.abc import Iterable

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Facet, Filter
from photobrowser.search.snapshot import Snapshot


def allowed(snapshot: Snapshot, filters: Iterable[Filter]) -> Flags:
    """A photo needs one of each facet's alternatives, such as two folders, and must pass all the rest."""
    passed = np.ones(len(snapshot), bool)
    alternatives: dict[Facet, Flags] = {}
    for each in filters:
        rows = each.passes(snapshot)
        if each.is_negated or not each.facet.is_alternative(each.value):
            passed &= rows
        else:
            alternatives[each.facet] = rows | alternatives.get(each.facet, rows)
    for rows in alternatives.values():
        passed &= rows
    return passed
