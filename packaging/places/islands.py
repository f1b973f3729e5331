"""Which land is which of the islands in islands.toml."""

from itertools import pairwise
from pathlib import Path

import areas
import numpy as np
from towns import Town

from photobrowser.places.table import CELLS, EARTH_RADIUS, on_sphere

# Both chosen, to stop the build at a wrong point.
MAX_OFF_COAST = 2.0  # km
MAX_SPAN = 12.0  # degrees; Sumatra has 11

Cells = tuple[np.ndarray, np.ndarray]  # rows and columns


def draw(
    sources: Path, islands: dict[str, list], towns: list[Town], grid: np.ndarray, drawn: list[areas.Area]
) -> None:
    """Gives each island areas of its own in the grid, and adds them to `drawn`. Islands count from 1."""
    coasts = [
        np.array(each.shape.points[start:end])
        for each in areas.polygons(sources, "physical/ne_10m_land")
        for start, end in pairwise([*each.shape.parts, len(each.shape.points)])
    ]
    bounds = np.array([[*coast.min(axis=0), *coast.max(axis=0)] for coast in coasts])
    points = np.array([town.point for town in towns])
    for island, (name, marks) in enumerate(islands.items(), 1):
        for mark in marks:
            cells = _in_box(*mark) if len(mark) == 4 else _joined_to(name, *mark, coasts, bounds)
            before = grid[cells]
            if not before.any():
                town = towns[(points @ on_sphere(*mark[:2])).argmax()]
                grid[cells] = len(drawn)
                drawn.append(areas.Area(town.country, town.region, island))
            for area in np.unique(before[before > 0]):
                grid[cells[0][before == area], cells[1][before == area]] = len(drawn)
                drawn.append(drawn[area]._replace(island=island))


def _in_box(south: float, west: float, north: float, east: float) -> Cells:
    corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    return _within(np.array(corners))


def _joined_to(name: str, latitude: float, longitude: float, coasts: list, bounds: np.ndarray) -> Cells:
    """By the coast's line, as the grid is too coarse to keep a narrow strait open."""
    point = np.array([longitude, latitude])
    margin = 0.1  # degrees, which is more than MAX_OFF_COAST
    is_around = ((bounds[:, :2] - margin < point) & (point < bounds[:, 2:] + margin)).all(axis=1)
    is_small = (bounds[:, 2:] - bounds[:, :2]).max(axis=1) < MAX_SPAN
    found = []
    for number in np.flatnonzero(is_around & is_small):
        rows, columns = _within(coasts[number])
        land = on_sphere((rows + 0.5) / CELLS - 90, (columns + 0.5) / CELLS - 180)
        km = EARTH_RADIUS * np.linalg.norm(land - on_sphere(latitude, longitude), axis=1).min(initial=1)
        found.append((km, (rows, columns)))
    km, cells = min(found, key=lambda each: each[0], default=(np.inf, None))
    if km > MAX_OFF_COAST:
        raise ValueError(f"The map has no island at the point of {name}. Give it a box.")
    return cells


def _within(ring: np.ndarray) -> Cells:
    cells = [(row, column) for row, start, end in areas.spans([ring]) for column in range(start, end)]
    rows, columns = np.array(cells, int).reshape(-1, 2).T
    return rows, columns
