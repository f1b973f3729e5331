"""Array types and the few operations that every method shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Doubles = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

TINY = 1e-12  # a floor for divisors
FEW = 8  # a partial sort or eigensolver pays where less than one in so many is wanted


def unit(x: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return x / np.maximum(np.linalg.norm(x, axis=-1, keepdims=True), TINY)


def sigmoid(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


def largest(x: Floats, count: int) -> Integers:
    """The positions of each row's largest values, largest first."""
    if not 0 < count < x.shape[-1] // FEW:
        return np.argsort(-x, axis=-1, kind="stable")[..., :count]
    chosen = np.sort(np.argpartition(-x, count, axis=-1)[..., :count], axis=-1)
    return np.take_along_axis(chosen, largest(np.take_along_axis(x, chosen, axis=-1), count), axis=-1)


def distinct(rows: Integers) -> Integers:
    """Without repeats, in the order in which they first come."""
    return rows[np.sort(np.unique(rows, return_index=True)[1])]


def evenly_spaced(rows: Integers, count: int) -> Integers:
    """Exactly so many from the first to the last, or all if there are no more."""
    return rows if len(rows) <= count else rows[np.linspace(0, len(rows) - 1, count).astype(int)]


def thinned(rows: Integers, limit: int) -> Integers:
    """Every nth, so that at most so many are left."""
    return rows[:: 1 + len(rows) // limit]


def leading_eigenvectors(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a positive semi-definite matrix, falling, and their vectors as columns."""
    from scipy.linalg import eigh

    size = len(matrix)
    if not size:
        return np.zeros(0, matrix.dtype), matrix
    # Asking for a few is faster than for all, but asking for many is slower.
    subset = [size - count, size - 1] if count < size // FEW else None
    values, vectors = eigh(matrix, subset_by_index=subset, driver="evr" if subset else "evd")
    values, vectors = values[::-1][:count], vectors[:, ::-1][:, :count]
    return np.maximum(values, 0), with_fixed_signs(vectors)


def with_fixed_signs(columns: Floats) -> Floats:
    """Each with its largest entry positive, so that every machine gives the same."""
    return columns * np.sign(columns[np.abs(columns).argmax(axis=0), np.arange(columns.shape[1])])
