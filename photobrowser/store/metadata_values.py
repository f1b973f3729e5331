"""Single values of a photo's metadata."""

from photobrowser.store.database import Database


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
