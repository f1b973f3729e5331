"""typed.sqlite from format 1, where each caption named its own path and key, to format 2's anchors."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from photobrowser.store import database, photos, schema
from photobrowser.store.database import DamagedIndex
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path

HISTORY, CURRENT, WAITING = range(3)  # format 1's `is_current`


def migrate(db: Typed, directory: Path) -> None:
    try:
        schema.create(db, "typed", 2)
        _copy_captions(db)
        db.execute(
            "INSERT INTO collections SELECT id, 'topic', name, is_hidden, json_object('words', json(words)) "
            "FROM topics"
        )
        db.execute("DROP TABLE captions")
        db.execute("DROP TABLE topics")
    except (sqlite3.DatabaseError, ValueError, TypeError) as error:
        if schema.is_of_the_disk(error):
            raise
        raise schema.Corrupt(f"it is not of format 1: {error}") from error
    with suppress(DamagedIndex):
        _stamp_unanalysed(db, directory)


def _copy_captions(db: Typed) -> None:
    rows = db.execute(
        "SELECT id, path, key, text, typed_at, is_current, sidecar, copies FROM captions "
        "ORDER BY is_current = 0, id DESC"
    ).fetchall()
    anchors: dict[tuple[bytes, str | None], int | None] = {}
    for id, path, key, text, typed_at, state, sidecar, copies in rows:
        # A row without a key was typed before the analysis, and is history of the photo under that name.
        anchor = anchors.get((path, key)) if state == HISTORY else None
        if anchor is None:
            is_written = text == sidecar
            anchor = db.execute(
                "INSERT INTO anchors (root, path, key, copies, is_waiting, sidecar_seen, sidecar_owed) "
                "VALUES (1, ?, ?, ?, ?, ?, ?)",
                (path, key, len(json.loads(copies)), state == WAITING, "" if is_written else sidecar,
                 state != HISTORY and not is_written),
            ).lastrowid  # fmt: skip
            anchors.setdefault((path, key), anchor)
            anchors.setdefault((path, None), anchor)
            if state != HISTORY and is_written and text and key:
                sql = "INSERT INTO sidecar_writes (root, path, key, description) VALUES (1, ?, ?, ?)"
                db.execute(sql, (path, key, text))
        db.execute("INSERT INTO edits VALUES (?, ?)", (id, typed_at))
        # A blank that was owed to a sidecar clears it. Any other only took a caption back.
        value = text if text or sidecar else None
        db.execute(
            "INSERT INTO annotations (id, edit, anchor, kind, value, is_current) VALUES (?1, ?1, ?2, ?3, ?4, ?5)",
            (id, anchor, "caption", value, state != HISTORY),
        )


def _stamp_unanalysed(db: Typed, directory: Path) -> None:
    """A caption that was typed before its photo's analysis has no key. The file's stamp stands in for one."""
    keyless = db.execute("SELECT id, path FROM anchors WHERE key IS NULL AND NOT is_waiting").fetchall()
    with database.read_transaction(directory) as index:
        for anchor, path in keyless:
            if record := photos.record(index, decode_path(path)):
                db.execute("UPDATE anchors SET stamp = ? WHERE id = ?", (record.stamp, anchor))
