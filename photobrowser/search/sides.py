"""Which side finds which photos: the picture only, both, or the caption only."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.scores import DEFAULT_BLEND, Scores

MAX_SIMILAR = 300  # chosen; in a large library thousands can be alike, and the rest wait with weaker matches


@dataclass(frozen=True)
class Sides:
    """No photo is in two of them."""

    picture_only: Flags
    both: Flags
    caption_only: Flags
    only_together: Flags  # neither side finds it alone, but the default blend does

    @property
    def rows(self) -> Integers:
        return np.flatnonzero(self.picture_only | self.both | self.caption_only | self.only_together)

    @property
    def count(self) -> int:
        return len(self.rows)


def sides_of(scores: Scores) -> Sides:
    picture, together, caption = (matching(scores, blend) for blend in (0, DEFAULT_BLEND, 1))
    caption &= scores.written  # where nothing at all is, every blend goes by the picture
    return Sides(picture & ~caption, picture & caption, caption & ~picture, together & ~picture & ~caption)


def matching(scores: Scores, blend: float) -> Flags:
    """The matches that the window shows. The API gives similar photos without a cut-off."""
    found = scores.allowed & (scores.mix(blend) > 0)
    if not scores.has_cut_off and np.count_nonzero(found) > MAX_SIMILAR:
        found[:] = False
        found[scores.best(blend, MAX_SIMILAR)] = True
    return found
