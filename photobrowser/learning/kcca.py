"""Kernel canonical correlation analysis with correlation kernels (Yan and Mikolajczyk, eq. 1 to 3)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from photobrowser.learning.arrays import Floats, unit


def correlation_map(x: Floats) -> Floats:
    """φ, for which the kernel corr(a, b) of eq. 5 and 6 is φ(a) · φ(b)."""
    return unit(x - x.mean(axis=-1, keepdims=True))


def cosine_similarity(a: Floats, b: Floats) -> Floats:
    """Eq. 2, between each projected row of a and each of b."""
    return unit(a) @ unit(b).T


def correlation_similarity(a: Floats, b: Floats) -> Floats:
    """Eq. 3, between each projected row of a and each of b."""
    return correlation_map(a) @ correlation_map(b).T


@dataclass(frozen=True)
class Projection:
    """One side of a fitted KCCA: x ↦ (φ(x) - mean) · weights, which is αᵀ K'[:, x] of eq. 2."""

    mean: Floats
    weights: Floats

    def __call__(self, x: Floats) -> Floats:
        return (correlation_map(x) - self.mean) @ self.weights


class KCCA:
    """Maximises eq. 1, αᵀ Kx Ky β / √((αᵀ Kx² α + κ αᵀ Kx α)(βᵀ Ky² β + κ βᵀ Ky β)), on centred kernels.

    With the centred rows φ(x) as X, Kx is X Xᵀ. Putting u = Xᵀ α and v = Yᵀ β gives the primal form,
    uᵀ Xᵀ Y v / √(uᵀ (Xᵀ X + κ I) u · vᵀ (Yᵀ Y + κ I) v), which is exact and keeps no training example.

    Each dimension is weighted by its canonical correlation to the given power; the paper's power is 0.
    """

    def __init__(self, kappa: float, dimensions: int, power: float = 0) -> None:
        self.kappa = kappa
        self.dimensions = dimensions
        self.power = power

    def fit(self, x: Floats, y: Floats) -> Self:
        from scipy.linalg import cholesky, eigh, solve_triangular

        x, y = correlation_map(x), correlation_map(y)
        x_mean, y_mean = x.mean(axis=0), y.mean(axis=0)
        x, y = x - x_mean, y - y_mean
        # With Xᵀ X + κ I = Lx Lxᵀ, the solutions are the singular vectors of Lx⁻¹ Xᵀ Y Ly⁻ᵀ.
        lx, ly = (
            cholesky(z.T @ z + self.kappa * np.eye(z.shape[1], dtype=z.dtype), lower=True) for z in (x, y)
        )
        whitened = solve_triangular(ly, solve_triangular(lx, x.T @ y, lower=True).T, lower=True).T
        count = min(self.dimensions, *whitened.shape, len(x) - 1)
        squares, u = eigh(whitened @ whitened.T, subset_by_index=[len(whitened) - count, len(whitened) - 1])
        u = u[:, ::-1]
        u = u * np.sign(u[np.abs(u).argmax(axis=0), np.arange(count)])  # the same signs on every machine
        self.correlations_: Floats = np.sqrt(np.maximum(squares[::-1], 0))
        v = unit(u.T @ whitened).T
        weight = self.correlations_**self.power
        self.x_ = Projection(x_mean, solve_triangular(lx.T, u) * weight)
        self.y_ = Projection(y_mean, solve_triangular(ly.T, v) * weight)
        return self
