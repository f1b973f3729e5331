"""A non-linear kernel as plain vectors, so that linear methods can use it."""

import numpy as np

from photobrowser.learning.arrays import Floats, unit

RIDGE = 1e-3  # without it, copies of a photo would make the kernel singular


def gaussian_features(train: Floats, other: Floats, sharpness: float = 1.0) -> tuple[Floats, Floats]:
    """Vectors for both, whose dot product with a training row's is exp(sharpness · (cos(a, b) - 1)).

    With K = L Lᵀ on the training rows, they are the rows of L, and L⁻¹ k(train, b) for any other b.
    """
    from scipy.linalg import cholesky, solve_triangular

    train, other = unit(train), unit(other)
    kernel = np.exp(sharpness * (train @ train.T - 1))
    kernel[np.diag_indices_from(kernel)] += RIDGE
    factor = cholesky(kernel, lower=True)
    return factor, solve_triangular(factor, np.exp(sharpness * (train @ other.T - 1)), lower=True).T
