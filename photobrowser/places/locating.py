"""From positions to the towns, regions and countries that they lie in.

A town counts as a disc whose radius grows with its population. A position belongs to the town for which
distance / radius is least, so a small town keeps its centre even within the disc of a city beside it.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from photobrowser.places.table import KM_IN_DEGREE, NONE, Floats, Numbers, Table, radius

# In km, and chosen.
MAP_ERROR = 2.5  # how far a border or a coast on the map may be from the true one
OFFSHORE = 4.0  # from the coast or a town; further out is at sea
OWN_WATERS = 15.0  # from the coast or a town; so far the sea still has a country
TOWN_REACH = 35.0  # more than any city's radius
NEAR_REACH = 300.0  # a town further away says nothing about a place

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


def locate(table: Table, positions: Floats) -> list[Spot]:
    """For each line of latitude and longitude."""
    spots = np.zeros((len(positions), len(Spot._fields)), np.intp)
    areas = _areas_around(table, positions, (0, MAP_ERROR / 2, MAP_ERROR))
    ashore = _first(_areas_around(table, positions, (0, 1, 2, 3, OFFSHORE)))
    waters = _first(_areas_around(table, positions, np.linspace(OFFSHORE, OWN_WATERS, 5)))
    _, cells = np.unique(np.floor(positions / CELL), axis=0, return_inverse=True)
    order = np.argsort(cells.ravel())
    for cell in np.split(order, np.flatnonzero(np.diff(cells.ravel()[order])) + 1):
        for start in range(0, len(cell), MAX_BATCH):
            rows = cell[start : start + MAX_BATCH]
            spots[rows] = _locate(table, positions[rows], areas[rows], ashore[rows], waters[rows])
    return [Spot(town, region, country, bool(near)) for town, region, country, near in spots.tolist()]


def _locate(table: Table, positions: Floats, areas: Numbers, ashore: Numbers, waters: Numbers) -> Numbers:
    """`ashore` is the area at each position or beside it, and `waters` one that is further off."""
    regions = table.region_of_area[ashore]
    countries = table.country_of_area[ashore]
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
        is_at_sea &= ~is_islet
        offshore = np.where(km.min(axis=1) <= OWN_WATERS, table.countries[nearest], offshore)

        found, is_inside = _town_at(table, towns, km, areas, countries, regions)
        is_inside &= ~is_at_sea
        found[~is_inside] = NO_TOWN
        countries[is_inside] = table.countries[found[is_inside]]

    for reach in (TOWN_REACH, NEAR_REACH):
        rows = np.flatnonzero((found == NO_TOWN) & ~is_at_sea)
        if len(rows):
            found[rows] = _town_near(table, positions[rows], countries[rows], regions[rows], reach)
    has_town = found != NO_TOWN
    regions = np.where(is_inside | has_town & (regions == NONE), table.regions[table.cities[found]], regions)
    countries[is_at_sea] = offshore[is_at_sea]
    return np.column_stack([found, regions, countries, has_town & ~is_inside])


def _town_at(
    table: Table, towns: Numbers, km: Floats, areas: Numbers, countries: Numbers, regions: Numbers
) -> tuple[Numbers, NDArray[np.bool_]]:
    """The best town for each position, and whether it lies within that."""
    radii = km / radius(table.populations[towns])
    is_abroad = table.countries[towns] != countries[:, None]
    is_across = is_abroad | (table.regions[towns] != regions[:, None]) & (regions[:, None] != NONE)
    scores = np.where(is_across, ACROSS_BORDER * radii, radii)
    for country in np.unique(table.countries[towns]):
        is_far_from_it = (table.country_of_area[areas] != country).all(axis=1)
        is_its_town = table.countries[towns] == country
        scores[is_abroad & is_far_from_it[:, None] & is_its_town & (km > MAP_ERROR)] = np.inf
    return towns[scores.argmin(axis=1)], scores.min(axis=1) <= 1


def _town_near(
    table: Table, positions: Floats, countries: Numbers, regions: Numbers, reach: float
) -> Numbers:
    """A town of the same country and, if there is one within reach, of the same region."""
    towns, km = _towns_around(table, positions, reach)
    if not len(towns):
        return np.full(len(positions), NO_TOWN)
    is_possible = (km <= reach) & (table.countries[towns] == countries[:, None])
    is_in_region = is_possible & ((table.regions[towns] == regions[:, None]) | (regions[:, None] == NONE))
    if reach < NEAR_REACH:
        is_possible = is_in_region
    is_possible = np.where(is_in_region.any(axis=1)[:, None], is_in_region, is_possible)
    scores = np.where(is_possible, km / radius(table.populations[towns]), np.inf)
    return np.where(is_possible.any(axis=1), table.cities[towns[scores.argmin(axis=1)]], NO_TOWN)


def _towns_around(table: Table, positions: Floats, reach: float) -> tuple[Numbers, Floats]:
    """The towns that may be within reach of the positions of one cell, and how far each is from each."""
    latitude, longitude = (np.floor(positions[0] / CELL) + 0.5) * CELL
    towns = table.towns_around(latitude, longitude, reach + CELL * KM_IN_DEGREE)
    return towns, table.distances_to(towns, positions)


def _areas_around(table: Table, positions: Floats, rings: Iterable[float]) -> Numbers:
    """A row for each position: the areas in eight directions, at each of those distances in km."""
    steps = np.outer(list(rings), np.exp(2j * np.pi * np.arange(8) / 8)).ravel() / KM_IN_DEGREE
    latitudes = positions[:, :1]
    longitudes = positions[:, 1:] + steps.real / np.maximum(np.cos(np.radians(latitudes)), 0.01)
    return table.areas_at(latitudes + steps.imag, longitudes).astype(np.intp)


def _first(areas: Numbers) -> Numbers:
    """The first of each row that is not the sea."""
    return areas[np.arange(len(areas)), (areas != NONE).argmax(axis=1)]
