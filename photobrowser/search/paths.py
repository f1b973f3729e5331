"""A catalogue's paths. They are bytes in the columns, and become strings only when they are asked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, overload

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.columns.table import Columns

RECENT_PATHS = 1024  # more than are on screen, as each frame asks for them again


class Paths(Sequence[str]):
    """Those of the covers, by row."""

    def __init__(self, columns: Columns, covers: Integers) -> None:
        self.columns = columns
        self._covers = covers
        self._recent = lru_cache(RECENT_PATHS)(columns.path)

    def __len__(self) -> int:
        return len(self._covers)

    @overload
    def __getitem__(self, row: int | np.integer[Any]) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | np.integer[Any] | slice) -> str | list[str]:
        if isinstance(row, slice):
            return list(map(self.columns.path, self._covers[row].tolist()))
        return self._recent(self._covers.item(row))

    def __iter__(self) -> Iterator[str]:
        return map(self.columns.path, self._covers.data)


class Rows(Mapping[str, int]):
    """The row of every file."""

    def __init__(self, columns: Columns, covers: Integers, under: Integers, row_of_photo: Integers) -> None:
        self._columns = columns
        self._covers = covers
        self._under = under
        self._row_of_photo = row_of_photo

    @cached_property
    def photos(self) -> Integers:
        """The files' ids: the covers by row, and then the others."""
        return np.concatenate([self._covers, self._under])

    def __len__(self) -> int:
        return len(self._covers) + len(self._under)

    def __getitem__(self, path: str) -> int:
        row: int = self._row_of_photo.item(self._columns.photo_at(path)) if isinstance(path, str) else -1
        if row < 0:
            raise KeyError(path)
        return row

    def __iter__(self) -> Iterator[str]:
        return map(self._columns.path, self.photos.data)

    def named(self, pattern: bytes) -> Iterator[tuple[str, int]]:
        """The name and row of each file in whose name the pattern is found. It must not match a zero byte."""
        columns = self._columns
        search = re.compile(pattern).search
        end = 0
        while found := search(columns.names.data, end):
            photo = bisect_right(columns.name_end.data, found.start())
            end = columns.name_end.item(photo)
            if (row := self._row_of_photo.item(photo)) >= 0:
                yield columns.path(photo).rpartition("/")[2], row


class Copies(Mapping[int, list[str]]):
    """The paths of the other files of a stack, by the rows that have any."""

    def __init__(self, columns: Columns, under: Integers, row_of_photo: Integers) -> None:
        self._columns = columns
        self.photos = under[np.argsort(row_of_photo[under], kind="stable")]
        self._rows = row_of_photo[self.photos]

    def __len__(self) -> int:
        return len(np.unique(self._rows))

    def __getitem__(self, row: int) -> list[str]:
        rows = self._rows.data
        start = bisect_left(rows, row)
        if start == len(rows) or rows[start] != row:
            raise KeyError(row)
        end = bisect_right(rows, row, start)
        photos = sorted(self.photos[start:end].tolist(), key=self._columns.in_path_order)
        return list(map(self._columns.path, photos))

    def __iter__(self) -> Iterator[int]:
        return iter(np.unique(self._rows).tolist())
