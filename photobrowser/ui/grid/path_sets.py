"""Sets of paths that may hold a whole library. Few are a plain set, and many are flags by row."""

from collections.abc import Callable, Collection, Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.paths import Paths
from photobrowser.store.columns.table import Columns, are_equal

MANY = 2000  # chosen: so many strings take a few milliseconds to look up


@dataclass(frozen=True, eq=False)
class ManyPaths(Set[str]):
    catalogue: Catalogue
    has_cover: Flags  # by row
    others: frozenset[str] = frozenset()  # that are no covers in this catalogue

    @cached_property
    def rows(self) -> Integers:
        """Of the covers."""
        return np.flatnonzero(self.has_cover)

    def __len__(self) -> int:
        return len(self.rows) + len(self.others)

    def __iter__(self) -> Iterator[str]:
        return chain(paths_at(self.catalogue, self.rows), self.others)

    def __contains__(self, path: Any) -> bool:
        row = _row_of_cover(self.catalogue, path)
        return path in self.others if row is None else bool(self.has_cover[row])

    def __or__(self, other: Iterable[Any]) -> Set[Any]:
        return self._with(other, lambda own, its: own | its)

    def __and__(self, other: Iterable[Any]) -> Set[str]:
        return self._with(other, lambda own, its: own & its)

    def __xor__(self, other: Iterable[Any]) -> Set[Any]:
        return self._with(other, lambda own, its: own ^ its)

    def __sub__(self, other: Set[Any]) -> Set[str]:
        return self._with(other, lambda own, its: own ^ (own & its))

    def __rsub__(self, other: Set[Any]) -> Set[str]:
        return self._with(other, lambda own, its: its ^ (own & its))

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __le__(self, other: Set[Any]) -> bool:
        return len(self) <= len(other) and len(self & other) == len(self)

    def __ge__(self, other: Set[Any]) -> bool:
        return len(self) >= len(other) and len(self & other) == len(other)

    def _with(self, other: Iterable[str], join: Callable[[Any, Any], Any]) -> Set[str]:
        its = by_row(self.catalogue, other)
        return of_flags(self.catalogue, join(self.has_cover, its.has_cover), join(self.others, its.others))


def of_flags(catalogue: Catalogue, has_cover: Flags, others: frozenset[str] = frozenset()) -> Set[str]:
    paths = ManyPaths(catalogue, has_cover, others)
    return paths if len(paths) >= MANY else set(paths)


def of_rows(catalogue: Catalogue, rows: Integers) -> Set[str]:
    """Their covers."""
    return of_flags(catalogue, _flags(catalogue, rows))


def paths_at(catalogue: Catalogue, rows: Integers) -> Paths:
    """Each becomes a string only when it is asked for."""
    return Paths(catalogue.columns, catalogue.covers[rows])


def by_row(catalogue: Catalogue, paths: Iterable[str]) -> ManyPaths:
    """The same paths, however few, in terms of this catalogue."""
    rows = np.zeros(0, int)
    if isinstance(paths, ManyPaths):
        if paths.catalogue is catalogue:
            return paths
        if _are_named_alike(paths.catalogue.columns, catalogue.columns):
            rows = rows_of_covers(catalogue, paths.catalogue.covers[paths.rows])
            paths = [*paths_at(paths.catalogue, paths.rows[rows < 0]), *paths.others]
            rows = rows[rows >= 0]
    found = {path: _row_of_cover(catalogue, path) for path in paths}
    has_cover = _flags(catalogue, rows)
    has_cover[[row for row in found.values() if row is not None]] = True
    return ManyPaths(catalogue, has_cover, frozenset(path for path, row in found.items() if row is None))


def rows_of(catalogue: Catalogue, paths: Collection[str]) -> Integers:
    """One for each of these files that the catalogue has, in no order."""
    rows = np.zeros(0, int)
    if isinstance(paths, ManyPaths):
        here = by_row(catalogue, paths)
        rows = here.rows
        paths = here.others
    return np.append(rows, np.array([row for row in map(catalogue.rows.get, paths) if row is not None], int))


def rows_of_covers(catalogue: Catalogue, photos: Integers) -> Integers:
    """By their ids; -1 for those that are no covers here."""
    is_known = photos < len(catalogue.row_of_photo)
    rows = catalogue.row_of_photo[np.where(is_known, photos, 0)]
    return np.where(np.append(catalogue.covers, 0)[rows] == photos, rows, -1)


def _row_of_cover(catalogue: Catalogue, path: str) -> int | None:
    row = catalogue.rows.get(path)
    return row if row is not None and catalogue.paths[row] == path else None


def _flags(catalogue: Catalogue, rows: Integers) -> Flags:
    flags = np.zeros(len(catalogue), bool)
    flags[rows] = True
    return flags


def _are_named_alike(one: Columns, other: Columns) -> bool:
    """Whether each id that both list stands for the same path."""
    if one is other:
        return True
    ids = slice(min(len(one), len(other)))
    letters = slice(min(len(one.names), len(other.names)))
    is_in_both = one.is_listed[ids] & other.is_listed[ids]
    return (
        all(a == b for a, b in zip(one.folders, other.folders, strict=False))
        and not ((one.folder[ids] != other.folder[ids]) & is_in_both).any()
        and are_equal(one.name_end[ids], other.name_end[ids])
        and are_equal(one.names[letters], other.names[letters])
    )
