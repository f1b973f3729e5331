"""The rows of photos: which files there are, and the state in which each was read."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.photos.metadata.description import (
    READER_VERSION,
    SIDECAR,
    Description,
    Kind,
    Line,
    Origin,
)
from photobrowser.photos.names import is_video_name
from photobrowser.store import fillers, folder_rows, lines, ratings, roots, word_index
from photobrowser.store.database import Database
from photobrowser.store.values import among, decode_path

READ_ORIGINS = Origin.SIDECAR, Origin.DESCRIPTION, Origin.OTHER
MAX_INTEGER = 2**63 - 1  # SQLite's; in nanoseconds it spans the years 1678 to 2262
DAY = 86400  # seconds
# A photo that failed is read again: the cause may have hidden its metadata.
_STATE = "size, mtime_ns, ctime_ns, companions, iif(failure IS NULL, reader, 0)"
_FILE_COLUMNS = "size, mtime_ns, ctime_ns, companions, reader, taken, moment"
_METADATA_COLUMNS = "key, orientation, camera, camera_time, sidecar_key, warnings"
_RECORDS = f"""SELECT photos.id, {roots.PATH}, metadata.key, picture, size, mtime_ns, ctime_ns, companions,
    reader, orientation, camera, camera_time, failure NOT NULL
    FROM photos JOIN metadata ON photo = photos.id"""


class State(NamedTuple):
    """What must be the same for a stored photo to be up to date."""

    size: int
    mtime_ns: int
    ctime_ns: int
    companions: str
    reader: int


@dataclass(frozen=True)
class Record:
    """What tells a photo from others."""

    id: int
    path: str
    key: str | None  # None until its file has been read whole
    picture: int | None  # None until it is analysed
    state: State
    orientation: int | None
    camera: str | None
    camera_time: str | None
    has_failed: bool  # it cannot be read, and is listed nowhere but among the failures

    @property
    def stamp(self) -> str:
        """What a rename leaves as it is."""
        return f"{self.state.size} {self.state.mtime_ns}"

    def is_of(self, file: PhotoFile) -> bool:
        """Whether the file itself is as it was read, whatever has happened to its companions."""
        return size_and_times(self.state) == size_and_times(state(file))


def size_and_mtime(state: Sequence[Any]) -> tuple[Any, ...]:
    """The part of a `State` that a move leaves as it is."""
    return tuple(state[:2])


def size_and_times(state: Sequence[Any]) -> tuple[int, int, int]:
    """The part of a `State` that is of the file itself, and not of its companions."""
    size, mtime_ns, ctime_ns = state[:3]
    return size, mtime_ns, ctime_ns


def stamp_text(stamp: Stamp) -> str:
    """The size and the time, as `Record.stamp` gives them."""
    return f"{stamp.size} {_storable(stamp.mtime_ns)}"


def digest(stamps: Sequence[Stamp]) -> str:
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:24] if stamps else ""


def state(file: PhotoFile) -> State:
    stamp = file.stamp
    return State(
        stamp.size,
        _storable(stamp.mtime_ns),
        _storable(stamp.ctime_ns),
        digest(file.companions),
        READER_VERSION,
    )


def is_as_stored(file: PhotoFile, stored: Sequence[Any] | None) -> bool:
    """`stored == state(file)`, without making a `State` for most files."""
    stamp = file.stamp
    plain = stamp.size, stamp.mtime_ns, stamp.ctime_ns, "", READER_VERSION
    return (stored == plain and not file.companions) or stored == state(file)


def states_in(db: Database, prefix: str) -> dict[str, tuple[Any, ...]]:
    """Of one folder's own photos, by path. Each equals a `State`."""
    return dict(folder_rows.inside(db, prefix, _STATE))


def ids_in(db: Database, prefix: str) -> dict[str, int]:
    """Of one folder's own photos, by path."""
    return {path: photo for path, (photo,) in folder_rows.inside(db, prefix, "id")}


def states_below(db: Database, prefix: str) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """The states of a folder's photos with those of its sub-folders, by path."""
    return folder_rows.below(db, prefix, _STATE)


