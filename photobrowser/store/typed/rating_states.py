"""What a photo's files said beside each typed rating, and the ratings that we have put in sidecars."""

from dataclasses import dataclass

from photobrowser.store import roots
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import RATING
from photobrowser.store.values import decode_path, encode_path


@dataclass(frozen=True)
class RatingState:
    """schemas/typed-2.sql says what the fields mean."""

    path: str
    key: str | None
    since_ns: int
    is_written: bool = False
    in_file: int | None = None
    in_sidecar: int | None = None
    in_second: int | None = None
    second_ns: int = 0


@dataclass(frozen=True)
class TypedRating:
    annotation: int
    stars: int | None  # None where it was taken back
    state: RatingState | None  # None until it has been compared with the photo's files


_COLUMNS = "photo, key, since_ns, is_written, in_file, in_sidecar, in_second, second_ns"
_CURRENT = f"""SELECT id, value, {_COLUMNS}
    FROM annotations LEFT JOIN rating_states ON annotation = id WHERE kind = '{RATING}' AND is_current"""


def of(db: Typed, anchor: int) -> TypedRating | None:
    row = db.execute(f"{_CURRENT} AND anchor = ?", (anchor,)).fetchone()
    if row is None:
        return None
    annotation, stars, path, *rest = row
    return TypedRating(annotation, stars, RatingState(decode_path(path), *rest) if path else None)


def put(db: Typed, annotation: int, state: RatingState) -> None:
    path, *rest = vars(state).values()
    values = annotation, encode_path(path), *rest
    marks = ", ".join("?" * len(values))
    db.execute(f"INSERT OR REPLACE INTO rating_states (annotation, {_COLUMNS}) VALUES ({marks})", values)


def add_write(db: Typed, path: str, key: str, stars: int) -> None:
    if not was_written(db, key, stars, path):
        sql = "INSERT INTO rating_writes (key, stars, root, path) VALUES (?, ?, ?, ?)"
        db.execute(sql, (key, stars, *roots.split(db.prefixes, path)))


def remove_writes(db: Typed, path: str, key: str) -> None:
    sql = "DELETE FROM rating_writes WHERE key = ? AND root = ? AND path = ?"
    db.execute(sql, (key, *roots.split(db.prefixes, path)))


def was_written(db: Typed, key: str | None, stars: int | None, path: str | None = None) -> bool:
    """Whether we put this picture's rating in any sidecar, or in that of the photo of this name."""
    sql = "SELECT 1 FROM rating_writes WHERE key = ? AND stars = ?"
    if path is None:
        return db.execute(sql, (key, stars)).fetchone() is not None
    values = key, stars, *roots.split(db.prefixes, path)
    return db.execute(f"{sql} AND root = ? AND path = ?", values).fetchone() is not None
