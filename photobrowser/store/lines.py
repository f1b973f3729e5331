"""The lines that are written about each photo. A change shows in search once `texts.update` has seen it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos.metadata.description import TYPED, Caption, Kind, Line, Origin, Written
from photobrowser.store.database import Database
from photobrowser.store.values import among

# A description that we wrote to a sidecar counts only for the picture that it was typed for.
_COUNTED = f"""SELECT photo, origin, kind, source, line FROM lines JOIN metadata USING (photo)
    WHERE (origin != {Origin.SIDECAR} OR sidecar_key IS NULL OR sidecar_key = key)"""


def of(db: Database, photo: int) -> Written:
    rows = db.execute(f"{_COUNTED} AND photo = ? ORDER BY origin, position", (photo,))
    return Written(tuple(Line(*row[1:]) for row in rows))


def of_photos(db: Database, photos: Iterable[int]) -> dict[int, Written]:
    """The lines of those of the photos that have any."""
    found: dict[int, list[Line]] = defaultdict(list)
    for row in db.execute(f"{_COUNTED} AND {among('photo', photos)} ORDER BY photo, origin, position"):
        found[row[0]].append(Line(*row[1:]))
    return {photo: Written(tuple(lines)) for photo, lines in found.items()}


def replace(db: Database, photo: int, origins: Collection[Origin], lines: Iterable[Line]) -> bool:
    """Put these in place of the photo's lines of these origins. Returns whether that changed anything."""
    chosen = f"photo = ? AND origin IN ({', '.join(str(origin) for origin in origins)})"
    sql = f"SELECT origin, kind, source, line FROM lines WHERE {chosen} ORDER BY origin, position"
    old = db.execute(sql, (photo,)).fetchall()
    new = [(line.origin, line.kind, line.source, line.text) for line in lines]
    if old == new:
        return False
    if old:
        db.execute(f"DELETE FROM lines WHERE {chosen}", (photo,))
    db.executemany(
        "INSERT INTO lines (photo, position, origin, kind, source, line) VALUES (?, ?, ?, ?, ?, ?)",
        ((photo, position, *line) for position, line in enumerate(new)),
    )
    return True


def put_typed(db: Database, photo: int, caption: str | None) -> bool:
    new = [Line(Origin.TYPED, Kind.CAPTION, TYPED, caption)] if caption else []
    return replace(db, photo, [Origin.TYPED], new)


def typed(db: Database, photos: Collection[int] | None = None) -> dict[int, str]:
    """The index's copy of the typed captions, by photo."""
    sql = f"SELECT photo, line FROM lines WHERE origin = {Origin.TYPED} AND {among('photo', photos)}"
    return dict(db.execute(sql))


def photos_by_person(db: Database) -> dict[str, Integers]:
    """The photos that each name is tagged in."""
    found = defaultdict(list)
    for name, photo in db.execute("SELECT line, photo FROM lines WHERE kind = ?", (Kind.PERSON,)):
        found[name].append(photo)
    return {name: np.array(photos, np.int64) for name, photos in found.items()}


def put_from_tables(
    db: Database, captions: Mapping[int, Sequence[Caption]], kept: Collection[int]
) -> set[int]:
    """Replace all that caption tables say, but of the `kept` photos. Returns the photos that changed."""
    before = {photo for (photo,) in db.execute(f"SELECT photo FROM lines WHERE origin = {Origin.TABLE}")}
    changed = set()
    for photo in (before | captions.keys()).difference(kept):
        new = (Line(Origin.TABLE, Kind.CAPTION, each.source, each.text) for each in captions.get(photo, ()))
        if replace(db, photo, [Origin.TABLE], new):
            changed.add(photo)
    return changed


def sidecar_description(db: Database, photo: int) -> str:
    """What another program had put in the photo's sidecar when it was last read."""
    row = db.execute(
        "SELECT line FROM lines JOIN metadata USING (photo) "
        f"WHERE photo = ? AND origin = {Origin.SIDECAR} AND sidecar_key IS NULL",
        (photo,),
    ).fetchone()
    return "" if row is None else str(row[0])


def our_sidecar_description(db: Database, photo: int) -> tuple[str, str] | None:
    """Where we wrote it: the key of the picture that it was typed for, and the description."""
    row = db.execute(
        "SELECT sidecar_key, line FROM lines JOIN metadata USING (photo) "
        f"WHERE photo = ? AND origin = {Origin.SIDECAR} AND sidecar_key NOT NULL",
        (photo,),
    ).fetchone()
    return None if row is None else (row[0], row[1])
