"""`text:invoice`: the photos in which these letters were read, also as part of a longer word."""

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Facet
from photobrowser.search.in_pictures import lookup
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.snapshot import Snapshot


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    return lookup.fits(snapshot, typed) >= Fit.INSIDE


FACET: Facet = Facet(
    key="text",
    rows=_rows,
    values=lambda _: [],
    label=lambda typed: f"“{typed}” in the picture",
    negated_label=lambda typed: f"no “{typed}” in the picture",
    is_alternative=lambda _: False,
)
