"""What duplicates are found by: the pictures' fingerprints, and the comparisons of those that are close."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos.duplicates import fingerprints
from photobrowser.photos.duplicates.bursts import MAX_GAP
from photobrowser.photos.duplicates.comparing import Verdict
from photobrowser.photos.duplicates.families import Match
from photobrowser.photos.duplicates.files import Candidate
from photobrowser.store import changes, properties, roots
from photobrowser.store.database import Database
from photobrowser.store.values import among, decode_path

METHOD = 1  # raise it when fingerprints or verdicts change, and libraries get theirs anew
_METHOD = "duplicates method"
_COMPARED = "pictures compared"
# One frame says too little of a video, so only identical videos are duplicates.
_IS_COMPARED = "second IS NULL AND EXISTS (SELECT 1 FROM photos WHERE photos.picture = pictures.id)"
_IS_SOUND = f"typeof(colours) = 'blob' AND length(colours) = {fingerprints.BYTES}"
_FINGERPRINT_ROW = np.dtype(
    [("id", "i8"), ("width", "i8"), ("height", "i8"), ("colours", f"V{fingerprints.BYTES}")]
)


def are_of_this_method(db: Database) -> bool:
    return bool(properties.get(db, _METHOD) == METHOD)


def forget_other_methods(db: Database) -> None:
    if not are_of_this_method(db):
        db.execute("DELETE FROM fingerprints")
        db.execute("DELETE FROM comparisons")
        properties.put(db, _COMPARED, None)
        properties.put(db, _METHOD, METHOD)


def lacking_fingerprints(db: Database, since: int | None = None) -> list[int]:
    sql = f"""SELECT id FROM pictures WHERE {changes.owner_in("id", "picture", since)}
        AND id NOT IN (SELECT picture FROM fingerprints) AND {_IS_COMPARED}"""
    return [picture for (picture,) in db.execute(sql)]


def put_fingerprints(db: Database, made: Iterable[tuple[int, bytes]]) -> None:
    rows = [(picture, colours, fingerprints.tones(colours) if colours else None) for picture, colours in made]
    db.executemany("INSERT OR REPLACE INTO fingerprints (picture, colours, tones) VALUES (?, ?, ?)", rows)


def fingerprint(db: Database, picture: int) -> bytes | None:
    sql = f"SELECT colours FROM fingerprints WHERE picture = ? AND {_IS_SOUND}"
    row = db.execute(sql, (picture,)).fetchone()
    return None if row is None else bytes(row[0])


def every_fingerprint(
    db: Database, pictures: Collection[int] | None = None
) -> tuple[Integers, fingerprints.Colours, Integers]:
    """The ids, fingerprints and sizes of the pictures in use, or of those among these, sorted by id."""
    rows = db.execute(
        "SELECT id, max(width, 1), max(height, 1), colours FROM pictures JOIN fingerprints ON picture = id "
        f"WHERE {among('id', pictures)} AND {_IS_SOUND} AND {_IS_COMPARED} ORDER BY id"
    )
    found = np.fromiter(rows, _FINGERPRINT_ROW)
    sizes = np.column_stack([found["width"], found["height"]])
    return found["id"].copy(), fingerprints.as_colours(found["colours"].tobytes()), sizes


def note_frames(db: Database, since: int | None = None) -> None:
    """Give a sharpness to the pictures that one camera took within seconds of another."""
    is_near = "1"
    if since is not None:
        shifted = "strftime('%Y-%m-%dT%H:%M:%S', own.camera_time, '{} seconds')"
        is_near = f"""picture IN (
            SELECT picture FROM metadata AS own CROSS JOIN metadata AS near CROSS JOIN photos
            WHERE {changes.photo_in("own.photo", since, of_files=True)} AND own.camera_time LIKE '%T%'
            AND near.camera_time BETWEEN {shifted.format(-MAX_GAP - 2)} AND {shifted.format(MAX_GAP + 2)}
            AND id = near.photo)"""
    rows = db.execute(
        f"""WITH timed AS (
            SELECT picture, camera, round(86400 * julianday(min(camera_time))) AS second
            FROM photos JOIN metadata ON photo = id
            WHERE {is_near} AND camera NOT NULL AND +camera_time LIKE '%T%' AND duration IS NULL
            GROUP BY picture
        ), gaps AS (
            SELECT picture, second - lag(second) OVER shots AS before,
                lead(second) OVER shots - second AS after
            FROM timed WINDOW shots AS (PARTITION BY camera ORDER BY second)
        )
        SELECT picture FROM gaps JOIN fingerprints USING (picture)
        WHERE (before <= ?1 OR after <= ?1) AND sharpness IS NULL""",
        (MAX_GAP,),
    )
    db.executemany(
        "UPDATE fingerprints SET sharpness = length(jpeg) FROM thumbnails "
        "WHERE fingerprints.picture = ?1 AND thumbnails.picture = ?1",
        rows.fetchall(),
    )


def fingerprints_of_frames(db: Database) -> dict[int, bytes]:
    return dict(
        db.execute(f"SELECT picture, colours FROM fingerprints WHERE sharpness NOT NULL AND {_IS_SOUND}")
    )


def compared(db: Database, pictures: Collection[int] | None = None) -> set[tuple[int, int]]:
    return set(db.execute(f"SELECT one, other FROM comparisons WHERE {among('one', pictures)}"))


def put_comparisons(db: Database, made: Iterable[tuple[int, int, int, float]]) -> None:
    db.executemany("INSERT OR REPLACE INTO comparisons VALUES (?, ?, ?, ?)", made)


def is_all_compared(db: Database) -> bool:
    """Whether no picture has come or gone since `note_all_compared`."""
    return bool(properties.get(db, _COMPARED, [0, 0]) == _pictures_in_use(db))


def note_all_compared(db: Database) -> None:
    properties.put(db, _COMPARED, _pictures_in_use(db))


def matches(db: Database, photos: Collection[int] | None = None) -> list[Match]:
    """The pairs that were found alike, the closest first.

    Here and below, `photos` must include their `relatives`, and None stands for all.
    """
    sql = f"""SELECT one, other, verdict FROM comparisons WHERE verdict > 0 AND {_held_by("one", photos)}
        ORDER BY difference, one, other"""
    rows = db.execute(sql)
    return [
        Match(one, other, Verdict.CERTAIN if said == Verdict.CERTAIN else Verdict.LIKELY)
        for one, other, said in rows
    ]


def candidates(db: Database) -> list[Candidate]:
    """All files of each stack that has several, that has a match, or that may be a frame of a burst."""
    return _candidates(
        db,
        """SELECT cover FROM photos WHERE cover NOT NULL
        UNION SELECT coalesce(cover, id) FROM photos WHERE picture IN (
            SELECT one FROM comparisons WHERE verdict > 0
            UNION SELECT other FROM comparisons WHERE verdict > 0
            UNION SELECT picture FROM fingerprints WHERE sharpness NOT NULL
        )""",
    )


def matched(db: Database, photos: Collection[int] | None = None) -> list[Candidate]:
    """All files of each stack that has a match."""
    return _candidates(
        db,
        f"""SELECT coalesce(cover, id) FROM photos WHERE {among("id", photos)} AND (
            EXISTS (SELECT 1 FROM comparisons WHERE one = picture AND verdict > 0)
            OR EXISTS (SELECT 1 FROM comparisons WHERE other = picture AND verdict > 0))""",
    )


def put_originals(db: Database, originals: Mapping[int, int], photos: Collection[int] | None = None) -> bool:
    """Replace those of the photos' pictures. Returns whether any has changed."""
    sql = f"""SELECT picture, original FROM fingerprints
        WHERE original NOT NULL AND {_held_by("picture", photos)}"""
    old = dict(db.execute(sql))
    changed = old.items() ^ originals.items()
    rows = {(originals.get(copy), copy) for copy, _ in changed}
    db.executemany("UPDATE fingerprints SET original = ? WHERE picture = ?", rows)
    return bool(changed)


def _held_by(column: str, photos: Collection[int] | None) -> str:
    return "1" if photos is None else f"{column} IN (SELECT picture FROM photos WHERE {among('id', photos)})"


def _candidates(db: Database, covers: str) -> list[Candidate]:
    rows = db.execute(
        f"""WITH concerned (stack) AS ({covers})
        SELECT photos.id, {roots.PATH}, photos.picture, coalesce(cover, photos.id), is_hidden, size,
            width, height, taken, camera, camera_time, latitude NOT NULL, sharpness
        FROM photos JOIN metadata ON photo = photos.id JOIN pictures ON pictures.id = photos.picture
            LEFT JOIN fingerprints ON fingerprints.picture = photos.picture
        WHERE photos.id IN (SELECT stack FROM concerned UNION SELECT id FROM photos WHERE cover IN concerned)
            AND failure IS NULL ORDER BY photos.id"""
    )
    return [Candidate(photo, decode_path(path), *rest) for photo, path, *rest in rows]


def _pictures_in_use(db: Database) -> list[int]:
    """Ids only grow, so their number and sum tell one set from a later one."""
    return list(
        db.execute(f"SELECT count(*), coalesce(sum(id), 0) FROM pictures WHERE {_IS_COMPARED}").fetchone()
    )
