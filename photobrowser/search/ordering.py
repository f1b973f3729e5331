"""Ordering scores, the highest first and equal ones by their position."""

import math

import numpy as np

from photobrowser.learning.arrays import FEW, Floats, Integers


def descending(values: Floats) -> Integers:
    """A stable argsort, several times faster: each float32's sortable bits are joined with its index."""
    bits = values.astype(np.float32, copy=False).view(np.int32)
    signs = bits >> 31  # all ones or all zeros
    keys = (signs - ((bits & 0x7FFFFFFF) ^ signs)).astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(values))
    keys.sort()
    keys &= 0xFFFFFFFF
    return keys


def leading(values: Floats, count: int) -> Integers:
    """`descending(values)[:count]`, in about one pass where that is few of them.

    At least `count` values reach the one that has that rank in a sample, so no lower one needs ordering.
    """
    if count <= 0:
        return np.zeros(0, np.int64)
    if count >= len(values) // FEW:
        return descending(values)[:count]
    sample = values[:: math.isqrt(len(values) // count)]
    floor = np.partition(sample, -count)[-count]
    rows = np.flatnonzero(~(values <= floor))
    if len(rows) < count:
        rows = np.concatenate([rows, np.flatnonzero(values == floor)[:count]])
    return rows[descending(values[rows])[:count]]
