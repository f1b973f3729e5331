"""Drawing a tile of land, water and borders. It uses numpy, since Qt may not draw in the background."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.places.outlines import Lines, Outlines
from photobrowser.ui.map.projection import WORLD_SIDE, flattened
from photobrowser.ui.tasks.pixels import Pixels

# All chosen by eye:
SCANS = 4  # lines across each row of pixels, for smooth edges
DETAIL = 3  # points that are kept for each pixel of a level's smallest tiles
FULL_DETAIL_LEVEL = 8  # from here on every point is kept, and a shore's corners are rounded
CURVE_STEPS = 8  # straight pieces in a rounded corner
SHADES = 16  # of a pixel's share of land, and of border


class TileKey(NamedTuple):
    level: int
    column: int
    row: int


Shades = NDArray[np.uint8]  # for each pixel, `SHADES * border + land`


@dataclass(frozen=True)
class _Path:
    """Points on the flat world, as a row of x and a row of y, and which of them are joined."""

    points: Floats
    following: Integers  # a line's last point has itself, and a ring's has the first
    preceding: Integers

    @staticmethod
    def of(points: Floats, is_first: NDArray[np.bool_], *, is_closed: bool) -> "_Path":
        firsts = np.flatnonzero(is_first)
        lasts = np.append(firsts[1:], len(is_first)) - 1
        following = np.arange(1, len(is_first) + 1, dtype=np.int32)
        preceding = following - 2
        following[lasts] = firsts if is_closed else lasts
        preceding[firsts] = lasts if is_closed else firsts
        return _Path(points, following, preceding)


class _Layer:
    """Lines, with as much detail as each level can show."""

    def __init__(self, lines: Lines, *, is_closed: bool) -> None:
        self._points = flattened(*lines.points.T)
        self._is_first = np.zeros(len(lines.points), bool)
        self._is_first[np.cumsum(lines.lengths) - lines.lengths] = True
        self._is_closed = is_closed
        self._levels: dict[int, tuple[_Path, Floats, Floats]] = {}

    def between(self, level: int, top: float, bottom: float) -> tuple[Floats, Floats, Floats]:
        """The points whose lines may run between these heights, and the points before and after them."""
        level = min(level, FULL_DETAIL_LEVEL)
        if level not in self._levels:
            path = self._simplified(level)
            y = path.points[1]
            around = np.array([y, y[path.preceding], y[path.following]], np.float32)
            self._levels[level] = (path, around.min(axis=0), around.max(axis=0))
        path, tops, bottoms = self._levels[level]
        slack = 1e-6  # for float32
        chosen = np.flatnonzero((tops <= bottom + slack) & (bottoms >= top - slack))
        points = path.points
        return points[:, path.preceding[chosen]], points[:, chosen], points[:, path.following[chosen]]

    def _simplified(self, level: int) -> _Path:
        if level == FULL_DETAIL_LEVEL:
            return _Path.of(self._points, self._is_first, is_closed=self._is_closed)
        cells = (self._points * (DETAIL * WORLD_SIDE << level)).astype(np.int32)
        is_kept = self._is_first.copy()
        is_kept[1:] |= (cells[:, 1:] != cells[:, :-1]).any(axis=0)
        # Where land is cut at the date line, its two parts must still meet.
        is_kept |= (self._points[0] == 0) | (self._points[0] == 1)
        return _Path.of(self._points[:, is_kept], self._is_first[is_kept], is_closed=self._is_closed)


class Rasteriser:
    """For one thread at a time."""

    def __init__(self, outlines: Outlines) -> None:
        self._shores = _Layer(outlines.shores, is_closed=True)
        self._borders = _Layer(outlines.borders, is_closed=False)

    def draw(self, key: TileKey, side: int, line_width: float) -> Shades:
        """A square of this side, or a single pixel where all would be alike."""
        tiles = 1 << key.level
        corner = np.array([[key.column], [key.row]])
        margin = line_width / side
        heights = ((key.row - margin) / tiles, (key.row + 1 + margin) / tiles)

        def in_pixels(points: Floats) -> Floats:
            return (points * tiles - corner) * side

        before, starts, ends = self._shores.between(key.level, *heights)
        if key.level >= FULL_DETAIL_LEVEL:
            starts, ends = _rounded(before, starts, ends)
        shades = _filled(in_pixels(starts), in_pixels(ends), side)
        _, starts, ends = self._borders.between(key.level, *heights)
        pixels, strengths = _stroked(in_pixels(starts), in_pixels(ends), side, line_width)
        shades.ravel()[pixels] += SHADES * strengths
        return shades if (shades != shades[0, 0]).any() else shades[:1, :1]


def coloured(shades: Shades, water: str, land: str, border: str) -> Pixels:
    """The colours are written as #rrggbb."""
    wet, dry, line = (np.array([*bytes.fromhex(each[1:])[::-1], 255]) for each in (water, land, border))
    shares = np.linspace(0, 1, SHADES)[:, np.newaxis]
    ground = wet + shares * (dry - wet)
    palette = np.round(ground + shares[:, np.newaxis] * (line - ground)).astype(np.uint8).view(np.uint32)
    return Pixels(palette.take(shades).tobytes(), len(shades), len(shades), is_opaque=True)


