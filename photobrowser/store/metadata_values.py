"""Single values of a photo's metadata."""

from photobrowser.store.database import Database


def rating_and_favourite(db: Database, photo: int) -> tuple[int, int]:
    """As its own files have them. Each is 0 where they say nothing."""
    sql = "SELECT coalesce(rating, 0), coalesce(is_favourite, 0) FROM metadata WHERE photo = ?"
    rating, is_favourite = db.execute(sql, (photo,)).fetchone()
    return rating, is_favourite


def known(db: Database, photo: int) -> list[str]:
    """Which of "date" and "position" it has."""
    sql = "SELECT taken NOT NULL, latitude NOT NULL FROM photos JOIN metadata ON photo = id WHERE id = ?"
    flags = db.execute(sql, (photo,)).fetchone()
    return [name for name, is_known in zip(("date", "position"), flags, strict=True) if is_known]
