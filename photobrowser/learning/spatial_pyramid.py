"""Spatial pyramid matching: pictures compared by which visual words they have, and roughly where."""

import numpy as np

from photobrowser.learning.arrays import Floats, Integers

LEVEL_WEIGHTS = (0.25, 0.25, 0.5)  # of the whole picture, its 2 x 2 cells and its 4 x 4 cells


def pyramid(words: Integers, vocabulary_size: int) -> Floats:
    """The weighted histograms of a grid of visual words in every cell of every level. They sum to 1."""
    rows, columns = np.indices(words.shape)
    levels = []
    for level, weight in enumerate(LEVEL_WEIGHTS):
        side = 2**level
        cells = rows * side // words.shape[0] * side + columns * side // words.shape[1]
        counts = np.bincount((cells * vocabulary_size + words).ravel(), minlength=side**2 * vocabulary_size)
        levels.append(weight * counts / words.size)
    return np.concatenate(levels)


def intersections(pyramids: Floats) -> Floats:
    """Σ min(a, b) of every two, which is 1 - ‖a - b‖₁ / 2 since each sums to 1."""
    from scipy.spatial.distance import pdist, squareform

    return 1 - squareform(pdist(pyramids, "cityblock")) / 2
