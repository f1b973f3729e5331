"""A time of any year: `in March`, `at Christmas`, `on 4 July`, `date:summer`.

It is a facet apart from dates, so that `in March` and `2019 to 2021` must both hold.
"""

import datetime
import re
from collections.abc import Iterator

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.phrases import MONTH_NAMES
from photobrowser.search.facets import times_of_year
from photobrowser.search.facets.date import DAY, MONTH, month_number, possible_caption
from photobrowser.search.facets.facet import END, START, VALUE, Facet, Filter, Rule, typed_value
from photobrowser.search.facets.times_of_year import FEASTS, MONTHS, SEASONS, any_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import occurrences
from photobrowser.search.written.occurrences import Phrase

_ALSO_WORDS = ("March", "April", "May", "June", "August")  # or names, so these need an "in"
_PLAIN_MONTH = "|".join(name for name in MONTH_NAMES if name not in _ALSO_WORDS)
_MONTH_LIST = rf"{any_of(MONTHS)}(?:(?:,| or| and) {any_of(MONTHS)})*"
_DAYS = (rf"{DAY}\.? (?:of )?{MONTH}", rf"{MONTH} {DAY}")
_LEAP_YEAR = 2000
# As opposed to "at Easter Island" and "on Christmas cards".
_ENDS_A_PHRASE = r"(?=[.,;)!?]| *(?:\0|\Z)| +(?:[-+]|\w+:|(?:in|at|on|with|without|and|or|by)\b))"


def _read(typed: str) -> str | None:
    """The name of a time of year, or a day such as "4 July"."""
    if time := times_of_year.named(typed):
        return time.name
    for form in _DAYS:
        if (match := re.fullmatch(form, typed, re.IGNORECASE)) and (month := month_number(match["name"])):
            try:
                return f"{datetime.date(_LEAP_YEAR, month, int(match['day'])).day} {MONTH_NAMES[month - 1]}"
            except ValueError:
                return None
    return None


def _rows(snapshot: Snapshot, value: str) -> Flags:
    """A photo without a date counts where the time is written, and a feast's name counts on any photo."""
    catalogue = snapshot.catalogue
    time = times_of_year.named(value)
    if time:
        taken = times_of_year.taken_in(snapshot, time)
        phrases = [f"in {value}" if value in _ALSO_WORDS else value]
    else:
        day, month = value.split()
        ending = int(f"{month_number(month)}{int(day):02}")
        taken = catalogue.on_days(lambda days: days % 10000 == ending)
        phrases = [value, f"{month} {day}"]
    found = occurrences.of_phrases(snapshot, [Phrase.of(each) for each in phrases])
    written = np.any([each.anywhere for each in found], axis=0)
    return taken | (written if time and time.kind == "feast" else written & ~catalogue.is_dated)


def _label(value: str) -> str:
    time = times_of_year.named(value)
    if time and time.kind != "feast":
        return f"in {value}"
    return f"on {value}" if time is None or value.lower().endswith(("day", "eve")) else f"at {value}"


def _filter(match: re.Match[str]) -> Iterator[Filter]:
    if value := _read(match["time"]):
        yield Filter(FACET, value, match.span(), or_written=possible_caption(match))


def _keyed(match: re.Match[str]) -> Iterator[Filter]:
    if value := _read(typed_value(match)):
        yield Filter(FACET, value, match.span(), is_negated=bool(match["minus"]))


def _months(match: re.Match[str]) -> Iterator[Filter]:
    """Each of "in March, April or May" is a filter."""
    start = match.start()
    for word in re.finditer(r"\w+", match["time"]):
        if value := _read(word[0]):
            end = match.start("time") + word.end()
            yield Filter(FACET, value, (start, end), or_written=possible_caption(match))
            start = end


def _rule(before: str, time: str, after: str = END) -> Rule:
    return Rule(rf"{START}{before}(?P<time>{time}){after}", _filter)


FACET: Facet = Facet(
    key="date",
    rows=_rows,
    values=lambda _: [],
    label=_label,
    read=lambda _: None,  # `date:July 2020` goes on after its space, so the dates' own rules come first
    keyed_rules=[Rule(rf"{START}(?P<minus>-)?date:{VALUE}", _keyed)],
    worded_rules=[
        *(_rule("(?:on (?:the )?)?", form) for form in _DAYS),
        Rule(rf"{START}(?:in|during|from) (?P<time>{_MONTH_LIST}){END}(?! to\b)", _months),
        _rule("", _PLAIN_MONTH),
        _rule("(?:at|on|during|over) ", any_of(FEASTS), _ENDS_A_PHRASE),
        # In "a lake in winter" the season is something to be seen.
        _rule(
            r"\A *(?:photos |pictures )?(?:taken )?(?:in|during) (?:the )?",
            any_of(SEASONS),
            r"(?=[ \0]*(?:\Z|without\b))",
        ),
    ],
)
