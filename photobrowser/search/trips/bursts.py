"""Runs of days with far more photos than usual, which is all that tells of a trip without positions."""

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.trips.timeline import Spans, Timeline, runs

# These were chosen, and checked on the simulated lives of tests/benchmarks/trips.py.
HALF_YEAR = 182  # days on either side that give the usual rate, which grows over the years
MIN_PERIOD = 120  # days that a shorter library is taken to span
MIN_BUSY = 3  # photos of a busy day,
BUSY_FACTOR = 2.0  # and how many times the usual rate it has
MAX_GAP = 2  # days from one busy day to the next
MIN_BUSY_DAYS = 3  # more than a weekend
MAX_DAYS = 45
MIN_PHOTOS = 12
MIN_ORDINARY_DAYS = 10.0  # a burst has the photos of so many ordinary days that have any


def find(timeline: Timeline, counts: Flags) -> Spans:
    """`counts` says which photos can be part of one. All of them make the usual rate."""
    days, photos = np.unique(timeline.days[counts], return_counts=True)
    since = np.maximum(days - HALF_YEAR, timeline.days[0])
    until = np.minimum(days + HALF_YEAR, timeline.days[-1]) + 1
    around = np.searchsorted(timeline.days, until) - np.searchsorted(timeline.days, since)
    is_busy = photos >= np.maximum(MIN_BUSY, BUSY_FACTOR * around / np.maximum(until - since, MIN_PERIOD))
    busy = days[is_busy]
    if not len(busy):
        return Spans(busy, busy)
    firsts, lasts = runs(np.diff(busy) > MAX_GAP)
    totals = np.add.reduceat(photos[is_busy], firsts)
    is_long = (lasts - firsts + 1 >= MIN_BUSY_DAYS) & (busy[lasts] - busy[firsts] < MAX_DAYS)
    starts = busy[firsts[is_long]]
    ends = busy[lasts[is_long]]

    all_days, all_photos = np.unique(timeline.days, return_counts=True)
    is_ordinary = ~Spans(starts, ends).hold(all_days)
    ordinary = all_photos[is_ordinary]
    nearby = Spans(starts - HALF_YEAR, ends + HALF_YEAR).slices(all_days[is_ordinary])
    usual = np.array([_usual(ordinary[start:stop].tolist()) for start, stop in zip(*nearby, strict=True)])
    is_burst = totals[is_long] >= np.maximum(MIN_PHOTOS, MIN_ORDINARY_DAYS * usual)
    return Spans.of_days(starts[is_burst], ends[is_burst])


def _usual(photos: list[int]) -> float:
    """Of an ordinary day. A library of holidays has too few such days to say."""
    return sorted(photos)[len(photos) // 2] if len(photos) >= MIN_ORDINARY_DAYS else 0
