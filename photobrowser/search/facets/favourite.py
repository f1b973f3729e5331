"""`is:favourite`: the favourites, marked here or starred in Picasa or Google Photos."""

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.marks import marks_of
from photobrowser.search.snapshot import Snapshot

FAVOURITE = "favourite"
_SPELLINGS = (FAVOURITE, "favorite")
_BEGINNINGS = sorted({word[:length] for word in _SPELLINGS for length in range(len(word))})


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
    read=lambda typed: FAVOURITE if typed.lower().removesuffix("s") in _SPELLINGS else None,
    unfinished=rf"is:(?:{'|'.join(_BEGINNINGS)})",
)
CHOICE = Choice(FACET, FAVOURITE)
