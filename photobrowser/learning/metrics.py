"""How well a ranking finds what it should."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score

from photobrowser.learning.arrays import Flags, Floats, Integers

INTERVAL_ENDS = (0.025, 0.975)
RESAMPLES = 2000  # which leaves 50 beyond each end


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
    return float(average_precision_score(relevant, -np.arange(len(relevant))))


def aggregate(scores: Iterable[Floats]) -> Floats:
    """Rank aggregation (Borda): minus each column's mean rank over the models, so that higher is better."""
    # Ordinal ranks give a tie to the earlier column.
    return -np.mean([rankdata(-each, "ordinal", axis=1).astype(np.int32) for each in scores], axis=0)


def interval(values: Floats | Flags, resamples: int = RESAMPLES) -> tuple[float, float]:
    """The 95% bootstrap interval of the mean of one value for each query."""
    means = values[_resampled(len(values), resamples)].mean(axis=1)
    low, high = np.quantile(means, INTERVAL_ENDS)
    return float(low), float(high)


def recall_interval(ranks: Integers, resamples: int = RESAMPLES) -> tuple[Recall, Recall]:
    """The lower and upper ends of the 95% bootstrap interval of each figure, resampling the queries."""
    figures = [astuple(recall(ranks[rows])) for rows in _resampled(len(ranks), resamples)]
    low, high = np.quantile(figures, INTERVAL_ENDS, axis=0).round(1).tolist()
    return Recall(*low), Recall(*high)


def _resampled(count: int, resamples: int) -> Integers:
    return np.random.default_rng(0).integers(count, size=(resamples, count))
