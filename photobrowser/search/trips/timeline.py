"""The dated photos in the order of their taking, and the arithmetic that finding trips needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from photobrowser.learning.arrays import Doubles, Flags, Integers
from photobrowser.places.table import EARTH_RADIUS, on_sphere

DAY = 24 * 60  # minutes


@dataclass(frozen=True)
class Timeline:
    rows: Integers
    minutes: Integers  # since 1970, in local time
    points: Doubles  # in km from the earth's centre, where the date line is nothing special; NaN for none

    @classmethod
    def of(cls, rows: Integers, minutes: Integers, positions: Doubles) -> "Timeline":
        """`minutes` and `positions` are those of the `rows`."""
        order = np.argsort(minutes, kind="stable")
        points = on_sphere(*positions[order].T)
        return cls(rows[order], minutes[order], EARTH_RADIUS * points)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def days(self) -> Integers:
        return self.minutes // DAY

    @cached_property
    def has_position(self) -> Flags:
        return ~np.isnan(self.points[:, 0])


@dataclass(frozen=True)
class Spans:
    """Stretches of time, in minutes. Both ends belong to them."""

    starts: Integers
    ends: Integers

    @classmethod
    def of_days(cls, firsts: Integers, lasts: Integers) -> "Spans":
        return cls(firsts * DAY, (lasts + 1) * DAY - 1)

    def __add__(self, other: "Spans") -> "Spans":
        return Spans(np.concatenate([self.starts, other.starts]), np.concatenate([self.ends, other.ends]))

    def hold(self, minutes: Integers) -> Flags:
        """Which of the sorted moments lie in a span."""
        return covered(len(minutes), *self.slices(minutes))

    def slices(self, minutes: Integers) -> tuple[Integers, Integers]:
        """Where each span starts and stops among the sorted moments."""
        return np.searchsorted(minutes, self.starts), np.searchsorted(minutes, self.ends, side="right")


def covered(size: int, starts: Integers, stops: Integers) -> Flags:
    """The indexes that lie in any of these slices."""
    is_slice = starts < stops
    opening = np.bincount(starts[is_slice], minlength=size + 1)
    closing = np.bincount(stops[is_slice], minlength=size + 1)
    return np.cumsum(opening - closing)[:size] > 0


def runs(is_break: Flags) -> tuple[Integers, Integers]:
    """The first and last index of each run of one item or more. `is_break` lies between each two items."""
    breaks = np.flatnonzero(is_break)
    return np.append(0, breaks + 1), np.append(breaks, len(is_break))


def distances(a: Doubles, b: Doubles) -> Doubles:
    """In km, through the earth: within 1% of the way over it up to 3,000 km."""
    difference = a - b
    return np.sqrt(np.einsum("...i,...i", difference, difference))


def months_of(days: Integers) -> Integers:
    return days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
