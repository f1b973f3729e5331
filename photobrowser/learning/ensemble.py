"""Several linear picture-and-sentence spaces merged into one, which costs no more to store or search."""

from collections.abc import Sequence

import numpy as np

from photobrowser.learning.arrays import TINY, Floats


def merge(
    x: Floats, y: Floats, spaces: Sequence[tuple[Floats, Floats]], dimensions: int
) -> tuple[Floats, Floats]:
    """Weights for x and y whose cosine is close to the mean of the cosines in the given spaces.

    Each space is scaled so that the training rows have length 1 on average. Side by side, their dot product
    is then about the sum of the cosines, and their principal components keep most of it.
    """
    joined = []
    scatter = []
    for side, rows in enumerate((x, y)):
        weights = [space[side] for space in spaces]
        projected = [rows @ each for each in weights]
        lengths = [max(float(np.linalg.norm(each, axis=1).mean()), TINY) for each in projected]
        joined.append(np.hstack([each / length for each, length in zip(weights, lengths, strict=True)]))
        scaled = np.hstack([each / length for each, length in zip(projected, lengths, strict=True)])
        scatter.append(scaled.T @ scaled)
    components = np.linalg.eigh(scatter[0] + scatter[1]).eigenvectors[:, ::-1][:, :dimensions]
    return joined[0] @ components, joined[1] @ components
