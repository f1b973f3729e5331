"""A query's two scores for every photo, and mixing them as the slider says."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers, sigmoid
from photobrowser.search.ordering import descending, leading

DEFAULT_BLEND = 0.5
# These three were chosen, not fitted.
TEMPERATURE = 4.0  # log-odds run to about ±15, and their differences should show between 0 and 1
MARGIN = 0.5  # how far above the cut-off a photo counts as safely in
FADE = 2.0  # how fast a photo without a caption sinks as the slider nears the caption's end
# Far below any real score, so that these photos come last.
_UNWRITTEN = -200.0
_UNWRITTEN_SQUEEZE = 10  # they keep the order of their pictures, within a narrow band
_FILTERED = -1000.0


@dataclass(frozen=True)
class Pace:
    """From the slider's blend to the balance of the two scores. It keeps 0, the default and 1 as they are."""

    blends: tuple[float, ...] = (0, 1)
    balances: tuple[float, ...] = (0, 1)

    def balance(self, blend: float) -> float:
        return float(np.interp(blend, self.blends, self.balances))


@dataclass(frozen=True)
class Ranking:
    """The rows by falling score, equal ones as in the catalogue. It orders only what is asked for."""

    mixed: Floats  # by row, in log-odds
    matches: int  # the first so many are good matches
    allowed: int  # and so many pass the filters

    def first(self, count: int) -> Integers:
        return leading(self.mixed, count)

    @cached_property
    def rows(self) -> Integers:
        """All of them."""
        return descending(self.mixed)


@dataclass(frozen=True)
class Scores:
    """Log-odds by row, with the cut-off at 0."""

    picture: Floats
    caption: Floats  # where nothing written applies, a stand-in that neither lifts nor sinks the photo
    written: Flags
    allowed: Flags
    neutral: float = 0.0  # minus the caption score of a caption that says nothing either way
    literal: Flags | None = None  # every word of the query is written there
    has_cut_off: bool = True
    steepness: float = 1  # of the picture's fading; more where its scores spread wider than the captions'
    shift: Floats | None = None  # added at the default, as for a topic's members; it fades towards both ends
    pace: Pace = Pace()

    def of_rows(self, rows: Integers) -> "Scores":
        arrays: dict[str, Any] = {
            name: value[rows] for name, value in vars(self).items() if isinstance(value, np.ndarray)
        }
        return replace(self, **arrays)

    def weights(self, blend: float) -> tuple[float, float]:
        """Both count in full at the default; towards either end the other fades out."""
        if not self.written.any():
            return 1, 0
        balance = self.pace.balance(blend)
        return min(1, 2 * (1 - balance)) ** self.steepness, min(1, 2 * balance)

    def mix(self, blend: float) -> Floats:
        """z = A · picture + B · caption + A · B · (neutral + shift), for the weights A and B."""
        a, b = self.weights(blend)
        z = np.multiply(self.picture, a, dtype=np.float32)
        if b:
            z += np.multiply(self.caption, b, dtype=np.float32)
        if a and b:
            z += np.float32(a * b * self.neutral)
            if self.shift is not None:
                z += np.float32(a * b) * self.shift
        if not a:
            z = np.where(self.written, z, _UNWRITTEN + self.picture.astype(np.float32) / _UNWRITTEN_SQUEEZE)
        elif a < 1:
            # A stand-in above 0 must not make it a match as its picture fades.
            sinking = FADE * math.log(a) / self.steepness + (1 - a) * min(self.neutral, 0)
            z += np.float32(sinking) * ~self.written
        if b and self.literal is not None:
            # A photo that bears the very words is a match whatever it shows. This keeps their order.
            rows = np.flatnonzero(self.literal)
            low = rows[z[rows] < MARGIN]
            z[low] += b * (above_cut_off(z[low]) - z[low])
        return z

    def rank(self, blend: float) -> Ranking:
        mixed = self.mix(blend)
        allowed = np.count_nonzero(self.allowed)
        if allowed < len(mixed):
            mixed += np.float32(_FILTERED) * ~self.allowed
        matches = np.count_nonzero(mixed > 0) if self.has_cut_off else allowed
        return Ranking(mixed, int(matches), int(allowed))

    def best(self, blend: float, count: int) -> Integers:
        """The first of `rank` that pass the filters."""
        ranking = self.rank(blend)
        return ranking.first(min(count, ranking.allowed))


def above_cut_off(z: Floats) -> Floats:
    """Those below `MARGIN` are squeezed in between it and 0, in the same order."""
    return np.where(z < MARGIN, MARGIN / (1 + MARGIN - np.minimum(z, MARGIN)), z)


def shown(log_odds: Floats) -> Floats:
    """The scale that people see: 0 to 1, with the cut-off at a half."""
    return sigmoid(np.asarray(log_odds, np.float64) / TEMPERATURE)
