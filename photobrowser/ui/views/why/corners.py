"""Which photos the page can show, and in which corner each belongs. It needs no Qt."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers, largest
from photobrowser.search.scores import Scores

# These were chosen, not fitted.
MAX_LIT = 12
MAX_IN_CORNER = 40
MAX_NEAR_MISSES = 8
BLENDS = np.linspace(0, 1, 21).tolist()  # at which the photos that come first are looked for


class Corner(Enum):
    """Its column from the left and its row from the top. The first column is the lane without captions."""

    UNCAPTIONED = 0, 0
    UNCAPTIONED_MISS = 0, 1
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
    def is_miss(self) -> bool:
        return self in (Corner.NEITHER, Corner.UNCAPTIONED_MISS)


@dataclass(frozen=True)
class Members:
    """Of one corner, those that most deserve its room first."""

    rows: Integers
    picture: Floats
    caption: Floats
    best_ranks: Integers  # from 0, at any blend; MAX_LIT for a photo that is never among the first
    total: int  # with those that are not listed


def has_something_to_say(scores: Scores) -> bool:
    """Some photo has a caption, and some photo matches by one side alone."""
    is_found = (scores.picture > 0) | _is_described(scores)
    return bool((scores.written & scores.allowed).any() and (is_found & scores.allowed).any())


def sort_into_corners(scores: Scores) -> dict[Corner, Members]:
    """Each side's own cut-off decides, so that a corner's name is true of every photo in it."""
    looks = scores.picture > 0
    is_described = _is_described(scores)
    says_otherwise = scores.written & ~is_described
    belonging = {
        Corner.UNCAPTIONED: looks & ~scores.written,
        Corner.UNCAPTIONED_MISS: ~looks & ~scores.written,
        Corner.PICTURE: looks & says_otherwise,
        Corner.NEITHER: ~looks & says_otherwise,
        Corner.BOTH: looks & is_described,
        Corner.CAPTION: ~looks & is_described,
    }
    best_ranks = _best_ranks(scores)
    return {
        corner: _members(scores, corner, np.flatnonzero(belongs & scores.allowed), best_ranks)
        for corner, belongs in belonging.items()
    }


def _is_described(scores: Scores) -> Flags:
    says_it = scores.caption > 0
    if scores.literal is not None:
        says_it |= scores.literal
    return scores.written & says_it


def _best_ranks(scores: Scores) -> Integers:
    best = np.full(len(scores.picture), MAX_LIT)
    for blend in BLENDS:
        mixed = np.where(scores.allowed, scores.mix(blend), -np.inf)
        first = largest(mixed, MAX_LIT)
        first = first[mixed[first] > 0]
        best[first] = np.minimum(best[first], np.arange(len(first)))
    return best


def _members(scores: Scores, corner: Corner, rows: Integers, best_ranks: Integers) -> Members:
    caption = np.where(scores.written[rows], scores.caption[rows], 0)
    strength = scores.picture[rows] + caption
    is_ever_first = best_ranks[rows] < MAX_LIT
    limit = max(MAX_NEAR_MISSES if corner.is_miss else MAX_IN_CORNER, int(is_ever_first.sum()))
    listed = largest(np.where(is_ever_first, np.inf, strength), limit)
    listed = listed[np.lexsort((-strength[listed], best_ranks[rows[listed]]))]
    chosen = rows[listed]
    return Members(chosen, scores.picture[chosen], caption[listed], best_ranks[chosen], len(rows))
