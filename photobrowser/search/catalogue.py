"""A library's stacks at one moment. All of search speaks of them by their row here.

The dated ones come first, from the newest to the oldest. The undated follow in that order of their files.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.store import photos, stacks
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path

CHUNK = 2048  # rows read at a time, so that other threads get their turns
_DIGITS_OF_DAY = (0, 1, 2, 3, 5, 6, 8, 9)  # in 2015-05-16


@dataclass(frozen=True)
class Catalogue:
    paths: Sequence[str]  # of the covers
    copies: dict[int, list[str]]  # the other files of a stack
    pictures: Integers  # 0 until analysed
    text_ids: Integers  # 0 where nothing is written
    is_captioned: Flags
    days: NDArray[np.bytes_]  # ISO dates: when it was taken, else of the file
    is_dated: Flags
    row_of_photo: Integers  # by photo id; -1 for none
    covers: Integers  # the covers' photo ids

    def __len__(self) -> int:
        return len(self.paths)

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of every file."""
        under = {path: row for row, paths in self.copies.items() for path in paths}
        return {path: row for row, path in enumerate(self.paths)} | under

    @cached_property
    def folders(self) -> dict[str, list[int]]:
        """The rows with a file directly in each folder."""
        found = defaultdict(list)
        for path, row in self.rows.items():
            found[path.rpartition("/")[0]].append(row)
        return dict(found)

    @cached_property
    def day_numbers(self) -> Integers:
        """Such as 20150516; 0 for the undated."""
        characters = self.days.view(np.uint8).reshape(-1, self.days.itemsize)
        numbers = np.zeros(len(self), np.int32)
        for digit in _DIGITS_OF_DAY:
            numbers = 10 * numbers + characters[:, digit] - ord("0")
        return np.where(self.is_dated, numbers, 0)

    def stack_of(self, path: str) -> list[str]:
        """All its files, from the cover down. One that is not here stands alone."""
        row = self.rows.get(path)
        return [path] if row is None else [self.paths[row], *self.copies.get(row, ())]

    def with_texts(self, text_ids: Integers) -> Flags:
        found = np.zeros(max(self.text_ids.max(initial=0), text_ids.max(initial=0)) + 1, bool)
        found[text_ids] = True
        return found[self.text_ids]

    def with_photos(self, ids: Integers) -> Flags:
        found = np.zeros(len(self) + 1, bool)
        found[self.row_of_photo[ids[ids < len(self.row_of_photo)]]] = True
        return found[:-1]


def read(db: Database, *, is_hidden: bool = False) -> Catalogue:
    """Of the hidden photos alone, or of all the others."""
    paths: list[str] = []
    numbers = [np.zeros((4, 0), np.int64)]
    dates = [np.zeros((2, 0), "S10")]
    for chunk in stacks.covers(db, CHUNK, is_hidden=is_hidden):
        names, *columns = zip(*chunk, strict=True)
        paths += decode_path(b"\0".join(names)).split("\0")
        numbers.append(np.array(columns[:4], np.int64))
        dates.append(np.array(columns[4:], "S10"))
    ids, pictures, text_ids, is_captioned = np.concatenate(numbers, axis=1)
    taken, filed = np.concatenate(dates, axis=1)
    is_dated: Flags = taken != b""
    days = taken.copy()
    days[~is_dated] = filed[~is_dated]
    row_of_photo = np.full((photos.newest(db) or 0) + 1, -1)
    row_of_photo[ids] = np.arange(len(ids))
    copies = defaultdict(list)
    for photo, cover, path in stacks.covered(db):
        row = row_of_photo[photo] = int(row_of_photo[cover])
        if row >= 0:
            copies[row].append(path)
    return Catalogue(
        paths, dict(copies), pictures, text_ids, is_captioned > 0, days, is_dated, row_of_photo, ids
    )
