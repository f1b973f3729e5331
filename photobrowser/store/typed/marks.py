"""Marks: ratings, favourites, hiding and being in an album. An album itself is a collection with a name."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path

RATING = "rating"  # from 0 to 5. Like a favourite's 0, a 0 overrides what the file says.
FAVOURITE = "favourite"
HIDDEN = "hidden"  # 1, or `SPARE`
SPARE = 2  # the file is hidden, but an identical one was left in sight
# The subject of these two is the album's id.
IN_ALBUM = "in album"  # its value is the photo's position there
ALBUM_COVER = "album cover"
KINDS = RATING, FAVOURITE, HIDDEN, IN_ALBUM, ALBUM_COVER


class StoredMark(NamedTuple):
    """Path, key and stamp are its anchor's."""

    anchor: int
    path: str
    key: str | None
    stamp: str | None
    is_waiting: bool
    kind: str
    subject: str
    value: int
    id: int  # rises with its time


def current(db: Typed, kinds: Sequence[str] = KINDS, *, subject: str | None = None) -> list[StoredMark]:
    """Oldest first, with those of photos that are gone and of albums that were deleted."""
    condition = "kind IN (SELECT value FROM json_each(?)) AND subject = coalesce(?, subject)"
    return _select(db, condition, json.dumps(kinds), subject)


def of_anchors(db: Typed, anchors: Collection[int]) -> list[StoredMark]:
    """Those of `current` that these anchors have."""
    condition = "anchor IN (SELECT value FROM json_each(?)) AND +kind IN (SELECT value FROM json_each(?))"
    return _select(db, condition, json.dumps(list(anchors)), json.dumps(KINDS))


def albums(db: Typed) -> dict[int, str]:
    """Their names by id, oldest first."""
    sql = "SELECT id, name FROM collections WHERE kind = 'album' AND NOT is_removed ORDER BY id"
    return dict(db.execute(sql))


def _select(db: Typed, condition: str, *values: str | None) -> list[StoredMark]:
    rows = db.execute(
        f"""SELECT root, anchor, path, key, stamp, is_waiting, kind, subject, value, annotations.id
            FROM annotations JOIN anchors ON anchors.id = anchor
            WHERE {condition} AND is_current AND annotations.value NOT NULL ORDER BY annotations.id""",
        values,
    )
    return [
        StoredMark(anchor, db.prefixes[root] + decode_path(path), *rest)
        for root, anchor, path, *rest in rows
        if root in db.prefixes
    ]
