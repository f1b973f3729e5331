"""The ratings in each photo's own files, from which `metadata.rating` is chosen."""

from collections.abc import Collection

from photobrowser.photos.metadata.stars import Ratings
from photobrowser.store.database import Database
from photobrowser.store.values import among

# A rating that we wrote to a sidecar counts only for the picture that it was typed for.
_COUNTED = """(
    SELECT max(0, iif(typed_for IS NULL OR typed_for = key, coalesce(in_sidecar, in_file), in_file))
    FROM ratings WHERE ratings.photo = metadata.photo)"""
_PUT = "INSERT OR REPLACE INTO ratings SELECT id, ?, ?, ? FROM photos WHERE id = ?"


def put(db: Database, photo: int, ratings: Ratings) -> None:
    """Store them as they were read. `metadata.rating` must be stored already."""
    if ratings != of(db, photo):
        db.execute(_PUT, (ratings.in_file, ratings.in_sidecar, ratings.typed_for, photo))
    if ratings.typed_for:
        _choose(db, "photo = ?", photo)


def put_sidecar(db: Database, photo: int, stars: int | None, typed_for: str | None) -> None:
    """What its sidecar is known to say, without reading the photo again."""
    db.execute(_PUT, (of(db, photo).in_file, stars, typed_for, photo))
    _choose(db, "photo = ?", photo)


def put_rewritten(db: Database, photo: int, stars: int | None, typed_for: str | None) -> None:
    """We have just changed its sidecar, which the next scan reads in full."""
    db.execute("UPDATE photos SET reader = 0 WHERE id = ?", (photo,))
    put_sidecar(db, photo, stars, typed_for)


def choose_for_new_keys(db: Database, photos: Collection[int] | None = None) -> None:
    """Choose `metadata.rating` again, as a photo's key may be known only after its files were read."""
    _choose(db, f"photo IN (SELECT photo FROM ratings WHERE typed_for NOT NULL AND {among('photo', photos)})")


def of(db: Database, photo: int) -> Ratings:
    row = db.execute(
        "SELECT in_file, in_sidecar, typed_for FROM ratings WHERE photo = ?", (photo,)
    ).fetchone()
    return Ratings(*row or ())


def misplaced(db: Database, photos: Collection[int] | None = None) -> dict[int, Ratings]:
    """The ratings of the photos beside which lies one that was typed for another picture."""
    rows = db.execute(
        "SELECT photo, in_file, in_sidecar, typed_for FROM ratings JOIN metadata USING (photo) "
        f"WHERE typed_for NOT NULL AND typed_for != key AND {among('photo', photos)}"
    )
    return {photo: Ratings(*rest) for photo, *rest in rows}


def _choose(db: Database, condition: str, *values: int) -> None:
    db.execute(
        f"UPDATE metadata SET rating = {_COUNTED} WHERE {condition} AND rating IS NOT {_COUNTED}", values
    )
