"""`folder:holidays`: photos with a file in such a folder, or below it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search import folder_tree
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.facets.facet import START, VALUE, Facet, Filter, Rule, Value, typed_value
from photobrowser.search.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class _Lineages:
    """The folders of the columns with all that lie above them, each under a number. 0 stands for none."""

    numbers: Mapping[str, int]  # by id
    listed: Sequence[tuple[int, Value]]  # in the sidebar's order, without counts
    levels: Integers  # for each depth, the number that each folder of the columns is in or below


def _read(typed: str) -> str | None:
    return typed.replace("\\", "/").strip("/") or None


def _rows(snapshot: Snapshot, name: str) -> Flags:
    """The folders on the way to a root count only in a whole path."""
    folders = _folded(snapshot)
    part = fold(name)
    whole = f"/{part}/"
    for wanted in (whole, part):  # part of a name will do where no whole one fits
        fits = [
            wanted in named or ("/" in part and absolute.startswith(whole)) for named, absolute in folders
        ]
        found = _with_a_file_in(snapshot, np.array(fits))
        if found.any():
            break
    return found


def _with_a_file_in(snapshot: Snapshot, folders: Flags) -> Flags:
    return snapshot.catalogue.with_photos(np.flatnonzero(folders[snapshot.catalogue.columns.folder]))


def _folded(snapshot: Snapshot) -> list[tuple[str, str]]:
    tree = folder_tree.of(snapshot)
    paths = snapshot.catalogue.columns.folders
    return snapshot.kept(
        "folded folders",
        (tree, paths),
        lambda: [(f"/{fold(tree.named(path))}/", f"/{fold(path).lstrip('/')}/") for path in paths],
    )


def _chosen_rows(snapshot: Snapshot, folder: str) -> Integers:
    """Those in and below it. A root that lies in another has its own alone."""
    lineages = _lineages(snapshot)
    is_below = (lineages.levels == lineages.numbers.get(folder, -1)).any(axis=0)
    return np.flatnonzero(_with_a_file_in(snapshot, is_below))


def _lineages(snapshot: Snapshot) -> _Lineages:
    tree = folder_tree.of(snapshot)
    paths = snapshot.catalogue.columns.folders

    def make() -> _Lineages:
        parents = {tree.id_of(root): "" for root in tree.names}
        lineages = [tree.lineage(path)[::-1] for path in paths]
        for each in lineages:
            parents.update(zip(each, ["", *each], strict=False))
        numbers = {id: number for number, id in enumerate(parents, 1)}
        levels = np.zeros((max(map(len, lineages)), len(paths)), np.int64)
        for at, each in enumerate(lineages):
            levels[: len(each), at] = [numbers[id] for id in each]
        values = [Value(id, tree.named(id), 0, parent) for id, parent in parents.items()]
        values.sort(key=lambda value: (value.id != folder_tree.MAIN_ID, value.text.casefold(), value.id))
        return _Lineages(numbers, [(numbers[each.id], each) for each in values], levels)

    return snapshot.kept("lineages of folders", (tree, paths), make)


def _counts(catalogue: Catalogue, lineages: _Lineages) -> Integers:
    """By number, the stacks that have a file in or below each folder."""
    size = len(lineages.numbers) + 1
    folder = catalogue.columns.folder
    on_top = np.bincount(folder[catalogue.covers], minlength=lineages.levels.shape[1])
    under = catalogue.copies.photos
    rows = catalogue.row_of_photo[under]
    counts = np.zeros(size, np.int64)
    for level in lineages.levels:
        np.add.at(counts, level, on_top)
        own = level[folder[under]]
        is_elsewhere = own != level[folder[catalogue.covers[rows]]]
        counts += np.bincount(np.unique((rows * size + own)[is_elsewhere]) % size, minlength=size)
    return counts


def _values(snapshot: Snapshot) -> list[Value]:
    """Every folder, with the number of photos in and below it."""
    catalogue = snapshot.catalogue
    lineages = _lineages(snapshot)

    def make() -> list[Value]:
        tree = folder_tree.of(snapshot)
        roots = set(map(tree.id_of, tree.names))
        counts = _counts(catalogue, lineages).tolist()
        return [
            Value(each.id, each.text, counts[number], each.parent)
            for number, each in lineages.listed
            if counts[number] or each.id in roots
        ]

    return snapshot.kept("folders", (lineages, catalogue.row_of_photo, catalogue.columns.folder), make)


def _after_a_space(match: re.Match[str]) -> Iterator[Filter]:
    if name := _read(typed_value(match)):
        yield Filter(FACET, name, match.span(), bool(match["minus"]))


FACET: Facet = Facet(
    key="folder",
    rows=_rows,
    values=_values,
    label=lambda name: f"in folder {name}",
    heading="Folders",
    noun="folder",
    read=_read,
    chosen_rows=_chosen_rows,
    chosen_label=lambda snapshot, path: f"in folder {folder_tree.of(snapshot).named(path)}",
    keyed_rules=[Rule(rf"{START}(?P<minus>-)?folder: {VALUE}", _after_a_space)],
)
