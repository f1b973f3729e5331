"""The seasons, months and feasts: what each is called, and its days in a given year."""

import calendar
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

import numpy as np
from dateutil.easter import easter

from photobrowser.learning.arrays import Flags
from photobrowser.phrases import MONTH_NAMES
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import hemispheres

Days = tuple[date, date]  # the first and the last


@dataclass(frozen=True)
class TimeOfYear:
    name: str
    kind: Literal["season", "month", "feast"]
    days: Callable[[int], Days]  # a season belongs to the year in which it begins
    other_names: str = ""  # a pattern

    @property
    def pattern(self) -> str:
        name = re.sub("’s", "['’]?s", self.name)
        return f"{name}|{self.other_names}" if self.other_names else name


def _months(first: int, count: int) -> Callable[[int], Days]:
    def days(year: int) -> Days:
        years, month = divmod(first + count - 2, 12)
        last = calendar.monthrange(year + years, month + 1)[1]
        return date(year, first, 1), date(year + years, month + 1, last)

    return days


def _around(day: Callable[[int], date], before: int = 0, after: int = 0) -> Callable[[int], Days]:
    return lambda year: (day(year) - timedelta(before), day(year) + timedelta(after))


def _fixed(month: int, day: int, before: int = 0, after: int = 0) -> Callable[[int], Days]:
    return _around(lambda year: date(year, month, day), before, after)


def _thanksgiving(year: int) -> date:
    """In the United States: the fourth Thursday of November."""
    return date(year, 11, 22) + timedelta((calendar.THURSDAY - date(year, 11, 22).weekday()) % 7)


MONTHS = [
    TimeOfYear(name, "month", _months(number, 1), f"{name[:3]}|sept" if number == 9 else name[:3])
    for number, name in enumerate(MONTH_NAMES, 1)
]
# Whole months, as weather services count them, in the northern hemisphere.
SEASONS = [
    TimeOfYear("spring", "season", _months(3, 3), "springtime"),
    TimeOfYear("summer", "season", _months(6, 3), "summertime"),
    TimeOfYear("autumn", "season", _months(9, 3), "fall"),
    TimeOfYear("winter", "season", _months(12, 3), "wintertime"),
]
# Of two names that begin alike, the longer comes first.
FEASTS = [
    TimeOfYear("Christmas Eve", "feast", _fixed(12, 24), "xmas eve"),
    TimeOfYear("Christmas Day", "feast", _fixed(12, 25), "christmas morning|xmas day"),
    TimeOfYear("Christmas", "feast", _fixed(12, 25, before=1, after=1), "xmas"),
    TimeOfYear("Boxing Day", "feast", _fixed(12, 26)),
    TimeOfYear("New Year’s Eve", "feast", _fixed(12, 31, after=1), "nye|hogmanay"),  # it runs past midnight
    TimeOfYear("New Year’s Day", "feast", _fixed(1, 1)),
    TimeOfYear("New Year", "feast", _fixed(1, 1, before=1), "new year['’]?s"),
    TimeOfYear("Valentine’s Day", "feast", _fixed(2, 14), "valentine['’]?s"),
    TimeOfYear("Good Friday", "feast", _around(lambda year: easter(year) - timedelta(2))),
    TimeOfYear("Easter Sunday", "feast", _around(easter)),
    TimeOfYear("Easter Monday", "feast", _around(lambda year: easter(year) + timedelta(1))),
    TimeOfYear("Easter", "feast", _around(easter, before=2, after=1)),
    TimeOfYear("Halloween", "feast", _fixed(10, 31), "hallowe['’]en"),
    TimeOfYear("Thanksgiving", "feast", _around(_thanksgiving)),
]
ALL = [*FEASTS, *SEASONS, *MONTHS]
_SOUTHERN_SEASONS = {each.name: replace(each, days=SEASONS[at - 2].days) for at, each in enumerate(SEASONS)}


def in_the_south(time: TimeOfYear) -> TimeOfYear:
    """A season there has the months of the opposite one in the north. Months and feasts stay."""
    return _SOUTHERN_SEASONS.get(time.name, time)


def any_of(times: Iterable[TimeOfYear]) -> str:
    """A pattern for their names."""
    return f"(?:{'|'.join(each.pattern for each in times)})"


def named(text: str) -> TimeOfYear | None:
    return next((each for each in ALL if re.fullmatch(each.pattern, text, re.IGNORECASE)), None)


def taken_in(snapshot: Snapshot, time: TimeOfYear) -> Flags:
    """Of any year, and each photo by its own hemisphere."""

    def find() -> Flags:
        north = taken_within(snapshot, map(time.days, _years(snapshot)))
        if time.kind != "season":
            return north
        south = taken_within(snapshot, map(in_the_south(time).days, _years(snapshot)))
        return np.where(hemispheres.is_southern(snapshot), south, north)

    return snapshot.remembered(time, find)


def taken_within(snapshot: Snapshot, spans: Iterable[Days]) -> Flags:
    # With the first days and the days after the last in one order, a day within a span has an odd position.
    ends = (day for first, last in sorted(spans) for day in (first, last + timedelta(1)))
    edges = np.array([10000 * day.year + 100 * day.month + day.day for day in ends], int)
    return snapshot.catalogue.on_days(lambda days: edges.searchsorted(days, "right") % 2 == 1)


def _years(snapshot: Snapshot) -> range:
    """Those of the library, and one more at each end, as a time may reach over New Year."""
    days, _ = snapshot.catalogue.distinct_days
    years = np.unique(days[days > 0] // 10000).tolist()
    return range(max(years[0] - 1, 2), min(years[-1] + 2, date.max.year - 1)) if years else range(0)
