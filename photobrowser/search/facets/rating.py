"""`rating:4`: the photos with so many stars or more. A stack has the best rating of its files."""

import re

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.facets.facet import Facet, Value
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import metadata_values
from photobrowser.store.database import Database

MAX_STARS = 5


def _stars(snapshot: Snapshot) -> Integers:
    """0 where a photo has no rating."""

    def load(db: Database) -> Integers:
        stars = np.zeros(len(snapshot), np.int64)
        for rating, ids in sorted(metadata_values.photos_by_rating(db).items()):
            stars[snapshot.catalogue.with_photos(ids)] = rating
        return stars

    return snapshot.loaded("stars", load)


def _read(typed: str) -> str | None:
    match = re.fullmatch(rf"(?:>=)?([0-{MAX_STARS}])\+?", typed)
    return match[1] if match else None


def _rows(snapshot: Snapshot, least: str) -> Flags:
    return _stars(snapshot) >= int(least)


def _values(snapshot: Snapshot) -> list[Value]:
    counts = {str(least): int(_rows(snapshot, str(least)).sum()) for least in range(MAX_STARS, 0, -1)}
    return [Value(least, least, count) for least, count in counts.items() if count]


def _spoken(count: str) -> str:
    return "1 star" if count == "1" else f"{count} stars"


FACET: Facet = Facet(
    key="rating",
    rows=_rows,
    values=_values,
    label=lambda least: _spoken(least) if int(least) == MAX_STARS else f"{_spoken(least)} or more",
    negated_label=lambda least: f"below {_spoken(least)}",
    read=_read,
    completions=lambda snapshot, typed: [each for each in _values(snapshot) if each.id.startswith(typed)],
)
