"""Breaking a run of photos into lines that fill the width. Small groups share a line."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

GAP = 6  # pixels between tiles
GROUP_GAP = 20  # between the groups of one line
MIN_GROUP_WIDTH = 112  # for its heading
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


@dataclass(frozen=True)
class Line:
    first: int  # the number of its first photo in the run
    height: int
    spans: list[tuple[int, int]]  # each tile's left edge and width


Group = Sequence[float]  # its photos' shapes


def break_lines(groups: Sequence[Group], measures: Measures, *, goes_on: bool) -> list[Line]:
    """With `goes_on`, the last group is cut off here, so its last line must not look like an end."""
    lines = []
    first = 0
    for parts, must_fill in _parts_of_lines(groups, measures, goes_on):
        if measures.is_square:
            lines.append(Line(first, measures.height, _square_spans(parts, measures)))
        else:
            lines.append(Line(first, *_justified(parts, measures, must_fill)))
        first += len(lines[-1].spans)
    return lines


def _parts_of_lines(
    groups: Sequence[Group], measures: Measures, goes_on: bool
) -> Iterator[tuple[list[Group], bool]]:
    """For each line the groups on it, or its part of one, and whether more of that one follows."""
    limit = measures.room if measures.is_square else measures.room / MIN_SCALE
    gap = GAP if measures.is_square else GROUP_GAP
    shared: list[Group] = []
    used = -gap * 1.0
    for number, group in enumerate(groups, 1):
        width = _group_width(group, measures)
        wider = used + gap + width
        if shared and (wider > limit or used * wider > measures.room**2):  # it is nearer to full as it is
            yield shared, False
            shared = []
            wider = width
        if width <= limit:
            shared.append(group)
            used = wider
            continue
        used = -gap
        is_cut_off = goes_on and number == len(groups)
        for start, end in pairwise(_breaks(group, measures)):
            yield [group[start:end]], is_cut_off or end < len(group)
    if shared:
        yield shared, False


def _group_width(group: Group, measures: Measures) -> float:
    if measures.is_square:
        return _columns_for(group, measures) * (measures.height + GAP) - GAP
    return max(_width(group, measures.height), min(MIN_GROUP_WIDTH, measures.room))


def _width(group: Group, height: float) -> float:
    return height * sum(group) + GAP * (len(group) - 1)


def _breaks(group: Group, measures: Measures) -> list[int]:
    """Where the lines of a large group begin, and where the last one ends."""
    if measures.is_square:
        return [*range(0, len(group), measures.columns), len(group)]
    edges = [0.0, *accumulate(shape * measures.height + GAP for shape in group)]
    full = measures.room + GAP
    breaks = [0]
    while (start := breaks[-1]) < len(group):
        left = edges[-1] - edges[start]
        lines = max(round(left / full), 1)
        is_even = lines <= EVEN_LINES and MIN_SCALE <= full * lines / left <= MAX_SCALE
        wanted = left / lines if is_even else full
        end = min(bisect_left(edges, edges[start] + wanted, start + 1), len(group))
        if (edges[end] - edges[start]) * (edges[end - 1] - edges[start]) > wanted**2:
            end -= 1
        breaks.append(end)
    return breaks


def _justified(parts: list[Group], measures: Measures, must_fill: bool) -> tuple[int, list[tuple[int, int]]]:
    height = _filling_height(parts, measures.room)
    if must_fill:
        height = min(height, measures.height * MAX_FORCED_SCALE)
    elif height > measures.height * MAX_SCALE:
        height = measures.height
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
    return max(round(height), 1), spans


def _filling_height(parts: list[Group], room: int) -> float:
    """A group that would be narrower than its heading takes the heading's width from the others."""
    room -= GROUP_GAP * (len(parts) - 1)
    while True:
        gaps = sum(GAP * (len(group) - 1) for group in parts)
        height = max(room - gaps, 1) / sum(map(sum, parts))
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
    for_heading = math.ceil((MIN_GROUP_WIDTH + GAP) / (measures.height + GAP))
    return max(len(group), min(for_heading, measures.columns))
