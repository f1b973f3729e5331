"""The order of reading: a receipt row by row, and a page of prose column by column."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from photobrowser.networks.ocr.boxes import Reading, direction_of, size_of

PROSE_LENGTH = 24  # characters in a line; the cells of a table or a receipt are mostly shorter
PROSE_LINES = 3  # in a column
SAME_ROW = 0.45  # how far apart two middles may be, in heights of the smaller line
MAX_HEIGHT_RATIO = 2.2  # of two lines in one row


@dataclass(frozen=True)
class _Upright:
    """A line in the picture turned so that its text is level."""

    reading: Reading
    left: float
    right: float
    middle: float
    height: float


def rows(readings: Sequence[Reading]) -> list[list[Reading]]:
    """The direction that most of the text runs in comes first. Japanese columns come from right to left."""
    by_quarter = defaultdict(list)
    for each in readings:
        by_quarter[round(cmath.phase(direction_of(each.box)) / (math.pi / 2)) % 4].append(each)
    groups = sorted(by_quarter.values(), key=lambda group: -sum(len(each.text) for each in group))
    return [
        [line.reading for line in row]
        for group in groups
        for block in _blocks(_levelled(group))
        for row in _rows(block)
    ]


def _levelled(readings: Sequence[Reading]) -> list[_Upright]:
    turn = cmath.rect(1, -cmath.phase(sum(direction_of(each.box) for each in readings)))
    lines = []
    for each in readings:
        centre = complex(*each.box.mean(axis=0)) * turn
        width, height = size_of(each.box)
        reach = max(width - height / 2, 1) / 2  # a box is wider than its text
        lines.append(_Upright(each, centre.real - reach, centre.real + reach, centre.imag, height))
    return lines


def _blocks(lines: list[_Upright]) -> Iterator[list[_Upright]]:
    """Cuts between columns of prose where it can, and else across the widest gap, which may free them."""
    waiting = [lines]
    while waiting:
        block = waiting.pop()
        if parts := _columns(block) or _above_and_below(block):
            waiting += reversed(parts)
        else:
            yield block


def _columns(lines: list[_Upright]) -> list[list[_Upright]]:
    lines = sorted(lines, key=lambda each: each.left)
    right = lines[0].right
    for number, line in enumerate(lines):
        if line.left > right and _is_prose(lines[:number]) and _is_prose(lines[number:]):
            return [lines[:number], lines[number:]]
        right = max(right, line.right)
    return []


def _is_prose(lines: Sequence[_Upright]) -> bool:
    long = sum(len(each.reading.text) >= PROSE_LENGTH for each in lines)
    return long >= max(PROSE_LINES, len(lines) / 2)


def _above_and_below(lines: list[_Upright]) -> list[list[_Upright]]:
    lines = sorted(lines, key=lambda each: each.middle - each.height / 2)
    gaps = []
    bottom = lines[0].middle
    for line in lines:
        gaps.append(line.middle - line.height / 2 - bottom)
        bottom = max(bottom, line.middle + line.height / 2)
    cut = gaps.index(max(gaps))
    return [lines[:cut], lines[cut:]] if gaps[cut] > 0 else []


def _rows(lines: Sequence[_Upright]) -> list[list[_Upright]]:
    """A line continues the row whose end is most nearly level with it, so rows may bend with the paper."""
    found: list[list[_Upright]] = []
    for line in sorted(lines, key=lambda each: each.left):
        if open_rows := [row for row in found if _is_beside(row[-1], line)]:
            min(open_rows, key=lambda row: abs(row[-1].middle - line.middle)).append(line)
        else:
            found.append([line])
    return sorted(found, key=lambda row: sum(each.middle for each in row) / len(row))


def _is_beside(before: _Upright, line: _Upright) -> bool:
    low, high = sorted((before.height, line.height))
    is_level = abs(before.middle - line.middle) < SAME_ROW * low
    return is_level and high < MAX_HEIGHT_RATIO * low and line.left > before.right - high
