"""The vectors that search scans, held in memory and topped up as indexing adds more."""

from collections.abc import Callable

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.store import vectors
from photobrowser.store.database import Database


class Matrix:
    """Row i belongs to the owner with id i, and is zero while it has no vector.

    An owner's vector in one space never changes, so no row is read twice.
    """

    def __init__(self, space: Space, pack: Floats | None, derive: Callable[[Floats], Floats] | None) -> None:
        self.space = space
        self._derive = derive
        self.rows: Floats = np.zeros((1, space.size), np.float32) if pack is None else pack
        self.present: Flags = self.rows[:, 0] != 0  # a vector that begins with 0 is merely read again
        self.derived: Floats = np.zeros(len(self.rows), np.float32)  # one number a row
        for start in range(0, len(self.rows), vectors.CHUNK) if derive else ():
            self._fill_derived(slice(start, start + vectors.CHUNK))

    def top_up(self, db: Database, owners: Integers) -> None:
        if (needed := int(owners.max(initial=0)) + 1) > len(self.rows):
            size = max(needed, len(self.rows) * 5 // 4)
            self.rows, self.present, self.derived = (
                _grown(each, size) for each in (self.rows, self.present, self.derived)
            )
        for ids, chunk in vectors.chunks(db, self.space, np.unique(owners[~self.present[owners]])):
            self.rows[ids], self.present[ids] = chunk, True
            self._fill_derived(ids)

    def _fill_derived(self, ids: Integers | slice) -> None:
        if self._derive:
            self.derived[ids] = self._derive(self.rows[ids])


class Scan:
    """A matrix as seen from the rows of one catalogue."""

    def __init__(self, matrix: Matrix, owners: Integers) -> None:
        self._rows, self._owners = matrix.rows, owners
        self.size = matrix.space.size
        self.present: Flags = matrix.present[owners]
        self.derived: Floats = matrix.derived[owners]

    def __getitem__(self, rows: int | Integers) -> Floats:
        return self._rows[self._owners[rows]]

    def __matmul__(self, other: Floats) -> Floats:
        return self.apply(lambda rows: rows @ other.astype(np.float32))

    def apply(self, function: Callable[[Floats], Floats]) -> Floats:
        """`function` gives one result for each vector."""
        return function(self._rows)[self._owners]


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    grown = np.zeros((size, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown
