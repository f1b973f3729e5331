"""`is:favourite`: the photos that were starred in Picasa or Google Photos."""

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Facet, Value
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import metadata_values

FAVOURITE = "favourite"
_SPELLINGS = (FAVOURITE, "favorite")
_BEGINNINGS = sorted({word[:length] for word in _SPELLINGS for length in range(len(word))})


def _rows(snapshot: Snapshot, _: str) -> Flags:
    return snapshot.loaded(
        "favourites", lambda db: snapshot.catalogue.with_photos(metadata_values.favourites(db))
    )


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
