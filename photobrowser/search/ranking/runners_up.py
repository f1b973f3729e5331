"""Giving captions more say in which weaker matches come first at the default blend.

The ranker hardly counts a caption that does not match. Left at that, the default would have nearly the same
first photos as the picture's end, and half of the slider would do nothing.
"""

from dataclasses import replace

import numpy as np

from photobrowser.learning.arrays import largest
from photobrowser.search.ordering import descending
from photobrowser.search.ranking.pacing import FIRST
from photobrowser.search.scores import DEFAULT_BLEND, Scores

# These were chosen on the even-numbered personal photos.
KEPT = 10  # photos at the top, which stay as they are even where nothing matches
CAPTION_SHARE = 0.65
RANK_OFFSET = 10  # so that the first few ranks count much alike


def chosen_by_both(scores: Scores) -> Scores:
    """The ranks from the matches to `FIRST` go to the least (1 - s) · log(rank) + s · log(caption's rank).

    Captioned photos only trade ranks with one another, so no photo loses by having no caption.
    """
    ranking = scores.rank(DEFAULT_BLEND)
    kept = max(KEPT, ranking.matches)
    if kept >= FIRST:
        return scores
    first = ranking.first(min(FIRST, ranking.allowed))
    open_ranks = int(np.count_nonzero(scores.written[first[kept:]]))
    if not open_ranks:
        return scores
    is_contending = scores.written & scores.allowed
    is_contending[first[:kept]] = False
    rows = np.flatnonzero(is_contending)
    rows = rows[descending(ranking.mixed[rows])]
    logs = np.log(np.arange(len(rows)) + RANK_OFFSET)
    cost = (1 - CAPTION_SHARE) * logs
    cost[descending(scores.caption[rows])] += CAPTION_SHARE * logs
    chosen = largest(-cost, open_ranks)
    rows = rows[: chosen.max() + 1]  # the later ones keep their ranks
    reordered = np.concatenate([rows[chosen], np.delete(rows, chosen)])
    shift = np.zeros_like(ranking.mixed)
    shift[reordered] = ranking.mixed[rows] - ranking.mixed[reordered]
    return replace(scores, shift=shift if scores.shift is None else scores.shift + shift)
