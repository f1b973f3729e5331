"""The months and years of photos that are shown by date."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.search.facets.date import spoken
from photobrowser.ui.grid.arrangement import Arrangement

NO_DATE = "No date"


@dataclass(frozen=True)
class Periods:
    starts: Integers  # positions
    numbers: Integers  # such as 201505 for a month, and 2015 for a year; 0 for the undated

    def wider(self) -> "Periods":
        """From days to months, and from months to years."""
        numbers = self.numbers // 100
        firsts = changes(numbers)
        return Periods(self.starts[firsts], numbers[firsts])


def changes(numbers: Integers) -> Integers:
    """Where each run of equal numbers begins."""
    is_first = np.ones(len(numbers), bool)
    is_first[1:] = numbers[1:] != numbers[:-1]
    return np.flatnonzero(is_first)


def months_of(arrangement: Arrangement) -> Periods:
    starts = arrangement.day_starts
    return Periods(starts, arrangement.catalogue.day_numbers[arrangement.rows[starts]]).wider()


def month_name(number: int) -> str:
    """201505 as "May 2015"."""
    return spoken(f"{number // 100}-{number % 100}") if number else NO_DATE


def year_name(number: int) -> str:
    return str(number) if number else NO_DATE


def name_at(arrangement: Arrangement, position: int) -> str:
    """The month, or the title of a section that follows the dates."""
    if position >= arrangement.matches:
        return arrangement.sections[-1].title
    return month_name(int(arrangement.catalogue.day_numbers[arrangement.rows[position]]) // 100)
