"""What a grid shows: photos in an order, under headings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.sentences import Found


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
    ranked: Integers | None = None  # all rows, best first, where the photos are shown in that order
    blend: float = DEFAULT_BLEND
    is_by_date: bool = False

    def path(self, position: int) -> str:
        return self.catalogue.paths[self.rows[position]]

    def is_guess(self, rows: Integers | int) -> Flags:
        if self.found is None or self.found.guessed is None:
            return np.zeros_like(rows, bool)
        return self.found.guessed[rows]

    def position_of(self, path: str | None) -> int | None:
        found = np.flatnonzero(self.rows == self.catalogue.rows.get(path or "", -1))
        return int(found[0]) if len(found) else None

    def paths(self, positions: slice = slice(None)) -> list[str]:
        return [self.catalogue.paths[row] for row in self.rows[positions].tolist()]
