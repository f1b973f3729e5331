"""`folder:holidays`: photos with a file in such a folder, or below it."""

import re
from collections.abc import Iterator

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search import folder_tree
from photobrowser.search.facets.facet import START, VALUE, Facet, Filter, Rule, Value, typed_value
from photobrowser.search.snapshot import Snapshot


def _read(typed: str) -> str | None:
    return typed.replace("\\", "/").strip("/") or None


def _rows(snapshot: Snapshot, name: str) -> Flags:
    """The folders on the way to a root count only in a whole path."""
    folders = snapshot.remembered("folded folders", lambda: _folded(snapshot))
    part = fold(name)
    whole = f"/{part}/"
    found = np.zeros(len(snapshot), bool)
    for wanted in (whole, part):  # part of a name will do where no whole one fits
        for named, absolute, rows in folders:
            if wanted in named or ("/" in part and absolute.startswith(whole)):
                found[rows] = True
        if found.any():
            break
    return found


def _folded(snapshot: Snapshot) -> list[tuple[str, str, Integers]]:
    tree = folder_tree.of(snapshot)
    return [
        (f"/{fold(tree.named(path))}/", f"/{fold(path).lstrip('/')}/", np.array(rows))
        for path, rows in snapshot.catalogue.folders.items()
    ]


def _chosen_rows(snapshot: Snapshot, folder: str) -> Integers:
    return np.unique(np.array(_below(snapshot).get(folder, []), np.int64))


def _below(snapshot: Snapshot) -> dict[str, list[int]]:
    """The rows in and below each folder. A root that lies in another has its own alone."""

    def gather() -> dict[str, list[int]]:
        tree = folder_tree.of(snapshot)
        below: dict[str, list[int]] = {tree.id_of(root): [] for root in tree.names}
        for path, rows in snapshot.catalogue.folders.items():
            for each in tree.lineage(path):
                below.setdefault(each, []).extend(rows)
        return below

    return snapshot.remembered("rows below folders", gather)


def _values(snapshot: Snapshot) -> list[Value]:
    """Every folder, with the number of photos in and below it."""
    tree = folder_tree.of(snapshot)
    values = [
        Value(path, tree.named(path), len(set(rows)), "".join(tree.lineage(path)[1:2]))
        for path, rows in _below(snapshot).items()
    ]
    return sorted(values, key=lambda value: (value.id != folder_tree.MAIN_ID, value.text.casefold()))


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
    chosen_rows=_chosen_rows,
    chosen_label=lambda snapshot, path: f"in folder {folder_tree.of(snapshot).named(path)}",
    keyed_rules=[Rule(rf"{START}(?P<minus>-)?folder: {VALUE}", _after_a_space)],
)
