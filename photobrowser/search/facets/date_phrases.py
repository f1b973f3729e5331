"""Dates as people say them: `summer 2014`, `last Christmas`, `two years ago`, `yesterday`.

Weeks, months and years are the calendar's, and a week begins on Monday.
But `the past month` counts back from today.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from photobrowser.phrases import WEEKDAY_NAMES
from photobrowser.search.facets import times_of_year
from photobrowser.search.facets.times_of_year import TimeOfYear

YEAR = r"18[4-9]\d|19\d\d|20\d\d"
FIRST_YEAR = 1840
_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty""".split()
_COUNTS = {"a": 1, "a couple of": 2, "thirty": 30, "forty": 40, "fifty": 50} | {
    word: number for number, word in enumerate(_NUMBERS, 1)
}
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})"
_UNIT = r"(?P<unit>day|weekend|week|month|year)"
_WEEKDAYS = [name.lower() for name in WEEKDAY_NAMES]
_TIME = rf"(?P<time>{times_of_year.any_of(times_of_year.ALL)})"
_SEASON_OR_FEAST = rf"(?P<time>{times_of_year.any_of([*times_of_year.FEASTS, *times_of_year.SEASONS])})"
_WHICH = r"(?P<which>this past|this|last)"
# "Our last night" and "the last week of school" are not dates.
_NOT_OWNED = "".join(rf"(?<!\b{word} )" for word in "the my our your his her their its very".split())


@dataclass(frozen=True)
class Span:
    """Each end is an ISO date cut to its precision."""

    first: str
    last: str


@dataclass(frozen=True)
class Occasion:
    time: TimeOfYear
    years: tuple[int, ...]

    @property
    def span(self) -> Span:
        return _days(self.time.days(self.years[0])[0], self.time.days(self.years[-1])[1])


def today() -> date:
    return date.today()


def read(text: str, is_south: bool = False) -> Span | Occasion | None:
    """`is_south` takes a season as it is in the southern hemisphere."""
    for pattern, meaning in _FORMS:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            parts = {name: part.lower() for name, part in match.groupdict().items() if part}
            parts["hemisphere"] = "south" if is_south else "north"
            try:
                found = meaning(parts)
            except (KeyError, ValueError):  # a letter such as the long s matched, or it is too long ago
                return None
            if isinstance(found, Occasion) and found.time.kind == "month":
                return _cut(found.time.days(found.years[0])[0], "month")
            return found
    return None


def _days(first: date, last: date) -> Span:
    return Span(first.isoformat(), last.isoformat())


def _cut(day: date, unit: str) -> Span:
    """The day, week, month or year that the day is in."""
    if day.year < FIRST_YEAR:
        raise ValueError("before photography")
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return _days(monday, monday + timedelta(6))
    period = day.isoformat()[: {"day": 10, "month": 7, "year": 4}[unit]]
    return Span(period, period)


def _back(count: int, unit: str) -> date:
    return today() - relativedelta(**{"weeks" if unit == "weekend" else f"{unit}s": count})


def _ago(count: int, unit: str) -> Span:
    if unit != "weekend":
        return _cut(_back(count, unit), unit)
    # On a weekday, "this weekend" has no photos yet unless it means the last one.
    is_weekend = today().weekday() >= _WEEKDAYS.index("saturday")
    day = _back(count if is_weekend else max(count, 1), unit)
    sunday = day + timedelta(6 - day.weekday())
    return _days(sunday - timedelta(1), sunday)


def _count(parts: dict[str, str]) -> int:
    if "which" in parts:
        return 0 if parts["which"] == "this" else 1
    count = parts.get("count", "1")
    return int(count) if count.isdigit() else _COUNTS[count]


def _time(parts: dict[str, str]) -> TimeOfYear:
    if time := times_of_year.named(parts["time"]):
        return times_of_year.in_the_south(time) if parts["hemisphere"] == "south" else time
    raise KeyError(parts["time"])


