"""Where each tile and heading of a grid lies. Its cost does not grow with the number of photos."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, QRect

from photobrowser.ui.grid.arrangement import Section

# In pixels:
MARGIN = 16
GAP = 8
HEADING = 44
FOOTER = 72
TOP = 4  # room for the frame of a selected tile
MIN_TILE_SIDE = 90  # that the user can ask for
MAX_TILE_SIDE = 330
MIN_SQUEEZED_SIDE = 16  # in a grid that has next to no width


class GridLayout:
    def __init__(self, sections: Sequence[Section], count: int, width: int, wanted: int, below: int) -> None:
        """Tiles are about `wanted` wide and fill the width, with `below` pixels under each for its text."""
        room = width - 2 * MARGIN + GAP
        self.columns = max(1, round(room / (wanted + GAP)))
        self.side = max(MIN_SQUEEZED_SIDE, room // self.columns - GAP)
        self.pitch = self.side + below + GAP
        self._below = below
        self._titles = [section.title for section in sections]
        self._starts = [section.start for section in sections] + [count]
        self._tops: list[int] = []  # of each section's first tile
        y = TOP
        for number, title in enumerate(self._titles):
            if title:
                y += HEADING
            self._tops.append(y)
            tiles = self._starts[number + 1] - self._starts[number]
            y += math.ceil(tiles / self.columns) * self.pitch
        self.bottom = y

    def rect(self, position: int) -> QRect:
        """The picture and the text under it."""
        section = self._section_of(position)
        line, column = divmod(position - self._starts[section], self.columns)
        top = self._tops[section] + line * self.pitch
        return QRect(MARGIN + column * (self.side + GAP), top, self.side, self.side + self._below)

    def between(self, top: int, bottom: int) -> range:
        """The positions of the tiles that reach into this band."""
        return range(self._first_from(top), self._first_from(bottom + self.pitch))

    def at(self, point: QPoint) -> int | None:
        return next(
            (
                position
                for position in self.between(point.y(), point.y())
                if self.rect(position).contains(point)
            ),
            None,
        )

    def headings(self, top: int, bottom: int) -> Iterator[tuple[str, int]]:
        """Each title with the top of its band."""
        for section in range(bisect_right(self._tops, top), bisect_right(self._tops, bottom + HEADING)):
            yield self._titles[section], self._tops[section] - HEADING

    def neighbour(self, position: int, lines: int) -> int:
        """The tile so many lines below, or above, in the same column as far as there is one."""
        column = (position - self._starts[self._section_of(position)]) % self.columns
        for _ in range(abs(lines)):
            first, last = self._line(position)
            if 0 <= (other := last + 1 if lines > 0 else first - 1) < self._starts[-1]:
                first, last = self._line(other)
                position = min(first + column, last)
        return position

    def _line(self, position: int) -> tuple[int, int]:
        section = self._section_of(position)
        first = position - (position - self._starts[section]) % self.columns
        return first, min(first + self.columns, self._starts[section + 1]) - 1

    def _section_of(self, position: int) -> int:
        return bisect_right(self._starts, position, hi=len(self._tops)) - 1

    def _first_from(self, y: int) -> int:
        section = max(bisect_right(self._tops, y) - 1, 0)
        lines = max(y - self._tops[section], 0) // self.pitch
        return min(self._starts[section] + lines * self.columns, self._starts[section + 1])
