"""Where each corner and photo lies. It needs no Qt, and knows nothing of the slider's position."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from photobrowser.ui.views.why.corners import MAX_LIT, Corner, Members

# In pixels:
GUTTER = 8  # between corners
PADDING = 8  # within one
GAP = 8  # between photos
LINE = 18  # of text
ONE_LINE_WIDTH = 380  # from which a corner's name and its note share a line
SIDE_STEP = 8  # few sizes, so that few thumbnails are made anew while the window is resized
SMALL_SIDES = 48, 144  # what the smallest photo may measure, in a small window and in a large one
MAX_SIDE = 256  # of the stored thumbnails
NAME_WIDTH = 140  # that a corner's name needs
NAME_HEIGHT = PADDING + 2 * LINE + GAP // 2

# These were chosen, not fitted.
ACROSS = 8.5  # so many of the smallest photos would fill the width,
DOWN = 7  # or so many the height
MAX_GROWTH = 2.25  # from the smallest photo to the largest
WANTED_LIT = 8  # room for so many of the first photos goes before their size
DIVISIONS = 20  # of the width and the height; a corner gets a whole number of them
# What it is worth to show a photo, beside the one that comes first:
HALF_WORTH_RANK = 8
MATCH_WORTH = 0.12  # one that is never among the first
MISS_WORTH = 0.03


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Tile:
    row: int
    corner: Corner
    box: Box  # the square picture, and its line of caption if it has one


@dataclass(frozen=True)
class Layout:
    corners: dict[Corner, Box]
    tiles: list[Tile]
    lit: int  # so many of the first photos are here, wherever the slider is


@dataclass(frozen=True)
class _Filling:
    lit: int  # the best rank of those that it leaves out
    worth: float
    count: int
    side: int


def lay_out(members: Mapping[Corner, Members], width: int, height: int) -> Layout:
    """The corners keep their order, and share the room so that Σ worth · side over the photos is largest."""
    smallest = int(np.clip(min(width / ACROSS, height / DOWN), *SMALL_SIDES)) // SIDE_STEP * SIDE_STEP
    has_lane = members[Corner.UNCAPTIONED].total or np.any(
        members[Corner.UNCAPTIONED_MISS].best_ranks < MAX_LIT
    )
    worths = {corner: _worths(corner, each) for corner, each in members.items() if has_lane or corner.column}

    @cache
    def filling(corner: Corner, width: int, height: int) -> _Filling:
        return _fill(corner, members[corner], worths[corner], _room(Box(0, 0, width, height)), smallest)

    def worth(boxes: dict[Corner, Box]) -> tuple[int, float, int]:
        """Of equally good ones, the most even is taken."""
        fillings = [filling(corner, box.width, box.height) for corner, box in boxes.items()]
        unevenness = sum(box.width**2 + box.height**2 for box in boxes.values())
        lit = min(WANTED_LIT, *(each.lit for each in fillings))
        return lit, sum(each.worth for each in fillings), -unevenness

    columns = 3 if has_lane else 2
    narrowest = max(smallest + 2 * PADDING, min(NAME_WIDTH, width // (columns + 1)))
    lowest = [NAME_HEIGHT + PADDING // 2] * 2
    for corner, each in members.items():
        if each.total and not corner.is_miss:
            lowest[corner.row] = NAME_HEIGHT + smallest + LINE + PADDING
    divisions = product(_parts(width, [narrowest] * columns), _parts(height, lowest))
    boxes = max((_boxes(*each) for each in divisions), key=worth)
    tiles: list[Tile] = []
    lit = MAX_LIT
    for corner, box in boxes.items():
        chosen = filling(corner, box.width, box.height)
        tiles += _spread(corner, members[corner], chosen, _room(box))
        lit = min(lit, chosen.lit)
    return Layout(boxes, tiles, max(lit, 1))


def name_lines(width: int) -> int:
    return 1 if width >= ONE_LINE_WIDTH else 2


def _room(corner: Box) -> Box:
    """What is left for photos."""
    top = NAME_HEIGHT - (2 - name_lines(corner.width)) * LINE
    return Box(corner.x + PADDING, corner.y + top, corner.width - 2 * PADDING, corner.height - top - PADDING)


def _text_height(corner: Corner) -> int:
    return LINE if corner in (Corner.BOTH, Corner.CAPTION) else 0


def _worths(corner: Corner, members: Members) -> list[float]:
    """Of showing none of them, the first, the first two, and so on."""
    rest = MISS_WORTH if corner.is_miss else MATCH_WORTH
    each = [1 / (1 + rank / HALF_WORTH_RANK) if rank < MAX_LIT else rest for rank in members.best_ranks]
    return [0, *accumulate(each)]


def _parts(length: int, least: Sequence[int]) -> list[list[int]]:
    """The ways to cut a length into parts of at least these sizes, with gutters between them."""
    room = max(length - (len(least) - 1) * GUTTER, 0)
    least = [min(each, each * room // sum(least)) for each in least]
    spare = room - sum(least)
    ways = []
    for shares in product(range(DIVISIONS + 1), repeat=len(least) - 1):
        if sum(shares) <= DIVISIONS:
            parts = [each + spare * share // DIVISIONS for each, share in zip(least, shares, strict=False)]
            ways.append([*parts, room - sum(parts)])
    return ways


def _boxes(widths: Sequence[int], heights: Sequence[int]) -> dict[Corner, Box]:
    """With two widths there is no lane."""
    boxes = {}
    for corner in Corner:
        if (column := corner.column + len(widths) - 3) >= 0:
            x = sum(widths[:column]) + column * GUTTER
            y = corner.row * (heights[0] + GUTTER)
            boxes[corner] = Box(x, y, widths[column], heights[corner.row])
    return boxes


def _capacity(corner: Corner, room: Box, side: int) -> tuple[int, int]:
    """Columns and lines."""
    columns = (room.width + GAP) // (side + GAP)
    lines = (room.height + GAP) // (side + _text_height(corner) + GAP)
    return max(columns, 0), max(lines, 0)


def _fill(corner: Corner, members: Members, worths: list[float], room: Box, smallest: int) -> _Filling:
    largest = smallest if corner.is_miss else min(int(smallest * MAX_GROWTH), MAX_SIDE)
    fillings = []
    for side in range(smallest, largest + 1, SIDE_STEP):
        count = min(math.prod(_capacity(corner, room, side)), len(worths) - 1)
        lit = int(members.best_ranks[count]) if count < len(members.rows) else MAX_LIT
        fillings.append(_Filling(lit, worths[count] * side, count, side))
    return max(fillings, key=lambda each: (min(each.lit, WANTED_LIT), each.worth))


def _spread(corner: Corner, members: Members, filling: _Filling, room: Box) -> Iterator[Tile]:
    """By rank: a higher line looks more like it, and along a line the captions fit ever better."""
    if not filling.count:
        return
    side = filling.side
    height = side + _text_height(corner)
    columns, _ = _capacity(corner, room, side)
    by_picture = np.argsort(-members.picture[: filling.count], kind="stable")
    lines = np.array_split(by_picture, math.ceil(filling.count / columns))
    for y, line in zip(_centred(room.y, room.height, height, len(lines)), lines, strict=True):
        by_caption = line[np.argsort(members.caption[line], kind="stable")]
        for x, member in zip(_centred(room.x, room.width, side, len(line)), by_caption, strict=True):
            yield Tile(int(members.rows[member]), corner, Box(x, y, side, height))


def _centred(start: int, length: int, size: int, count: int) -> range:
    pitch = size + GAP
    first = start + (length + GAP - count * pitch) // 2
    return range(first, first + count * pitch, pitch)


def neighbour(boxes: list[Box], start: int, dx: int, dy: int) -> int:
    """The nearest box in a direction, where straying sideways counts double; `start` if there is none."""
    corners = np.array(boxes, float)
    centres = corners[:, :2] + corners[:, 2:] / 2
    offsets = centres - centres[start]
    ahead = offsets @ (dx, dy)
    aside = np.abs(offsets @ (dy, dx))
    is_ahead = ahead > boxes[start].width / 2
    return int(np.argmin(np.where(is_ahead, ahead + 2 * aside, np.inf))) if is_ahead.any() else start
