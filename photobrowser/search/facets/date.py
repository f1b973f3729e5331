"""When a photo was taken: `date:2019`, `July 2021`, `2019 to 2021`, `the 1990s`, `before:2015`.

A period is an ISO date cut to its precision. A value is a period, two of them with "/" between, or a limit
and a period with a space between, such as "before 2015".
"""

import datetime
import operator
import re
from collections.abc import Iterator

import numpy as np

from photobrowser.language.words import tokens, words
from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import END, QUOTED, START, Facet, Filter, Rule, Value
from photobrowser.search.snapshot import Phrase, Snapshot

_MONTHS = "january february march april may june july august september october november december".split()
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)}|sept|{'|'.join(month[:3] for month in _MONTHS)})\.?"
_YEAR = r"(?P<year>18[4-9]\d|19\d\d|20\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NUMERIC = rf"{_YEAR}(?:[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?)?"
_FORMS = (rf"{_DAY}\.? (?:of )?{_MONTH},? {_YEAR}", rf"{_MONTH} (?:{_DAY},? |of )?{_YEAR}", _NUMERIC)
_ANY_FORM = "|".join(re.sub(r"\?P<\w+>", "?:", each) for each in _FORMS)
_FIRST = rf"(?P<first>{_ANY_FORM})"
_LAST = rf"(?P<last>{_ANY_FORM})"
_SPAN = rf"{_FIRST}(?: to | ?(?:[-–]|\.\.) ?){_LAST}"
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


def _label(value: str) -> str:
    limit, _, periods = value.rpartition(" ")
    return f"{limit} {' to '.join(map(spoken, periods.split('/')))}".strip()


def _rows(snapshot: Snapshot, value: str) -> Flags:
    limit, _, periods = value.rpartition(" ")
    if limit:
        return _taken(snapshot, limit, periods)
    first = periods.split("/")[0]
    last = periods.split("/")[-1]
    taken = _taken(snapshot, "since", first) & _taken(snapshot, "until", last)
    return taken | _written(snapshot, first, last)


def _taken(snapshot: Snapshot, limit: str, period: str) -> Flags:
    catalogue = snapshot.catalogue
    within: Flags = _LIMITS[limit](catalogue.days.astype(f"S{len(period)}"), period.encode())
    return catalogue.is_dated & within


def _written(snapshot: Snapshot, first: str, last: str) -> Flags:
    """Scans carry the date of the scan, and the true one in their caption or name."""
    phrases = [Phrase(tokens(words(each))) for each in {first, spoken(first), last, spoken(last)}]
    if years := [str(year) for year in range(int(first[:4]) + 1, int(last[:4]))]:
        phrases.append(Phrase(years[:1], lemmas=years))  # a number is its own lemma: one look-up for all
    return np.any([each.anywhere for each in snapshot.find(phrases)], axis=0)


def _values(snapshot: Snapshot) -> list[Value]:
    """Years, and under each its months, the newest first. The counts are of photos taken then."""
    days = snapshot.catalogue.days[snapshot.catalogue.is_dated]
    values = []
    for precision in ("YYYY", "YYYY-MM"):
        periods, counts = np.unique(days.astype(f"S{len(precision)}"), return_counts=True)
        for period, count in zip(periods[::-1].astype(str).tolist(), counts[::-1].tolist(), strict=True):
            values.append(Value(period, spoken(period), count, parent=period.rpartition("-")[0]))
    return values


def _read(typed: str) -> str | None:
    span = re.fullmatch(_SPAN, typed, re.IGNORECASE)
    return _span_of(span) if span else _period_in(typed)


def _period_in(text: str) -> str | None:
    for form in _FORMS:
        if match := re.fullmatch(form, text, re.IGNORECASE):
            return _period_of(match)
    return None


def _period_of(match: re.Match[str]) -> str | None:
    parts = match.groupdict()
    month = parts.get("month")
    if name := parts.get("name"):
        # Matching without case also admits letters such as the long s, which name no month.
        month = next((n for n, each in enumerate(_MONTHS, 1) if each.startswith(name.lower()[:3])), None)
    numbers = [int(part) for part in (parts["year"], month, parts.get("day")) if part]
    try:
        day = datetime.date(*[*numbers, 1, 1][:3])
    except ValueError:
        return None
    return "-".join(day.isoformat().split("-")[: len(numbers)])


def _span_of(match: re.Match[str]) -> str | None:
    first = _period_in(match["first"])
    last = _period_in(match["last"])
    return f"{first}/{last}" if first and last and first[: len(last)] <= last else None


def _filter(match: re.Match[str], periods: str | None) -> Iterator[Filter]:
    parts = match.groupdict()
    limit = (parts.get("limit") or "").lower()
    if periods:
        value = f"{limit} {periods}" if limit in _LIMITS else periods
        yield Filter(FACET, value, match.span(), is_negated=bool(parts.get("minus")))


def _one_period(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, _period_of(match))


def _quoted_period(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, _period_in(match["quoted"].strip()))


def _span(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, _span_of(match))


def _decade(match: re.Match[str]) -> Iterator[Filter]:
    return _filter(match, f"{match['decade']}0/{match['decade']}9")


FACET: Facet = Facet(
    key="date",
    rows=_rows,
    values=lambda snapshot: snapshot.remembered("dates", lambda: _values(snapshot)),
    label=_label,
    read=_read,
    is_alternative=lambda value: " " not in value,  # "after 2010 before 2015" asks for both
    keyed_rules=[
        Rule(rf"{START}(?P<minus>-)?{_LIMIT}: ?{QUOTED}", _quoted_period),
        *(Rule(rf"{START}(?P<minus>-){_LIMIT}: ?{form}{END}", _one_period) for form in _FORMS),
        *(Rule(rf"{START}(?P<minus>-)?date:{form}{END}", _one_period) for form in _FORMS),
    ],
    unfinished=rf"(?:date|{'|'.join(_LIMITS)}): ?\d{{0,3}}",
    worded_rules=[
        Rule(rf"{START}between {_FIRST} and {_LAST}{END}", _span),
        Rule(rf"{START}from {_FIRST} until {_LAST}{END}", _span),
        Rule(rf"{START}(?:from )?{_SPAN}{END}", _span),
        Rule(rf"{START}(?:(?:in|from) )?(?:the )?(?P<decade>1[89]\d|20\d)0['’]?s{END}", _decade),
        *(Rule(rf"{START}(?:(?:in|on|from) |{_LIMIT}(?:: ?| ))?{form}{END}", _one_period) for form in _FORMS),
    ],
)
