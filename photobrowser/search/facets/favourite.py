"""`is:favourite`: the favourites, marked here or starred in Picasa or Google Photos."""

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Choice, Facet, Value, beginnings, one_of
from photobrowser.search.marks import marks_of
from photobrowser.search.snapshot import Snapshot

FAVOURITE = "favourite"
_SPELLINGS = (FAVOURITE, "favorite")


def _rows(snapshot: Snapshot, _: str) -> Flags:
    return marks_of(snapshot).is_favourite


def _values(snapshot: Snapshot) -> list[Value]:
    count = int(_rows(snapshot, FAVOURITE).sum())
    return [Value(FAVOURITE, FAVOURITE, count)] if count else []


FACET: Facet = Facet(
    key="is",
    rows=_rows,
    values=_values,
    label=lambda _: "favourites",
    read=lambda typed: FAVOURITE if one_of(_SPELLINGS, typed) else None,
    unfinished=f"is:{beginnings(*_SPELLINGS)}",
)
CHOICE = Choice(FACET, FAVOURITE)
