"""Numbers in file names. While `IMG_0482` is typed, its `0` is in every name, so they are sought in bulk."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.substrings import Bytes, starts_of


def rows_with(catalogue: Catalogue, digits: str, *, may_end: bool) -> tuple[Flags, Flags]:
    """The rows of the files that have this number, and of those with one that begins so or `may_end` so."""
    columns = catalogue.columns
    whole, part = in_names(columns.names, digits.encode(), may_end=may_end)
    return (
        catalogue.with_photos(np.searchsorted(columns.name_end, whole, "right")),
        catalogue.with_photos(np.searchsorted(columns.name_end, part, "right")),
    )


def in_names(names: Bytes, digits: bytes, *, may_end: bool) -> tuple[Integers, Integers]:
    """The same, as offsets in names that end in a zero byte. Leading zeros and extensions do not count."""
    starts = starts_of(digits, names)
    before = starts - 1  # for the first name, that is the last one's zero byte
    moving = np.flatnonzero(names[before] == ord("0"))
    while len(moving):
        before[moving] -= 1
        moving = moving[names[before[moving]] == ord("0")]
    begins = ~_is_digit(names[before])
    ends = ~_is_digit(names[starts + len(digits)])
    kept = np.flatnonzero(begins | ends if may_end else begins)
    if len(kept):
        stops = np.flatnonzero((names == ord(".")) | (names == 0))
        kept = kept[names[stops[np.searchsorted(stops, starts[kept])]] == ord(".")]
    return starts[kept[(begins & ends)[kept]]], starts[kept]


def _is_digit(characters: Bytes) -> Flags:
    return (characters >= ord("0")) & (characters <= ord("9"))
