"""What the user typed. It cannot be rebuilt, so it has a file of its own, and no caption is ever deleted."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from photobrowser.errors import PhotobrowserError
from photobrowser.store.photos import decode_path, encode_path
from photobrowser.store.settings import FORMAT, check_format

FILE = "typed.sqlite"
Typed = sqlite3.Connection

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS captions (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL,
    key TEXT,                           -- the picture key, once the photo is analysed
    text TEXT NOT NULL,                 -- empty where a caption was taken back
    typed_at TEXT NOT NULL,
    is_current INTEGER NOT NULL,        -- 0 for history; 1; or 2 while it waits for a photo that is gone
    sidecar TEXT NOT NULL DEFAULT '',   -- the description last seen in, or written to, the sidecar
    copies TEXT NOT NULL DEFAULT '[]'   -- JSON: other paths that held the same picture
);
CREATE INDEX IF NOT EXISTS captions_by_path ON captions (path);
CREATE TABLE IF NOT EXISTS topics (
    id INTEGER PRIMARY KEY,
    words TEXT NOT NULL,                -- JSON: the topic's words, by which it is known again after a refit
    name TEXT NOT NULL,
    is_hidden INTEGER NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Target(NamedTuple):
    """The photo that a caption is meant for. By its picture key it is found after a move."""

    path: str
    key: str | None = None


@dataclass(frozen=True)
class TypedCaption:
    id: int
    path: str
    key: str | None
    text: str
    sidecar: str
    copies: list[str]
    is_waiting: bool = False


@dataclass(frozen=True)
class TopicChoice:
    id: int
    words: list[str]
    name: str
    is_hidden: bool


@contextmanager
def changing(directory: Path) -> Iterator[Typed]:
    """One at a time, across processes. A commit is on the disk when it returns."""
    from filelock import FileLock

    with _explained(directory), FileLock(directory / "typed.lock"), _opened(directory / FILE) as db:
        db.execute("PRAGMA synchronous = EXTRA")
        yield db
        db.commit()


@contextmanager
def reading(directory: Path) -> Iterator[Typed]:
    with _explained(directory), _opened(directory / FILE if exists(directory) else Path(":memory:")) as db:
        yield db


def exists(directory: Path) -> bool:
    return (directory / FILE).exists()


def add(
    db: Typed, path: str, key: str | None, text: str, sidecar: str, copies: Sequence[str]
) -> TypedCaption:
    """`sidecar` is the description that it replaces there, which is kept as history too."""
    stored, now = encode_path(path), datetime.now().astimezone().isoformat(timespec="seconds")
    insert = (
        "INSERT INTO captions (path, key, text, typed_at, is_current, sidecar, copies) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)"
    )
    db.execute("UPDATE captions SET is_current = 0 WHERE path = ? AND coalesce(key = ?, 1)", (stored, key))
    if sidecar and sidecar not in history(db, path):
        db.execute(insert, (stored, key, sidecar, now, False, "", "[]"))
    cursor = db.execute(insert, (stored, key, text, now, True, sidecar, json.dumps(copies)))
    return TypedCaption(cursor.lastrowid or 0, path, key, text, sidecar, list(copies))


def current(db: Typed) -> list[TypedCaption]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, path, key, text, sidecar, copies, is_current FROM captions WHERE is_current ORDER BY -id"
    )
    return [
        TypedCaption(id, decode_path(path), key, text, sidecar, json.loads(copies), state == 2)
        for id, path, key, text, sidecar, copies, state in rows
    ]


def history(db: Typed, path: str) -> list[str]:
    """Every caption that was typed for a photo or replaced in its sidecar, newest first."""
    rows = db.execute(
        "SELECT text FROM captions WHERE path = ? AND text != '' ORDER BY -id", (encode_path(path),)
    )
    return list(dict.fromkeys(text for (text,) in rows))


def follow(db: Typed, caption: TypedCaption, path: str, key: str | None, copies: Sequence[str]) -> None:
    """The photo has moved or changed. Its history goes with it."""
    db.execute(
        "UPDATE captions SET path = ?, key = ?, copies = ?, is_current = min(is_current, 1) "
        "WHERE id = ? OR (NOT is_current AND path = ? AND key IS ?)",
        (encode_path(path), key, json.dumps(copies), caption.id, encode_path(caption.path), caption.key),
    )


def wait(db: Typed, caption: TypedCaption) -> None:
    db.execute("UPDATE captions SET is_current = 2 WHERE id = ?", (caption.id,))


def retire(db: Typed, caption: TypedCaption) -> None:
    db.execute("UPDATE captions SET is_current = 0 WHERE id = ?", (caption.id,))


def note_sidecar(db: Typed, caption: TypedCaption, description: str) -> None:
    db.execute("UPDATE captions SET sidecar = ? WHERE id = ?", (description, caption.id))


def topic_choices(db: Typed) -> list[TopicChoice]:
    rows = db.execute("SELECT id, words, name, is_hidden FROM topics ORDER BY id")
    return [TopicChoice(id, json.loads(words), name, bool(hidden)) for id, words, name, hidden in rows]


def put_topic_choice(db: Typed, id: int | None, words: Sequence[str], name: str, is_hidden: bool) -> None:
    db.execute("INSERT OR REPLACE INTO topics VALUES (?, ?, ?, ?)", (id, json.dumps(words), name, is_hidden))


@contextmanager
def _opened(file: Path) -> Iterator[Typed]:
    with closing(sqlite3.connect(file, timeout=60)) as db:
        (stored,) = db.execute("PRAGMA user_version").fetchone()
        check_format(stored, file.parent)
        if not stored:
            db.executescript(_SCHEMA)
        yield db


@contextmanager
def _explained(directory: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        damaged = getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        advice = (
            "It was left as it is. Put back a copy of it, or move it away to go on without it."
            if damaged
            else "Check that its disk has room and that its folder can be written to."
        )
        raise PhotobrowserError(
            f"The typed captions in {directory / FILE} cannot be used: {error}. {advice}"
        ) from error
