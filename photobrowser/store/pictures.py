"""Pictures: the image data that photos share, and its thumbnail."""

import json
from collections.abc import Sequence

from photobrowser.store import changes, lines, properties, texts, vectors
from photobrowser.store.database import Database

KEPT_SECONDS = 30 * 24 * 3600
_NEWEST_KNOWN = "newest picture of the last whole run"


def find(db: Database, key: str) -> int | None:
    row = db.execute("SELECT id FROM pictures WHERE key = ?", (key,)).fetchone()
    return None if row is None else int(row[0])


def key_of(db: Database, picture: int | None) -> str | None:
    row = db.execute("SELECT key FROM pictures WHERE id = ?", (picture,)).fetchone()
    return None if row is None else str(row[0])


def keys_of(db: Database, ids: Sequence[int]) -> list[str]:
    """In the order of the ids, and without the pictures that are gone."""
    sql = "SELECT pictures.key FROM json_each(?) AS ids JOIN pictures ON pictures.id = value ORDER BY ids.key"
    return [key for (key,) in db.execute(sql, (json.dumps(list(ids)),))]


def ids_by_key(db: Database, keys: Sequence[str]) -> dict[str, int]:
    sql = "SELECT key, id FROM pictures WHERE key IN (SELECT value FROM json_each(?))"
    return dict(db.execute(sql, (json.dumps(list(keys)),)))


def in_use_with_keys(db: Database, keys: Sequence[str]) -> list[int]:
    sql = "SELECT id FROM pictures WHERE key IN (SELECT value FROM json_each(?)) AND unused_since IS NULL"
    return [picture for (picture,) in db.execute(sql, (json.dumps(list(keys)),))]


def put(db: Database, key: str, width: int, height: int, thumbnail: bytes) -> int:
    db.execute(
        "INSERT INTO pictures (key, width, height) VALUES (?1, ?2, ?3) "
        "ON CONFLICT (key) DO UPDATE SET width = ?2, height = ?3",
        (key, width, height),
    )
    picture = find(db, key)
    assert picture
    db.execute("INSERT OR REPLACE INTO thumbnails VALUES (?, ?)", (picture, thumbnail))
    return picture


def link(db: Database, photo: int, stamp: tuple[int, int, int], picture: int, key: str) -> None:
    """Record the picture that the photo's file was found to hold, unless a newer file was read meanwhile."""
    sql = """UPDATE photos SET picture = ?, failure = NULL
        WHERE id = ? AND (size, mtime_ns, ctime_ns) = (?, ?, ?)"""
    if not db.execute(sql, (picture, photo, *stamp)).rowcount:
        return
    before, sidecar_key = db.execute(
        "SELECT key, sidecar_key FROM metadata WHERE photo = ?", (photo,)
    ).fetchone()
    if before != key:
        db.execute("UPDATE metadata SET key = ? WHERE photo = ?", (key, photo))
        is_replaced = before is not None and lines.put_typed(db, photo, None)
        if is_replaced or sidecar_key:
            texts.update(db, [photo])


def fail(db: Database, photo: int, failure: str) -> None:
    db.execute(
        "UPDATE photos SET picture = NULL, failure = ?1 "
        "WHERE id = ?2 AND (picture, failure) IS NOT (NULL, ?1)",
        (failure, photo),
    )


def forget(db: Database, picture: int) -> None:
    """Its photos are analysed anew. The picture then gets another id, as an id's vectors never change."""
    db.execute("UPDATE photos SET picture = NULL WHERE picture = ?", (picture,))
    with_frames = "SELECT id FROM pictures WHERE id = ?1 OR frame_of = ?1"
    db.execute(f"DELETE FROM vectors WHERE kind = 'picture' AND owner IN ({with_frames})", (picture,))
    db.execute("DELETE FROM pictures WHERE id = ?", (picture,))


def newest(db: Database) -> int:
    """The highest id, or 0."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM pictures").fetchone()[0])


def note_whole_run(db: Database) -> None:
    """Record that a run has seen every photo, for `was_in_library`."""
    if newest(db) != properties.get(db, _NEWEST_KNOWN, 0):
        properties.put(db, _NEWEST_KNOWN, newest(db))


def was_in_library(db: Database, picture: int) -> bool:
    """Whether a file held it at the last run that saw every photo."""
    sql = "SELECT 1 FROM pictures WHERE id = ? AND id <= ? AND unused_since IS NULL"
    return db.execute(sql, (picture, properties.get(db, _NEWEST_KNOWN, 0))).fetchone() is not None


def purge(db: Database, now: int, since: int | None = None) -> None:
    """A deleted photo's thumbnail goes at once. Its vectors wait a while, in case it is only on its way."""
    chosen = "1"
    if since is not None:
        chosen = f"""id IN (SELECT id FROM pictures WHERE {changes.owner_in("id", "picture", since)}
            UNION SELECT id FROM pictures WHERE {changes.owner_in("frame_of", "picture", since)})"""
    used = "EXISTS (SELECT 1 FROM photos WHERE picture = coalesce(frame_of, pictures.id))"
    db.execute(f"UPDATE pictures SET unused_since = NULL WHERE {chosen} AND unused_since NOT NULL AND {used}")
    unused = db.execute(
        f"SELECT id FROM pictures WHERE {chosen} AND unused_since IS NULL AND NOT {used}"
    ).fetchall()
    db.executemany("UPDATE pictures SET unused_since = ? WHERE id = ?", [(now, each) for (each,) in unused])
    db.executemany("DELETE FROM thumbnails WHERE picture = ?", unused)
    purge_expired(db, now)


def purge_expired(db: Database, now: int) -> None:
    """The part of `purge` that is left to do where no photo has changed since the last."""
    # For a plain UNION, SQLite 3.53 would read every picture, to have them in order.
    sql = """WITH expired AS (SELECT id FROM pictures WHERE unused_since < ?)
        SELECT id FROM expired UNION ALL SELECT id FROM pictures WHERE frame_of IN expired"""
    expired = db.execute(sql, (now - KEPT_SECONDS,)).fetchall()
    db.executemany("DELETE FROM pictures WHERE id = ?", expired)
    vectors.remove_of_owners(db, "picture", [each for (each,) in expired])


def thumbnail(db: Database, picture: int | None) -> bytes | None:
    row = db.execute("SELECT jpeg FROM thumbnails WHERE picture = ?", (picture,)).fetchone()
    return None if row is None else bytes(row[0])


def size(db: Database, picture: int) -> tuple[int, int]:
    width, height = db.execute("SELECT width, height FROM pictures WHERE id = ?", (picture,)).fetchone()
    return width, height