def put(
    db: Database, file: PhotoFile, own: Description, key: str | None = None, sidecar_key: str | None = None
) -> int | None:
    """Add or update a photo. Returns its id if what is written about it has changed, for `texts.update`.

    It keeps its picture and its typed caption only if it is known to be the same picture: by `key`, or
    because its file and orientation are as they were. `sidecar_key` is as in the table `metadata`.
    """
    new = state(file)._replace(reader=READER_VERSION if own.is_complete else 0)
    columns = (*new, own.taken, own.taken or _file_time(file.stamp.mtime_ns))
    old = record(db, file.stamp.path)
    is_changed = False
    if old is None:
        photo = _add(db, file.stamp.path, columns)
    else:
        photo = old.id
        if old.is_of(file) and old.orientation == own.orientation:
            key = key or old.key
        else:
            is_changed = True  # at least its sidecar's description may count now, or no longer
        if key != old.key or (is_changed and key is None):
            db.execute("UPDATE photos SET picture = NULL WHERE id = ?", (photo,))
            is_changed |= lines.put_typed(db, photo, None)
        _update(db, "photos", "id", _FILE_COLUMNS, photo, columns)
    warnings = json.dumps([(each.path, each.reason) for each in own.warnings]) if own.warnings else None
    values = key, own.orientation, own.camera, own.camera_time, sidecar_key, warnings
    is_changed |= _update(db, "metadata", "photo", _METADATA_COLUMNS, photo, values) and old is not None
    _put_properties(db, photo, own, is_video=is_video_name(file.stamp.path))
    is_changed |= lines.replace(db, photo, READ_ORIGINS, fillers.as_marked(db, photo, own.lines))
    return photo if is_changed else None


def put_sidecar_description(db: Database, photo: int, description: str, sidecar_key: str | None) -> None:
    """We have just changed its sidecar, which the next scan reads in full."""
    if db.execute("UPDATE photos SET reader = 0 WHERE id = ?", (photo,)).rowcount:
        new = [Line(Origin.SIDECAR, Kind.CAPTION, SIDECAR, description)] if description else []
        lines.replace(db, photo, [Origin.SIDECAR], new)
        db.execute(
            "UPDATE metadata SET sidecar_key = ? WHERE photo = ?",
            (sidecar_key if description else None, photo),
        )


def remove(db: Database, paths: Iterable[str]) -> set[int]:
    """Returns the photos whose stacks have changed, for `texts.update`."""
    affected = set()
    for path in paths:
        sql = "SELECT id, cover FROM photos WHERE root = ? AND path = ?"
        photo, cover = db.execute(sql, roots.locate(db, path)).fetchone()
        affected |= {other for (other,) in db.execute("SELECT id FROM photos WHERE cover = ?", (photo,))}
        affected |= {cover} if cover else set()
        db.execute("UPDATE photos SET cover = NULL WHERE cover = ?", (photo,))
        db.execute("DELETE FROM photos WHERE id = ?", (photo,))
        word_index.remove_photo(db, photo)
    return affected


def record(db: Database, path: str) -> Record | None:
    return next(_records(db, "WHERE root = ? AND path = ?", roots.locate(db, path)), None)


def records_with_key(db: Database, key: str) -> list[Record]:
    """The analysed files that hold this picture, the last to be found first."""
    condition = "WHERE picture = (SELECT id FROM pictures WHERE key = ?) ORDER BY photos.id DESC"
    return list(_records(db, condition, [key]))


def ids_with_keys(db: Database, keys: Iterable[str]) -> list[tuple[str, int]]:
    """Each analysed file that holds one of these pictures: the key, and the photo's id."""
    sql = """SELECT key, photos.id FROM pictures JOIN photos ON picture = pictures.id
        WHERE key IN (SELECT value FROM json_each(?))"""
    return db.execute(sql, (json.dumps(list(keys)),)).fetchall()


def ids_by_path_and_key(db: Database, keys: Iterable[str]) -> dict[tuple[str, str], int]:
    """Of the analysed files that hold one of these pictures."""
    sql = f"""SELECT {roots.PATH}, key, photos.id FROM pictures JOIN photos ON picture = pictures.id
        WHERE key IN (SELECT value FROM json_each(?))"""
    return {(decode_path(path), key): id for path, key, id in db.execute(sql, (json.dumps(list(keys)),))}


def count_with_key(db: Database, key: str | None) -> int:
    sql = "SELECT count(*) FROM photos WHERE picture = (SELECT id FROM pictures WHERE key = ?)"
    return int(db.execute(sql, (key,)).fetchone()[0])


