"""Naming trips, such as "Scotland, May 2015"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from itertools import count

import numpy as np

from photobrowser.annotations.topic_matching import plain
from photobrowser.learning.arrays import Integers
from photobrowser.phrases import MONTH_NAMES, listed
from photobrowser.search.places import Addresses
from photobrowser.search.trips.event_folders import EventFolders

# These were all chosen.
MAJORITY = 0.75  # of a trip, that a place, a folder or a month must cover to name it
MIN_PART = 0.1  # of a trip, for a place or a folder to be named beside another
MAX_NAMED = 3
MIN_WITH_ADDRESS = 0.2  # of a trip's photos, for their places to beat a folder's title
# A region whose name has only such words says nothing without its country.
_MERE_DIRECTION = re.compile(
    r"""(?:(?:north|south|east|west)(?:ern)?|nord|norte|sud|sur|o?este?|ouest|centr(?:e|o|ale?)|middle|upper|lower
    |far|capital|national|federal|coast|litt?oral|maritime|plateaux?|highlands|peninsula|borders
    |region|district|distrito|province|division|state|area|side|end|[ -])+""",
    re.IGNORECASE | re.VERBOSE,
)


def day_of(number: int) -> date:
    return date(1970, 1, 1) + timedelta(int(number))


def places(rows: Integers, days: Integers, addresses: Addresses) -> str:
    """The narrowest place that covers most of a trip, or else its countries in the order of the journey.

    A day weighs the square root of its photos, so one busy afternoon does not name a fortnight.
    """
    ids = addresses.ids[rows]
    days = days[ids > 0] - days[0]
    ids, firsts, numbers = np.unique(ids[ids > 0], return_index=True, return_inverse=True)
    weights = np.bincount(numbers, np.bincount(days)[days] ** -0.5)
    levels: list[dict[tuple[str, ...], float]] = [defaultdict(float) for _ in range(4)]
    total = 0.0
    order = np.argsort(firsts)
    for id, weight in zip(ids[order].tolist(), weights[order].tolist(), strict=True):
        address = addresses.by_id[id]
        country = address.country.text
        city = "" if address.is_near else address.city.text
        region = "" if country and _MERE_DIRECTION.fullmatch(address.region.text) else address.region.text
        parts = (city, country), (region, country), (country,), (address.location.text,)
        for level, part in zip(levels, parts, strict=True):
            if part[0]:
                level[part] += weight
        if city or region or country or address.location.text:  # the open sea counts for nothing
            total += weight
    for level in levels:
        if level and max(level.values()) >= MAJORITY * total:
            return max(level, key=level.__getitem__)[0]
    cities, regions, countries, _ = levels
    widest = countries or regions or cities
    return _main_names({part[0]: weight / total for part, weight in widest.items()})


def titles(trips: Sequence[Integers], events: EventFolders, size: int) -> list[str]:
    """For each trip, given by its rows, the title of the folder that holds most of it, or of several."""
    trip_of_row = np.full(size, -1)
    order_of_row = np.zeros(size, np.int64)
    for number, rows in enumerate(trips):
        trip_of_row[rows] = number
        order_of_row[rows] = np.arange(len(rows))
    owners = trip_of_row[events.rows]
    pairs, firsts, counts = np.unique(
        events.numbers * (len(trips) + 1) + owners + 1, return_index=True, return_counts=True
    )
    numbers, owners = np.divmod(pairs, len(trips) + 1)
    is_of_trips = np.bincount(numbers, counts * (owners > 0)) >= (1 - MAJORITY) * np.bincount(numbers, counts)
    held: list[list[tuple[int, int, float]]] = [[] for _ in trips]
    for at in np.flatnonzero((owners > 0) & is_of_trips[numbers]).tolist():
        trip = owners[at] - 1
        held[trip].append((order_of_row[events.rows[firsts[at]]], numbers[at], counts[at] / len(trips[trip])))
    return [_title(sorted(each), events) for each in held]


def subject(rows: Integers, days: Integers, addresses: Addresses, title: str) -> str:
    """What stands before a trip's dates. It may be empty."""
    if title and np.count_nonzero(addresses.ids[rows]) < MIN_WITH_ADDRESS * len(rows):
        return title
    return places(rows, days, addresses) or title


def with_dates(subjects: Sequence[str], days: Sequence[Integers]) -> list[str]:
    """Each trip's label. Its months give way to its days where they would not tell it from another."""
    labels = [f"{subject}, {_months(each)}" for subject, each in zip(subjects, days, strict=True)]
    uses = Counter(map(str.casefold, labels))
    return [
        label if subject and uses[label.casefold()] == 1 else ", ".join(filter(None, [subject, _days(each)]))
        for label, subject, each in zip(labels, subjects, days, strict=True)
    ]


def distinct(wanted: Iterable[str]) -> list[str]:
    """The first to want a name has it, and the others get a number."""
    labels = list(wanted)
    plain_labels = [plain(label) for label in labels]
    taken: set[str] = set()
    for at, label in enumerate(labels):
        if plain_labels[at] in taken:
            numbered = (f"{label} ({number})" for number in count(2))
            labels[at] = next(each for each in numbered if plain(each) not in plain_labels)
            plain_labels[at] = plain(labels[at])
        taken.add(plain_labels[at])
    return labels


def _title(held: Sequence[tuple[int, int, float]], events: EventFolders) -> str:
    """`held` has for each folder when in the trip it begins, its number, and its share of the trip."""
    for is_vague in (False, True):
        shares = {number: share for _, number, share in held if events.names[number].is_vague == is_vague}
        if whole := [number for number, share in shares.items() if share >= MAJORITY]:
            # Of two that hold as much, the inner one says more.
            return events.names[max(whole, key=lambda number: (shares[number], number))].title
        if sum(shares.values()) >= 1 - MAJORITY:
            return _main_names({events.names[number].title: share for number, share in shares.items()})
    return ""


def _main_names(shares: Mapping[str, float]) -> str:
    """ "France and Italy", or "France, Italy and more"."""
    largest = sorted(shares, key=lambda name: -shares[name])
    named = [name for name in largest if shares[name] >= MIN_PART] or largest
    has_more = len(named) > MAX_NAMED or sum(shares[name] for name in named) < MAJORITY * sum(shares.values())
    names = [name for name in shares if name in named[: MAX_NAMED - has_more]]
    if has_more:
        names.append("more")
    return listed(names)


def _months(days: Integers) -> str:
    """A day or two in the month before or after do not count."""
    first = day_of(days[0])
    last = day_of(days[-1])
    middle = first + (last - first) / 2
    trimmed = (last - first) * (1 - MAJORITY)
    for start, end in ((first + trimmed, last), (first, last - trimmed)):
        if (start.year, start.month) == (end.year, end.month):
            return _month(middle)
    if first.year == last.year:
        return f"{MONTH_NAMES[first.month - 1]}–{_month(last)}"
    return f"{_month(first)} – {_month(last)}"


def _days(days: Integers) -> str:
    return span_of_days(day_of(days[0]), day_of(days[-1]))


def span_of_days(first: date, last: date) -> str:
    """Such as "14–19 May 2015"."""
    end = f"{last.day} {_month(last)}"
    if first == last:
        return end
    if first.year != last.year:
        return f"{first.day} {_month(first)} – {end}"
    if first.month != last.month:
        return f"{first.day} {MONTH_NAMES[first.month - 1]} – {end}"
    return f"{first.day}–{end}"


def _month(day: date) -> str:
    return f"{MONTH_NAMES[day.month - 1]} {day.year}"
