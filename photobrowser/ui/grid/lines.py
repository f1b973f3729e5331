"""Breaking a run of photos into lines that fill the width. Small groups share a line."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

GAP = 6  # pixels between tiles
GROUP_GAP = 20  # between the groups of one line
MIN_GROUP_WIDTH = 118  # for its heading
MIN_SQUARES_WIDTH = 96  # for a date without its weekday, as more would cost a whole column
BETWEEN_HEADINGS = 10
# These are chosen by eye. The first three are multiples of the usual height of a line.
MIN_SCALE = 0.8  # to which photos shrink so that they fit on one line
MAX_SCALE = 1.25  # to which they grow to fill a line that may as well stay short
MAX_FORCED_SCALE = 1.6  # to which they grow where the next photo does not fit beside them
EVEN_LINES = 4  # at the end of a group, which share their photos evenly so that the last is full too


@dataclass(frozen=True)
class Measures:
    room: int  # the width of a full line
    height: int  # that of the usual line
    is_square: bool

    @property
    def columns(self) -> int:
        """Of squares."""
        return max((self.room + GAP) // (self.height + GAP), 1)


class Heading(NamedTuple):
    position: int  # of its group's first photo
    left: int
    width: int  # up to the next heading


Group = Sequence[float]  # its photos' shapes


class Line:
    """Most are only counted towards their block's height, so the tiles are placed when they are asked for."""

    def __init__(self, first: int, parts: list[Group], measures: Measures, must_fill: bool) -> None:
        self.positions = range(first, first + sum(map(len, parts)))
        self.top = 0  # of its pictures, in its block
        self.is_headed = False
        self._parts = parts
        self._measures = measures
        self._height = measures.height if measures.is_square else _height(parts, measures, must_fill)
        self.height = round(self._height) or 1

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Each tile's left edge and width."""
        if self._measures.is_square:
            return _square_spans(self._parts, self._measures)
        return _spans(self._parts, self._height)

    @cached_property
    def headings(self) -> list[Heading]:
        """Those above it."""
        if not self.is_headed:
            return []
        starts = [0, *accumulate(map(len, self._parts[:-1]))]
        lefts = [self.spans[start][0] for start in starts]
        ends = [*(left - BETWEEN_HEADINGS for left in lefts[1:]), self._measures.room]
        return [
            Heading(self.positions[start], left, end - left)
            for start, left, end in zip(starts, lefts, ends, strict=True)
        ]


def break_lines(groups: Sequence[Group], first: int, measures: Measures, *, goes_on: bool) -> list[Line]:
    """With `goes_on`, the last group is cut off here, so its last line must not look like an end."""
    lines = []
    for parts, must_fill in _parts_of_lines(groups, measures, goes_on):
        lines.append(Line(first, parts, measures, must_fill))
        first = lines[-1].positions.stop
    return lines


def _parts_of_lines(
    groups: Sequence[Group], measures: Measures, goes_on: bool
) -> Iterator[tuple[list[Group], bool]]:
    """For each line the groups on it, or its part of one, and whether more of that one follows."""
    min_scale = 1 if measures.is_square else MIN_SCALE
    gap = GAP if measures.is_square else GROUP_GAP
    shared: list[Group] = []
    used: float = -gap
    shrunk: float = -gap  # the same with the smallest photos; headings and gaps do not shrink
    for number, group in enumerate(groups, 1):
        width = _group_width(group, measures)
        least = _group_width(group, measures, min_scale)
        is_nearer_to_full = used * (used + gap + width) > measures.room**2  # than it would be with this group
        if shared and (shrunk + gap + least > measures.room or is_nearer_to_full):
            yield shared, False
            shared = []
            used = shrunk = -gap
        if least <= measures.room:
            shared.append(group)
            used += gap + width
            shrunk += gap + least
            continue
        is_cut_off = goes_on and number == len(groups)
        for start, end in pairwise(_breaks(group, measures)):
            yield [group[start:end]], is_cut_off or end < len(group)
    if shared:
        yield shared, False


def _group_width(group: Group, measures: Measures, scale: float = 1) -> float:
    if measures.is_square:
        return _columns_for(group, measures) * (measures.height + GAP) - GAP
    return max(_width(group, scale * measures.height), min(MIN_GROUP_WIDTH, measures.room))


def _width(group: Group, height: float) -> float:
    return height * sum(group) + GAP * (len(group) - 1)


def _breaks(group: Group, measures: Measures) -> list[int]:
    """Where the lines of a large group begin, and where the last one ends."""
    if measures.is_square:
        return [*range(0, len(group), measures.columns), len(group)]
    edges = [0.0, *accumulate([shape * measures.height + GAP for shape in group])]
    full = measures.room + GAP
    breaks = [0]
    while (start := breaks[-1]) < len(group):
        left = edges[-1] - edges[start]
        lines = round(left / full) or 1
        is_even = lines <= EVEN_LINES and MIN_SCALE <= full * lines / left <= MAX_SCALE
        wanted = left / lines if is_even else full
        end = min(bisect_left(edges, edges[start] + wanted, start + 1), len(group))
        if (edges[end] - edges[start]) * (edges[end - 1] - edges[start]) > wanted**2:
            end -= 1
        breaks.append(end)
    return breaks


def _height(parts: list[Group], measures: Measures, must_fill: bool) -> float:
    height = _filling_height(parts, measures.room)
    if must_fill:
        return min(height, measures.height * MAX_FORCED_SCALE)
    return height if height <= measures.height * MAX_SCALE else measures.height


def _spans(parts: list[Group], height: float) -> list[tuple[int, int]]:
    spans = []
    x = 0.0
    for group in parts:
        following = x + MIN_GROUP_WIDTH
        for shape in group:
            left = round(x)
            x += shape * height
            spans.append((left, max(round(x) - left, 1)))
            x += GAP
        x = max(x - GAP, following) + GROUP_GAP
    return spans


def _filling_height(parts: list[Group], room: int) -> float:
    """A group that would be narrower than its heading takes the heading's width from the others."""
    room -= GROUP_GAP * (len(parts) - 1)
    while True:
        gaps = GAP * (sum(map(len, parts)) - len(parts))
        height = max(room - gaps, 1) / sum(map(sum, parts))
        if len(parts) == 1:
            return height
        wide = [group for group in parts if _width(group, height) >= MIN_GROUP_WIDTH]
        if len(wide) in (0, len(parts)):
            return height
        room -= MIN_GROUP_WIDTH * (len(parts) - len(wide))
        parts = wide


def _square_spans(parts: list[Group], measures: Measures) -> list[tuple[int, int]]:
    spans = []
    column = 0
    for group in parts:
        spans += [((column + each) * (measures.height + GAP), measures.height) for each in range(len(group))]
        column += _columns_for(group, measures)
    return spans


def _columns_for(group: Group, measures: Measures) -> int:
    for_heading = math.ceil((MIN_SQUARES_WIDTH + GAP) / (measures.height + GAP))
    return max(len(group), min(for_heading, measures.columns))
