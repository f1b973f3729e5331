"""`place:hamburg`: the photos that were taken in a country, region, city, district or written location."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.places.address import Address
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.places import from_addresses
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known, names
from photobrowser.search.where.known import KnownPlaces, Level, Place, PlacePath

UNKNOWN_COUNTRY = "Other places"
# These were all chosen.
MAX_CITIES = 2000  # that are listed; beyond those, each country still has its first few
MIN_CITIES_OF_A_COUNTRY = 5
MAX_COMPLETIONS = 20
MIN_FOR_OTHER_NAMES = 4  # bytes: four letters, or two Chinese characters. Most countries have a name in "al".


@dataclass(frozen=True)
class ListedPlace:
    """A country or one of its cities. `Choice(FACET, id)` gives exactly its rows."""

    id: str
    name: str
    rows: Integers  # the newest first
    cities: tuple["ListedPlace", ...] = ()


def choice_of(address: Address, part: Literal["city", "region", "country"]) -> Choice | None:
    path = known.path_of(address)[: Level[part.upper()]]
    return Choice(FACET, _id(path)) if path[-1] else None


def countries(snapshot: Snapshot) -> list[ListedPlace]:
    """Those with most photos come first, as do their cities. Places without a country come last, as one."""
    return from_addresses(snapshot, "countries", lambda: _countries(snapshot))


def names_of(snapshot: Snapshot, id: str) -> list[str]:
    """Of a chosen place, and then of the wider ones that it lies in."""
    place = _chosen(snapshot, id)
    *wider, own = place.path if place else json.loads(id)
    names = [place.label if place else own or UNKNOWN_COUNTRY, *reversed(wider)]
    return list(dict.fromkeys(filter(None, names)))


def _countries(snapshot: Snapshot) -> list[ListedPlace]:
    known_places = known.of(snapshot)
    cities = _by_count(known_places, Level.CITY)
    namesakes = Counter((each.path[0], each.name) for each in cities)
    listed: dict[str, list[ListedPlace]] = defaultdict(list)
    for rank, each in enumerate(cities):
        country, region, _ = each.path
        if rank >= MAX_CITIES and len(listed[country]) >= MIN_CITIES_OF_A_COUNTRY:
            continue
        name = f"{each.label}, {region}" if region and namesakes[country, each.name] > 1 else each.label
        listed[country].append(ListedPlace(_id(each.path), name, known_places.rows(each)))
    found = [
        ListedPlace(_id(each.path), each.name, known_places.rows(each), tuple(listed[each.name]))
        for each in _by_count(known_places, Level.COUNTRY)
    ]
    if len(others := _chosen_rows(snapshot, _id(("",)))):
        found.append(ListedPlace(_id(("",)), UNKNOWN_COUNTRY, others, tuple(listed[""])))
    return found


def _by_count(known_places: KnownPlaces, level: Level) -> list[Place]:
    places = [each for path, each in known_places.by_path.items() if len(path) == level]
    return sorted(places, key=lambda each: (-each.count, each.path))


def _id(path: PlacePath) -> str:
    """Of names, so that it holds from one revision of the index to the next."""
    return json.dumps(path, ensure_ascii=False)


def _chosen(snapshot: Snapshot, id: str) -> Place | None:
    known_places = known.of(snapshot)
    return known_places.by_path.get(known_places.completed(tuple(json.loads(id))))


def _chosen_rows(snapshot: Snapshot, id: str) -> Integers:
    known_places = known.of(snapshot)
    if id == _id(("",)):
        without_country = [each for each in known_places.by_path.values() if not each.path[0]]
        return np.flatnonzero(known_places.flags(without_country))
    place = _chosen(snapshot, id)
    return known_places.rows(place) if place else np.zeros(0, np.int64)


def _chosen_label(snapshot: Snapshot, id: str) -> str:
    place = _chosen(snapshot, id)
    return place.label if place and place.is_near else f"in {json.loads(id)[-1] or UNKNOWN_COUNTRY.lower()}"


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    return known.of(snapshot).flags(names.places_typed(snapshot, typed))


def value_of(snapshot: Snapshot, place: Place) -> Value:
    """Regions and cities stand under their country, and what is in a city under that."""
    is_in_a_city = place.level > Level.CITY and place.path[Level.CITY - 1]
    parent = place.path[: Level.CITY if is_in_a_city else Level.COUNTRY]
    has_parent = parent != place.path and parent[-1]
    return Value(_id(place.path), _text(snapshot, place), place.count, _id(parent) if has_parent else "")


def _text(snapshot: Snapshot, place: Place) -> str:
    """Its name, with the widest place that tells it from its namesakes: "Cambridge, United Kingdom"."""
    namesakes = names.of(snapshot).named(names.key(place.name))
    namesakes = [each for each in namesakes if not known.in_both([each], [place])]
    for at, wider in enumerate(place.path[:-1] if namesakes else ()):
        if wider and all(each.path[at : at + 1] != (wider,) for each in namesakes):
            return f"{place.name}, {wider}"
    return place.name


def _values(snapshot: Snapshot) -> list[Value]:
    return [value_of(snapshot, each) for each in known.of(snapshot).by_path.values()]


def _completions(snapshot: Snapshot, typed: str) -> list[Value]:
    """By the start of the name that is shown, by a later word of it, and then by the place's other names."""
    index = names.of(snapshot)
    first, comma, wider = typed.partition(",")
    prefix = names.key(first)
    by_any_name = index.with_name_beginning(prefix)
    by_start = [each for each in by_any_name if names.shown_key(each).startswith(prefix)]
    by_other = by_any_name if len(prefix.encode()) >= MIN_FOR_OTHER_NAMES else []
    found: dict[str, Value] = {}
    for places in (by_start, index.with_word_beginning(prefix), by_other):
        if comma:
            places = [
                each
                for each in places
                if any(names.key(name).startswith(names.key(wider)) for name in each.path[:-1])
            ]
        largest_first = sorted(places, key=lambda each: (-each.count, len(each.path)))
        for each in largest_first[: MAX_COMPLETIONS - len(found)]:
            value = value_of(snapshot, each)
            found.setdefault(value.text, value)
    return list(found.values())


FACET: Facet = Facet(
    key="place",
    rows=_rows,
    values=lambda snapshot: from_addresses(snapshot, "place values", lambda: _values(snapshot)),
    label=lambda name: f"in {name}" if names.without_near(name) == name else name,
    noun="place",
    chosen_rows=_chosen_rows,
    chosen_label=_chosen_label,
    completions=_completions,
)
