"""Where each corner and photo lies. It needs no Qt, and knows nothing of the slider's position."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.ui.grid.layout import Box
from photobrowser.ui.views.why.corners import MAX_LIT, Corner, Members

# In pixels:
AXIS_WIDTH = 28  # between the lane and the corners
GUTTER = 8  # between corners
PADDING = 10  # within one
FOOT = 6  # under its photos
GAP = 8  # between photos
LINE = 18  # of text
ONE_LINE_WIDTH = 400  # from which a corner's name and its note share a line
NAME_WIDTHS = 104, 128, 128  # that the names in each column need
TEXT_WIDTH = 80  # that a few words need
SIDE_STEP = 4  # few sizes, so that few thumbnails are made anew while the window is resized
SMALL_SIDES = 56, 144  # what the smallest photo may measure, in a small window and in a large one
MIN_SIDE = 32  # where the page is too low for two rows of those
MAX_SIDE = 256  # of the stored thumbnails

# These were chosen, not fitted.
ACROSS = 8  # so many of the smallest photos would fill the width,
DOWN = 6.5  # or so many the height
MAX_GROWTH = 2  # from the smallest photo to the largest
WANTED_LIT = 8  # room for so many of the first photos goes before their size
DIVISIONS = 32  # of the spare width and height; a corner gets a whole number of them
MAX_LANE_DIVISIONS = 20
# What it is worth to show a photo, beside the one that comes first:
HALF_WORTH_RANK = 8
MATCH_WORTH = 0.1  # one that is never among the first
MISS_WORTH = 0.02
COMPLETE_GAIN = 1.25  # for a corner that shows all its photos
_DECISIVE = 1e6  # more than all the photos are worth
_TIE_BREAK = 1e-6  # of a square pixel; of equally good layouts, the most even is taken


@dataclass(frozen=True)
class Tile:
    row: int
    corner: Corner
    box: Box  # the square picture, and its line of caption if it has one


@dataclass(frozen=True)
class Layout:
    corners: dict[Corner, Box]  # with the lane, if any photo belongs there
    tiles: list[Tile]
    complete: int  # so many of the first photos are here, wherever the slider is

    @property
    def numbered(self) -> int:
        """In a small window some numbers are missing, which is better than having hardly any."""
        return max(self.complete, WANTED_LIT)


@dataclass(frozen=True)
class _Fillings:
    """Of one corner, by its width, its height and the side of its photos."""

    sides: Integers
    counts: Integers
    lit: Integers  # the best rank of the photos that are left out
    worth: Floats


def lay_out(members: Mapping[Corner, Members], width: int, height: int) -> Layout:
    """The corners keep their order, and share the room so that Σ worth · side over the photos is largest."""
    smallest = _smallest_side(width, height)
    members = {corner: each for corner, each in members.items() if each.total or corner is not Corner.LANE}
    narrowest = [max(smallest + 2 * PADDING, each) for each in NAME_WIDTHS]
    if Corner.LANE not in members:
        narrowest[0] = 0
    widths = _lengths(width - AXIS_WIDTH - GUTTER, narrowest)
    heights = _lengths(height - GUTTER, [_lowest(members, row, smallest) for row in (0, 1)])
    fillings = {}
    for corner, each in members.items():
        tall = np.full(DIVISIONS + 1, height) if corner is Corner.LANE else heights[corner.row]
        fillings[corner] = _fillings(corner, each, widths[corner.column], tall, smallest)
    columns, rows = _best_shares(fillings, widths, heights)
    boxes = _boxes(
        width, height, int(widths[0][columns[0]]), int(widths[1][columns[1]]), int(heights[0][rows[0]])
    )
    tiles: list[Tile] = []
    complete = MAX_LIT
    for corner, ways in fillings.items():
        size = columns[corner.column], rows[corner.row]
        best = np.argmax(ways.worth[size])
        tiles += _spread(
            corner, members[corner], int(ways.counts[size][best]), int(ways.sides[best]), boxes[corner]
        )
        complete = min(complete, int(ways.lit[size][best]))
    return Layout({corner: boxes[corner] for corner in members}, tiles, complete)


def _smallest_side(width: int, height: int) -> int:
    usual = int(np.clip(min(width / ACROSS, height / DOWN), *SMALL_SIDES))
    fitting = (height - GUTTER) // 2 - _name_height(0) - LINE - FOOT
    return min(usual, max(fitting, MIN_SIDE)) // SIDE_STEP * SIDE_STEP


def _boxes(width: int, height: int, lane_width: int, left_width: int, top_height: int) -> dict[Corner, Box]:
    left = lane_width + AXIS_WIDTH
    right = left + left_width + GUTTER
    bottom = top_height + GUTTER
    return {
        Corner.LANE: Box(0, 0, lane_width, height),
        Corner.PICTURE: Box(left, 0, left_width, top_height),
        Corner.NEITHER: Box(left, bottom, left_width, height - bottom),
        Corner.BOTH: Box(right, 0, width - right, top_height),
        Corner.CAPTION: Box(right, bottom, width - right, height - bottom),
    }


def has_one_line(width: int) -> bool:
    return width >= ONE_LINE_WIDTH


def _name_height(width: int) -> int:
    return PADDING + (1 if has_one_line(width) else 2) * LINE + GAP // 2


def _tile_height(corner: Corner, side: int) -> int:
    """A caption that does not match is only worth its line where a few words of it fit."""
    has_text = corner.is_described or (corner is Corner.PICTURE and side >= TEXT_WIDTH)
    return side + LINE if has_text else side


def _lowest(members: Mapping[Corner, Members], row: int, smallest: int) -> int:
    """A row that has a match has room for it."""
    corners = (Corner.PICTURE, Corner.BOTH) if row == 0 else (Corner.CAPTION,)
    photo = max(_tile_height(corner, smallest) if members[corner].total else 0 for corner in corners)
    return _name_height(0) + photo + FOOT


def _lengths(room: int, least: Sequence[int]) -> list[Integers]:
    """For each part, its length with none of the spare divisions, with one, and so on."""
    room = max(room, 0)
    least = [min(each, each * room // sum(least)) for each in least]
    spare = (room - sum(least)) * np.arange(DIVISIONS + 1) // DIVISIONS
    return [each + spare for each in least]


def _fillings(
    corner: Corner, members: Members, widths: Integers, heights: Integers, smallest: int
) -> _Fillings:
    is_miss = corner is Corner.NEITHER
    sides = np.arange(smallest, min(smallest * (1 if is_miss else MAX_GROWTH), MAX_SIDE) + 1, SIDE_STEP)
    names = np.array([_name_height(each) for each in widths])
    across = (widths - 2 * PADDING + GAP)[:, np.newaxis, np.newaxis] // (sides + GAP)
    room = heights - names[:, np.newaxis] - FOOT
    down = (room + GAP)[..., np.newaxis] // [_tile_height(corner, side) + GAP for side in sides.tolist()]
    counts = np.minimum(across.clip(0) * down.clip(0), len(members.rows))
    ranks = members.best_ranks
    worths = np.where(
        ranks < MAX_LIT, 1 / (1 + ranks / HALF_WORTH_RANK), MISS_WORTH if is_miss else MATCH_WORTH
    )
    worth = (
        np.append(0, worths).cumsum()[counts] * sides * np.where(counts == members.total, COMPLETE_GAIN, 1)
    )
    # Room for the first photos goes before any size.
    worth += _DECISIVE * np.append(0, (WANTED_LIT - ranks).clip(0)).cumsum()[counts]
    return _Fillings(sides, counts, np.append(ranks, MAX_LIT)[counts], worth)


def _best_shares(
    fillings: Mapping[Corner, _Fillings], widths: Sequence[Integers], heights: Sequence[Integers]
) -> tuple[list[int], list[int]]:
    """The divisions that each column and each row gets."""
    shares = np.indices(
        (MAX_LANE_DIVISIONS + 1 if Corner.LANE in fillings else 1, DIVISIONS + 1, DIVISIONS + 1)
    )
    lane, left, top = shares[:, shares[0] + shares[1] <= DIVISIONS]
    columns = lane, left, DIVISIONS - lane - left
    rows = top, DIVISIONS - top
    worth = np.zeros(len(top))
    for corner, ways in fillings.items():
        worth += ways.worth.max(axis=2)[columns[corner.column], rows[corner.row]]
    for lengths, share in zip([*widths, *heights], [*columns, *rows], strict=True):
        worth -= _TIE_BREAK * lengths[share] ** 2
    best = np.argmax(worth)
    return [each[best] for each in columns], [each[best] for each in rows]


def _spread(corner: Corner, members: Members, count: int, side: int, panel: Box) -> Iterator[Tile]:
    """By rank: a higher line looks more like it, and along a line the captions fit ever better."""
    if not count:
        return
    height = _tile_height(corner, side)
    columns = (panel.width - 2 * PADDING + GAP) // (side + GAP)
    by_picture = np.argsort(-members.picture[:count], kind="stable")
    lines = np.array_split(by_picture, math.ceil(count / columns))
    name = _name_height(panel.width)
    room = len(lines) * (height + GAP) - GAP if corner is Corner.LANE else panel.height - name - FOOT
    tops = _centred(panel.y + name, room, height, len(lines))
    for y, line in zip(tops, lines, strict=True):
        by_caption = line[np.argsort(members.caption[line], kind="stable")]
        for x, member in zip(_centred(panel.x, panel.width, side, len(line)), by_caption, strict=True):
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