def _rounded(before: Floats, corners: Floats, after: Floats) -> tuple[Floats, Floats]:
    """Each corner as a Bézier curve between the middles of its two edges, in straight pieces."""
    t = np.linspace(0, 1, CURVE_STEPS + 1)[:, np.newaxis, np.newaxis]
    curves = (1 - t) ** 2 * (before + corners) / 2 + 2 * t * (1 - t) * corners + t**2 * (corners + after) / 2
    is_cut = (corners[0] == 0) | (corners[0] == 1) | (corners[1] == 1)  # by the world's edge: a true corner
    curves[1:-1, :, is_cut] = corners[:, is_cut]
    return np.concatenate(curves[:-1], axis=1), np.concatenate(curves[1:], axis=1)


def _filled(starts: Floats, ends: Floats, side: int) -> Shades:
    """Going east along a scan line, an edge that runs north begins land and one that runs south ends it."""
    first, last = (
        np.clip(np.ceil(y * SCANS - 0.5), 0, side * SCANS).astype(int) for y in (starts[1], ends[1])
    )
    is_west = np.maximum(starts[0], ends[0]) <= 0
    size = side * SCANS + 1
    at_west = np.cumsum(
        np.bincount(last[is_west], minlength=size) - np.bincount(first[is_west], minlength=size)
    )
    inside = np.flatnonzero(~is_west & (np.minimum(starts[0], ends[0]) < side) & (first != last))
    edges, steps = _spread(np.abs(last - first)[inside])
    edges = inside[edges]
    scans = np.minimum(first, last)[edges] + steps
    (x0, y0), (x1, y1) = starts[:, edges], ends[:, edges]
    x = np.clip(x0 + ((scans + 0.5) / SCANS - y0) / (y1 - y0) * (x1 - x0), 0, side)
    columns = x.astype(int)
    signs = np.sign(y0 - y1)
    changes = np.zeros((side, side + 2), np.float32)
    changes[:, 0] = at_west[:-1].reshape(side, SCANS).sum(axis=1)
    pixels = scans // SCANS * (side + 2) + columns
    np.add.at(changes.ravel(), pixels, (signs * (columns + 1 - x)).astype(np.float32))
    np.add.at(changes.ravel(), pixels + 1, (signs * (x - columns)).astype(np.float32))
    land = np.cumsum(changes[:, :side], axis=1) if len(edges) else changes[:, :1]
    shades = (np.clip(land, 0, SCANS) * ((SHADES - 1) / SCANS) + 0.5).astype(np.uint8)
    return shades if len(edges) else shades.repeat(side, axis=1)


def _stroked(starts: Floats, ends: Floats, side: int, width: float) -> tuple[Integers, Shades]:
    """The pixels that lines touch, and how strongly. A line is a row of round dots, half a pixel apart."""
    reach = width / 2 + 0.5
    starts, ends = _clipped(starts, ends, -reach, side + reach)
    counts = np.ceil(2 * np.hypot(*(ends - starts))).astype(int)
    edges, steps = _spread(counts)
    x, y = starts[:, edges] + (ends - starts)[:, edges] * steps / counts[edges]
    nearby = np.arange(int(2 * reach) + 1)
    columns = np.ceil(x - 0.5 - reach).astype(int) + nearby[:, np.newaxis]
    rows = np.ceil(y - 0.5 - reach).astype(int) + nearby[:, np.newaxis, np.newaxis]
    cover = np.minimum(reach - np.sqrt((columns + 0.5 - x) ** 2 + (rows + 0.5 - y) ** 2), 1)
    is_touched = (cover > 0) & (columns >= 0) & (columns < side) & (rows >= 0) & (rows < side)
    pixels = (rows * side + columns)[is_touched]
    strengths = np.zeros(side * side, np.uint8)
    np.maximum.at(strengths, pixels, np.round(cover[is_touched] * (SHADES - 1)).astype(np.uint8))
    return pixels, strengths[pixels]


def _clipped(starts: Floats, ends: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """The parts within a square, by Liang and Barsky's method."""
    ways = np.where(ends == starts, 1e-9, ends - starts)
    crossings = np.array([(low - starts) / ways, (high - starts) / ways])
    enters = crossings.min(axis=0).max(axis=0, initial=0)
    leaves = crossings.max(axis=0).min(axis=0, initial=1)
    is_inside = enters < leaves
    return (starts + enters * ways)[:, is_inside], (starts + leaves * ways)[:, is_inside]


def _spread(counts: Integers) -> tuple[Integers, Integers]:
    """For counts 2 and 3: whose each is, 0 0 1 1 1, and its number there, 0 1 0 1 2."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
