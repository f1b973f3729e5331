"""The times spent away from home, by the photos that have a position."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.trips.homes import Whereabouts
from photobrowser.search.trips.timeline import DAY, Spans, Timeline, distances, runs

# These were all chosen. The further from home, the longer a trip may go without a photo.
NEAR_KM = 150.0  # from where people come home for the night
FAR_KM = 1500.0
MAX_GAPS = 1, 4, 9  # days from one photo to the next: near, between, and far
MAX_GAP_ON_THE_MOVE = 2  # where home is no further than the next photo
WITHOUT_HOME_KM = 1000.0  # stands in for the distance from home
FASTEST_KMH = 700.0  # from door to door
MAX_SENT = 3  # photos that someone at home may send between two of a trip,
MAX_GAP_AROUND_SENT = 3  # if those are within so many days
DAY_OUT_MARGIN = 3 * 60  # minutes before its first position and after its last


def find(timeline: Timeline, where: Whereabouts) -> tuple[Spans, Integers]:
    """The absences, and the moments between two of them at which the user was at home."""
    away = np.flatnonzero(where.is_away)
    if not len(away):
        return Spans(away, away), away
    goes_on, went_home = _steps(timeline, where, away)
    firsts, lasts = (timeline.minutes[away[each]] for each in runs(~goes_on))
    is_day_out = firsts // DAY == lasts // DAY
    whole_days = Spans.of_days(firsts // DAY, lasts // DAY)
    starts = np.where(is_day_out, np.maximum(firsts - DAY_OUT_MARGIN, whole_days.starts), whole_days.starts)
    ends = np.where(is_day_out, np.minimum(lasts + DAY_OUT_MARGIN, whole_days.ends), whole_days.ends)
    at_home = np.concatenate([[starts[0] - 1], timeline.minutes[where.is_home], [ends[-1] + 1]])
    at_home.sort()
    starts = np.maximum(starts, at_home[np.searchsorted(at_home, firsts) - 1] + 1)
    ends = np.minimum(ends, at_home[np.searchsorted(at_home, lasts, side="right")] - 1)
    home = np.flatnonzero(where.is_home)
    return Spans(starts, ends), timeline.minutes[home[np.searchsorted(home, away[:-1][went_home])]]


def _steps(timeline: Timeline, where: Whereabouts, away: Integers) -> tuple[Flags, Flags]:
    """From each photo that is away to the next: whether the trip goes on, and whether it ended at home."""
    from_home = np.nan_to_num(where.from_home[away], nan=WITHOUT_HOME_KM)
    nearer = np.minimum(from_home[:-1], from_home[1:])
    points = timeline.points[away]
    stays = distances(points[:-1], points[1:]) < np.maximum(from_home[:-1], from_home[1:])
    gaps = np.diff(timeline.days[away])
    max_gaps = np.array(MAX_GAPS)[np.searchsorted([NEAR_KM, FAR_KM], nearer)]
    max_gaps = np.where(stays, max_gaps, np.minimum(max_gaps, MAX_GAP_ON_THE_MOVE))

    # A photo at home that there was no time to travel to is someone else's.
    minutes = timeline.minutes[away]
    journeys = (60 * from_home / FASTEST_KMH).astype(np.int64)
    could_be_home = Spans((minutes + journeys)[:-1], (minutes - journeys)[1:])
    starts, stops = could_be_home.slices(timeline.minutes[where.is_home])
    at_home = stops - starts
    are_few = (at_home <= MAX_SENT) & (gaps <= MAX_GAP_AROUND_SENT)
    were_sent = stays & (are_few | (gaps == 0) | ((gaps == 1) & (nearer > NEAR_KM)))
    went_home = (at_home > 0) & ~were_sent
    return (gaps <= max_gaps) & ~went_home, went_home
