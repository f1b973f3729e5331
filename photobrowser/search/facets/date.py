"""When a photo was taken: `date:2019`, `July 2021`, `2019 to 2021`, `before:2015`, `last summer`.

A period is an ISO date cut to its precision. A value is a period, two of them with "/" between, a limit
and a period with a space between, such as "before 2015", or a season or feast with its years: "summer:2014".
Where a season makes it differ in the southern hemisphere, it is two such values with `_SOUTH` between.
"""

import datetime
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from photobrowser.language.words import words
from photobrowser.learning.arrays import Flags
from photobrowser.phrases import MONTH_NAMES
from photobrowser.search.catalogue import iso_day
from photobrowser.search.facets import date_phrases, times_of_year
from photobrowser.search.facets.date_phrases import Occasion, Span
from photobrowser.search.facets.facet import END, QUOTED, START, Facet, Filter, Rule, Value
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import hemispheres
from photobrowser.search.written import occurrences
from photobrowser.search.written.occurrences import Phrase

FEAST_MARGIN = datetime.timedelta(31)  # chosen: a photo so near a feast that names it is of that feast
_SOUTH = "|"
_MONTHS = [name.lower() for name in MONTH_NAMES]
MONTH = rf"(?P<name>{'|'.join(_MONTHS)}|sept|{'|'.join(month[:3] for month in _MONTHS)})\.?"
_YEAR = rf"(?P<year>{date_phrases.YEAR})"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NUMERIC = rf"{_YEAR}(?:[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?)?"
_FORMS = (rf"{DAY}\.? (?:of )?{MONTH},? {_YEAR}", rf"{MONTH} (?:{DAY},? |of )?{_YEAR}", _NUMERIC)
_ANY_FORM = "|".join(re.sub(r"\?P<\w+>", "?:", each) for each in _FORMS)
_FIRST = rf"(?P<first>{_ANY_FORM})"
_LAST = rf"(?P<last>{_ANY_FORM})"
_SPAN = rf"{_FIRST}(?: to | ?(?:[-–]|\.\.) ?){_LAST}"
_PHRASE = rf"(?P<phrase>{date_phrases.PATTERN})"
_EITHER = f"{date_phrases.PATTERN}|{_ANY_FORM}"
_LIMITS = {"before": operator.lt, "after": operator.gt, "since": operator.ge, "until": operator.le}
_LIMIT = rf"(?P<limit>{'|'.join(_LIMITS)})"


def spoken(period: str) -> str:
    """ "2021-07-04" as "4 July 2021", and "2021-07" as "July 2021"."""
    year, *rest = period.split("-")
    parts = [year]
    if rest:
        parts.insert(0, _MONTHS[int(rest[0]) - 1].title())
    if len(rest) > 1:
        parts.insert(0, str(int(rest[1])))
    return " ".join(parts)


def month_number(name: str) -> int | None:
    """Matching without case also admits letters such as the long s, which name no month."""
    return next((number for number, each in enumerate(_MONTHS, 1) if each.startswith(name.lower()[:3])), None)


def possible_caption(match: re.Match[str]) -> str:
    """The query, if it has more than this date. Captions say "today" too, and whoever types one wants it."""
    return match.string if words(match.string[: match.start()] + match.string[match.end() :]) else ""


def _occasion(value: str, is_south: bool = False) -> Occasion | None:
    name, *years = value.split(":")
    time = times_of_year.named(name) if years else None
    if time is None:
        return None
    return Occasion(times_of_year.in_the_south(time) if is_south else time, tuple(map(int, years)))


def _label(value: str) -> str:
    value = value.partition(_SOUTH)[0]
    if occasion := _occasion(value):
        is_winter = occasion.time.name == "winter"
        years = [f"{year}/{(year + 1) % 100:02}" if is_winter else str(year) for year in occasion.years]
        return f"{occasion.time.name} {' or '.join(years)}"
    limit, _, periods = value.rpartition(" ")
    return f"{limit} {' to '.join(map(spoken, periods.split('/')))}".strip()


def _rows(snapshot: Snapshot, value: str) -> Flags:
    north, _, south = value.partition(_SOUTH)
    rows = _rows_by_calendar(snapshot, north, is_south=False)
    if south and (is_southern := hemispheres.is_southern(snapshot)).any():
        return np.where(is_southern, _rows_by_calendar(snapshot, south, is_south=True), rows)
    return rows


