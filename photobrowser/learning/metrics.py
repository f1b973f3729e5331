"""How well a ranking finds what it should."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Recall:
    """Recall at 1, 5 and 10 in percent, and the median rank."""

    r1: float
    r5: float
    r10: float
    mr: float


def ranks(scores: Floats, targets: Integers) -> Integers:
    """The rank, from 1, of each row's target column. A tie counts against the target."""
    return (scores >= scores[np.arange(len(scores)), targets, np.newaxis]).sum(axis=1)


def recall(ranks: Integers) -> Recall:
    r1, r5, r10 = (round(100 * float(np.mean(ranks <= k)), 1) for k in (1, 5, 10))
    return Recall(r1, r5, r10, float(np.median(ranks)))


def average_precision(relevant: Flags) -> float:
    """The mean of the precision at each relevant item of a ranked list."""
    places = np.flatnonzero(relevant) + 1
    return float(np.mean(np.arange(1, len(places) + 1) / places))
