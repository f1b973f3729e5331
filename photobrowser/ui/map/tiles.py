"""Which tiles a viewport needs, and making them. This is the part that runs in the background."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from photobrowser.places import outlines
from photobrowser.ui.map.colours import Colours
from photobrowser.ui.map.labels import LabelIndex
from photobrowser.ui.map.projection import Viewport
from photobrowser.ui.map.raster import Rasteriser, TileKey, coloured
from photobrowser.ui.tasks.pixels import Pixels

BORDER_WIDTH = 0.9  # pixels


class TileRequest(NamedTuple):
    key: TileKey
    side: int
    ratio: float
    colours: Colours


def load() -> tuple[Rasteriser, LabelIndex]:
    read = outlines.read()
    return Rasteriser(read), LabelIndex(read.labels)


def draw(rasteriser: Rasteriser, requests: list[TileRequest]) -> list[tuple[TileRequest, Pixels]]:
    drawn = []
    for request in requests:
        key, side, ratio, colours = request
        shades = rasteriser.draw(key, side, BORDER_WIDTH * ratio)
        drawn.append((request, coloured(shades, colours.water, colours.land, colours.border)))
    return drawn


def spans(viewport: Viewport, margin: float) -> tuple[range, range]:
    count = 1 << viewport.level
    left, top, right, bottom = (edge * count for edge in viewport.box(margin))
    rows = range(max(math.floor(top), 0), min(math.ceil(bottom), count))
    return range(math.floor(left), math.ceil(right)), rows


def covering(viewport: Viewport, margin: float) -> Iterator[tuple[int, int, TileKey]]:
    """The column and row of each, which go on beyond the date line, and its key."""
    columns, rows = spans(viewport, margin)
    level = viewport.level
    return ((column, row, TileKey(level, column % (1 << level), row)) for row in rows for column in columns)
