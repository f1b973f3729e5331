"""The order of the stacks: the dated ones, newest first, and then the others by their files' times.

Those of one time stand in the order of their paths.
"""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.columns.table import DAY_UNIT, Columns

_DATED = 10**16  # above every time
_NO_COVER = 1  # the keys of covers are not above 0


def sorted_again(now: Columns, earlier: Columns) -> Columns:
    """With the order of the stacks brought up to date. Only those whose keys have changed are moved."""
    if all(
        getattr(now, name) is getattr(earlier, name) for name in ("is_listed", "cover", "time", "is_dated")
    ):
        return now
    keys = _keys(now)
    stays = keys[earlier.by_date] == earlier.date_keys
    order = earlier.by_date[stays]
    sorted_keys = earlier.date_keys[stays]
    is_new = keys != _NO_COVER
    is_new[order] = False
    new = _sorted(now, np.flatnonzero(is_new), keys)
    positions = sorted_keys.searchsorted(keys[new])
    ends = sorted_keys.searchsorted(keys[new], "right")
    for at in np.flatnonzero(ends > positions).tolist():
        key = now.in_path_order(new.item(at))
        positions[at] = bisect_left(order.data, key, positions[at], ends[at], key=now.in_path_order)
    return replace(
        now, by_date=np.insert(order, positions, new), date_keys=np.insert(sorted_keys, positions, keys[new])
    )


def day_numbers(keys: Integers) -> Integers:
    """Such as 20150516; 0 for the undated."""
    return (np.maximum(-keys - _DATED, 0) // DAY_UNIT).astype(np.int32)


def _keys(columns: Columns) -> Integers:
    """What each photo sorts by. An undated cover, such as an edit, takes its stack's earliest date."""
    keys = np.where(columns.is_dated, -_DATED - columns.time, -columns.time)
    under = np.flatnonzero((columns.cover > 0) & columns.is_listed & columns.is_dated)
    lending = under[~columns.is_dated[columns.cover[under]]]
    keys[columns.cover[lending]] = np.iinfo(np.int64).min
    np.maximum.at(keys, columns.cover[lending], keys[lending])
    keys[(columns.cover > 0) | ~columns.is_listed] = _NO_COVER
    return keys


def _sorted(columns: Columns, photos: Integers, keys: Integers) -> Integers:
    photos = photos[np.argsort(keys[photos])]
    edges = np.flatnonzero(np.diff(keys[photos], prepend=_NO_COVER, append=_NO_COVER))
    is_tie = np.diff(edges) > 1
    for start, end in zip(edges[:-1][is_tie].tolist(), edges[1:][is_tie].tolist(), strict=True):
        photos[start:end] = sorted(photos[start:end].tolist(), key=columns.in_path_order)
    return photos
