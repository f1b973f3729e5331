"""Where the tiles and headings of a grid lie in its viewport.

The photos are cut into blocks, and a block is broken into lines only when it is looked at. The scroll bar
runs over estimated heights: a value names a block, and a share of the way through it. So it always shows the
same photos, whatever was looked at before.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.ui.grid.lines import GAP, GROUP_GAP, MIN_SCALE, Heading, Line, Measures, break_lines

# In pixels:
MARGIN = 16
HEADING = 46
FOOTER = 56
CLEARANCE = 72  # after the last line, so that it can be scrolled clear of the selection's bar
TOP = 4  # room for the frame of a selected tile
MIN_TILE_SIDE = 90  # that the user can ask for
MAX_TILE_SIDE = 330
MIN_SQUEEZED_SIDE = 16  # in a grid that has next to no width
REACH = 10_000  # within which a tile's distance from the top of the viewport is exact
# These are chosen:
BLOCK = 160  # photos; small groups share no line across the end of a block
MAX_KEPT_BLOCKS = 64
LINE_HEIGHT = 0.87  # of the wanted side, which gives a photo of 4:3 the area of that square
MIN_SHAPE = 1 / 2  # a taller picture is cut
MAX_SHAPE = 3.0  # and so is a wider one


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Groups:
    """Each runs from one start to the next, under a heading."""

    starts: Integers  # positions, rising from 0
    is_first_headed: bool
    breaks: Sequence[int] = ()  # the starts that share no line with what is before them


@dataclass(frozen=True)
class _Block:
    lines: list[Line]
    height: int


class _Offset(NamedTuple):
    block: int
    y: int


class GridLayout:
    def __init__(
        self,
        shapes: Floats,
        groups: Groups,
        size: tuple[int, int],
        wanted: int,
        *,
        is_square: bool = False,
        below: int = 0,
        after: int = MARGIN,
    ) -> None:
        """`shapes` are by position. There are `below` pixels under each tile, and `after` under the last.

        Nothing is laid out before the first `scroll_to` or `put`.
        """
        self.measures = _measures(size[0], wanted, is_square)
        self._shapes = shapes
        self._groups = groups
        self._height = size[1]
        self._after = after
        self.below = below
        self.side = self.measures.height
        self.count = len(shapes)
        step = BLOCK + (-BLOCK % self.measures.columns if is_square else 0)
        self._firsts = _block_starts(groups, self.count, step)  # and the end of the last
        self._pieces = _distinct(np.concatenate([groups.starts[groups.starts < self.count], self._firsts]))
        self._piece_tops = self._estimated_tops()
        self._tops = self._piece_tops[np.searchsorted(self._pieces, self._firsts)]
        self._blocks: dict[int, _Block] = {}
        self._last = max(len(self._firsts) - 2, 0)
        self._origin = _Offset(0, 0)
        self.value = 0  # of the scroll bar
        # It becomes exact when the last block comes into sight.
        self.maximum = max(int(self._tops[-1]) - self._height, int(self._tops[self._last]))

    @property
    def length(self) -> int:
        """Of the whole sheet, in the scroll bar's units."""
        return max(int(self._tops[-1]), self.maximum + 1)

    def scroll_to(self, value: int) -> None:
        is_end = value == self.maximum
        if value > 0 and value >= self.maximum:
            self._go_to(_Offset(self._last, self._block(self._last).height))  # which corrects the maximum
        if value <= 0 or not self.count:
            self._go_to(_Offset(0, 0))
        elif is_end or value >= self.maximum:
            value = self.maximum
        else:
            block = int(np.searchsorted(self._tops, value, "right")) - 1
            top, bottom = self._tops[block : block + 2].tolist()
            self._go_to(_Offset(block, round((value - top) / (bottom - top) * self._block(block).height)))
        self.value = min(value, self.maximum)

    def put(self, position: int, y: int) -> None:
        """Scroll so that this picture's top is at `y`, or as near as the ends allow."""
        block, line = self._line_of(position)
        self._go_to(self._moved(_Offset(block, line.top), -y))
        self.value = self._value_of(self._origin)

    def estimated_values(self, positions: Integers) -> Floats:
        """About where the scroll bar is when these are at the top."""
        return np.asarray(np.interp(positions, self._pieces, self._piece_tops))

    def estimated_position(self, value: float) -> int:
        return min(int(np.interp(value, self._piece_tops, self._pieces)), self.count - 1)

    def lines(self, top: int, bottom: int) -> Iterator[tuple[Line, int]]:
        """Those that reach into this band with their text or headings, and the y of each one's pictures."""
        start = self._moved(self._origin, top).block
        y = self._top_of(start)
        for number in range(start, self._last + 1):
            block = self._block(number)
            for line in block.lines:
                if y + line.top - (HEADING if line.is_headed else 0) > bottom:
                    return
                if y + line.top + line.height + self.below > top:
                    yield line, y + line.top
            y += block.height

    def between(self, top: int, bottom: int) -> range:
        """The positions of the tiles that reach into this band."""
        lines = [line.positions for line, y in self.lines(top, bottom) if y <= bottom]
        return range(lines[0].start, lines[-1].stop) if lines else range(0)

    def boxes(self, top: int, bottom: int) -> Iterator[tuple[int, Box]]:
        """The same tiles, each with its picture."""
        for line, y in self.lines(top, bottom):
            if y <= bottom:
                for position, (left, width) in zip(line.positions, line.spans, strict=True):
                    yield position, Box(MARGIN + left, y, width, line.height)

    def box(self, position: int) -> Box:
        """The picture, without the text under it."""
        block, line = self._line_of(position)
        left, width = line.spans[position - line.positions.start]
        return Box(MARGIN + left, self._top_of(block) + line.top, width, line.height)

    def height_of(self, position: int) -> int:
        return self._line_of(position)[1].height

    def at(self, x: int, y: int) -> int | None:
        for line, top in self.lines(y, y):
            for position, (left, width) in zip(line.positions, line.spans, strict=True):
                if top <= y and 0 <= x - MARGIN - left < width:
                    return position
        return None

    def headings_over(self, line: Line) -> list[Heading]:
        """Its own, or that of the group which it continues."""
        if line.is_headed:
            return line.headings
        group = int(np.searchsorted(self._groups.starts, line.positions.start, "right")) - 1
        if group == 0 and not self._groups.is_first_headed:
            return []
        return [Heading(int(self._groups.starts[group]), 0, self.measures.room)]

    def group_of(self, position: int) -> slice:
        """The photos under the same heading."""
        starts = self._groups.starts
        following = int(np.searchsorted(starts, position, "right"))
        end = int(starts[following]) if following < len(starts) else self.count
        return slice(int(starts[following - 1]), end)

    def blocks_around(self, positions: range) -> slice:
        """The photos whose shapes have a say in the lines of these."""
        first = self._firsts[self._block_of(positions[0])]
        return slice(int(first), int(self._firsts[self._block_of(positions[-1]) + 1]))

    @property
    def bottom(self) -> int:
        """Of the last line, or of the viewport while that line is far below."""
        if self._moved(self._origin, self._height).block < self._last:
            return self._height
        return self._top_of(self._last) + self._block(self._last).height - self._after

    def neighbour(self, position: int, lines: int, x: int) -> int:
        """The tile nearest to `x` so many lines below, or above, as far as there are lines."""
        _, start = self._line_of(position)
        line = start
        for _ in range(abs(lines)):
            other = line.positions.stop if lines > 0 else line.positions.start - 1
            if 0 <= other < self.count:
                _, line = self._line_of(other)
        if line.positions == start.positions:
            return position
        distances = [max(left - (x - MARGIN), x - MARGIN - left - width) for left, width in line.spans]
        return line.positions[distances.index(min(distances))]

    def _go_to(self, offset: _Offset) -> None:
        if self._moved(offset, self._height).block == self._last:
            end = self._moved(_Offset(self._last, self._block(self._last).height), -self._height)
            self.maximum = self._value_of(end)
            offset = min(offset, end)
        self._origin = offset

    def _block_of(self, position: int) -> int:
        return int(np.searchsorted(self._firsts, position, "right")) - 1

    def _line_of(self, position: int) -> tuple[int, Line]:
        block = self._block_of(position)
        lines = self._block(block).lines
        return block, lines[bisect_right(lines, position, key=lambda line: line.positions.start) - 1]

    def _top_of(self, block: int) -> int:
        """In the viewport."""
        at, y = self._origin.block, -self._origin.y
        low, high = sorted((at, block))
        if high > low and self._tops[high] - self._tops[low + 1] > REACH:
            return y + int(self._tops[block] - self._tops[at])
        if block >= at:
            return y + sum(self._block(each).height for each in range(at, block))
        return y - sum(self._block(each).height for each in range(block, at))

    def _moved(self, offset: _Offset, by: int) -> _Offset:
        block, y = offset.block, offset.y + by
        while y < 0 and block > 0:
            block -= 1
            y += self._block(block).height
        while block < self._last and y >= self._block(block).height:
            y -= self._block(block).height
            block += 1
        return _Offset(block, max(y, 0))

    def _value_of(self, offset: _Offset) -> int:
        """It is 0 only at the very top."""
        if offset == _Offset(0, 0) or not self.count:
            return 0
        top, bottom = self._tops[offset.block : offset.block + 2].tolist()
        return max(int(top + round((bottom - top) * offset.y / self._block(offset.block).height)), 1)

    def _block(self, number: int) -> _Block:
        if number not in self._blocks:
            if len(self._blocks) >= MAX_KEPT_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            self._blocks[number] = self._laid_out(number) if self.count else _Block([], TOP + self._after)
        return self._blocks[number]

    def _laid_out(self, number: int) -> _Block:
        first, end = self._firsts[number : number + 2].tolist()
        low, high = np.searchsorted(self._groups.starts, [first, end + 1])
        starts = set(self._groups.starts[low:high].tolist())
        shapes = np.clip(self._shapes[first:end], MIN_SHAPE, MAX_SHAPE).tolist()
        edges = sorted(starts | {first, end})
        groups = [shapes[start - first : stop - first] for start, stop in pairwise(edges)]
        if not self._groups.is_first_headed:
            starts.discard(0)
        y = TOP if number == 0 else 0
        lines = break_lines(groups, first, self.measures, goes_on=end not in starts and end < self.count)
        for line in lines:
            line.is_headed = line.positions.start in starts
            line.top = y + HEADING if line.is_headed else y
            y = line.top + line.height + self.below + GAP
        return _Block(lines, y + (self._after if number == self._last else 0))

    def _estimated_tops(self) -> Integers:
        """Of each piece, which is a group or a block's part of one, and the bottom of the last."""
        if not self.count:
            return np.array([0])
        measures = self.measures
        counts = np.diff(self._pieces)
        widths = counts * (measures.height + GAP)
        if not measures.is_square:
            shapes = np.add.reduceat(self._shapes, self._pieces[:-1])
            widths = np.minimum(shapes, counts * MAX_SHAPE) * measures.height + counts * GAP
        lines = np.minimum((widths + GROUP_GAP) / (measures.room + GAP), counts)
        is_small = lines <= 1 / MIN_SCALE
        is_last_small = is_small & ~np.append(is_small[1:], False)
        lines = np.where(is_last_small, np.maximum(lines, 1), lines)  # nothing fills the rest of its line
        heights = lines * (measures.height + self.below + GAP) + np.minimum(lines, 1) * HEADING
        return np.concatenate([[0], np.cumsum(np.ceil(heights).astype(np.int64))])


def _measures(width: int, wanted: int, is_square: bool) -> Measures:
    room = max(width - 2 * MARGIN, MIN_SQUEEZED_SIDE)
    if not is_square:
        return Measures(room, min(round(wanted * LINE_HEIGHT), room), is_square)
    columns = max(1, round((room + GAP) / (wanted + GAP)))
    return Measures(room, (room + GAP) // columns - GAP, is_square)


def _block_starts(groups: Groups, count: int, step: int) -> Integers:
    """About every `step` photos: where a group starts, or a whole number of steps into a large one."""
    edges = np.append(groups.starts, count)
    marks = np.arange(0, count, step)
    group = np.searchsorted(edges, marks, "right") - 1
    starts = edges[group]
    ends = edges[group + 1]
    cuts = marks + (starts - marks) % step
    cuts = np.where((cuts > starts) & (cuts > ends - step), ends, cuts)
    return _distinct(np.concatenate([cuts, [*groups.breaks, count]]))


def _distinct(positions: Integers) -> Integers:
    """In rising order. `np.unique` is slower on sorted runs, and first imports `numpy.ma`."""
    rising = np.sort(positions, kind="stable")
    return rising[np.diff(rising, prepend=-1) > 0]
