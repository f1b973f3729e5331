"""Kernel canonical correlation analysis with correlation kernels (Yan and Mikolajczyk, eq. 1 to 3)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from photobrowser.learning.arrays import Floats, leading_eigenvectors, unit, with_fixed_signs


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


class Side:
    """One side's training rows, φ(x) - mean. Fits that share a side share the costly work on it."""

    def __init__(self, x: Floats) -> None:
        self.rows = correlation_map(x)
        self.mean: Floats = self.rows.mean(axis=0)
        self.rows -= self.mean
        self._gram = self.rows.T @ self.rows
        self._factors: dict[float, Floats] = {}

    def factor(self, kappa: float) -> Floats:
        """The lower triangular L for which Xᵀ X + κ I = L Lᵀ."""
        from scipy.linalg import cholesky

        if kappa not in self._factors:
            ridged = self._gram.copy()
            ridged[np.diag_indices_from(ridged)] += kappa
            self._factors[kappa] = cholesky(ridged.T, lower=True, overwrite_a=True)
        return self._factors[kappa]

    def principal_components(self, count: int) -> Floats:
        """As columns, the direction of most variance first."""
        return leading_eigenvectors(self._gram, min(count, len(self.rows) - 1))[1]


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
        return self.fit_sides(Side(x), Side(y))

    def fit_sides(self, x: Side, y: Side) -> Self:
        from scipy.linalg import solve_triangular

        # With Xᵀ X + κ I = Lx Lxᵀ, the solutions are the singular vectors of Lx⁻¹ Xᵀ Y Ly⁻ᵀ.
        lx, ly = x.factor(self.kappa), y.factor(self.kappa)
        cross = x.rows.T @ y.rows
        whitened = solve_triangular(ly, solve_triangular(lx, cross, lower=True).T, lower=True).T
        count = min(self.dimensions, len(whitened.T), len(x.rows) - 1)
        if len(whitened) <= len(whitened.T):
            squares, u = leading_eigenvectors(whitened @ whitened.T, count)
        else:  # the same, by the smaller eigenproblem
            squares, v = leading_eigenvectors(whitened.T @ whitened, count)
            u = with_fixed_signs(unit((whitened @ v).T).T)
        self.correlations_: Floats = np.sqrt(squares)
        v = unit(u.T @ whitened).T
        weight = self.correlations_**self.power
        self.x_ = Projection(x.mean, solve_triangular(lx.T, u) * weight)
        self.y_ = Projection(y.mean, solve_triangular(ly.T, v) * weight)
        return self
