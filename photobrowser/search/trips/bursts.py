"""Runs of days with far more photos than usual, which is all that tells of a trip without positions."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.trips.timeline import Spans, Timeline, runs

# These were chosen, except that those marked were fitted on the tuning lives of tests/benchmarks/trips.py.
HALF_YEAR = 182  # days on either side that give the usual rate, which grows over the years
MIN_PERIOD = 120  # days that a shorter library is taken to span
MIN_BUSY = 3  # photos of a busy day,
BUSY_FACTOR = 2.0  # and how many times the usual rate it has (fitted)
MAX_GAP = 4  # days from one busy day to the next (fitted); from one weekend to the next are six
MIN_BUSY_DAYS = 3  # more than a weekend
MAX_DAYS = 45
MIN_PHOTOS = 12
MIN_ORDINARY_DAYS = 12  # a burst has the photos of so many ordinary days that have any (fitted)
WEEKEND_FACTOR = 2  # times as many are needed where it is little more than a weekend (fitted)
MIN_BUSY_SHARE = 0.5  # of its days
MIN_FACTOR = 3.0  # its busy days have so many times the photos of an ordinary one
_CHRISTMAS = 6, 7, 8  # days before New Year


def busy_days(timeline: Timeline, counts: Flags) -> tuple[Integers, Integers]:
    """The days, and the photos of each. `counts` says which photos count. All of them make the usual rate."""
    days, photos = np.unique(timeline.days[counts], return_counts=True)
    since = np.maximum(days - HALF_YEAR, timeline.days[0])
    until = np.minimum(days + HALF_YEAR, timeline.days[-1]) + 1
    around = np.searchsorted(timeline.days, until) - np.searchsorted(timeline.days, since)
    is_busy = photos >= np.maximum(MIN_BUSY, BUSY_FACTOR * around / np.maximum(until - since, MIN_PERIOD))
    return days[is_busy], photos[is_busy]


def find(timeline: Timeline, busy: Integers, photos: Integers) -> Spans:
    if not len(busy):
        return Spans(busy, busy)
    firsts, lasts = runs(np.diff(busy) > MAX_GAP)
    totals = np.add.reduceat(photos, firsts)
    lengths = busy[lasts] - busy[firsts] + 1
    busy_counts = lasts - firsts + 1
    is_long = np.add.reduceat(~_is_christmas(busy), firsts) >= MIN_BUSY_DAYS
    is_long &= (lengths <= MAX_DAYS) & (busy_counts >= MIN_BUSY_SHARE * lengths)
    starts = busy[firsts[is_long]]
    ends = busy[lasts[is_long]]

    all_days, all_photos = np.unique(timeline.days, return_counts=True)
    is_ordinary = ~Spans(starts, ends).hold(all_days)
    ordinary = all_photos[is_ordinary]
    nearby = Spans(starts - HALF_YEAR, ends + HALF_YEAR).slices(all_days[is_ordinary])
    usual = np.array([_usual(ordinary[start:stop].tolist()) for start, stop in zip(*nearby, strict=True)])
    needed = usual * np.maximum(MIN_ORDINARY_DAYS, MIN_FACTOR * busy_counts[is_long])
    workdays = np.add.reduceat(np.is_busday(busy.astype("datetime64[D]")), firsts)[is_long]
    needed *= np.where(workdays < MIN_BUSY_DAYS, WEEKEND_FACTOR, 1)
    is_burst = totals[is_long] >= np.maximum(MIN_PHOTOS, needed)
    return Spans.of_days(starts[is_burst], ends[is_burst])


def _is_christmas(days: Integers) -> Flags:
    """Three busy days that most who keep them spend at home."""
    dates = days.astype("datetime64[D]")
    next_new_year = (dates.astype("datetime64[Y]") + 1).astype("datetime64[D]")
    return np.isin(next_new_year.astype(int) - days, _CHRISTMAS)


def _usual(photos: list[int]) -> float:
    """Of an ordinary day. A library of holidays has too few such days to say."""
    return sorted(photos)[len(photos) // 2] if len(photos) >= MIN_ORDINARY_DAYS else 0
