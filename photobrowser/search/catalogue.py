"""A library's stacks at one moment. All of search speaks of them by their row here.

The dated ones come first, from the newest to the oldest. The undated follow in that order of their files.
While no row moves, the catalogue of the next revision has the very same `covers` and `row_of_photo`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.paths import Copies, Paths, Rows
from photobrowser.store.columns import date_order
from photobrowser.store.columns.table import CLOCK_UNIT, DAY_UNIT, Columns

_EPOCH = 19700101  # as a day number


@dataclass(frozen=True, eq=False)
class Catalogue:
    paths: Paths  # of the covers
    copies: Copies  # the other files of a stack
    pictures: Integers  # 0 until analysed
    text_ids: Integers  # 0 where nothing is written
    is_captioned: Flags
    day_numbers: Integers  # such as 20150516; 0 for the undated
    is_dated: Flags
    row_of_photo: Integers  # by photo id; -1 for none
    covers: Integers  # the covers' photo ids

    def __len__(self) -> int:
        return len(self.paths)

    @property
    def columns(self) -> Columns:
        """Of every photo of the library, by id."""
        return self.paths.columns

    @cached_property
    def rows(self) -> Rows:
        """The row of every file."""
        return Rows(self.columns, self.covers, self.copies.photos, self.row_of_photo)

    @cached_property
    def folders(self) -> dict[str, Integers]:
        """The rows with a file directly in each folder."""
        return {self.columns.folders[at]: rows for at, rows in self.rows_by(self.columns.folder).items()}

    @cached_property
    def distinct_days(self) -> tuple[Integers, Integers]:
        """The day numbers in the order of the rows, and how many rows have each."""
        starts = np.flatnonzero(np.diff(self.day_numbers, prepend=-1))
        return self.day_numbers[starts], np.diff(starts, append=len(self))

    def on_days(self, test: Callable[[Integers], Flags]) -> Flags:
        """The dated rows whose day numbers pass."""
        days, counts = self.distinct_days
        return (test(days) & (days > 0)).repeat(counts)

    def minutes(self, unknown: int) -> tuple[Integers, Flags]:
        """Since 1970 in local time, and whether the time of day is known. If not, it counts as `unknown`."""
        columns = self.columns
        times = self.of_stacks(np.where(columns.is_dated, columns.time % DAY_UNIT, 0), _has_clock)
        hours, minutes = np.divmod(times % CLOCK_UNIT // 100, 100)
        days, counts = self.distinct_days
        days = np.where(days > 0, days, _EPOCH)
        months = (12 * (days // 10000 - _EPOCH // 10000) + days // 100 % 100 - 1).astype("datetime64[M]")
        midnights = (months.astype("datetime64[D]") + (days % 100 - 1)).astype("datetime64[m]")
        is_timed = _has_clock(times)
        of_day = np.where(is_timed, 60 * hours + minutes, unknown)
        return midnights.astype(np.int64).repeat(counts) + of_day, is_timed

    def stack_of(self, path: str) -> list[str]:
        """All its files, from the cover down. One that is not here stands alone."""
        row = self.rows.get(path)
        return [path] if row is None else [self.paths[row], *self.copies.get(row, ())]

    def with_rows(self, groups: Iterable[Integers]) -> Flags:
        """The rows that are in any of the groups."""
        found = np.zeros(len(self), bool)
        for rows in groups:
            found[rows] = True
        return found

    def with_texts(self, text_ids: Integers) -> Flags:
        if not len(text_ids):
            return np.zeros(len(self), bool)
        found = np.zeros(text_ids.max() + 2, bool)
        found[text_ids] = True
        return found.take(self.text_ids, mode="clip")

    def with_photos(self, ids: Integers) -> Flags:
        found = np.zeros(len(self) + 1, bool)
        found[self.row_of_photo[ids[ids < len(self.row_of_photo)]]] = True
        return found[:-1]

    def of_stacks(self, column: NDArray[Any], is_known: Callable[[NDArray[Any]], Flags]) -> NDArray[Any]:
        """By row: the cover's value, or where that is not known, that of the last file under it with one."""
        found = column[self.covers]
        under = self.copies.photos[is_known(column[self.copies.photos])]
        under = under[~is_known(found[self.row_of_photo[under]])]
        found[self.row_of_photo[under]] = column[under]
        return found

    def rows_by(self, column: Integers) -> dict[int, Integers]:
        """For each value of a column, in the order of their first rows, the row of each file that has it."""
        photos = self.rows.photos
        order = np.argsort(column[photos], kind="stable")
        values = column[photos[order]]
        starts = np.flatnonzero(np.diff(values, prepend=-1))
        parts = np.split(self.row_of_photo[photos[order]], starts[1:])
        return {values.item(starts[at]): parts[at] for at in np.argsort(order[starts]).tolist()}


def iso_day(number: int) -> str:
    return f"{number // 10000:04}-{number // 100 % 100:02}-{number % 100:02}"


def of(columns: Columns, earlier: Catalogue | None = None, *, is_hidden: bool = False) -> Catalogue:
    """Of the hidden photos alone, or of all the others. It shares with the earlier one what has stayed."""
    if earlier is None or not _has_stayed(
        columns, earlier, "by_date", "date_keys", "is_listed", "is_hidden", "cover"
    ):
        return _laid_out(columns, is_hidden)
    if _has_stayed(columns, earlier, *columns.arrays()):
        return earlier
    covers = earlier.covers
    changed: dict[str, Any] = {}
    for field, name in (("pictures", "picture"), ("text_ids", "text"), ("is_captioned", "is_captioned")):
        if not _has_stayed(columns, earlier, name):
            changed[field] = getattr(columns, name)[covers].astype(getattr(earlier, field).dtype)
    copies = Copies(columns, earlier.copies.photos, earlier.row_of_photo)
    return replace(earlier, paths=Paths(columns, covers), copies=copies, **changed)


def _has_stayed(columns: Columns, earlier: Catalogue, *names: str) -> bool:
    """Columns that were read afresh are all new, so what their numbers stand for need not be compared."""
    return all(getattr(columns, name) is getattr(earlier.columns, name) for name in names)


def _laid_out(columns: Columns, is_hidden: bool) -> Catalogue:
    is_here = columns.is_hidden[columns.by_date] == is_hidden
    covers = columns.by_date[is_here].astype(np.int64)
    day_numbers = date_order.day_numbers(columns.date_keys[is_here])
    row_of_photo = np.full(len(columns), -1)
    row_of_photo[covers] = np.arange(len(covers))
    under = np.flatnonzero(columns.is_listed & (columns.cover > 0))
    row_of_photo[under] = row_of_photo[columns.cover[under]]
    return Catalogue(
        Paths(columns, covers),
        Copies(columns, under[row_of_photo[under] >= 0], row_of_photo),
        columns.picture[covers].astype(np.int64),
        columns.text[covers].astype(np.int64),
        columns.is_captioned[covers],
        day_numbers,
        day_numbers > 0,
        row_of_photo,
        covers,
    )


def _has_clock(times: Integers) -> Flags:
    return times >= CLOCK_UNIT
