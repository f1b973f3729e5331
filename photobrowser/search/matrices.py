"""The vectors that search scans, held in memory and topped up as indexing adds more."""

import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks import vocabulary
from photobrowser.networks.analyser import Space
from photobrowser.store import vector_cache, vectors
from photobrowser.store.database import Database
from photobrowser.store.vector_cache import MappedFile

GROWTH = 1.25  # of a matrix that is full, so that it is not copied for every new photo


class Matrix:
    """Row i belongs to the owner with id i, and is zero while it has no vector.

    An owner's vector in one space never changes, so no row is read twice.
    """

    def __init__(self, space: Space, cached: MappedFile | None) -> None:
        self.space = space
        self.stamp = cached.stamp if cached else None
        self.rows: Floats = cached.rows if cached else np.zeros((1, space.size), np.float32)
        self.present: Flags = self.rows[:, 0] != 0  # a vector that begins with 0 is merely read again
        self.hubness: Floats = np.zeros(len(self.rows), np.float32)
        self._vocabulary = vocabulary.of(space)
        for start in range(0, len(self.rows), vectors.CHUNK):
            self._measure_hubness(slice(start, start + vectors.CHUNK))

    def top_up(self, db: Database, owners: Integers) -> None:
        if (needed := int(owners.max(initial=0)) + 1) > len(self.rows):
            size = max(needed, int(len(self.rows) * GROWTH))
            self.rows = _grown(self.rows, size)
            self.present = _grown(self.present, size)
            self.hubness = _grown(self.hubness, size)
        for ids, chunk in vectors.chunks(db, self.space, np.unique(owners[~self.present[owners]])):
            self.rows[ids] = chunk
            self.present[ids] = True
            self._measure_hubness(ids)

    def _measure_hubness(self, ids: Integers | slice) -> None:
        if self._vocabulary is not None:
            self.hubness[ids] = self._vocabulary.hubness(self.rows[ids])


class MatrixView:
    """A matrix as seen from the rows of one catalogue."""

    def __init__(self, matrix: Matrix, owners: Integers) -> None:
        self._rows = matrix.rows
        self._owners = owners
        self.size = matrix.space.size
        self.present: Flags = matrix.present[owners]
        self.hubness: Floats = matrix.hubness[owners]  # zero in a space that has no vocabulary

    def __getitem__(self, rows: int | Integers) -> Floats:
        return self._rows[self._owners[rows]]

    def __matmul__(self, other: Floats) -> Floats:
        return self.apply(lambda rows: rows @ other.astype(np.float32))

    def apply(self, function: Callable[[Floats], Floats]) -> Floats:
        """`function` gives one result for each vector."""
        return function(self._rows)[self._owners]


class Matrices:
    """Those of one index, for all its revisions. Safe for several threads."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._by_space: dict[Space, Matrix] = {}
        self._lock = threading.Lock()

    def view(self, db: Database, space: Space, owners: Integers) -> MatrixView:
        with self._lock:
            if space not in self._by_space:
                self._by_space[space] = Matrix(space, vector_cache.mapped(db, self._directory, space))
            matrix = self._by_space[space]
            matrix.top_up(db, owners)
            return MatrixView(matrix, owners)

    def is_disturbed(self) -> bool:
        """A mapped file was checked when it was opened, but shows whatever is written into it later."""
        return any(each.stamp and not each.stamp.holds() for each in list(self._by_space.values()))


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    grown = np.zeros((size, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown
