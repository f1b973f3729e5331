"""Fitting where an engine's matches end, on short queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import harmonic_mean

import numpy as np

from photobrowser.learning.arrays import Floats
from photobrowser.search.ranking import ranker
from photobrowser.search.ranking.ranker import Peak
from photobrowser.search.ranking.tuning import CutOff
from photobrowser.training.personal import ABSENT
from photobrowser.training.ranker_data import NAMEABLE, Example

# These steer the fit, and were chosen rather than fitted.
EMPTY_SHARE = 0.94  # of the queries for absent things, which give no match
FOLLOWS = (0, 0.1, 0.2, 0.3, 0.4, 0.5)  # the values tried; with more, one perfect photo would hide good ones
LEVELS = np.arange(-4, 1, 0.1).round(1).tolist()


@dataclass(frozen=True)
class _Query:
    scores: Floats  # of the photos that are judged, best first
    relevant: Floats  # how many of the first 1, 2, 3... are
    peak: Peak  # of all photos
    is_nonsense: bool


def fit(examples: Sequence[Example], scores: Sequence[Floats], engine: int) -> CutOff:
    """`scores` are the examples' without a cut-off, by the engine of this index.

    A thing must be more surely there than nearly all absent ones seem. The rest goes by precision and
    recall, each a mean over queries. An engine with a text encoder makes the lesser of the two on the
    personal photos as high as it can. Any other would then let in anything, so it uses their harmonic mean.
    """
    absent = []
    groups: dict[bool, list[_Query]] = {}
    for example, z in zip(examples, scores, strict=True):
        coverage = example.seen.engines[engine]
        rows = np.flatnonzero(example.relevant | example.irrelevant)
        rows = rows[np.argsort(-z[rows])]
        query = _Query(z[rows], example.relevant[rows].cumsum(), Peak.of(z), coverage.is_nonsense)
        if coverage.is_blind or coverage.is_colour:
            continue
        if example.kind == ABSENT:
            absent.append(z[example.irrelevant])
        elif example.relevant.any():
            groups.setdefault(example.kind == NAMEABLE, []).append(query)
    halved = [Peak.of(z).total - Peak.of(half).total for z in absent for half in (z[::2], z[1::2])]
    growth = float(np.mean(halved) / np.log(2))
    totals = [Peak.of(z).total - growth * ranker.size_term(len(z)) for z in absent]
    sure = float(np.quantile(totals, EMPTY_SHARE))
    tried = [CutOff(level, follows, sure, growth) for level in LEVELS for follows in FOLLOWS]
    if examples[0].seen.engines[engine].engine.with_text_encoder:
        return max(tried, key=lambda each: min(_precision_and_recall(each, [groups[False]])))
    return max(tried, key=lambda each: harmonic_mean(_precision_and_recall(each, list(groups.values()))))


def _precision_and_recall(cut_off: CutOff, groups: Sequence[Sequence[_Query]]) -> tuple[float, float]:
    figures = []
    for queries in groups:
        precisions = []
        recalls = []
        for each in queries:
            cut = ranker.cut_off(cut_off, each.peak, each.is_nonsense)
            count = np.count_nonzero(each.scores > cut)
            right = each.relevant[count - 1] if count else 0
            recalls.append(right / each.relevant[-1])
            if count:
                precisions.append(right / count)
        figures.append((np.mean(precisions or [1]), np.mean(recalls)))
    precision, recall = np.mean(figures, axis=0)
    return float(precision), float(recall)
