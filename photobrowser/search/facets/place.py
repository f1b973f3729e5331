"""`place:hamburg`: the photos that were taken in a country, region, city, district or written location."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.places.address import Address
from photobrowser.search import known_places
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.known_places import Level, Path, Place
from photobrowser.search.snapshot import Snapshot

UNKNOWN_COUNTRY = "Other places"


@dataclass(frozen=True)
class Listed:
    """A country or one of its cities. `Choice(FACET, id)` gives exactly its rows."""

    id: str
    name: str
    rows: Integers  # the newest first
    cities: tuple["Listed", ...] = ()


def choice_of(address: Address, part: Literal["city", "region", "country"]) -> Choice | None:
    path = known_places.path_of(address)[: Level[part.upper()]]
    return Choice(FACET, _id(path)) if path[-1] else None


def countries(snapshot: Snapshot) -> list[Listed]:
    """Those with most photos come first, as do their cities. Places without a country come last, as one."""
    return snapshot.remembered("countries", lambda: _countries(snapshot))


def _countries(snapshot: Snapshot) -> list[Listed]:
    known = known_places.of(snapshot)
    places = sorted(known.by_path.values(), key=lambda each: (-each.count, each.path))
    cities = [each for each in places if each.level == Level.CITY]
    namesakes = Counter((each.path[0], each.name) for each in cities)
    listed = defaultdict(list)
    for each in cities:
        country, region, _ = each.path
        name = f"{each.label}, {region}" if region and namesakes[country, each.name] > 1 else each.label
        listed[country].append(Listed(_id(each.path), name, known.rows(each)))
    found = [
        Listed(_id(each.path), each.name, known.rows(each), tuple(listed[each.name]))
        for each in places
        if each.level == Level.COUNTRY
    ]
    if len(others := _chosen_rows(snapshot, _id(("",)))):
        found.append(Listed(_id(("",)), UNKNOWN_COUNTRY, others, tuple(listed[""])))
    return found


def _id(path: Path) -> str:
    """Of names, so that it holds from one revision of the index to the next."""
    return json.dumps(path, ensure_ascii=False)


def _chosen(snapshot: Snapshot, id: str) -> Place | None:
    known = known_places.of(snapshot)
    return known.by_path.get(known.completed(tuple(json.loads(id))))


def _chosen_rows(snapshot: Snapshot, id: str) -> Integers:
    known = known_places.of(snapshot)
    if id == _id(("",)):
        return np.flatnonzero(known.flags(each for each in known.by_path.values() if not each.path[0]))
    place = _chosen(snapshot, id)
    return known.rows(place) if place else np.zeros(0, np.int64)


def _chosen_label(snapshot: Snapshot, id: str) -> str:
    place = _chosen(snapshot, id)
    return place.label if place and place.is_near else f"in {json.loads(id)[-1] or UNKNOWN_COUNTRY.lower()}"


def _rows(snapshot: Snapshot, typed: str) -> Flags:
    known = known_places.of(snapshot)
    return known.flags(each for each in known.by_path.values() if fold(each.name) == fold(typed))


def _values(snapshot: Snapshot) -> list[Value]:
    """Regions and cities stand under their country, and what is in a city under that."""
    values = []
    for each in known_places.of(snapshot).by_path.values():
        parent = each.path[: Level.CITY if each.level > Level.CITY and each.path[2] else Level.COUNTRY]
        has_parent = parent != each.path and parent[-1]
        values.append(Value(_id(each.path), each.name, each.count, _id(parent) if has_parent else ""))
    return values


FACET: Facet = Facet(
    key="place",
    rows=_rows,
    values=lambda snapshot: snapshot.remembered("place values", lambda: _values(snapshot)),
    label=lambda name: f"in {name}",
    noun="place",
    chosen_rows=_chosen_rows,
    chosen_label=_chosen_label,
)
