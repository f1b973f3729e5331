"""The times of edits, by which those of two libraries are put in one order and known again."""

from contextlib import suppress
from datetime import datetime

from photobrowser.store.typed.database import Typed

MICROSECONDS = 1_000_000
MAX_COUNTED_ID = 10**12  # format 1 counted its edits; later ids are times


def moments(db: Typed) -> dict[int | None, int]:
    """In microseconds, by the edit's id. What belongs to no edit has 0."""
    return {None: 0} | {
        id: _moment(id, made_at) for id, made_at in db.execute("SELECT id, made_at FROM edits")
    }


def copy(source: Typed, db: Typed) -> None:
    """Copy the edits. Each gets its moment as its id."""
    db.executemany(
        "INSERT OR IGNORE INTO edits (id, made_at) VALUES (?, ?)",
        [(_moment(id, made_at), made_at) for id, made_at in source.execute("SELECT id, made_at FROM edits")],
    )


def _moment(id: int, made_at: str) -> int:
    if id <= MAX_COUNTED_ID:
        with suppress(ValueError):
            return int(datetime.fromisoformat(made_at).timestamp()) * MICROSECONDS + id % MICROSECONDS
    return id
