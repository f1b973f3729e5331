"""`folder:holidays`: photos with a file in such a folder, or below it."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import START, VALUE, Facet, Filter, Rule, Value, typed_value
from photobrowser.search.snapshot import Snapshot


def _read(typed: str) -> str | None:
    return typed.replace("\\", "/").strip("/") or None


def _rows(snapshot: Snapshot, name: str) -> Flags:
    folders = snapshot.remembered(
        "folded folders",
        lambda: [(f"/{fold(path)}/", np.array(rows)) for path, rows in snapshot.catalogue.folders.items()],
    )
    found = np.zeros(len(snapshot), bool)
    for wanted in (f"/{fold(name)}/", fold(name)):  # part of a name will do where no whole one fits
        for path, rows in folders:
            if wanted in path:
                found[rows] = True
        if found.any():
            break
    return found


def _values(snapshot: Snapshot) -> list[Value]:
    """Every folder, with the number of photos in and below it."""
    below: dict[str, list[int]] = defaultdict(list)
    for path, rows in snapshot.catalogue.folders.items():
        while path:
            below[path] += rows
            path = _parent(path)
    return [
        Value(path, path, len(set(below[path])), _parent(path)) for path in sorted(below, key=str.casefold)
    ]


def _parent(path: str) -> str:
    return path.rpartition("/")[0]


def _after_a_space(match: re.Match[str]) -> Iterator[Filter]:
    if name := _read(typed_value(match)):
        yield Filter(FACET, name, match.span(), bool(match["minus"]))


FACET: Facet = Facet(
    key="folder",
    rows=_rows,
    values=lambda snapshot: snapshot.remembered("folders", lambda: _values(snapshot)),
    label=lambda name: f"in folder {name}",
    heading="Folders",
    noun="folder",
    read=_read,
    chosen_rows=lambda snapshot, path: np.flatnonzero(snapshot.catalogue.under(path)),
    keyed_rules=[Rule(rf"{START}(?P<minus>-)?folder: {VALUE}", _after_a_space)],
)
