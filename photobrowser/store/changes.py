"""The log of changed photos. Triggers give each change a rising number, and keep the last 200,000.

A photo changes when it comes or goes, and with its row, metadata, rating, people, stack or text, and its
picture's size or vectors. The numbers that callers get have their row's random token in their low bits, so a
number from another history of the index, such as a restored copy's, is not found.
"""

from collections.abc import Iterable

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store import roots
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers, decode_path

MAX_CHANGES = 100_000  # with more, reading everything is about as quick. A new photo makes about ten.
_TOKEN_BITS = 20
_NUMBER = f"number << {_TOKEN_BITS} | token"


def latest(db: Database) -> int:
    """The number of the last change, or 0. It means nothing in an index of another identity."""
    row = db.execute(f"SELECT {_NUMBER} FROM changes ORDER BY number DESC LIMIT 1").fetchone()
    return int(row[0]) if row else 0


def are_known(db: Database, number: int) -> bool:
    """Whether all changes after this one are still there, and few enough to be worth following."""
    row = db.execute(f"SELECT {_NUMBER} FROM changes WHERE number = ?", (_row(number),)).fetchone()
    return number == (row[0] if row else 0) and _row(latest(db)) - _row(number) <= MAX_CHANGES


def since(db: Database, number: int) -> Integers | None:
    """The ids of the photos that have changed after this number, ascending. Some of them may be gone.

    None where they are too many or no longer known, so that everything has to be read.
    """
    if not are_known(db, number):
        return None
    sql = "SELECT group_concat(photo) FROM changes WHERE number > ?"
    return np.unique(decode_integers(db.execute(sql, (_row(number),)).fetchone()[0]))


def note(db: Database, photos: Iterable[int]) -> None:
    """Log a change that leaves no trace in the index, and so sets off no trigger."""
    db.executemany("INSERT INTO changes (photo, is_of_file) VALUES (?, 0)", [(photo,) for photo in photos])


def photo_in(column: str, since: int | None, *, of_files: bool = False) -> str:
    """SQL: the column names a photo that has changed since that number. Without one, every photo has."""
    return "1" if since is None else f"{column} IN (SELECT photo FROM {_after(since, of_files)})"


def owner_in(column: str, kind: str, since: int | None, *, of_files: bool = False) -> str:
    """SQL: the column names a "picture" or a "text" that such a photo has, or has had since that number."""
    if since is None:
        return "1"
    return f"""{column} IN (SELECT {kind} FROM {_after(since, of_files)}
        UNION SELECT {kind} FROM photos WHERE {photo_in("id", since, of_files=of_files)})"""


def of_files(db: Database, since: int) -> tuple[set[int], set[int]]:
    """The photos whose files changed, with the tops of their former stacks; and their former pictures."""
    rows = db.execute(f"SELECT photo, top, picture FROM {_after(since, of_files=True)}").fetchall()
    photos = {photo for photo, _, _ in rows} | {top for _, top, _ in rows if top}
    return photos, {picture for _, _, picture in rows if picture}


def paths(db: Database, since: int) -> set[str]:
    """The paths of the photos that have changed or gone."""
    sql = f"""SELECT path FROM {_after(since)} AND path NOT NULL
        UNION SELECT {roots.PATH} FROM photos WHERE {photo_in("id", since)}"""
    return {decode_path(path) for (path,) in db.execute(sql)}


def keys(db: Database, since: int) -> set[str]:
    """The keys of the pictures that the changed photos have or had."""
    sql = f"SELECT key FROM pictures WHERE {owner_in('id', 'picture', since)}"
    return {key for (key,) in db.execute(sql)}


def with_new_texts(db: Database, since: int, newest_known: int) -> list[tuple[int, int]]:
    """The picture and text (0 for none) of each stack in sight whose text has changed or that is new."""
    sql = f"""SELECT DISTINCT photos.picture, coalesce(photos.text, 0) FROM changes CROSS JOIN photos
        WHERE number > {_row(since)} AND id = photo AND photos.picture NOT NULL AND cover IS NULL
        AND NOT is_hidden
        AND (photos.picture > ? OR (changes.picture NOT NULL AND changes.text IS NOT photos.text))"""
    return db.execute(sql, (newest_known,)).fetchall()


def _after(since: int, of_files: bool = False) -> str:
    return f"changes WHERE number > {_row(since)}{' AND is_of_file' if of_files else ''}"


def _row(number: int) -> int:
    return number >> _TOKEN_BITS
