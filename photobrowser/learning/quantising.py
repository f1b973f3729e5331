"""Vectors in 8 and in 4 bits a value, and their products with probes, by NumKong's integer kernels.

A vector is x ≈ mean + deviation ⊙ (step · code), with one step for each vector. So x · p is
mean · p + step · code · (deviation ⊙ p). The kernels take only integers, so deviation ⊙ p is written as a few
digits of the code's own width, and all digits of all probes go through the codes in one pass.
"""

from dataclasses import dataclass
from typing import Self

import numkong
import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import TINY, Floats

Bytes = NDArray[np.int8]
Nibbles = NDArray[np.uint8]  # two values a byte, each from 0 to 15

WORD = 8  # values. A row is padded to whole words, so that its nibbles fill 32-bit words.
MIN_DEVIATION = 0.1  # of the usual one, for a value that hardly varies in the sample
NIBBLE_STEP = 0.335  # in deviations: the best even step for 16 levels of a normal variable (Max 1960)
NIBBLE_ZERO = 7.5
MAX_BYTE = 127
# Of a probe, so that its own rounding is far finer than the codes'.
BYTE_DIGITS = 2
NIBBLE_DIGITS = 3
TILE = 4  # rows of digits that the kernels take at a time. What is left over goes a slower way.


def width(size: int) -> int:
    return -(-size // WORD) * WORD


@dataclass(frozen=True)
class Quantiser:
    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, sample: Floats) -> Self:
        sample = np.where(np.isfinite(sample), sample, 0)
        deviation = sample.std(axis=0)
        return cls(sample.mean(axis=0), deviation + MIN_DEVIATION * deviation.mean() + 1e-6)

    def to_bytes(self, vectors: Floats) -> tuple[Bytes, Floats]:
        """The codes and their steps. A vector that is not finite gets the step NaN, as its products are."""
        x, is_finite = self._standardised(vectors)
        steps = np.abs(x).max(axis=1) / MAX_BYTE + TINY
        return np.rint(x / steps[:, np.newaxis]).astype(np.int8), np.where(is_finite, steps, np.nan)

    def to_nibbles(self, vectors: Floats) -> tuple[Nibbles, Floats]:
        """As `to_bytes`. These steps keep each vector's length, and so the spread of the products."""
        x, is_finite = self._standardised(vectors)
        lengths = np.linalg.norm(x, axis=1)
        steps = NIBBLE_STEP * lengths / len(self.mean) ** 0.5 + TINY
        levels = np.clip(np.rint(x / steps[:, np.newaxis] + NIBBLE_ZERO), 0, 15)
        steps = lengths / np.linalg.norm(levels[:, : len(self.mean)] - NIBBLE_ZERO, axis=1)
        return _paired(levels), np.where(is_finite, steps, np.nan)

    def from_bytes(self, codes: Bytes, steps: Floats) -> Floats:
        vectors = codes[:, : len(self.mean)] * steps[:, np.newaxis]
        vectors *= self.deviation
        vectors += self.mean
        return vectors

    def byte_products(self, codes: Bytes, steps: Floats, probes: Floats) -> Floats:
        """A row for each probe, and a column for each code."""
        digits, values = _digits(_padded(probes * self.deviation), MAX_BYTE, BYTE_DIGITS)
        products = _summed(codes, digits.astype(np.int8), values)
        products *= steps
        products += (probes @ self.mean)[:, np.newaxis]
        return products

    def nibble_products(self, codes: Nibbles, steps: Floats, probes: Floats) -> Floats:
        """As `byte_products`. Nibbles are unsigned, so each digit is raised by 8; a row of ones undoes it."""
        digits, values = _digits(_padded(probes * self.deviation), 7, NIBBLE_DIGITS)
        raised = np.vstack([digits + 8, np.ones(digits.shape[1])])
        products = _summed(codes, _paired(raised), np.column_stack([values, -8 * values.sum(axis=1)]))
        products -= NIBBLE_ZERO * (values @ digits.sum(axis=1))[:, np.newaxis]
        products *= steps
        products += (probes @ self.mean)[:, np.newaxis]
        return products

    def _standardised(self, vectors: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        x = _padded((vectors - self.mean) / self.deviation)
        is_finite = np.asarray(np.isfinite(x).all(axis=1))
        x[~is_finite] = 0
        return x, is_finite


def _digits(probes: Floats, highest: int, count: int) -> tuple[Floats, Floats]:
    """probes ≈ values @ digits, with whole digits from -highest to highest."""
    left = np.where(np.isfinite(probes), probes, 0)
    value = np.abs(left).max(axis=1, keepdims=True) / highest + TINY
    digits, values = [], []
    for _ in range(count):
        digits.append(np.clip(np.rint(left / value), -highest, highest))
        values.append(np.diag(value[:, 0]))
        left = left - value * digits[-1]
        value = value / (2 * highest)
    return np.vstack(digits), np.hstack(values)


def _summed(codes: Bytes | Nibbles, digits: Bytes | Nibbles, values: Floats) -> Floats:
    """values @ digits @ codesᵀ."""
    if not len(codes):
        return np.zeros((len(values), 0), np.float32)
    whole = np.zeros((-(-len(digits) // TILE) * TILE, digits.shape[1]), digits.dtype)
    whole[: len(digits)] = digits
    packed = numkong.dots_pack(whole, dtype="int8" if digits.dtype == np.int8 else "uint4")
    dots = np.asarray(numkong.dots_packed(codes, packed)).view(np.int32).astype(np.float32)
    return values.astype(np.float32) @ dots[:, : len(digits)].T


def _padded(rows: Floats) -> Floats:
    padded = np.zeros((len(rows), width(rows.shape[1])), np.float32)
    padded[:, : rows.shape[1]] = rows
    return padded


def _paired(levels: Floats) -> Nibbles:
    nibbles = levels.astype(np.uint8)
    return (nibbles[:, ::2] | nibbles[:, 1::2] << 4).astype(np.uint8)
