"""Which analysers have run on which pictures, and which photos are still to be analysed."""

from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.errors import Failure
from photobrowser.learning.arrays import Floats
from photobrowser.networks.analyser import Space
from photobrowser.store import changes, roots, vectors
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path

_IS_DONE = "EXISTS (SELECT 1 FROM analyses WHERE picture = photos.picture AND maker = ? AND failure IS NULL)"


@dataclass(frozen=True)
class Pending:
    photo: int
    stamp: tuple[int, int, int]  # the file's size and times, as the scan saw them
    picture: int | None  # None for a file that is new, has changed or has failed
    orientation: int | None
    duration: float | None  # only a video has one
    is_covered: bool  # it lies under another file of its stack


def pending(
    db: Database, makers: Sequence[str], *, with_unread: bool, since: int | None = None
) -> dict[str, Pending]:
    """By path, the photos on top of a stack whose pictures lack one of these analyses.

    `with_unread` adds the photos that have no picture yet. They come in the grid's order, and those that
    failed come last. With `since`, only those are given that have changed or were never read.
    """
    is_wanted = "1"
    if since is not None:
        is_wanted = f"""id IN (SELECT id FROM photos WHERE picture IS NULL AND failure IS NULL
            UNION SELECT id FROM photos WHERE {changes.photo_in("id", since)})"""
    is_done = " AND ".join([_IS_DONE] * len(makers))
    rows = db.execute(
        f"""SELECT {roots.PATH}, id, size, mtime_ns, ctime_ns, picture,
            (SELECT orientation FROM metadata WHERE photo = id),
            (SELECT duration FROM metadata WHERE photo = id), cover NOT NULL FROM photos
            WHERE {is_wanted} AND iif(picture IS NULL, ?, cover IS NULL AND NOT ({is_done}))
            ORDER BY failure NOT NULL, taken IS NULL, moment DESC, path""",
        (with_unread, *makers),
    )
    return {decode_path(row[0]): Pending(row[1], row[2:5], *row[5:]) for row in rows}


def done(db: Database, picture: int | None) -> set[str]:
    """The makers of the analysers that have run on it."""
    rows = db.execute("SELECT maker FROM analyses WHERE picture = ? AND failure IS NULL", (picture,))
    return {maker for (maker,) in rows}


def lacking(db: Database, maker: str) -> set[str]:
    """The keys of the library's pictures, and of their frames, that this analyser is still to have."""
    sql = f"""WITH waiting AS (SELECT picture FROM photos WHERE picture NOT NULL AND NOT {_IS_DONE})
        SELECT key FROM pictures WHERE id IN waiting
        UNION ALL SELECT key FROM pictures WHERE frame_of NOT NULL AND frame_of IN waiting"""
    return {key for (key,) in db.execute(sql, (maker,))}


def covers_library(db: Database, space: Space) -> bool:
    """Whether it has been tried on every stack."""
    untried = db.execute(
        "SELECT 1 FROM photos WHERE picture NOT NULL AND cover IS NULL "
        "AND NOT EXISTS (SELECT 1 FROM analyses WHERE picture = photos.picture AND maker = ?)",
        (space.maker,),
    )
    return untried.fetchone() is None


def put(db: Database, picture: int, space: Space, vector: Floats | None) -> None:
    db.execute("INSERT OR REPLACE INTO analyses (picture, maker) VALUES (?, ?)", (picture, space.maker))
    if vector is not None:
        vectors.put(db, space, [picture], vector.reshape(1, space.size))


def fail(db: Database, picture: int, maker: str, failure: str) -> None:
    db.execute(
        "INSERT INTO analyses (picture, maker, failure) VALUES (?1, ?2, ?3) "
        "ON CONFLICT (picture, maker) DO UPDATE SET failure = ?3 WHERE failure != ?3",
        (picture, maker, failure),
    )


def has_failures(db: Database) -> bool:
    """Whether any file could not be read, or an analyser has failed on any picture."""
    sql = (
        "SELECT 1 FROM photos WHERE failure NOT NULL UNION ALL SELECT 1 FROM analyses WHERE failure NOT NULL"
    )
    return db.execute(sql).fetchone() is not None


def failures(db: Database, makers: Sequence[str]) -> list[Failure]:
    """The stacks on whose pictures one of these analysers failed."""
    rows = db.execute(
        f"SELECT {roots.PATH}, analyses.failure, maker FROM analyses JOIN photos USING (picture) "
        "WHERE analyses.failure NOT NULL AND cover IS NULL"
    )
    return [Failure(decode_path(path), failure) for path, failure, maker in rows if maker in makers]


def remove(db: Database, space: Space) -> None:
    db.execute("DELETE FROM analyses WHERE maker = ?", (space.maker,))
    vectors.remove(db, space)
