"""Stars, favourites and albums by a snapshot's rows. A stack has the best marks of its files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.annotations import marks_cache
from photobrowser.annotations.albums import comparable
from photobrowser.annotations.held_marks import HeldMarks
from photobrowser.learning.arrays import Flags, Integers, distinct
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import properties
from photobrowser.store.typed.marks import ALBUM_COVER, FAVOURITE, IN_ALBUM, RATING


@dataclass(frozen=True, eq=False)
class Album:
    id: int
    name: str
    rows: Integers  # in the user's order
    cover: int | None  # the row that the user chose, else the first; None while it is empty

    def ordered(self, rows: Integers) -> Integers:
        """Those of the rows that are in it, in its order."""
        return self.rows[np.isin(self.rows, rows)]


@dataclass(frozen=True, eq=False)
class Marks:
    stars: Integers  # 0 where a photo has no rating
    is_favourite: Flags
    albums: Sequence[Album]  # by name

    def album(self, id: int | None) -> Album | None:
        return next((each for each in self.albums if each.id == id), None)


def marks_of(snapshot: Snapshot) -> Marks:
    """The same object until the index or the typed data changes."""
    return snapshot.until_edited("marks", lambda: _read(snapshot))


def _read(snapshot: Snapshot) -> Marks:
    catalogue = snapshot.catalogue
    held = _held(snapshot)
    return Marks(
        _best_of_stacks(catalogue, catalogue.columns.rating, held.of_kind(RATING)).astype(np.int64),
        _best_of_stacks(catalogue, catalogue.columns.is_favourite, held.of_kind(FAVOURITE)),
        _albums(snapshot, held),
    )


def _held(snapshot: Snapshot) -> HeldMarks:
    with snapshot.transaction() as db:
        identity = properties.identity(db)
        earlier = snapshot.carried.get("held marks") or marks_cache.load(snapshot.directory, identity)
        held = snapshot.carried["held marks"] = snapshot.typed.held_marks(db, earlier)
    if held.is_read_whole:
        marks_cache.save(snapshot.directory, identity, held)
    return held


def _best_of_stacks(catalogue: Catalogue, in_files: NDArray[Any], typed: NDArray[Any]) -> NDArray[Any]:
    """A typed mark takes the place of what its file says."""
    photos = typed["photo"]
    is_known = photos < len(in_files)
    by_photo = in_files.copy()
    by_photo[photos[is_known]] = typed["value"][is_known]
    best = by_photo[catalogue.covers]
    under = catalogue.copies.photos
    np.maximum.at(best, catalogue.row_of_photo[under], by_photo[under])
    return best


def _albums(snapshot: Snapshot, held: HeldMarks) -> list[Album]:
    row_of_photo = snapshot.catalogue.row_of_photo
    members = held.of_kind(IN_ALBUM)
    covers = held.of_kind(ALBUM_COVER)

    def make() -> list[Album]:
        inside = _rows_by_album(members[np.argsort(members["value"], kind="stable")], row_of_photo)
        chosen = _rows_by_album(covers, row_of_photo)
        none = np.zeros(0, np.int64)
        albums = [
            _album(id, name, inside.get(id, none), chosen.get(id, none)) for id, name in held.albums.items()
        ]
        return sorted(albums, key=lambda album: comparable(album.name))

    return snapshot.kept("albums", (held.albums, members, covers, row_of_photo), make)


def _rows_by_album(marks: NDArray[Any], row_of_photo: Integers) -> dict[int, Integers]:
    """In the order of the marks."""
    marks = marks[marks["photo"] < len(row_of_photo)]
    order = np.argsort(marks["album"], kind="stable")
    albums, starts = np.unique(marks["album"][order], return_index=True)
    parts = np.split(row_of_photo[marks["photo"][order]], starts[1:])
    return {album: rows[rows >= 0] for album, rows in zip(albums.tolist(), parts, strict=False)}


def _album(id: int, name: str, members: Integers, covers: Integers) -> Album:
    rows = distinct(members)
    candidates = [*rows[:1].tolist(), *(row for row in covers.tolist() if row in rows)]
    return Album(id, name, rows, candidates[-1] if candidates else None)
