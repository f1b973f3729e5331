"""The shipped table of towns, islands, regions and countries. resources/places/README.md describes it."""

import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.language.words import fold
from photobrowser.learning.arrays import Doubles
from photobrowser.places.address import Name

FILE = locations.shipped("resources/places/places.npz")
UNITS = 1000  # of a town's position in a degree, so it is exact to about 50 m
POPULATION_STEPS = 8  # to each doubling
CELLS = 100  # of the map of areas in a degree
NONE = 0  # the number of the sea as an area, and of no country, region or island
EARTH_RADIUS = 6371.0  # km
KM_IN_DEGREE = EARTH_RADIUS * np.pi / 180

# A town of n people counts as a disc of RADIUS * n ** GROWTH km. Chosen, so that a village of 1,000 reaches
# 1.6 km and a city of a million 12 km.
RADIUS = 0.22
GROWTH = 0.29
MIN_POPULATION = 500  # GeoNames gives 0 where it does not know

Numbers = NDArray[np.intp]


def radius(population: Any) -> Any:
    return RADIUS * np.maximum(population, MIN_POPULATION) ** GROWTH


def on_sphere(latitudes: Any, longitudes: Any) -> Doubles:
    """Unit vectors, for which neither the date line nor a pole is special."""
    north = np.radians(latitudes)
    east = np.radians(longitudes)
    return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], axis=-1)


def distances(some: Doubles, others: Doubles) -> Doubles:
    """In km, from each of some unit vectors to each of the others."""
    return EARTH_RADIUS * np.arccos(np.clip(some @ others.T, -1, 1))


def key(name: str) -> str:
    """What two spellings of a name share, such as "St. Malo" and "Saint-Malo"."""
    return "".join("st" if word == "saint" else word for word in re.findall(r"[^\W_]+", fold(name)))


def checksum(name: str) -> int:
    return zlib.crc32(key(name).encode()) & 0xFFFF


class Names:
    """A line for each place: its name, then the others that find it, parted by "|".

    After a tab come those that count only where a user wrote them as a place, such as "IT" and "Island".
    Each name has its `checksum`, so that one is found without folding them all.
    """

    def __init__(self, text: NDArray[np.uint8], checksums: NDArray[np.uint16]) -> None:
        self._text = text
        self._checksums = checksums
        self._ends = np.flatnonzero(text == ord("\n"))

    def __getitem__(self, number: int) -> Name:
        text, *others = self._line(number).partition("\t")[0].split("|")
        return Name(text, tuple(others))

    def find(self, name: str) -> list[int]:
        """The numbers of the places that have this name."""
        wanted = key(name)
        if not wanted:
            return []
        numbers = np.unique(self._owners[self._checksums == checksum(name)]).tolist()
        return [each for each in numbers if wanted in map(key, re.split(r"[|\t]", self._line(each)))]

    @cached_property
    def _owners(self) -> Numbers:
        is_end = (self._text == ord("|")) | (self._text == ord("\t")) | (self._text == ord("\n"))
        return np.searchsorted(self._ends, np.flatnonzero(is_end))

    def _line(self, number: int) -> str:
        start = self._ends[number - 1] + 1 if number else 0
        return self._text[start : self._ends[number]].tobytes().decode()


@dataclass(frozen=True)
class PlaceTable:
    """Towns and districts are numbered together, and the first eight arrays are by that number."""

    latitudes: Doubles
    longitudes: Doubles
    populations: Numbers
    cities: Numbers  # the city that a district is part of; a town's own number
    boroughs: Numbers  # the larger district that a district is part of; else its own number
    islands: Numbers
    regions: Numbers
    countries: Numbers
    country_of_region: Numbers
    # The map of areas is a grid, read row by row from the south-west. Each run of cells has one area.
    run_ends: NDArray[np.int32]
    run_areas: NDArray[np.uint16]
    country_of_area: Numbers
    region_of_area: Numbers
    island_of_area: Numbers
    town_names: Names
    island_names: Names
    region_names: Names
    country_names: Names

    def areas_at(self, latitudes: Doubles, longitudes: Doubles) -> NDArray[np.uint16]:
        rows = np.clip(np.floor((latitudes + 90) * CELLS).astype(np.int32), 0, 180 * CELLS - 1)
        columns = np.floor((longitudes + 180) * CELLS).astype(np.int32) % (360 * CELLS)
        return self.run_areas[np.searchsorted(self.run_ends, rows * 360 * CELLS + columns, side="right")]

    def towns_around(self, latitude: float, longitude: float, km: float) -> Numbers:
        """All that are within that distance, and some that are a little further."""
        order, latitudes, longitudes = self._from_south_to_north
        reach = km / KM_IN_DEGREE
        start, end = np.searchsorted(latitudes, (latitude - reach, latitude + reach))
        shrinking = np.cos(np.radians(min(abs(latitude) + reach, 90)))
        apart = np.abs(longitudes[start:end] - longitude)
        return order[start:end][np.minimum(apart, 360 - apart) * shrinking <= reach]

    def distances_to(self, towns: Numbers, positions: Doubles) -> Doubles:
        """In km, with a row for each line of latitude and longitude."""
        return distances(on_sphere(*positions.T), on_sphere(self.latitudes[towns], self.longitudes[towns]))

    @cached_property
    def _from_south_to_north(self) -> tuple[Numbers, Doubles, Doubles]:
        order = np.argsort(self.latitudes)
        return order, self.latitudes[order], self.longitudes[order]


def load() -> PlaceTable:
    try:
        with np.load(FILE, allow_pickle=False) as stored:
            return unpack(stored)
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise PhotobrowserError(
            f"The table of places {FILE} cannot be read: {error}. Install photobrowser again."
        ) from error


def unpack(stored: Mapping[str, NDArray[Any]]) -> PlaceTable:
    """Numbers are stored as differences, which compress better."""

    def names(kind: str) -> Names:
        return Names(stored[f"{kind}_names"], stored[f"{kind}_checksums"])

    populations = np.exp2(stored["populations"] / POPULATION_STEPS).astype(np.intp)
    own = np.arange(len(populations))
    return PlaceTable(
        latitudes=np.cumsum(stored["latitudes"]) / UNITS,
        longitudes=np.cumsum(stored["longitudes"]) / UNITS,
        populations=populations,
        cities=own + stored["cities"],
        boroughs=own + stored["boroughs"],
        islands=stored["islands"],
        regions=stored["regions"],
        countries=stored["countries"],
        country_of_region=stored["country_of_region"],
        run_ends=np.cumsum(stored["run_lengths"], dtype=np.int32),
        run_areas=stored["run_areas"],
        country_of_area=stored["country_of_area"],
        region_of_area=stored["region_of_area"],
        island_of_area=stored["island_of_area"],
        town_names=names("town"),
        island_names=names("island"),
        region_names=names("region"),
        country_names=names("country"),
    )
