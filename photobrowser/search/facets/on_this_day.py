"""`on this day`: the photos taken on today's date in earlier years. A value is the ISO date of that today."""

import calendar
import re
from collections.abc import Iterator
from datetime import date

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.phrases import MONTH_NAMES
from photobrowser.search.facets import date_phrases
from photobrowser.search.facets.date import possible_caption
from photobrowser.search.facets.facet import END, START, Choice, Facet, Filter, Rule
from photobrowser.search.snapshot import Snapshot


def choice(day: date) -> Choice:
    return Choice(FACET, day.isoformat())


def _rows(snapshot: Snapshot, value: str) -> Flags:
    day = date.fromisoformat(value)
    on_it = [100 * day.month + day.day]
    if (day.month, day.day) == (2, 28) and not calendar.isleap(day.year):
        on_it.append(229)  # 29 February
    return snapshot.catalogue.on_days(lambda days: np.isin(days % 10000, on_it) & (days // 10000 < day.year))


def _label(value: str) -> str:
    day = date.fromisoformat(value)
    if day == date_phrases.today():
        return "on this day"
    return f"on {day.day} {MONTH_NAMES[day.month - 1]} before {day.year}"


def _today(match: re.Match[str]) -> Iterator[Filter]:
    yield Filter(FACET, date_phrases.today().isoformat(), match.span(), or_written=possible_caption(match))


FACET: Facet = Facet(
    key="date",
    rows=_rows,
    values=lambda _: [],
    label=_label,
    read=lambda _: None,
    worded_rules=[Rule(rf"{START}on this day{END}", _today)],
)
