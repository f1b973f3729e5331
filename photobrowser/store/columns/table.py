"""The columns. Position i of each is of the photo with id i, and is blank where there is no such photo."""

# ruff: noqa: RUF009  (`_column` and `_nothing` give fields with factories)

import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Doubles, Flags, Floats, Integers
from photobrowser.store.values import decode_path, encode_path

ID_BITS = 32
LISTS = {"camera": "cameras", "company": "companies", "folder": "folders"}
# A time is the number YYYYMMDDChhmmss, in which C says whether the clock's digits are known.
DAY_UNIT = 10**7
CLOCK_UNIT = 10**6


def _column(dtype: Any, blank: float = 0) -> Any:
    """No photo has the id 0, so that position always holds the blank."""
    return field(default_factory=lambda: np.full(1, blank, dtype))


def _nothing(dtype: Any) -> Any:
    return field(default_factory=lambda: np.zeros(0, dtype))


@dataclass(frozen=True, eq=False)
class Columns:
    """No array is ever written to. One that an update leaves as it was stays the same object."""

    change: int = 0  # the number in the log up to which they are complete
    prefixes: Mapping[int, str] = field(default_factory=dict)  # of the roots, with which the folders begin

    is_listed: Flags = _column(bool)  # it is there, and has not failed
    is_hidden: Flags = _column(bool)
    cover: Integers = _column(np.int32)
    picture: Integers = _column(np.int32)
    shape: Floats = _column(np.float32)  # width divided by height; 0 until it is analysed
    text: Integers = _column(np.int32)
    text_length: Integers = _column(np.int32)
    is_captioned: Flags = _column(bool)
    time: Integers = _column(np.int64)  # when it was taken, else of the file
    is_dated: Flags = _column(bool)
    address: Integers = _column(np.int32)
    latitude: Doubles = _column(np.float64, np.nan)
    longitude: Doubles = _column(np.float64, np.nan)
    duration: Doubles = _column(np.float64, np.nan)  # only a video has one
    rating: Integers = _column(np.int8)  # this and the next are as its own files have them
    is_favourite: Flags = _column(bool)
    root: Integers = _column(np.int32)

    # Each of these three holds positions in the list after it. A list may have values that are not in use.
    camera: Integers = _column(np.int32)
    cameras: Sequence[str] = ("",)
    company: Integers = _column(np.int32)
    companies: Sequence[str] = ("[]",)  # in JSON, the people who are tagged together
    folder: Integers = _column(np.int32)
    folders: Sequence[str] = ("",)

    # The rest of each path, from its last slash, with a zero byte after it. A deleted photo's may remain.
    names: NDArray[np.uint8] = _nothing(np.uint8)
    name_end: Integers = _column(np.int64)
    by_path: NDArray[np.uint64] = _nothing(np.uint64)  # sorted: each path's hash, with the id below it

    by_date: Integers = _nothing(np.int32)  # the covers, hidden or not, in the order of a catalogue
    date_keys: Integers = _nothing(np.int64)  # by which those are sorted

    def __len__(self) -> int:
        return len(self.is_listed)

    def arrays(self) -> dict[str, NDArray[Any]]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}

    def path(self, photo: int) -> str:
        name = self.names.data[self.name_end.item(photo - 1) : self.name_end.item(photo) - 1]
        return self.folders[self.folder.item(photo)] + decode_path(name.tobytes())

    def in_path_order(self, photo: int) -> tuple[bytes, int]:
        """A key that sorts as the index sorts its column of paths."""
        return encode_path(self.path(photo).removeprefix(self.prefixes[self.root.item(photo)])), photo

    def photo_at(self, path: str) -> int:
        """The id of the listed photo that has this path, or 0."""
        try:
            hashed = hash_of(encode_path(path))
        except UnicodeEncodeError:  # no file has such a name
            return 0
        entries = self.by_path.data
        at = bisect_left(entries, hashed << ID_BITS)
        while at < len(entries) and entries[at] >> ID_BITS == hashed:
            photo = entries[at] - (hashed << ID_BITS)
            if self.is_listed.item(photo) and self.path(photo) == path:
                return photo
            at += 1
        return 0


hash_of = zlib.crc32


def are_equal(one: NDArray[Any], other: NDArray[Any]) -> bool:
    """Bit for bit, so that NaN equals itself."""
    if one is other:
        return True
    if one.dtype != other.dtype or one.shape != other.shape:
        return False
    return np.array_equal(one.ravel().view(np.uint8), other.ravel().view(np.uint8))