def records_with_ids(db: Database, ids: Iterable[int]) -> list[Record]:
    return list(_records(db, "WHERE photos.id IN (SELECT value FROM json_each(?))", [json.dumps(list(ids))]))


def records_with_stamps(db: Database, stamps: Iterable[str]) -> list[Record]:
    condition = "WHERE size || ' ' || mtime_ns IN (SELECT value FROM json_each(?))"
    return list(_records(db, condition, [json.dumps(list(stamps))]))


def records_with_misplaced_sidecars(db: Database, photos: Iterable[int] | None = None) -> list[Record]:
    """The photos beside which lies a description that we wrote for another picture."""
    condition = f"WHERE sidecar_key NOT NULL AND sidecar_key != metadata.key AND {among('photos.id', photos)}"
    return list(_records(db, condition, []))


def ids(db: Database) -> dict[str, int]:
    return {decode_path(path): photo for path, photo in db.execute(f"SELECT {roots.PATH}, id FROM photos")}


def newest(db: Database) -> int | None:
    """The highest id; None while there are no photos."""
    return db.execute("SELECT max(id) FROM photos").fetchone()[0]


def count(db: Database) -> int:
    """Without those that failed. SQLite counts a whole table without reading its rows."""
    (failed,) = db.execute("SELECT count(*) FROM photos WHERE failure NOT NULL").fetchone()
    return count_files(db) - int(failed)


def count_files(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM photos").fetchone()[0])


def cameras(db: Database) -> list[str]:
    """Those that the files name."""
    return [name for (name,) in db.execute("SELECT DISTINCT camera FROM metadata WHERE camera NOT NULL")]


def _put_properties(db: Database, photo: int, own: Description, *, is_video: bool) -> None:
    shot = {name: value for name, value in asdict(own.shot).items() if value is not None}
    duration = round(own.duration or 0.0, 3) if is_video else None  # also where its length is unknown
    values = own.rating, own.is_favourite, json.dumps(shot) if shot else None, duration, own.live_id
    _update(db, "metadata", "photo", "rating, is_favourite, details, duration, live_id", photo, values)
    ratings.put(db, photo, own.ratings)
    latitude, longitude = own.position or (None, None)
    place = latitude, longitude, json.dumps(own.written_place) if own.written_place else None
    if _update(db, "metadata", "photo", "latitude, longitude, written_place", photo, place):
        db.execute("UPDATE metadata SET address = NULL WHERE photo = ?", (photo,))


def _add(db: Database, path: str, columns: Sequence[object]) -> int:
    root, stored = roots.locate(db, path)
    sql = f"INSERT INTO photos (root, path, {_FILE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    photo = db.execute(sql, (root, stored, *columns)).lastrowid
    assert photo
    db.execute("INSERT INTO metadata (photo) VALUES (?)", (photo,))
    word_index.put_name(db, photo, roots.name_tokens(db, root, stored))
    return photo


def _update(
    db: Database, table: str, id_column: str, columns: str, id: int, values: Sequence[object]
) -> bool:
    """Set the columns, and return whether that changed them. A needless write would raise the revision."""
    marks = ", ".join(f"?{number}" for number in range(2, len(values) + 2))
    sql = (
        f"UPDATE {table} SET ({columns}) = ({marks}) WHERE {id_column} = ?1 AND ({columns}) IS NOT ({marks})"
    )
    return db.execute(sql, (id, *values)).rowcount > 0


def _records(db: Database, condition: str, values: Sequence[object]) -> Iterator[Record]:
    for row in db.execute(f"{_RECORDS} {condition}", values).fetchall():
        photo, path, key, picture, *state, orientation, camera, camera_time, has_failed = row
        yield Record(
            photo,
            decode_path(path),
            key,
            picture,
            State(*state),
            orientation,
            camera,
            camera_time,
            has_failed,
        )


def _storable(nanoseconds: int) -> int:
    """A time that SQLite can hold. It wraps round, so that two times out of range still differ."""
    return (nanoseconds + MAX_INTEGER) % (2 * MAX_INTEGER + 1) - MAX_INTEGER


def _file_time(mtime_ns: int) -> str:
    with suppress(OverflowError):
        # Adding to the epoch, unlike `fromtimestamp`, takes times before 1970 on every system.
        return (datetime.fromtimestamp(DAY) + timedelta(seconds=mtime_ns // 10**9 - DAY)).isoformat()
    return (datetime.max if mtime_ns > 0 else datetime.min).isoformat(timespec="seconds")
