"""Pictures: the image data that photos share, and its thumbnail."""

from photobrowser.store.database import Database
from photobrowser.store.photos import decode_path, encode_path
from photobrowser.store.vectors import Space

_HAS_VECTOR = "EXISTS (SELECT 1 FROM vectors WHERE kind = 'picture' AND maker = ? AND owner = {})"


def waiting(db: Database, features: Space) -> list[str]:
    """The photos to analyse, newest first. Those that failed come last, as the cause may have passed."""
    rows = db.execute(
        f"SELECT path FROM photos WHERE failure NOT NULL OR NOT {_HAS_VECTOR.format('picture')} "
        "ORDER BY failure NOT NULL, moment DESC, path",
        (features.maker,),
    )
    return [decode_path(path) for (path,) in rows]


def analysed(db: Database, key: str, features: Space) -> int | None:
    """The picture with this key, if it has its features."""
    row = db.execute(
        f"SELECT id FROM pictures WHERE key = ? AND {_HAS_VECTOR.format('id')}", (key, features.maker)
    ).fetchone()
    return None if row is None else int(row[0])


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
        "UPDATE photos SET picture = ?, failure = ? WHERE path = ?", (picture, failure, encode_path(path))
    )


def path_of(db: Database, picture: int) -> str:
    """One of the files that hold a picture."""
    return decode_path(db.execute("SELECT min(path) FROM photos WHERE picture = ?", (picture,)).fetchone()[0])


def thumbnail(db: Database, path: str) -> bytes | None:
    row = db.execute(
        "SELECT jpeg FROM photos JOIN thumbnails USING (picture) WHERE path = ?", (encode_path(path),)
    ).fetchone()
    return None if row is None else bytes(row[0])
