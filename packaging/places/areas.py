"""A map of the world's countries and regions, from Natural Earth's polygons."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapefile
from towns import SECTION, Town, city_of_rule

from photobrowser.places.table import CELLS

# Chosen. The two sources divide some countries differently, so a polygon is named by the towns in it.
MIN_AGREEMENT = 0.75  # of those towns, for it to lie in one of GeoNames' regions
MIN_VOTES = 3  # to give it to another country that has polygons of its own


class Area(NamedTuple):
    country: str  # a code, as the region is; either may be empty
    region: str
    island: int = 0


def polygons(sources: Path, name: str) -> shapefile.Reader:
    return shapefile.Reader(sources / "conda/share/cartopy/shapefiles/natural_earth" / name)


def provinces(sources: Path) -> shapefile.Reader:
    return polygons(sources, "cultural/ne_10m_admin_1_states_provinces_lakes")


def draw(sources: Path, towns: list[Town], rules: dict) -> tuple[np.ndarray, list[Area]]:
    """Returns the grid, and what each number in it stands for. The first is the sea."""
    grid = np.zeros((180 * CELLS, 360 * CELLS), np.uint16)
    areas = [Area("", ""), Area("AQ", "")]
    for each in polygons(sources, "physical/ne_10m_antarctic_ice_shelves_polys"):
        _fill(grid, each.shape, 1)
    for each in polygons(sources, "cultural/ne_10m_admin_0_countries"):  # these cover the lakes too
        _fill(grid, each.shape, len(areas))
        areas.append(Area(rules["areas"].get(each.record["ADMIN"], each.record["ISO_A2_EH"]), ""))
    drawn = {area.country for area in areas}
    first_province = len(areas)
    for each in provinces(sources):
        _fill(grid, each.shape, len(areas))
        country = rules["areas"].get(each.record["admin"], each.record["iso_a2"])
        areas.append(Area(country, each.record["gn_a1_code"]))

    _refile_sections(towns, grid, rules["cities"])
    inside = defaultdict(list)
    for town in towns:
        inside[grid[cell_of(town)]].append(town)
    for number in range(first_province, len(areas)):
        if inside[number]:
            areas[number] = _named_by(inside[number], areas[number].country, drawn)
    return grid, areas


def cell_of(town: Town) -> tuple[int, int]:
    return int((town.latitude + 90) * CELLS), int((town.longitude + 180) * CELLS) % (360 * CELLS)


def _refile_sections(towns: list[Town], grid: np.ndarray, cities: dict[str, str]) -> None:
    """GeoNames files some sections of a city that is a region under the region around it. The map knows."""
    sections = [town for town in towns if town.kind == SECTION]
    for name, divisions in cities.items():
        city = city_of_rule(towns, name, divisions)
        if city.region == divisions and (polygon := grid[cell_of(city)]):
            for town in sections:
                if town.region != city.region and grid[cell_of(town)] == polygon and city.reaches(town):
                    print(f"{town.name} is in {name}, not in {town.region}")
                    town.codes = city.codes[:2]


def _named_by(towns: list[Town], country: str, drawn: set[str]) -> Area:
    ((voted, votes),) = Counter(town.country for town in towns).most_common(1)
    if voted not in drawn or votes >= max(MIN_VOTES, MIN_AGREEMENT * len(towns)):
        country = voted
    regions = Counter(town.region for town in towns if town.country == country)
    for region, votes in regions.most_common(1):
        if votes >= MIN_AGREEMENT * regions.total():
            return Area(country, region)
    return Area(country, "")


def _fill(grid: np.ndarray, shape: shapefile.Shape, number: int) -> None:
    points = np.array(shape.points)
    for row, start, end in spans([points[start:end] for start, end in pairwise([*shape.parts, len(points)])]):
        grid[row, start:end] = number


def spans(rings: list[np.ndarray]) -> Iterator[tuple[int, int, int]]:
    """The cells whose centres are inside: in a row, from an odd crossing to the next."""
    rings = [(ring + np.array([180, 90])) * CELLS - 0.5 for ring in rings]
    x0, y0 = np.concatenate([ring[:-1] for ring in rings]).T
    x1, y1 = np.concatenate([ring[1:] for ring in rings]).T
    lowest = np.ceil(np.minimum(y0, y1)).astype(int)
    counts = np.ceil(np.maximum(y0, y1)).astype(int) - lowest
    edge = np.repeat(np.arange(len(counts)), counts)
    rows = lowest[edge] + np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
    columns = np.ceil(x0[edge] + (rows - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]).astype(int)
    order = np.lexsort((columns, rows))
    for row, (start, end) in zip(rows[order][::2], columns[order].reshape(-1, 2), strict=True):
        yield row, start, end


def runs(grid: np.ndarray, renumbered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The length and the area of each run of equal cells."""
    lengths = []
    areas = []
    for row in grid:
        row = renumbered[row]
        starts = np.append(0, np.flatnonzero(row[1:] != row[:-1]) + 1)
        lengths.append(np.diff(starts, append=len(row)))
        areas.append(row[starts])
    return np.concatenate(lengths), np.concatenate(areas)
