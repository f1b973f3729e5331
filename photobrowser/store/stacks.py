"""Stacks as the index holds them: each photo that lies under another names its cover."""

from collections.abc import Iterator, Mapping
from typing import Any

from photobrowser.photos.stacks import File
from photobrowser.store import roots, texts
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path


def files(db: Database) -> list[File]:
    rows = db.execute(
        f"SELECT id, {roots.PATH}, picture, taken, camera_time FROM photos JOIN metadata ON photo = id "
        "WHERE failure IS NULL"
    )
    return [File(photo, decode_path(path), *rest) for photo, path, *rest in rows]


def put_covers(db: Database, covers: Mapping[int, int]) -> None:
    """Replace all stacks, given as the cover of each photo that lies under one."""
    old = dict(db.execute("SELECT id, cover FROM photos WHERE cover NOT NULL"))
    moved = [photo for photo in old.keys() | covers.keys() if old.get(photo) != covers.get(photo)]
    rows = [(covers.get(photo), photo) for photo in moved]
    db.executemany("UPDATE photos SET cover = ?, text = NULL WHERE id = ?", rows)
    texts.update(db, {*moved, *(old[photo] for photo in moved if photo in old)})


def covers(db: Database, chunk: int) -> Iterator[list[Any]]:
    """Newest first, and then the undated by their files' times, in chunks of rows.

    A row has path, id, picture, text, is it captioned, the time taken and the file's time, the last two
    perhaps empty. An edit often loses its original's date, so a stack has that of any of its files.
    """
    cursor = db.execute(
        f"""SELECT {roots.PATH}, id, coalesce(picture, 0), coalesce(text, 0), is_captioned,
            coalesce(taken, iif(id IN (SELECT cover FROM photos WHERE cover NOT NULL), (
                SELECT min(taken) FROM photos AS under WHERE under.cover = photos.id AND under.failure IS NULL
            ), NULL), '') AS dated,
            iif(taken IS NULL, moment, '') AS filed
            FROM photos WHERE failure IS NULL AND cover IS NULL ORDER BY dated DESC, filed DESC, path"""
    )
    return iter(lambda: cursor.fetchmany(chunk), [])


def covered(db: Database) -> Iterator[tuple[int, int, str]]:
    """The photos that lie under a cover: id, cover and path."""
    rows = db.execute(
        f"SELECT id, cover, {roots.PATH} FROM photos WHERE cover NOT NULL AND failure IS NULL ORDER BY +path"
    )
    return ((photo, cover, decode_path(path)) for photo, cover, path in rows)


def analysed(db: Database) -> list[tuple[int, int | None]]:
    """Each stack's picture and text."""
    sql = "SELECT picture, text FROM photos WHERE picture NOT NULL AND cover IS NULL ORDER BY 1, 2"
    return db.execute(sql).fetchall()
