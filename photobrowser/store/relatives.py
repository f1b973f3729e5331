"""The files that could share a stack, so that stacks are made without reading all the others."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial

import numpy as np

from photobrowser.photos.packages import edits_folder, originals_folder
from photobrowser.photos.stacks import shots_of
from photobrowser.store import folder_rows, roots
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path

_PHOTOS = "(SELECT value FROM json_each(?1))"
_PICTURES = "(SELECT value FROM json_each(?2))"


def of(db: Database, photos: Iterable[int], pictures: Iterable[int] = ()) -> set[int]:
    """These photos, the files of these pictures, and all whose stacks could depend on theirs.

    Files are related by a stack, a picture, pictures that match, a Live Photo's id, or the name of a shot.
    """
    shots_in = cache(partial(_by_shot, db))
    found: set[int] = set()
    new, seen = set(photos), set(pictures)
    while new or seen:
        found |= new
        sql = f"SELECT {roots.PATH}, picture FROM photos WHERE id IN {_PHOTOS}"
        rows = db.execute(sql, (json.dumps(list(new)),)).fetchall()
        new = _linked(db, new, seen.union(picture for _, picture in rows if picture))
        for path in (decode_path(path) for path, _ in rows):
            for prefix in _folders_of_namesakes(path):
                new.update(photo for shot in shots_of(path) for photo in shots_in(prefix).get(shot, ()))
        new -= found
        seen = set()
    return found


def every(db: Database) -> set[int]:
    """All photos that share a picture or the name of a shot with another, are copies, or have a Live id."""
    rows = db.execute(f"SELECT id, {roots.PATH} FROM photos")
    hashed = ((photo, hash(shot)) for photo, path in rows for shot in shots_of(decode_path(path)))
    ids, shots = np.fromiter(hashed, np.dtype((np.int64, 2))).reshape(-1, 2).T
    _, position, counts = np.unique(shots, return_inverse=True, return_counts=True)
    linked = db.execute(
        """SELECT id FROM photos WHERE picture IN (
            SELECT picture FROM photos GROUP BY picture HAVING count(*) > 1
            UNION SELECT picture FROM fingerprints WHERE original NOT NULL
            UNION SELECT original FROM fingerprints WHERE original NOT NULL
        ) UNION SELECT photo FROM metadata WHERE live_id NOT NULL"""
    )
    return {*ids[counts[position] > 1].tolist(), *(photo for (photo,) in linked)}


def _linked(db: Database, photos: set[int], pictures: set[int]) -> set[int]:
    rows = db.execute(
        f"""SELECT top FROM photos WHERE id IN {_PHOTOS} AND top NOT NULL
        UNION SELECT id FROM photos WHERE top IN {_PHOTOS}
        UNION SELECT photo FROM metadata
            WHERE live_id IN (SELECT live_id FROM metadata WHERE photo IN {_PHOTOS})
        UNION SELECT id FROM photos WHERE picture IN (
            SELECT value FROM json_each(?2)
            UNION SELECT other FROM comparisons WHERE one IN {_PICTURES} AND verdict > 0
            UNION SELECT one FROM comparisons WHERE other IN {_PICTURES} AND verdict > 0
            UNION SELECT picture FROM fingerprints WHERE original IN {_PICTURES}
        )""",
        (json.dumps(list(photos)), json.dumps(list(pictures))),
    )
    return {photo for (photo,) in rows}


def _folders_of_namesakes(path: str) -> list[str]:
    folder, slash, _ = path.rpartition("/")
    others = originals_folder(folder), edits_folder(folder)
    return [folder + slash, *(f"{each}/" for each in others if each)]


def _by_shot(db: Database, prefix: str) -> dict[tuple[str, str], list[int]]:
    found = defaultdict(list)
    for path, (photo,) in folder_rows.inside(db, prefix, "id"):
        for shot in shots_of(path):
            found[shot].append(photo)
    return found
