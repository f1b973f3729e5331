"""Which photos the page can show, and in which corner each belongs. It needs no Qt."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers, largest
from photobrowser.search.scores import Scores
from photobrowser.search.sides import Sides

# These were chosen, not fitted.
MAX_LIT = 12
MAX_IN_CORNER = 40
MAX_NEAR_MISSES = 6
BLENDS = np.linspace(0, 1, 21).tolist()  # at which the photos that come first are looked for


class Corner(Enum):
    """Its column from the left and its row from the top. The lane has no caption, and spans both rows."""

    LANE = 0, 0
    PICTURE = 1, 0
    NEITHER = 1, 1
    BOTH = 2, 0
    CAPTION = 2, 1

    @property
    def column(self) -> int:
        return self.value[0]

    @property
    def row(self) -> int:
        return self.value[1]

    @property
    def is_described(self) -> bool:
        return self in (Corner.BOTH, Corner.CAPTION)


@dataclass(frozen=True)
class Members:
    """Of one corner, those that most deserve its room first."""

    rows: Integers
    picture: Floats
    caption: Floats
    best_ranks: Integers  # from 0, at any blend; MAX_LIT for a photo that is never among the first
    total: int  # with those that are not listed


def has_something_to_say(sides: Sides) -> bool:
    """Each side finds a photo, and they do not find the very same ones."""
    return sum(bool(each.any()) for each in (sides.picture_only, sides.both, sides.caption_only)) > 1


def sort_into_corners(scores: Scores, sides: Sides, has_caption: Flags) -> dict[Corner, Members]:
    """Each side's own cut-off decides, so that a corner's name is true of every photo in it.

    A photo without a caption can still be described by the name of its file or folder.
    """
    best_ranks = _best_ranks(scores)
    neither = scores.allowed & ~(sides.picture_only | sides.both | sides.caption_only)
    belonging = {
        Corner.LANE: ~has_caption & (sides.picture_only | (neither & (best_ranks < MAX_LIT))),
        Corner.PICTURE: has_caption & sides.picture_only,
        Corner.NEITHER: has_caption & neither,
        Corner.BOTH: sides.both,
        Corner.CAPTION: sides.caption_only,
    }
    return {
        corner: _members(scores, corner, np.flatnonzero(belongs), best_ranks)
        for corner, belongs in belonging.items()
    }


def _best_ranks(scores: Scores) -> Integers:
    best = np.full(len(scores.picture), MAX_LIT)
    for blend in BLENDS:
        mixed = np.where(scores.allowed, scores.mix(blend), -np.inf)
        first = largest(mixed, MAX_LIT)
        first = first[mixed[first] > 0]
        best[first] = np.minimum(best[first], np.arange(len(first)))
    return best


def _members(scores: Scores, corner: Corner, rows: Integers, best_ranks: Integers) -> Members:
    caption = np.zeros(len(rows), np.float32) if corner is Corner.LANE else scores.caption[rows]
    strength = scores.picture[rows] + caption
    is_ever_first = best_ranks[rows] < MAX_LIT
    limit = max(MAX_NEAR_MISSES if corner is Corner.NEITHER else MAX_IN_CORNER, int(is_ever_first.sum()))
    listed = largest(np.where(is_ever_first, np.inf, strength), limit)
    listed = listed[np.lexsort((-strength[listed], best_ranks[rows[listed]]))]
    chosen = rows[listed]
    return Members(chosen, scores.picture[chosen], caption[listed], best_ranks[chosen], len(rows))
