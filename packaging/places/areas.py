"""A map of the world's countries and regions, from Natural Earth's polygons."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapefile
from towns import Town

from photobrowser.places.table import CELLS

# Chosen. The two sources divide some countries differently, so a polygon is named by the towns in it.
MIN_AGREEMENT = 0.75  # of those towns, for it to lie in one of GeoNames' regions
MIN_VOTES = 3  # to give it to another country that has polygons of its own

Area = tuple[str, str]  # the codes of a country and of a region; either may be empty


def polygons(sources: Path, name: str) -> shapefile.Reader:
    return shapefile.Reader(sources / "conda/share/cartopy/shapefiles/natural_earth" / name)


def provinces(sources: Path) -> shapefile.Reader:
    return polygons(sources, "cultural/ne_10m_admin_1_states_provinces_lakes")


def draw(sources: Path, towns: list[Town], rules: dict) -> tuple[np.ndarray, list[Area]]:
    """Returns the grid, and what each number in it stands for. The first is the sea."""
    grid = np.zeros((180 * CELLS, 360 * CELLS), np.uint16)
    areas: list[Area] = [("", ""), ("AQ", "")]
    for each in polygons(sources, "physical/ne_10m_antarctic_ice_shelves_polys"):
        _fill(grid, each.shape, 1)
    for each in polygons(sources, "cultural/ne_10m_admin_0_countries"):  # these cover the lakes too
        _fill(grid, each.shape, len(areas))
        areas.append((rules["areas"].get(each.record["ADMIN"], each.record["ISO_A2_EH"]), ""))
    drawn = {country for country, _ in areas}
    first_province = len(areas)
    for each in provinces(sources):
        _fill(grid, each.shape, len(areas))
        country = rules["areas"].get(each.record["admin"], each.record["iso_a2"])
        areas.append((country, each.record["gn_a1_code"]))

    inside = defaultdict(list)
    for town in towns:
        cell = int((town.latitude + 90) * CELLS), int((town.longitude + 180) * CELLS) % grid.shape[1]
        inside[grid[cell]].append(town)
    for number in range(first_province, len(areas)):
        if inside[number]:
            areas[number] = _named_by(inside[number], areas[number][0], drawn)
    return grid, areas


def _named_by(towns: list[Town], country: str, drawn: set[str]) -> Area:
    ((voted, votes),) = Counter(town.country for town in towns).most_common(1)
    if voted not in drawn or votes >= max(MIN_VOTES, MIN_AGREEMENT * len(towns)):
        country = voted
    regions = Counter(town.region for town in towns if town.country == country)
    for region, votes in regions.most_common(1):
        if votes >= MIN_AGREEMENT * regions.total():
            return country, region
    return country, ""


def _fill(grid: np.ndarray, shape: shapefile.Shape, number: int) -> None:
    """Each cell whose centre is inside: between an odd crossing of its row and the next."""
    points = (np.array(shape.points) + np.array([180, 90])) * CELLS - 0.5
    rings = [points[start:end] for start, end in pairwise([*shape.parts, len(points)])]
    x0, y0 = np.concatenate([ring[:-1] for ring in rings]).T
    x1, y1 = np.concatenate([ring[1:] for ring in rings]).T
    lowest = np.ceil(np.minimum(y0, y1)).astype(int)
    counts = np.ceil(np.maximum(y0, y1)).astype(int) - lowest
    edge = np.repeat(np.arange(len(counts)), counts)
    rows = lowest[edge] + np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
    columns = np.ceil(x0[edge] + (rows - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]).astype(int)
    order = np.lexsort((columns, rows))
    for row, (start, end) in zip(rows[order][::2], columns[order].reshape(-1, 2), strict=True):
        grid[row, start:end] = number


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
