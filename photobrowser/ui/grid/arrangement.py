"""What a grid shows: photos in an order, under headings."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.marks import Marks
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.sentences import Found
from photobrowser.search.shapes import USUAL_SHAPE
from photobrowser.ui.grid import path_sets
from photobrowser.ui.grid.layout import Groups
from photobrowser.ui.grid.videos import ShownVideo, ShownVideos


@dataclass(frozen=True)
class Section:
    title: str
    start: int  # the position of its first photo


NO_HEADINGS = (Section("", 0),)


@dataclass(frozen=True)
class Arrangement:
    """A row is a photo's number in the catalogue, and a position its number here."""

    catalogue: Catalogue
    rows: Integers
    sections: Sequence[Section] = NO_HEADINGS
    matches: int = 0
    footer: str = ""  # a button after the last photo
    found: Found | None = None  # with `mixed` and `blend`, for the bars
    mixed: Floats | None = None
    is_best_first: bool = False
    blend: float = DEFAULT_BLEND
    is_by_date: bool = False
    # Where each day of the matches begins, if they are by date. The undated count as one day.
    day_starts: Integers = field(default_factory=lambda: np.zeros(0, int))
    shapes: Floats | None = None  # by row
    marks: Marks | None = None
    videos: ShownVideos | None = None
    is_reorderable: bool = False  # it is an album in its own order

    @property
    def groups(self) -> Groups:
        """The days and the sections."""
        starts = [section.start for section in self.sections]
        days = self.day_starts
        if len(days):
            return Groups(np.concatenate([days, np.array(starts[1:], int)]), True, starts)
        return Groups(np.array(starts), bool(self.sections[0].title), starts)

    def tile_shapes(self, positions: slice = slice(None)) -> Floats:
        rows = self.rows[positions]
        return np.full(len(rows), USUAL_SHAPE, np.float32) if self.shapes is None else self.shapes[rows]

    def positions_of_photos(self, ids: Integers) -> Integers:
        """-1 for those that are not here."""
        position_of_row = np.full(len(self.catalogue) + 1, -1)  # the spare one is for photos without a row
        position_of_row[self.rows] = np.arange(len(self.rows))
        rows = self.catalogue.row_of_photo
        return np.where(ids < len(rows), position_of_row[rows[np.minimum(ids, len(rows) - 1)]], -1)

    def path(self, position: int) -> str:
        return self.catalogue.paths[self.rows[position]]

    def is_reordering_of(self, earlier: "Arrangement") -> bool:
        """Whether the user has moved photos within it."""
        return (
            self.is_reorderable
            and self.catalogue is earlier.catalogue
            and not np.array_equal(self.rows, earlier.rows)
            and np.array_equal(np.sort(self.rows), np.sort(earlier.rows))
        )

    def marks_at(self, position: int) -> tuple[int, bool]:
        """Its stars, and whether it is a favourite."""
        if self.marks is None:
            return 0, False
        row = self.rows[position]
        return int(self.marks.stars[row]), bool(self.marks.is_favourite[row])

    def video_at(self, position: int) -> ShownVideo | None:
        return self.videos.at(int(self.rows[position])) if self.videos else None

    def is_guess(self, rows: Integers | int) -> Flags:
        if self.found is None or self.found.guessed is None:
            return np.zeros_like(rows, bool)
        return self.found.guessed[rows]

    def position_of(self, path: str | None) -> int | None:
        row = self.catalogue.rows.get(path) if path else None
        if row is None or not len(self.rows):
            return None
        position = int((self.rows == row).argmax())
        return position if self.rows[position] == row else None

    def path_set(self, positions: slice = slice(None)) -> Set[str]:
        return path_sets.of_rows(self.catalogue, self.rows[positions])

    def paths(self, positions: slice = slice(None)) -> list[str]:
        return [self.catalogue.paths[row] for row in self.rows[positions].tolist()]
