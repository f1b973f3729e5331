"""Marks: ratings, favourites, hiding and places in albums. An album itself is a collection with a name."""

import json
from collections.abc import Sequence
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


def current(db: Typed, kinds: Sequence[str] = KINDS, *, subject: str | None = None) -> list[StoredMark]:
    """Oldest first, with those of photos that are gone and of albums that were deleted."""
    rows = db.execute(
        """SELECT root, anchor, path, key, stamp, is_waiting, kind, subject, value
           FROM annotations JOIN anchors ON anchors.id = anchor
           WHERE kind IN (SELECT value FROM json_each(?)) AND subject = coalesce(?, subject)
           AND is_current AND annotations.value NOT NULL ORDER BY annotations.id""",
        (json.dumps(kinds), subject),
    )
    return [
        StoredMark(anchor, db.prefixes[root] + decode_path(path), *rest)
        for root, anchor, path, *rest in rows
        if root in db.prefixes
    ]


def albums(db: Typed) -> dict[int, str]:
    """Their names by id, oldest first."""
    sql = "SELECT id, name FROM collections WHERE kind = 'album' AND NOT is_removed ORDER BY id"
    return dict(db.execute(sql))
