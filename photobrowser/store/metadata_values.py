"""The photos of each camera and each rating, and the favourites."""

from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers


def photos_by_camera(db: Database) -> dict[str, Integers]:
    sql = "SELECT camera, group_concat(photo) FROM metadata WHERE camera NOT NULL GROUP BY camera"
    return {camera: decode_integers(photos) for camera, photos in db.execute(sql)}


def photos_by_rating(db: Database) -> dict[int, Integers]:
    sql = "SELECT rating, group_concat(photo) FROM metadata WHERE rating NOT NULL GROUP BY rating"
    return {rating: decode_integers(photos) for rating, photos in db.execute(sql)}


def favourites(db: Database) -> Integers:
    return decode_integers(
        db.execute("SELECT group_concat(photo) FROM metadata WHERE is_favourite").fetchone()[0]
    )


def of_photo(db: Database, photo: int) -> tuple[int, int]:
    """Its rating and whether it is a favourite, by its files. Each is 0 where they say nothing."""
    sql = "SELECT coalesce(rating, 0), coalesce(is_favourite, 0) FROM metadata WHERE photo = ?"
    rating, is_favourite = db.execute(sql, (photo,)).fetchone()
    return rating, is_favourite


def facts_of(db: Database, photo: int) -> list[str]:
    """Which of "date" and "position" it has."""
    sql = "SELECT taken NOT NULL, latitude NOT NULL FROM photos JOIN metadata ON photo = id WHERE id = ?"
    known = db.execute(sql, (photo,)).fetchone()
    return [name for name, is_known in zip(("date", "position"), known, strict=True) if is_known]
