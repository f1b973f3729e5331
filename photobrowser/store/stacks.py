"""Stacks as the index holds them: each photo that lies under another names its cover."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos import stacks as stacking
from photobrowser.photos.stacks import File, on_top
from photobrowser.store import hidden, neighbours, relatives, roots, texts
from photobrowser.store.database import Database
from photobrowser.store.values import among, decode_path

_AMONG = "IN (SELECT value FROM json_each(?1))"
_ORIGINAL = "(SELECT original FROM fingerprints WHERE fingerprints.picture = photos.picture)"


def update(db: Database, photos: Collection[int] | None = None) -> set[int]:
    """Stack these photos again, or all. They must include their `relatives`. Returns the changed texts.

    Other stacks keep their covers although their `neighbours` may have changed, until all are made again.
    """
    related = relatives.every(db) if photos is None else photos
    return put_covers(db, stacking.covers(neighbours.counted(db, files(db, related))), photos)


def files(db: Database, photos: Collection[int] | None = None) -> list[File]:
    rows = db.execute(
        f"SELECT id, {roots.PATH}, picture, taken, camera_time, {_ORIGINAL}, duration, live_id "
        f"FROM photos JOIN metadata ON photo = id WHERE failure IS NULL AND {among('id', photos)} ORDER BY id"
    )
    return [File(photo, decode_path(path), *rest) for photo, path, *rest in rows]


def put_covers(db: Database, covers: Mapping[int, int], photos: Collection[int] | None = None) -> set[int]:
    """Replace the stacks of these photos or of all, given as each lower file's cover, whatever is hidden.

    Returns the texts of those that have changed.
    """
    chosen = among("id", photos)
    old = dict(db.execute(f"SELECT id, top FROM photos WHERE top NOT NULL AND {chosen}"))
    moved = [photo for photo in old.keys() | covers.keys() if old.get(photo) != covers.get(photo)]
    db.executemany("UPDATE photos SET top = ? WHERE id = ?", [(covers.get(photo), photo) for photo in moved])
    covered = db.execute(f"SELECT id FROM photos WHERE cover NOT NULL AND {chosen}")
    return texts.update(db, _cover(db, {*covers, *(photo for (photo,) in covered)}))


def put_hidden(db: Database, photos: Collection[int]) -> set[int]:
    """Replace which photos are hidden. Returns those whose stacks have changed, for `texts.update`."""
    changed = set(hidden.ids(db)).symmetric_difference(photos)
    if not changed:
        return set()
    db.execute(f"UPDATE photos SET is_hidden = NOT is_hidden WHERE id {_AMONG}", (json.dumps(list(changed)),))
    return _cover(db, changed)


def videos_under(db: Database, photos: Collection[int]) -> set[int]:
    """The Live Photos' videos all of whose stills are among these photos."""
    is_video = "(SELECT duration NOT NULL FROM metadata WHERE photo = {})"
    rows = db.execute(
        f"""SELECT id FROM photos AS video
            WHERE top {_AMONG} AND {is_video.format("video.id")} AND NOT {is_video.format("video.top")}
            AND NOT EXISTS (
                SELECT 1 FROM photos WHERE top = video.top AND id NOT {_AMONG} AND NOT {is_video.format("id")}
            )""",
        (json.dumps(list(photos)),),
    )
    return {video for (video,) in rows}


def cover_of(db: Database, photo: int) -> int:
    """The file on top of a photo's stack, which may be the photo itself."""
    return int(db.execute("SELECT coalesce(cover, id) FROM photos WHERE id = ?", (photo,)).fetchone()[0])


def members(db: Database, cover: int) -> list[int]:
    """The files of a stack, the cover first."""
    return [cover, *(each for (each,) in db.execute("SELECT id FROM photos WHERE cover = ?", (cover,)))]


def has_failed_cover(db: Database) -> bool:
    """Whether a file on top of others has failed since the stacks were made."""
    sql = "SELECT 1 FROM photos WHERE cover IN (SELECT id FROM photos WHERE failure NOT NULL)"
    return db.execute(sql).fetchone() is not None


def count_hidden(db: Database) -> int:
    sql = "SELECT count(*) FROM photos WHERE is_hidden AND cover IS NULL AND failure IS NULL"
    return int(db.execute(sql).fetchone()[0])


def analysed(db: Database) -> Integers:
    """The picture and text (0 for none) of each stack that is not hidden."""
    sql = """SELECT picture, coalesce(text, 0) FROM photos
        WHERE picture NOT NULL AND cover IS NULL AND NOT is_hidden ORDER BY 1, 2"""
    return np.fromiter(db.execute(sql), np.dtype((np.int64, 2)))


def _cover(db: Database, photos: Collection[int]) -> set[int]:
    """Part these photos' stacks into hidden and other files. Returns the photos whose stacks have changed."""
    rows = db.execute(
        f"""WITH tops AS (SELECT coalesce(top, id) FROM photos WHERE id {_AMONG})
            SELECT id, {roots.PATH}, coalesce(top, id), is_hidden, cover, {_ORIGINAL} FROM photos
            WHERE id IN tops OR top IN tops""",
        (json.dumps(list(photos)),),
    )
    parts: dict[tuple[int, bool], dict[int, str]] = defaultdict(dict)
    old = {}
    originals = {}
    for photo, path, top, is_hidden, cover, original in rows:
        originals[photo] = original
        old[photo] = cover
        parts[top, is_hidden][photo] = decode_path(path)
    changed = set()
    for (top, _), paths in parts.items():
        cover = top if top in paths else on_top(paths, originals)
        for photo in paths:
            new = None if photo == cover else cover
            if new != old[photo]:
                db.execute("UPDATE photos SET cover = ?, text = NULL WHERE id = ?", (new, photo))
                changed |= {photo, old[photo] or photo}
    return changed
