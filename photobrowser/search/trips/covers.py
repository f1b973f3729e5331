"""The photos on a trip's card: the best of its beginning, of its middle and of its end."""

from itertools import pairwise

import numpy as np

from photobrowser.learning.arrays import Doubles, Flags, Integers
from photobrowser.search.trips.found import Clues

COVERS = 3
# These were all chosen. A star is worth 1.
NEUTRAL_STARS = 2.5  # of a photo that is not rated
FAVOURITE = 6  # stars: more than any rating
NOT_ANALYSED = -100.0  # it has no thumbnail
CAPTIONED = 0.7
WITH_PLACE = 0.5  # which screenshots and forwarded pictures lack
SIGHT = 0.3  # for each doubling of the photos around it: people take many where there is something to see
SIGHT_MINUTES = 30
OFF_CENTRE = -1.0  # at the edge of its third, where it would resemble the next cover


def merits(of_moments: Doubles, stars: Integers, is_captioned: Flags, is_analysed: Flags) -> Doubles:
    """By row. `of_moments` is what `merits_of_moments` gives."""
    own = np.where(stars == 0, NEUTRAL_STARS, stars) + CAPTIONED * is_captioned + NOT_ANALYSED * ~is_analysed
    return own + of_moments


def merits_of_moments(clues: Clues) -> Doubles:
    """By row, the part that no mark or caption changes."""
    rows = np.flatnonzero(clues.is_dated)
    rows = rows[np.argsort(clues.minutes[rows], kind="stable")]
    minutes = clues.minutes[rows]
    around = minutes.searchsorted(minutes + SIGHT_MINUTES) - minutes.searchsorted(minutes - SIGHT_MINUTES)
    has_place = np.isfinite(clues.positions[:, 0]) | (clues.addresses.ids > 0)
    merit = np.zeros(len(clues.minutes))
    merit[rows] = SIGHT * np.log2(around) + WITH_PLACE * has_place[rows]
    return merit


def choose(rows: Integers, merit: Doubles) -> Integers:
    """The best first."""
    parts = min(COVERS, len(rows))
    along = (np.arange(len(rows)) + 0.5) * parts / len(rows)
    scores = merit[rows] + OFF_CENTRE * np.abs(2 * (along % 1) - 1)
    limits = np.searchsorted(along, np.arange(parts + 1)).tolist()
    best = [start + int(scores[start:stop].argmax()) for start, stop in pairwise(limits)]
    return rows[sorted(best, key=lambda at: -scores[at])]