def _rows_by_calendar(snapshot: Snapshot, value: str, is_south: bool) -> Flags:
    if occasion := _occasion(value, is_south):
        return _of_occasion(snapshot, occasion)
    limit, _, periods = value.rpartition(" ")
    if limit:
        return _taken(snapshot, limit, periods)
    first = periods.split("/")[0]
    last = periods.split("/")[-1]
    taken = _taken(snapshot, "since", first) & _taken(snapshot, "until", last)
    return taken | _written(snapshot, first, last)


def _of_occasion(snapshot: Snapshot, occasion: Occasion) -> Flags:
    """Also where its name and year are both written, as in a folder of scans."""
    time = occasion.time
    name, year = occurrences.of_phrases(snapshot, [Phrase.of(time.name), Phrase([str(occasion.years[-1])])])
    dated = year.anywhere
    if time.kind == "feast":
        first, last = time.days(occasion.years[0])
        dated = dated | times_of_year.taken_within(snapshot, [(first - FEAST_MARGIN, last + FEAST_MARGIN)])
    return times_of_year.taken_within(snapshot, map(time.days, occasion.years)) | (name.anywhere & dated)


def _taken(snapshot: Snapshot, limit: str, period: str) -> Flags:
    digits = period.replace("-", "")
    finer = 10 ** (len("YYYYMMDD") - len(digits))
    return snapshot.catalogue.on_days(lambda days: _LIMITS[limit](days // finer, int(digits)))


def _written(snapshot: Snapshot, first: str, last: str) -> Flags:
    """Scans carry the date of the scan, and the true one in their caption or name."""
    phrases = [Phrase.of(each) for each in {first, spoken(first), last, spoken(last)}]
    if years := [str(year) for year in range(int(first[:4]) + 1, int(last[:4]))]:
        phrases.append(Phrase(years[:1], lemmas=years))  # a number is its own lemma: one look-up for all
    return np.any([each.anywhere for each in occurrences.of_phrases(snapshot, phrases)], axis=0)


def _values(snapshot: Snapshot) -> list[Value]:
    """Years, and under each its months, the newest first. The counts are of photos taken then."""
    days, counts = snapshot.catalogue.distinct_days
    years: Counter[str] = Counter()
    months: Counter[str] = Counter()
    for day, count in zip(days.tolist(), counts.tolist(), strict=True):
        if day:
            month = iso_day(day)[: len("YYYY-MM")]
            years[month[: len("YYYY")]] += count
            months[month] += count
    periods = [*years.items(), *months.items()]
    return [Value(each, spoken(each), count, parent=each.rpartition("-")[0]) for each, count in periods]


def _read(typed: str) -> str | None:
    if span := re.fullmatch(_SPAN, typed, re.IGNORECASE):
        return _span_of(span)
    return _period_in(typed) or _in_each_hemisphere(lambda south: _value_of(date_phrases.read(typed, south)))


def _in_each_hemisphere(value_in: Callable[[bool], str | None]) -> str | None:
    """`value_in` is told whether it is the south. A span that runs backwards there stays northern."""
    north = value_in(False)
    south = value_in(True)
    if not north or not south:
        return north
    occasion = _occasion(north)
    is_season = occasion is not None and occasion.time.kind == "season"
    return f"{north}{_SOUTH}{south}" if is_season or north != south else north


def _value_of(meant: Span | Occasion | None) -> str | None:
    if isinstance(meant, Occasion):
        return ":".join([meant.time.name, *map(str, meant.years)])
    if meant is None:
        return None
    return meant.first if meant.first == meant.last else f"{meant.first}/{meant.last}"


def _ends_of(text: str, is_south: bool) -> Span | None:
    if period := _period_in(text):
        return Span(period, period)
    meant = date_phrases.read(text, is_south)
    return meant.span if isinstance(meant, Occasion) else meant


def _period_in(text: str) -> str | None:
    for form in _FORMS:
        if match := re.fullmatch(form, text, re.IGNORECASE):
            return _period_of(match)
    return None


def _period_of(match: re.Match[str]) -> str | None:
    parts = match.groupdict()
    month = parts.get("month")
    if name := parts.get("name"):
        month = month_number(name)
    numbers = [int(part) for part in (parts["year"], month, parts.get("day")) if part]
    try:
        day = datetime.date(*[*numbers, 1, 1][:3])  # the first day of a year or month
    except ValueError:
        return None
    return "-".join(day.isoformat().split("-")[: len(numbers)])


def _span_of(match: re.Match[str], is_south: bool = False) -> str | None:
    start = _ends_of(match["first"], is_south)
    end = _ends_of(match["last"], is_south)
    return f"{start.first}/{end.last}" if start and end and start.first[: len(end.last)] <= end.last else None


def _filter(match: re.Match[str], periods: str | None) -> Iterator[Filter]:
    parts = match.groupdict()
    limit = (parts.get("limit") or "").lower()
    if periods:
        value = _SOUTH.join(f"{limit} {each}" if limit in _LIMITS else each for each in periods.split(_SOUTH))
        yield Filter(FACET, value, match.span(), is_negated=bool(parts.get("minus")))


def _one_period(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, _period_of(match))


def _quoted_period(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, _period_in(match["quoted"].strip()))


def _span(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, _in_each_hemisphere(lambda is_south: _span_of(match, is_south)))


def _months_of_a_year(match: re.Match[str]) -> Iterator[Filter]:
    """ "November to February 2020" begins in 2019."""
    first = month_number(match["first"])
    last = month_number(match["name"])
    year = int(match["year"])
    if first and last:
        first_year = year - 1 if first > last else year
        yield from _filter(match, f"{first_year}-{first:02}/{year}-{last:02}")


def _phrase(match: re.Match[str]) -> Iterator[Filter]:
    limit = (match.groupdict().get("limit") or "").lower()

    def periods(is_south: bool) -> str | None:
        if limit and (ends := _ends_of(match["phrase"], is_south)):
            return ends.first if limit in ("before", "since") else ends.last
        return _value_of(date_phrases.read(match["phrase"], is_south))

    for each in _filter(match, _in_each_hemisphere(periods)):
        yield replace(each, or_written="" if each.is_negated else possible_caption(match))


def _decade(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, f"{match['decade']}0/{match['decade']}9")


FACET: Facet = Facet(
    key="date",
    rows=_rows,
    values=lambda snapshot: snapshot.kept(
        "dates", [snapshot.catalogue.day_numbers], lambda: _values(snapshot)
    ),
    label=_label,
    read=_read,
    is_alternative=lambda value: value.split()[0] not in _LIMITS,  # "after 2010 before 2015" asks for both
    keyed_rules=[
        Rule(rf"{START}(?P<minus>-)?(?:date|{_LIMIT}): ?{_PHRASE}{END}", _phrase),
        Rule(rf'{START}(?P<minus>-)?{_LIMIT}: ?["“]{_PHRASE}["”]', _phrase),
        Rule(rf"{START}(?P<minus>-)?{_LIMIT}: ?{QUOTED}", _quoted_period),
        *(Rule(rf"{START}(?P<minus>-){_LIMIT}: ?{form}{END}", _one_period) for form in _FORMS),
        *(Rule(rf"{START}(?P<minus>-)?date:{form}{END}", _one_period) for form in _FORMS),
    ],
    unfinished=rf"(?:date|{'|'.join(_LIMITS)}): ?\d{{0,3}}",
    worded_rules=[
        Rule(rf"{START}between (?P<first>{_EITHER}) and (?P<last>{_EITHER}){END}", _span),
        Rule(rf"{START}from (?P<first>{_EITHER}) until (?P<last>{_EITHER}){END}", _span),
        Rule(rf"{START}(?:from )?(?P<first>{_EITHER}) to (?P<last>{_EITHER}){END}", _span),
        Rule(rf"{START}(?:from )?(?P<first>{'|'.join(_MONTHS)}) to {MONTH} {_YEAR}{END}", _months_of_a_year),
        Rule(
            rf"{START}(?:(?:in|on|at|from|during|over) (?:the )??|{_LIMIT} (?:the )??)?{_PHRASE}{END}",
            _phrase,
        ),
        Rule(rf"{START}(?:from )?{_SPAN}{END}", _span),
        Rule(rf"{START}(?:(?:in|from) )?(?:the )?(?P<decade>1[89]\d|20\d)0['’]?s{END}", _decade),
        *(Rule(rf"{START}(?:(?:in|on|from) |{_LIMIT}(?:: ?| ))?{form}{END}", _one_period) for form in _FORMS),
    ],
)
