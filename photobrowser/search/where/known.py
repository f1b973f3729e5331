"""The places that a library has: its countries, their regions, their cities, and so on down.

An island fits no one level, as it may hold regions or be part of a city. Its path is that of a region of its
country, and what lies on it is told by the addresses that they share.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.places.address import Address, Name
from photobrowser.search.places import Addresses, addresses, from_addresses
from photobrowser.search.snapshot import Snapshot

PlacePath = tuple[str, ...]  # the names from the country down to a place; an unknown one is empty


class Level(IntEnum):
    """The length of a path."""

    COUNTRY = 1
    REGION = 2
    CITY = 3
    DISTRICT = 4
    LOCATION = 5


@dataclass(eq=False, slots=True)
class Place:
    path: PlacePath
    names: list[Name] = field(default_factory=list)  # as its addresses have it; nearly always one way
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

    def describe(self, name: Name, is_near: bool, is_island: bool) -> None:
        """As one more of its addresses does."""
        self.is_near &= is_near
        self.is_island |= is_island
        if name.text and name not in self.names:
            self.names.append(name)

    def copy(self) -> "Place":
        return replace(self, names=self.names.copy(), address_ids=self.address_ids.copy())


class KnownPlaces:
    def __init__(self, of_rows: Addresses, earlier: "KnownPlaces | None" = None) -> None:
        """It shares with the earlier one the places whose photos have stayed, and changes none of those."""
        self._ids = of_rows.ids
        self._addresses = of_rows.by_id
        self._counts = np.bincount(of_rows.ids, minlength=1)
        self._cities: dict[str, tuple[PlacePath, ...]] = {}
        self._vague_cities: set[str] = set()  # written without their region or country
        self.by_path: dict[PlacePath, Place] = {}
        if earlier is None or not self._follow(earlier):
            self._add(list(of_rows.by_id))

    def completed(self, path: PlacePath) -> PlacePath:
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

    def _fitting(self, path: PlacePath) -> Flags:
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
        places = [each for each in self.by_path.values() if not each.is_island]
        sizes = [len(each.address_ids) for each in places]
        ids = np.fromiter(chain.from_iterable(each.address_ids for each in places), np.int64)
        levels = np.array([len(each.path) - 1 for each in places], np.int64).repeat(sizes)
        found[ids, levels] = np.array([self._numbers[each.name] for each in places], np.int64).repeat(sizes)
        return found

    @cached_property
    def _order(self) -> Integers:
        return np.argsort(self._ids)

    @cached_property
    def _ends(self) -> list[int]:
        return list(np.cumsum(self._counts).tolist())

    def _follow(self, earlier: "KnownPlaces") -> bool:
        """False where a city has come or gone that may change how another is `completed`."""
        size = max(len(self._counts), len(earlier._counts))
        now, before = (np.pad(each, (0, size - len(each))) for each in (self._counts, earlier._counts))
        changed = np.flatnonzero(now != before).tolist()
        kept = [id for id in changed if id in self._addresses]
        gone = {id: earlier._addresses[id] for id in changed if not now[id] and id in earlier._addresses}
        moved = [*gone.values(), *(self._addresses[id] for id in kept if not before[id])]
        if any(each.city.text in earlier._vague_cities for each in moved):
            return False
        self._cities.update(earlier._cities)
        self._vague_cities.update(earlier._vague_cities)
        self.by_path.update(earlier.by_path)
        for path in {path for each in gone.values() for path, *_ in self._parts(each)}:
            self._take_out(path, gone)
        self._add(kept)
        return True

    def _take_out(self, path: PlacePath, gone: Collection[int]) -> None:
        old = self.by_path[path]
        ids = [id for id in old.address_ids if id not in gone]
        if not ids:
            del self.by_path[path]
            if path in self._cities.get(old.name, ()):
                self._cities[old.name] = tuple(each for each in self._cities[old.name] if each != path)
            return
        place = self.by_path[path] = replace(old, address_ids=ids, count=int(self._counts[ids].sum()))
        if old.level == Level.CITY or old.is_island or len(old.names) > 1:  # its addresses may differ
            place.names, place.is_near, place.is_island = [], True, False
            for part in (part for id in ids for part in self._parts(self._addresses[id])):
                if part[0] == path:
                    place.describe(*part[1:])

    def _add(self, ids: Sequence[int]) -> None:
        """An address that is here already only has its rows counted again."""
        for path in (path_of(self._addresses[id])[: Level.CITY] for id in ids):
            if not all(path):
                self._vague_cities.add(path[-1])
            elif path not in (namesakes := self._cities.get(path[-1], ())):
                self._cities[path[-1]] = (*namesakes, path)
        self._vague_cities.discard("")
        own: dict[PlacePath, Place] = {}
        for id in ids:
            for path, name, is_near, is_island in self._parts(self._addresses[id]):
                if (place := own.get(path)) is None:
                    shared = self.by_path.get(path)
                    place = own[path] = self.by_path[path] = shared.copy() if shared else Place(path)
                at = bisect_left(place.address_ids, id)
                if place.address_ids[at : at + 1] != [id]:  # a region may have its island's name
                    place.address_ids.insert(at, id)
                place.describe(name, is_near, is_island)
        for place in own.values():
            place.count = sum(map(self._counts.item, place.address_ids))

    def _parts(self, address: Address) -> Iterator[tuple[PlacePath, Name, bool, bool]]:
        """Each place that it is in: its path and name, whether it is only near, and whether an island."""
        path = self.completed(path_of(address))
        for level, name in enumerate(_names_of(address), 1):
            if path[level - 1]:
                yield path[:level], name, address.is_near and level == Level.CITY, False
        if address.island.text:
            yield (path[0], address.island.text), address.island, False, True


def of(snapshot: Snapshot) -> KnownPlaces:
    def make() -> KnownPlaces:
        known = KnownPlaces(addresses(snapshot), snapshot.carried.get("last known places"))
        snapshot.carried["last known places"] = known
        return known

    return snapshot.remembered("known places", lambda: from_addresses(snapshot, "known places", make))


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


def path_of(address: Address) -> PlacePath:
    return tuple([name.text for name in _names_of(address)])


def _names_of(address: Address) -> tuple[Name, ...]:
    return address.country, address.region, address.city, address.district, address.location
