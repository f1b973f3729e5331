"""Array types and the few operations that every method shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def unit(x: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return x / np.maximum(np.linalg.norm(x, axis=-1, keepdims=True), 1e-12)


def sigmoid(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


def largest(x: Floats, count: int) -> Integers:
    """The positions of each row's largest values, largest first."""
    return np.argsort(-x, axis=-1, kind="stable")[..., :count]