def _of_year(time: TimeOfYear, year: int) -> Occasion:
    """People name a season over New Year by either of its years, so both such seasons count."""
    first, last = time.days(year)
    return Occasion(time, (year - 1, year) if time.kind == "season" and first.year < last.year else (year,))


def _in_numbered_year(parts: dict[str, str]) -> Occasion:
    year = int(parts["year"].lstrip("'’"))
    if year < 100:
        year = today().year - (today().year - year) % 100
    return _of_year(_time(parts), year)


def _winter(parts: dict[str, str]) -> Occasion:
    if not str(int(parts["year"]) + 1).endswith(parts["next"]):
        raise ValueError("not one winter")
    year = int(parts["year"])
    # No southern winter spans two years, so there it is that of either.
    return Occasion(_time(parts), (year, year + 1) if parts["hemisphere"] == "south" else (year,))


def _latest(parts: dict[str, str]) -> Occasion:
    """ "This" is the latest that has begun, and "last" the latest that is over."""
    time = _time(parts)
    count = _count(parts)
    year = today().year + 1
    if not count:
        while time.days(year)[0] > today():
            year -= 1
        return Occasion(time, (year,))
    while time.days(year)[1] >= today():
        year -= 1
    return Occasion(time, (year - count + 1,))


def _weekday(parts: dict[str, str]) -> Span:
    return _ago((today().weekday() - _WEEKDAYS.index(parts["weekday"]) - 1) % 7 + 1, "day")


_FORMS: list[tuple[str, Callable[[dict[str, str]], Span | Occasion]]] = [
    (rf"(?P<time>winter) (?:of )?(?P<year>{YEAR})[-–/](?P<next>\d\d|\d{{4}})", _winter),
    (rf"(?<!hot ){_SEASON_OR_FEAST},? (?:of |in )?(?P<year>{YEAR}|['’]\d\d)", _in_numbered_year),
    (rf"(?P<year>{YEAR}) {_SEASON_OR_FEAST}(?= *\Z)", _in_numbered_year),
    (
        rf"{_TIME},? (?:of )?(?:{_WHICH} year|{_COUNT} years? ago)",
        lambda parts: _of_year(_time(parts), today().year - _count(parts)),
    ),
    (rf"{_NOT_OWNED}{_WHICH} {_TIME}", _latest),
    (rf"{_COUNT} {_SEASON_OR_FEAST}(?:e?s)? ago", _latest),
    (
        rf"(?:the )?(?:last|past) {_COUNT} (?P<unit>day|week|month|year)s",
        lambda parts: _days(_back(_count(parts), parts["unit"]), today()),
    ),
    (
        r"(?:(?:the |this )?past|(?:in|over|during) the last) (?P<unit>week|month|year)(?! of\b)",
        lambda parts: _days(_back(1, parts["unit"]), today()),
    ),
    (rf"{_COUNT} years? ago today", lambda parts: _cut(_back(_count(parts), "year"), "day")),
    (rf"{_COUNT} {_UNIT}s? ago", lambda parts: _ago(_count(parts), parts["unit"])),
    (r"(?:the )?(?P<unit>day) before yesterday", lambda parts: _ago(2, parts["unit"])),
    (rf"(?:the )?{_UNIT} before last", lambda parts: _ago(2, parts["unit"])),
    (
        rf"{_NOT_OWNED}{_WHICH} (?P<unit>weekend|week|month|year)(?! of\b)",
        lambda parts: _ago(_count(parts), parts["unit"]),
    ),
    (rf"{_NOT_OWNED}last (?P<weekday>{'|'.join(_WEEKDAYS)})", _weekday),
    (rf"{_NOT_OWNED}last night(?! (?:in|of)\b)", lambda _: _days(_back(1, "day"), today())),
    (r"yesterday(?: morning| afternoon| evening)?", lambda _: _ago(1, "day")),
    (r"today|tonight|this (?:morning|afternoon|evening)", lambda _: _ago(0, "day")),
]
PATTERN = "|".join(re.sub(r"\?P<\w+>", "?:", pattern) for pattern, _ in _FORMS)
