"""The index's copy of which files are hidden."""

import json
from collections.abc import Collection

from photobrowser.store import roots
from photobrowser.store.database import Database
from photobrowser.store.values import among, decode_path


def ids(db: Database) -> list[int]:
    return [photo for (photo,) in db.execute("SELECT id FROM photos WHERE is_hidden")]


def has_any(db: Database, photos: Collection[int] | None) -> bool:
    """Whether one of these photos' stacks has a hidden file. With None, whether any file is hidden."""
    if photos is None:
        sql = "SELECT 1 FROM photos WHERE is_hidden"
    else:
        tops = f"(SELECT coalesce(top, id) FROM photos WHERE {among('id', photos)})"
        sql = f"""SELECT 1 FROM photos WHERE +is_hidden
            AND id IN (SELECT * FROM {tops} UNION SELECT id FROM photos WHERE top IN {tops})"""
    return db.execute(sql).fetchone() is not None


def paths(db: Database, photos: Collection[int]) -> set[str]:
    sql = f"SELECT {roots.PATH} FROM photos WHERE id IN (SELECT value FROM json_each(?))"
    return {decode_path(path) for (path,) in db.execute(sql, (json.dumps(list(photos)),))}


def with_keys(db: Database, keys: Collection[str]) -> set[int]:
    """The files that are known to hold one of these pictures, whether they are analysed or not."""
    sql = """WITH keys AS (SELECT value FROM json_each(?))
        SELECT id FROM photos WHERE picture IN (SELECT id FROM pictures WHERE key IN keys)
        UNION SELECT id FROM photos CROSS JOIN metadata ON photo = id WHERE picture IS NULL AND key IN keys"""
    return {photo for (photo,) in db.execute(sql, (json.dumps(list(keys)),))} if keys else set()
