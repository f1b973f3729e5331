"""Setting the slider's pace for one query, so that equal moves change the first photos about equally.

At an even pace, most of the change comes within a few hundredths of the travel, and where that is depends on
the query. So the way from picture to caption is tried out once, and its eventful stretches get more travel.
"""

from dataclasses import replace

import numpy as np

from photobrowser.learning.arrays import Floats
from photobrowser.search.scores import DEFAULT_BLEND, Pace, Scores

FIRST = 20  # photos, about as many as a window shows
# Chosen on the even-numbered personal photos. Each says how many replaced photos a change counts as.
REORDERING = 0.003  # for each rank that one of the first photos moves
MATCHING = 5.0  # for the number of matches growing or shrinking by a factor of e
RESTING = 0.1  # for each half of the way, even if nothing changes on it

TRIALS = 48  # on each half of the way
_CONTENDERS = 3 * FIRST  # the best at each scouted balance; only those are followed through the trials
_LEAST_PICTURE = 0.003  # the picture's weight in the last trial before the caption's end
# Weights matter by their ratio, so the trials lie closer together where one of them nears zero.
_PICTURE_HALF = DEFAULT_BLEND * np.linspace(0, 1, TRIALS + 1) ** 2
_CAPTION_HALF = 1 - (1 - DEFAULT_BLEND) * np.append(np.geomspace(1, _LEAST_PICTURE, TRIALS), 0)
_SCOUTED = (0, 0.25, DEFAULT_BLEND, 0.75, 0.95, 1)


def paced(scores: Scores) -> Scores:
    even = replace(scores, pace=Pace())
    if not (scores.written & scores.allowed).any():
        return even
    contenders = even.of_rows(np.unique([even.best(balance, _CONTENDERS) for balance in _SCOUTED]))
    left = _blends(contenders, _PICTURE_HALF)
    right = _blends(contenders, _CAPTION_HALF)
    return replace(scores, pace=Pace((*left, *right[1:]), (*_PICTURE_HALF, *_CAPTION_HALF[1:])))


def _blends(scores: Scores, balances: Floats) -> Floats:
    """For each balance on one half of the way, a blend that is as far along as the change up to there.

    The two quarters share the changes of order equally. Within each, matches that come and go take travel
    too, or a nudge would drop them all at once.
    """
    mixed = np.array([scores.mix(balance) for balance in balances])
    ranks = np.minimum(np.argsort(np.argsort(-mixed, kind="stable")), FIRST)
    replaced = np.diff(ranks < FIRST, axis=0).sum(axis=1) / 2
    moved = np.abs(np.diff(ranks, axis=0)).sum(axis=1)
    matched = np.abs(np.diff(np.log1p((mixed > 0).sum(axis=1))))
    rested = np.diff(balances) / np.ptp(balances)
    order = np.append(0, np.cumsum(replaced + REORDERING * moved + RESTING * rested))
    change = order + np.append(0, np.cumsum(MATCHING * matched))
    halfway = np.interp(order[-1] / 2, order, change)
    return np.interp(change, [0, halfway, change[-1]], np.linspace(balances[0], balances[-1], 3))
