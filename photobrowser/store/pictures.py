"""Pictures: the image data that photos share, and its thumbnail."""

from photobrowser.networks.analyser import Space
from photobrowser.store.database import Database
from photobrowser.store.photos import decode_path, encode_path

KEPT_SECONDS = 30 * 24 * 3600
_HAS_VECTOR = "EXISTS (SELECT 1 FROM vectors WHERE kind = 'picture' AND maker = ? AND owner = {})"


def waiting(db: Database, features: Space) -> list[str]:
    """The photos to analyse, newest first. Those that failed come last, as the cause may have passed."""
    rows = db.execute(
        f"SELECT path FROM photos WHERE failure NOT NULL OR NOT {_HAS_VECTOR.format('picture')} "
        "ORDER BY failure NOT NULL, moment DESC, path",
        (features.maker,),
    )
    return [decode_path(path) for (path,) in rows]


def analysed(db: Database, key: str, features: Space) -> tuple[int | None, bool]:
    """The picture with this key, if it has its features; and whether it has its thumbnail too."""
    row = db.execute(
        "SELECT id, EXISTS (SELECT 1 FROM thumbnails WHERE picture = id) FROM pictures "
        f"WHERE key = ? AND {_HAS_VECTOR.format('id')}",
        (key, features.maker),
    ).fetchone()
    return (None, False) if row is None else (int(row[0]), bool(row[1]))


def put(db: Database, key: str, width: int, height: int, thumbnail: bytes) -> int:
    (picture,) = db.execute(
        "INSERT INTO pictures (key, width, height) VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET width = ?2, height = ?3 RETURNING id",
        (key, width, height),
    ).fetchone()
    db.execute("INSERT OR REPLACE INTO thumbnails VALUES (?, ?)", (picture, thumbnail))
    return int(picture)


def link(db: Database, path: str, picture: int | None, failure: str | None = None) -> None:
    db.execute(
        "UPDATE photos SET picture = ?1, failure = ?2 WHERE path = ?3 AND (picture, failure) IS NOT (?1, ?2)",
        (picture, failure, encode_path(path)),
    )


def path_of(db: Database, picture: int) -> str:
    """One of the files that hold a picture."""
    (path,) = db.execute("SELECT min(path) FROM photos WHERE picture = ?", (picture,)).fetchone()
    return decode_path(path)


def key_at(db: Database, path: str) -> str | None:
    row = db.execute(
        "SELECT key FROM photos JOIN pictures ON pictures.id = picture WHERE path = ?", (encode_path(path),)
    ).fetchone()
    return None if row is None else str(row[0])


def paths_with(db: Database, key: str | None) -> list[str]:
    """The files that hold the picture with this key, the last to be found first."""
    rows = db.execute(
        "SELECT path FROM photos JOIN pictures ON pictures.id = picture WHERE key = ? "
        "ORDER BY photos.id DESC",
        (key,),
    )
    return [decode_path(path) for (path,) in rows]


def purge(db: Database, now: int) -> None:
    """A deleted photo's thumbnail goes at once. Its vectors wait a while, in case it is only on its way."""
    used = "EXISTS (SELECT 1 FROM photos WHERE picture = pictures.id)"
    db.execute(f"UPDATE pictures SET unused_since = NULL WHERE unused_since NOT NULL AND {used}")
    unused = db.execute(
        f"UPDATE pictures SET unused_since = ? WHERE unused_since IS NULL AND NOT {used} RETURNING id", (now,)
    ).fetchall()
    db.executemany("DELETE FROM thumbnails WHERE picture = ?", unused)
    if db.execute("DELETE FROM pictures WHERE unused_since < ?", (now - KEPT_SECONDS,)).rowcount:
        db.execute("DELETE FROM vectors WHERE kind = 'picture' AND owner NOT IN (SELECT id FROM pictures)")


def thumbnail(db: Database, picture: int) -> bytes | None:
    row = db.execute("SELECT jpeg FROM thumbnails WHERE picture = ?", (picture,)).fetchone()
    return None if row is None else bytes(row[0])
