"""Where each heading, group and photo lies in the list of duplicates. All lengths are in pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from photobrowser.photos.duplicates.groups import Group
from photobrowser.ui.grid.layout import Box

MARGIN = 12
TILE_WIDTH = 250  # that a tile should have, as nearly as a whole number of them allows
MIN_COLUMNS = 2  # so that there is something to compare
PADDING = 5  # within a tile, where the focus shows
MIN_SHAPE, MAX_SHAPE = 0.95, 3.0  # the width of the room for a picture, divided by its height
TEXT_LINES = 3
# As multiples of a line of text:
HEADING = 3.2
BAR = 2.7
FOOT = 0.8


class Cell(NamedTuple):
    """A photo, by its group and its index there."""

    group: int
    file: int


class Layout:
    def __init__(self, groups: Sequence[Group], width: int, line: int) -> None:
        self._room = max(width - 2 * MARGIN, MIN_COLUMNS * 4 * PADDING)
        self.columns = max(round(self._room / TILE_WIDTH), MIN_COLUMNS)
        self._tile_width = self._room // self.columns
        self._heading = round(HEADING * line)
        self._bar = round(BAR * line)
        self._counts = np.array([len(group.files) for group in groups], np.int64)
        self._is_first = np.array(
            [not n or groups[n - 1].kind != group.kind for n, group in enumerate(groups)], bool
        )
        shapes = np.array([group.files[0].width / max(group.files[0].height, 1) for group in groups])
        pictures = (self._tile_width - 2 * PADDING) / np.clip(shapes, MIN_SHAPE, MAX_SHAPE)
        self._tile_heights = pictures.round().astype(np.int64) + TEXT_LINES * line + 3 * PADDING
        lines = -(-self._counts // self.columns)
        heights = self._is_first * self._heading + self._bar + lines * self._tile_heights + round(FOOT * line)
        self._tops = np.concatenate([[0], np.cumsum(heights)])

    @property
    def height(self) -> int:
        return int(self._tops[-1])

    def top(self, group: int) -> int:
        return int(self._tops[group])

    def groups_between(self, top: int, bottom: int) -> range:
        first, end = np.searchsorted(self._tops, [top + 1, bottom])
        return range(max(first - 1, 0), min(end, len(self._counts)))

    def cells_between(self, group: int, top: int, bottom: int) -> Iterator[Cell]:
        first = self.tile(Cell(group, 0))
        start = max((top - first.y) // first.height, 0) * self.columns
        end = ((bottom - first.y) // first.height + 1) * self.columns
        return (Cell(group, file) for file in range(start, min(end, self._counts[group])))

    def heading(self, group: int) -> Box | None:
        """Only the first group of a kind has one."""
        return self._across(self.top(group), self._heading) if self._is_first[group] else None

    def bar(self, group: int) -> Box:
        return self._across(self.top(group) + (self._heading if self._is_first[group] else 0), self._bar)

    def tile(self, cell: Cell) -> Box:
        line, column = divmod(cell.file, self.columns)
        height = int(self._tile_heights[cell.group])
        top = self.bar(cell.group).y + self._bar + line * height
        return Box(MARGIN + column * self._tile_width, top, self._tile_width, height)

    def beside(self, cell: Cell, by: int) -> Cell:
        """The next photo or the one before, which may be of another group."""
        if 0 <= cell.file + by < self._counts[cell.group]:
            return Cell(cell.group, cell.file + by)
        if not 0 <= (group := cell.group + by) < len(self._counts):
            return cell
        return Cell(group, 0 if by > 0 else self._last(group))

    def below(self, cell: Cell, by: int) -> Cell:
        """In the next line or the one before."""
        group = cell.group
        line, column = divmod(cell.file, self.columns)
        line += by
        if not 0 <= line <= self._last(group) // self.columns:
            if not 0 <= (group := group + by) < len(self._counts):
                return cell
            line = 0 if by > 0 else self._last(group) // self.columns
        return Cell(group, min(line * self.columns + column, self._last(group)))

    def _last(self, group: int) -> int:
        return int(self._counts[group]) - 1

    def _across(self, top: int, height: int) -> Box:
        return Box(MARGIN + PADDING, top, self._room - 2 * PADDING, height)
