"""Stars, favourites and albums by a snapshot's rows. A stack has the best marks of its files."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.annotations import marks as typed_marks
from photobrowser.annotations.albums import comparable
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.store.typed.marks import ALBUM_COVER, FAVOURITE, IN_ALBUM, RATING, StoredMark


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
    row_of_photo = snapshot.catalogue.row_of_photo
    typed = snapshot.typed.marks()
    with snapshot.transaction() as db:
        held = [each for each in typed_marks.with_photos(db, typed.marks) if each[0] < len(row_of_photo)]
    columns = snapshot.catalogue.columns
    by_photo = {RATING: columns.rating.copy(), FAVOURITE: columns.is_favourite.astype(np.int8)}
    in_albums = defaultdict(list)
    for photo, mark in held:
        if mark.kind in by_photo:
            by_photo[mark.kind][photo] = mark.value
        elif mark.kind in (IN_ALBUM, ALBUM_COVER) and row_of_photo[photo] >= 0:
            in_albums[int(mark.subject)].append((int(row_of_photo[photo]), mark))
    albums = [_album(id, name, in_albums[id]) for id, name in typed.albums.items()]
    return Marks(
        _best_of_stacks(snapshot, by_photo[RATING]),
        _best_of_stacks(snapshot, by_photo[FAVOURITE]) > 0,
        sorted(albums, key=lambda album: comparable(album.name)),
    )


def _best_of_stacks(snapshot: Snapshot, by_photo: Integers) -> Integers:
    best = np.zeros(len(snapshot) + 1, np.int64)  # the spare one is for photos without a row
    marked = np.flatnonzero(by_photo)
    np.maximum.at(best, snapshot.catalogue.row_of_photo[marked], by_photo[marked])
    return best[:-1]


def _album(id: int, name: str, marks: Sequence[tuple[int, StoredMark]]) -> Album:
    members = sorted((each for each in marks if each[1].kind == IN_ALBUM), key=lambda each: each[1].value)
    rows = dict.fromkeys(row for row, _ in members)
    chosen = [row for row, mark in marks if mark.kind == ALBUM_COVER and row in rows]
    return Album(id, name, np.array(list(rows), np.int64), chosen[-1] if chosen else next(iter(rows), None))
