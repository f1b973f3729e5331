"""`rating:4`: the photos with so many stars or more."""

import re

from photobrowser.annotations.marks import MAX_STARS
from photobrowser.learning.arrays import Flags
from photobrowser.phrases import counted
from photobrowser.search.facets.facet import Facet, Value
from photobrowser.search.marks import marks_of
from photobrowser.search.snapshot import Snapshot


def _read(typed: str) -> str | None:
    match = re.fullmatch(rf"(?:>=)?([0-{MAX_STARS}])\+?", typed)
    return match[1] if match else None


def _rows(snapshot: Snapshot, least: str) -> Flags:
    return marks_of(snapshot).stars >= int(least)


def _values(snapshot: Snapshot) -> list[Value]:
    counts = {str(least): int(_rows(snapshot, str(least)).sum()) for least in range(MAX_STARS, 0, -1)}
    return [Value(least, least, count) for least, count in counts.items() if count]


def _stars(count: str) -> str:
    return counted(int(count), "star")


FACET: Facet = Facet(
    key="rating",
    rows=_rows,
    values=_values,
    label=lambda least: _stars(least) if int(least) == MAX_STARS else f"{_stars(least)} or more",
    negated_label=lambda least: f"below {_stars(least)}",
    read=_read,
    completions=lambda snapshot, typed: [each for each in _values(snapshot) if each.id.startswith(typed)],
)
