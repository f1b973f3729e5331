"""Marking the descriptions that are a camera's filler, which only the whole library shows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from photobrowser.photos.metadata import fillers
from photobrowser.photos.metadata.description import CAMERA_SOURCES, Kind, Line, Origin
from photobrowser.store.database import Database

_SOURCES = ", ".join(f"'{source}'" for source in CAMERA_SOURCES)
_IN_EXIF = f"origin = {Origin.DESCRIPTION} AND source IN ({_SOURCES})"
_MAY_BE_FILLER = f"{_IN_EXIF} AND kind IN ('{Kind.CAPTION}', '{Kind.FILLER}')"
_BEARERS = 100  # the newest photos with a filler, whose cameras are known to write it


def update(db: Database) -> set[int]:
    """Returns the photos whose lines have changed, for `texts.update`."""
    sql = f"SELECT photo, line FROM lines WHERE origin = {Origin.DESCRIPTION} AND kind = '{Kind.FILLER}'"
    old = set(db.execute(sql))
    new = _fillers(db)
    db.executemany(
        f"UPDATE lines SET kind = ? WHERE photo = ? AND line = ? AND {_MAY_BE_FILLER}",
        [(Kind.FILLER if each in new else Kind.CAPTION, *each) for each in old ^ new],
    )
    return {photo for photo, _ in old ^ new}


def as_marked(db: Database, photo: int, lines: Sequence[Line]) -> list[Line]:
    """A photo's new lines, with its camera's known filler marked as such without waiting for `update`."""
    written = {
        line.text for line in lines if line.origin == Origin.DESCRIPTION and line.source not in CAMERA_SOURCES
    }

    def is_filler(line: Line) -> bool:
        is_in_exif = line.origin == Origin.DESCRIPTION and line.source in CAMERA_SOURCES
        return (
            is_in_exif
            and line.kind == Kind.CAPTION
            and line.text not in written
            and _is_known(db, photo, line.text)
        )

    return [replace(line, kind=Kind.FILLER) if is_filler(line) else line for line in lines]


def _is_known(db: Database, photo: int, text: str) -> bool:
    """Whether this text is marked as filler on a photo from the same camera."""
    bearers = f"SELECT photo FROM lines WHERE kind = '{Kind.FILLER}' AND line = ?2"
    sql = f"""SELECT 1 FROM metadata WHERE camera = (SELECT camera FROM metadata WHERE photo = ?1)
        AND photo IN (
            {bearers} AND photo = ?1 UNION ALL SELECT * FROM ({bearers} ORDER BY photo DESC LIMIT {_BEARERS})
        )"""
    return db.execute(sql, (photo, text)).fetchone() is not None


def _fillers(db: Database) -> set[tuple[int, str]]:
    rows = db.execute(
        f"""SELECT DISTINCT camera, line, photo, substr(coalesce(camera_time, taken), 1, 10), NOT EXISTS (
                SELECT 1 FROM lines AS other
                WHERE other.photo = own.photo AND other.line = own.line
                AND other.origin = {Origin.DESCRIPTION} AND other.source NOT IN ({_SOURCES}))
            FROM lines AS own JOIN metadata USING (photo) JOIN photos ON photos.id = photo
            WHERE {_MAY_BE_FILLER} AND camera NOT NULL AND length(line) <= {fillers.MAX_CHARACTERS}"""
    )
    bearers = defaultdict(list)
    for camera, text, photo, day, is_alone in rows:
        bearers[camera, text].append((photo, day, is_alone))
    counts = dict(db.execute("SELECT camera, count(*) FROM metadata GROUP BY camera")) if bearers else {}
    found = set()
    for (camera, text), group in bearers.items():
        alone = {photo: day for photo, day, is_alone in group if is_alone}
        if fillers.is_filler(len(group), counts[camera], set(filter(None, alone.values()))):
            found |= {(photo, text) for photo in alone}
    return found
