"""Where the user lived, and when: home is where photos are taken in many different weeks of a year."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Doubles, Flags, Integers
from photobrowser.search.trips.timeline import Timeline, distances, months_of, runs

# These were all chosen.
CELL_KM = 10.0  # photos of one day in one cell count as one visit
AREA_KM = 25.0  # the radius of a town with its suburbs
MAX_AREAS = 40  # that are tried as homes
MIN_MONTHS = 5  # of one year, in which a familiar area is seen
MIN_WEEKS = 5  # in a library of a few months, home needs only these,
MIN_SHARE = 0.4  # if they are this share of all its weeks
MOVE_WEEKS = 5  # what moving house must gain, in weeks that are then spent at home
COMMUTE_KM = 120.0  # a familiar area so near home is an everyday one,
SECOND_HOME_WEEKS = 20  # and so is any that is seen in so many weeks of a year
COMMUTE_WEEKS = 12  # within the commute, `MIN_WEEKS` of so many in a row will do too
AWAY_KM = 50.0
_MONTHS_OF_A_YEAR = 12
_WEEKS_OF_A_YEAR = 52


@dataclass(frozen=True)
class Whereabouts:
    """For each photo of a timeline. One without a position is neither at home nor away."""

    from_home: Doubles  # km; NaN without a position or a home
    is_home: Flags  # or at work, or another everyday place
    is_away: Flags


@dataclass(frozen=True)
class _Area:
    centre: Doubles
    days: Integers  # on which it was seen, in order


def whereabouts(timeline: Timeline) -> Whereabouts:
    from_home = np.full(len(timeline), np.nan)
    is_home = np.zeros(len(timeline), bool)
    areas = _familiar_areas(timeline)
    if areas:
        homes, moves = _homes(areas)
        limits = [timeline.days[0], *moves, timeline.days[-1] + 1]
        for home, since, until in zip(homes, limits, limits[1:], strict=False):
            during = slice(*np.searchsorted(timeline.days, [since, until]))
            points = timeline.points[during]
            from_home[during] = distances(points, home.centre)
            is_home[during] = from_home[during] < AWAY_KM
            for area in areas:
                if area is not home and _is_everyday(area, home, since, until):
                    is_home[during] |= distances(points, area.centre) < AREA_KM
    return Whereabouts(from_home, is_home, timeline.has_position & ~is_home)


def _familiar_areas(timeline: Timeline) -> list[_Area]:
    """Around the cells that are seen in the most weeks."""
    points = timeline.points[timeline.has_position]
    days = timeline.days[timeline.has_position]
    if not len(days):
        return []
    cells = np.floor(points / CELL_KM).astype(np.int64) @ np.array([1 << 24, 1 << 12, 1])  # one number each
    visits, _ = runs((np.diff(cells) != 0) | (np.diff(days) != 0))
    points = points[visits]
    days = days[visits]
    _, examples, cells = np.unique(cells[visits], return_index=True, return_inverse=True)
    weeks = np.bincount(np.unique(days // 7 * len(examples) + cells) % len(examples))
    all_weeks = (days[-1] - days[0]) // 7 + 1
    is_free = np.ones(len(days), bool)
    along_one_axis = points[:, 0].copy()
    areas: list[_Area] = []
    for _ in range(MAX_AREAS):
        if not weeks.any():
            break
        centre = points[examples[weeks.argmax()]]
        near = np.flatnonzero(is_free & (np.abs(along_one_axis - centre[0]) < AREA_KM))
        within = near[distances(points[near], centre) < AREA_KM]
        is_free[within] = False
        weeks[cells[within]] = 0
        weeks[~is_free[examples]] = 0
        seen = np.unique(days[within])
        fills_library = len(np.unique(seen // 7)) >= max(MIN_WEEKS, MIN_SHARE * all_weeks)
        if fills_library or _most_within(months_of(seen), _MONTHS_OF_A_YEAR) >= MIN_MONTHS:
            areas.append(_Area(centre, seen))
    return areas


def _homes(areas: list[_Area]) -> tuple[list[_Area], list[int]]:
    """One after another, and the days of the moves between them.

    They are the sequence with the most weeks at home, less `MOVE_WEEKS` for each move (Viterbi's algorithm).
    """
    weeks = [np.unique(area.days // 7) for area in areas]
    seen = [months_of(7 * each) for each in weeks]
    months = np.unique(np.concatenate(seen))
    gains = np.stack([np.bincount(np.searchsorted(months, each), minlength=len(months)) for each in seen], 1)
    totals = np.zeros_like(gains)
    before = np.zeros(len(areas), np.int64)
    for month, gain in enumerate(gains):
        before = totals[month] = gain + np.maximum(before, before.max() - MOVE_WEEKS)
    home = int(totals[-1].argmax())
    homes = [areas[home]]
    moves: list[int] = []
    for month in reversed(range(len(months) - 1)):
        if totals[month, home] < totals[month].max() - MOVE_WEEKS:
            home = int(totals[month].argmax())
            moves.insert(0, _moving_day(areas[home], homes[0], int(months[month])))
            homes.insert(0, areas[home])
    return homes, sorted(moves)


def _moving_day(old: _Area, new: _Area, last_month: int) -> int:
    """The day about the end of that month that leaves the most days at home."""
    days = np.arange(*np.array([last_month - 1, last_month + 3], "datetime64[M]").astype("datetime64[D]"))
    numbers = days.astype(np.int64)
    return int(numbers[np.argmax(np.searchsorted(old.days, numbers) - np.searchsorted(new.days, numbers))])


def _is_everyday(area: _Area, home: _Area, since: int, until: int) -> bool:
    days = area.days[(since <= area.days) & (area.days < until)]
    if distances(area.centre, home.centre) < COMMUTE_KM:
        is_familiar = _most_within(months_of(days), _MONTHS_OF_A_YEAR) >= MIN_MONTHS
        return is_familiar or _most_within(days // 7, COMMUTE_WEEKS) >= MIN_WEEKS
    return _most_within(days // 7, _WEEKS_OF_A_YEAR) >= SECOND_HOME_WEEKS


def _most_within(periods: Integers, length: int) -> int:
    """The most different ones that lie in one stretch of this length."""
    periods = np.unique(periods)
    return int((np.searchsorted(periods, periods + length) - np.arange(len(periods))).max(initial=0))
