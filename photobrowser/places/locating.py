"""From positions to the towns, islands, regions and countries that they lie in.

A town counts as a disc whose radius grows with its population. A position belongs to the town for which
distance / radius is least, so a small town keeps its centre even within the disc of a city beside it.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from photobrowser.learning.arrays import Doubles
from photobrowser.places.borders import Borders
from photobrowser.places.table import KM_IN_DEGREE, NONE, Numbers, PlaceTable, radius

# In km, and chosen.
MAP_ERROR = 2.5  # how far a border or a coast on the map may be from the true one
OFFSHORE = 4.0  # from the coast or a town; further out is at sea
OWN_WATERS = 15.0  # from the coast or a town; so far the sea still has a country
DISTRICT_REACH = 1.5  # from a district, for it to be named in place of the city's centre
TOWN_REACH = 35.0  # more than any city's radius
NEAR_REACH = 300.0  # a town further away says nothing about a place

# Chosen; no other pair of 16 did clearly better on tests/benchmarks/positions-dev.tsv.
MAX_PULL = 1_000_000  # people; a larger city reaches further, but pushes its neighbours back no more
ACROSS_BORDER = 1.3  # how much further a town counts that the map puts across a border

CELL = 0.25  # degrees; the positions in one cell are compared with the same towns
MAX_BATCH = 500  # positions, which bounds the memory
NO_TOWN = -1


class Spot(NamedTuple):
    """Numbers in the table."""

    town: int = NO_TOWN  # or a district
    region: int = NONE
    country: int = NONE
    is_near: bool = False
    island: int = NONE


def locate(table: PlaceTable, positions: Doubles) -> list[Spot]:
    """For each line of latitude and longitude."""
    spots = np.zeros((len(positions), len(Spot._fields)), np.intp)
    areas = _areas_around(table, positions, (0, MAP_ERROR / 2, MAP_ERROR))
    ashore = areas_ashore(table, positions)
    waters = _first(_areas_around(table, positions, np.linspace(OFFSHORE, OWN_WATERS, 5)))
    settled = Borders(table).countries_at(positions, areas)
    _, cells = np.unique(np.floor(positions / CELL), axis=0, return_inverse=True)
    order = np.argsort(cells.ravel())
    for cell in np.split(order, np.flatnonzero(np.diff(cells.ravel()[order])) + 1):
        for start in range(0, len(cell), MAX_BATCH):
            rows = cell[start : start + MAX_BATCH]
            spots[rows] = _locate(
                table, positions[rows], areas[rows], ashore[rows], waters[rows], settled[rows]
            )
    return [
        Spot(town, region, country, bool(near), island)
        for town, region, country, near, island in spots.tolist()
    ]


def areas_ashore(table: PlaceTable, positions: Doubles) -> Numbers:
    """The area at each position, or on the nearest coast if that is close."""
    return _first(_areas_around(table, positions, (0, 1, 2, 3, OFFSHORE)))


def _locate(
    table: PlaceTable, positions: Doubles, areas: Numbers, ashore: Numbers, waters: Numbers, settled: Numbers
) -> Numbers:
    """`ashore` is the area at each position or beside it, and `waters` one that is further off.

    `settled` is the country of a position that is close to a border, where that is sure.
    """
    regions = table.region_of_area[ashore]
    countries = table.country_of_area[ashore]
    is_misplaced = (settled != NONE) & (settled != countries)
    countries[is_misplaced] = settled[is_misplaced]
    regions[is_misplaced] = NONE
    islands = table.island_of_area[ashore]
    found = np.full(len(positions), NO_TOWN)
    is_inside = np.zeros(len(positions), bool)
    is_at_sea = ashore == NONE
    offshore = table.country_of_area[waters]

    towns, km = _towns_around(table, positions, TOWN_REACH)
    if len(towns):
        # The map lacks the smallest islands, but their towns give them away.
        nearest = towns[km.argmin(axis=1)]
        is_islet = is_at_sea & (km.min(axis=1) <= OFFSHORE)
        countries[is_islet] = table.countries[nearest[is_islet]]
        regions[is_islet] = table.regions[nearest[is_islet]]
        islands[is_islet] = table.islands[nearest[is_islet]]
        is_at_sea &= ~is_islet
        offshore = np.where(km.min(axis=1) <= OWN_WATERS, table.countries[nearest], offshore)

        km[(settled[:, None] != NONE) & (table.countries[towns] != settled[:, None])] = np.inf
        found = _town_at(table, towns, km, areas, countries, regions)
        found[is_at_sea] = NO_TOWN
        is_inside = found != NO_TOWN
        countries[is_inside] = table.countries[found[is_inside]]

    for reach in (TOWN_REACH, NEAR_REACH):
        rows = np.flatnonzero((found == NO_TOWN) & ~is_at_sea)
        if len(rows):
            found[rows] = _town_near(
                table, positions[rows], countries[rows], regions[rows], islands[rows], reach
            )
    has_town = found != NO_TOWN
    goes_by_town = is_inside | (has_town & (regions == NONE))
    regions = np.where(goes_by_town, table.regions[table.cities[found]], regions)
    countries[is_at_sea] = offshore[is_at_sea]
    return np.column_stack([found, regions, countries, has_town & ~is_inside, islands])


def _town_at(
    table: PlaceTable, towns: Numbers, km: Doubles, areas: Numbers, countries: Numbers, regions: Numbers
) -> Numbers:
    """The town or district that each position lies within, if any."""
    populations = table.populations[towns]
    is_possible = km <= radius(populations)
    is_abroad = table.countries[towns] != countries[:, None]
    is_beside = np.zeros(km.shape, bool)  # the map has the town's country close to the position
    for country in np.unique(table.countries[towns]):
        is_beside |= np.outer(
            (table.country_of_area[areas] == country).any(axis=1), table.countries[towns] == country
        )
    # A town that is very close counts even so, as the map lacks the Vatican and the smallest enclaves.
    is_possible &= ~is_abroad | is_beside | (km <= MAP_ERROR)
    is_in_other_region = (table.regions[towns] != regions[:, None]) & (regions[:, None] != NONE)
    is_across = is_beside & (is_abroad | is_in_other_region)
    scores = km / radius(np.minimum(populations, MAX_PULL)) * np.where(is_across, ACROSS_BORDER, 1)
    scores[~is_possible] = np.inf
    best = towns[scores.argmin(axis=1)]

    # A city outweighs the districts around its centre, which are still worth naming.
    scores[(table.cities[towns] != best[:, None]) | (towns == best[:, None]) | (km > DISTRICT_REACH)] = np.inf
    best = np.where(np.isfinite(scores.min(axis=1)), towns[scores.argmin(axis=1)], best)
    return np.where(is_possible.any(axis=1), best, NO_TOWN)


def _town_near(
    table: PlaceTable,
    positions: Doubles,
    countries: Numbers,
    regions: Numbers,
    islands: Numbers,
    reach: float,
) -> Numbers:
    """A town of the same country and, if there is one within reach, of the same region and island.

    Size counts for less here: a village in the next valley says more than a city far off.
    """
    towns, km = _towns_around(table, positions, reach)
    if not len(towns):
        return np.full(len(positions), NO_TOWN)
    is_possible = (km <= reach) & (table.countries[towns] == countries[:, None])
    is_in_region = is_possible & ((table.regions[towns] == regions[:, None]) | (regions[:, None] == NONE))
    is_same_land = table.islands[towns] == islands[:, None]
    if reach < NEAR_REACH:
        is_possible = is_in_region = is_in_region & (is_same_land | (islands[:, None] == NONE))
    is_possible = np.where(is_in_region.any(axis=1)[:, None], is_in_region, is_possible)
    is_same_land &= is_possible
    is_possible = np.where(is_same_land.any(axis=1)[:, None], is_same_land, is_possible)
    scores = np.where(is_possible, km / np.sqrt(radius(table.populations[towns])), np.inf)
    return np.where(is_possible.any(axis=1), table.cities[towns[scores.argmin(axis=1)]], NO_TOWN)


def _towns_around(table: PlaceTable, positions: Doubles, reach: float) -> tuple[Numbers, Doubles]:
    """The towns that may be within reach of the positions of one cell, and how far each is from each."""
    latitude, longitude = (np.floor(positions[0] / CELL) + 0.5) * CELL
    towns = table.towns_around(latitude, longitude, reach + CELL * KM_IN_DEGREE)
    return towns, table.distances_to(towns, positions)


def _areas_around(table: PlaceTable, positions: Doubles, rings: Iterable[float]) -> Numbers:
    """A row for each position: the areas in eight directions, at each of those distances in km."""
    steps = np.outer(list(rings), np.exp(2j * np.pi * np.arange(8) / 8)).ravel() / KM_IN_DEGREE
    latitudes = positions[:, :1]
    longitudes = positions[:, 1:] + steps.real / np.maximum(np.cos(np.radians(latitudes)), 0.01)
    return table.areas_at(latitudes + steps.imag, longitudes).astype(np.intp)


def _first(areas: Numbers) -> Numbers:
    """The first of each row that is not the sea."""
    return areas[np.arange(len(areas)), (areas != NONE).argmax(axis=1)]
