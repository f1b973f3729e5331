"""The places that a library has: its countries, their regions, their cities, and so on down.

An island fits no one level, as it may hold regions or be part of a city. Its path is that of a region of its
country, and what lies on it is told by the addresses that they share.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.places.address import Address, Name
from photobrowser.search.places import Addresses, addresses, from_addresses
from photobrowser.search.snapshot import Snapshot

Path = tuple[str, ...]  # the names from the country down to a place; an unknown one is empty


class Level(IntEnum):
    """The length of a path."""

    COUNTRY = 1
    REGION = 2
    CITY = 3
    DISTRICT = 4
    LOCATION = 5


@dataclass(eq=False)
class Place:
    path: Path
    names: list[Name] = field(
        default_factory=list
    )  # as its addresses have it, which is nearly always one way
    address_ids: list[int] = field(default_factory=list)
    count: int = 0  # of rows
    is_near: bool = True  # no photo is in this city itself
    is_island: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def level(self) -> Level:
        return Level(len(self.path))

    @property
    def label(self) -> str:
        return f"near {self.name}" if self.is_near else self.name


class KnownPlaces:
    def __init__(self, of_rows: Addresses) -> None:
        self._ids = of_rows.ids
        self._counts = np.bincount(of_rows.ids, minlength=1)
        self._cities: dict[str, set[Path]] = defaultdict(set)
        for each in of_rows.by_id.values():
            if each.country.text and each.region.text and each.city.text:
                self._cities[each.city.text].add(path_of(each)[: Level.CITY])
        self.by_path: dict[Path, Place] = {}
        for id, address in of_rows.by_id.items():
            self._add(id, address)

    def completed(self, path: Path) -> Path:
        """A city that was written without its region or country is the library's only one that fits."""
        if len(path) < Level.CITY or all(path[: Level.CITY]):
            return path
        country, region, city, *rest = path
        fitting = [each for each in self._cities.get(city, ()) if country in ("", each[0])]
        fitting = [each for each in fitting if region in ("", each[1])]
        return (*fitting[0], *rest) if len(fitting) == 1 else path

    def flags(self, places: Iterable[Place]) -> Flags:
        """The rows that are in any of them."""
        wanted = np.zeros(len(self._counts), bool)
        for each in places:
            wanted[each.address_ids] = True
        return wanted[self._ids]

    def elsewhere(self, places: Iterable[Place]) -> Flags:
        """The rows known to be in none of them. One with only a country may be in any of its cities."""
        may_be_there = np.zeros(len(self._counts), bool)
        for place in places:
            may_be_there |= self._fitting_island(place) if place.is_island else self._fitting(place.path)
        may_be_there &= self._name_numbers.any(axis=1)  # not at sea
        may_be_there[0] = True
        return ~may_be_there[self._ids]

    def rows(self, place: Place) -> Integers:
        """In their order. It costs as much as the place has rows, so it suits a list of all places."""
        ends = self._ends
        return np.sort(np.concatenate([self._order[ends[id - 1] : ends[id]] for id in place.address_ids]))

    def _fitting(self, path: Path) -> Flags:
        """By address id: no part of it says otherwise."""
        fits = np.ones(len(self._counts), bool)
        for numbers, name in zip(self._name_numbers.T, path, strict=False):
            if name:
                fits &= (numbers == 0) | (numbers == self._numbers[name])
        return fits

    def _fitting_island(self, island: Place) -> Flags:
        """Those on it, and those without a city whose region it may lie in."""
        regions = self._name_numbers[:, Level.REGION - 1]
        fits = self._fitting(island.path[: Level.COUNTRY]) & (self._name_numbers[:, Level.CITY - 1] == 0)
        fits &= (regions == 0) | np.isin(regions, regions[island.address_ids])
        fits[island.address_ids] = True
        return fits

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {each.name: number for number, each in enumerate(self.by_path.values(), 1)}

    @cached_property
    def _name_numbers(self) -> Integers:
        """By address id and level; 0 where that part is unknown."""
        found = np.zeros((len(self._counts), len(Level)), np.int64)
        for each in self.by_path.values():
            if not each.is_island:
                found[each.address_ids, len(each.path) - 1] = self._numbers[each.name]
        return found

    @cached_property
    def _order(self) -> Integers:
        return np.argsort(self._ids)

    @cached_property
    def _ends(self) -> list[int]:
        return list(np.cumsum(self._counts).tolist())

    def _add(self, id: int, address: Address) -> None:
        path = self.completed(path_of(address))
        for level, name in enumerate(_names_of(address), 1):
            if path[level - 1]:
                self._add_to(path[:level], id, name, address.is_near and level == Level.CITY)
        if address.island.text:
            self._add_to((path[0], address.island.text), id, address.island, is_near=False).is_island = True

    def _add_to(self, path: Path, id: int, name: Name, is_near: bool) -> Place:
        place = self.by_path.get(path) or self.by_path.setdefault(path, Place(path))
        if place.address_ids[-1:] != [id]:  # a region may have its island's name
            place.address_ids.append(id)
            place.count += self._counts.item(id)
        place.is_near &= is_near
        if name.text and name not in place.names:
            place.names.append(name)
        return place


def of(snapshot: Snapshot) -> KnownPlaces:
    return from_addresses(snapshot, "known places", lambda: KnownPlaces(addresses(snapshot)))


def in_both(some: Sequence[Place], others: Sequence[Place]) -> list[Place]:
    """Of each two of which one is within the other, that one."""
    found = []
    for inner, outer in ((some, others), (others, some)):
        paths = {each.path for each in outer}
        found += [each for each in inner if any(each.path[:level] in paths for level in Level)]
        for island in (each for each in outer if each.is_island):
            ids = set(island.address_ids)
            sharing = [each for each in inner if not ids.isdisjoint(each.address_ids)]
            found += [each if each.level > Level.REGION else island for each in sharing]
    return list(dict.fromkeys(found))


def path_of(address: Address) -> Path:
    return tuple(name.text for name in _names_of(address))


def _names_of(address: Address) -> tuple[Name, ...]:
    return address.country, address.region, address.city, address.district, address.location
