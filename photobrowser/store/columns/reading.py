"""Reading the columns from the index: those of the photos that have changed, or else of all."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Integers
from photobrowser.photos.metadata.description import Kind
from photobrowser.store import changes, photos, roots
from photobrowser.store.columns import date_order
from photobrowser.store.columns.table import CLOCK_UNIT, ID_BITS, LISTS, Columns, are_equal, hash_of
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path, encode_path

CHUNK = 2048  # rows read at a time, so that other threads get their turns
_NUMBERS = {
    "is_listed": "failure IS NULL",
    "is_hidden": "is_hidden",
    "cover": "coalesce(cover, 0)",
    "picture": "coalesce(picture, 0)",
    "shape": "coalesce(max(1000 * width / max(height, 1), 1) / 1000.0, 0)",
    "text": "coalesce(text, 0)",
    "text_length": "coalesce(length(texts.lines), 0)",
    "is_captioned": "is_captioned",
    "is_dated": "taken NOT NULL",
    "address": "coalesce(address, 0)",
    "latitude": "latitude",
    "longitude": "longitude",
    "duration": "duration",
    "rating": "coalesce(rating, 0)",
    "is_favourite": "coalesce(is_favourite, 0)",
    "root": "root",
}
_ROWS = f"""SELECT photos.id, {roots.PATH}, CAST(coalesce(taken, moment) AS BLOB), coalesce(camera, ''),
        (SELECT json_group_array(line) FROM lines WHERE photo = photos.id AND kind = '{Kind.PERSON}'),
        {", ".join(_NUMBERS.values())}
    FROM photos LEFT JOIN metadata ON photo = photos.id LEFT JOIN pictures ON pictures.id = picture
    LEFT JOIN texts ON texts.id = text"""
# What each character of 2015-05-16T08:30:00 is worth in a time.
_DATE_UNITS = np.array([0 if at is None else 10**at for at in (14, 13, 12, 11, None, 10, 9, None, 8, 7)])
_CLOCK_UNITS = np.array([0 if at is None else 10**at for at in (None, 5, 4, None, 3, 2, None, 1, 0)])


def current(db: Database, earlier: Columns | None) -> Columns:
    """Bring the columns up to date. The earlier ones may be of any state of this index, even a lost one."""
    change = changes.latest(db)
    prefixes = roots.prefixes(db)
    changed = None if earlier is None else changed_since(db, earlier)
    if earlier is None or changed is None:
        return _updated(db, Columns(change, prefixes), None)
    return _updated(db, replace(earlier, change=change, prefixes=prefixes), changed)


def changed_since(db: Database, earlier: Columns) -> Integers | None:
    """The ids of the photos to read again. None for all, as when a root has moved."""
    if any(earlier.prefixes.get(root, prefix) != prefix for root, prefix in roots.prefixes(db).items()):
        return None
    return changes.since(db, earlier.change)


def _updated(db: Database, earlier: Columns, changed: Integers | None) -> Columns:
    """With None, all photos are read."""
    if changed is not None and not len(changed):
        return earlier
    draft = _Draft(earlier, max(len(earlier), (photos.newest(db) or 0) + 1))
    is_gone = np.zeros(draft.size, bool)
    if changed is not None:
        is_gone[changed[changed < draft.size]] = True
    for ids, paths, times, cameras, companies, *numbers in _chunks(db, changed):
        at = np.array(ids)
        is_gone[at] = False
        known = int(np.searchsorted(at, len(earlier)))
        if any(encode_path(earlier.path(id)) != path for id, path in zip(ids[:known], paths, strict=False)):
            return current(db, None)  # names are only ever appended
        draft.add_paths(at[known:], paths[known:])
        draft.put("time", at, _times(times))
        draft.put_listed("camera", at, cameras)
        draft.put_listed("company", at, companies)
        for name, values in zip(_NUMBERS, numbers, strict=True):
            draft.put(name, at, values)
    gone = np.flatnonzero(is_gone)
    for name in (*_NUMBERS, "time", "camera", "company"):
        draft.put(name, gone, getattr(earlier, name)[:1].repeat(len(gone)))
    return date_order.sorted_again(draft.finished(), earlier)


def _chunks(db: Database, ids: Integers | None) -> Iterator[list[tuple[Any, ...]]]:
    """The values of some photos, column by column, in the order of their ids."""
    if ids is None:
        cursor = db.execute(f"{_ROWS} ORDER BY photos.id")
    else:
        sql = f"{_ROWS} WHERE photos.id IN (SELECT value FROM json_each(?)) ORDER BY photos.id"
        cursor = db.execute(sql, (json.dumps(ids.tolist()),))
    while rows := cursor.fetchmany(CHUNK):
        yield list(zip(*rows, strict=True))


def _times(written: Sequence[bytes]) -> Integers:
    units = np.concatenate([_DATE_UNITS, _CLOCK_UNITS])
    characters = np.array(written, f"S{len(units)}").view(np.uint8).reshape(-1, len(units))
    digits = characters.clip(ord("0"), ord("9")).astype(np.int64) - ord("0")
    return digits @ units + CLOCK_UNIT * (characters[:, len(_DATE_UNITS)] > 0)


class _Draft:
    """The next columns. Each is copied when it first differs from the earlier one."""

    def __init__(self, earlier: Columns, size: int) -> None:
        self.size = size
        self._earlier = earlier
        self._copies: dict[str, NDArray[Any]] = {}
        self._positions = {
            name: {value: at for at, value in enumerate(getattr(earlier, listed))}
            for name, listed in LISTS.items()
        }
        self._names: list[bytes] = []
        self._name_lengths = np.zeros(size - len(earlier), np.int64)
        self._by_path: list[NDArray[np.uint64]] = []

    def put(self, name: str, ids: Integers, values: Any) -> None:
        column = getattr(self._earlier, name)
        values = np.array(values, column.dtype)
        if name not in self._copies:
            if self.size == len(column) and are_equal(column[ids], values):
                return
            self._copies[name] = np.concatenate([column, column[:1].repeat(self.size - len(column))])
        self._copies[name][ids] = values

    def put_listed(self, name: str, ids: Integers, values: Sequence[str]) -> None:
        positions = self._positions[name]
        self.put(name, ids, [positions.setdefault(each, len(positions)) for each in values])

    def add_paths(self, ids: Integers, paths: Sequence[bytes]) -> None:
        """Of photos that are newer than all before."""
        folders = [path.rpartition(b"/")[0] for path in paths]
        names = [path[len(folder) :] + b"\0" for path, folder in zip(paths, folders, strict=True)]
        self.put_listed("folder", ids, list(map(decode_path, folders)))
        self._names.append(b"".join(names))
        self._name_lengths[ids - len(self._earlier)] = list(map(len, names))
        hashes = np.array(list(map(hash_of, paths)), np.uint64)
        self._by_path.append(hashes << ID_BITS | ids.astype(np.uint64))

    def finished(self) -> Columns:
        earlier = self._earlier
        changed: dict[str, Any] = dict(self._copies)
        for name, listed in LISTS.items():
            if len(self._positions[name]) > len(getattr(earlier, listed)):
                changed[listed] = tuple(self._positions[name])
        if self.size > len(earlier):
            entries = np.sort(np.concatenate(self._by_path))
            changed["by_path"] = np.insert(earlier.by_path, earlier.by_path.searchsorted(entries), entries)
            changed["names"] = np.append(earlier.names, np.frombuffer(b"".join(self._names), np.uint8))
            changed["name_end"] = np.append(
                earlier.name_end, len(earlier.names) + self._name_lengths.cumsum()
            )
        return replace(earlier, **changed)
