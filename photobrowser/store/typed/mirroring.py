"""Repeating one edit in today's backup, so that a mark costs no more in a large file than in a small one."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from photobrowser.store.typed import backups
from photobrowser.store.typed.database import FILE, Typed

_EVENTS = {"INSERT": "NEW", "UPDATE": "NEW", "DELETE": "OLD"}


def begin(db: Typed, directory: Path) -> Path | None:
    """Note every row that this connection changes. Returns the backup, unless it is behind already."""
    backup = backups.todays(directory)
    with suppress(OSError):
        if backup.stat().st_mtime_ns == (directory / FILE).stat().st_mtime_ns:
            db.execute("CREATE TEMP TABLE changed (name TEXT, id INTEGER)")
            for table in _tables(db):
                for event, row in _EVENTS.items():
                    db.execute(
                        f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} "
                        f"BEGIN INSERT INTO changed VALUES ('{table}', {row}.rowid); END"
                    )
            return backup
    return None


def finish(db: Typed, directory: Path, backup: Path) -> None:
    """After the last commit. If this fails, the backup counts as behind, and so is made anew."""
    try:
        db.execute("ATTACH ? AS backup", (os.fsencode(backup),))
        for (table,) in db.execute("SELECT DISTINCT name FROM changed").fetchall():
            chosen = f"rowid IN (SELECT id FROM changed WHERE name = '{table}')"
            db.execute(f"DELETE FROM backup.{table} WHERE {chosen}")
            db.execute(f"INSERT INTO backup.{table} SELECT * FROM main.{table} WHERE {chosen}")
        db.commit()
        backups.take_time_of(directory / FILE, backup)
    except (sqlite3.DatabaseError, UnicodeDecodeError, OSError):
        db.rollback()


def _tables(db: Typed) -> list[str]:
    """Each has an integer primary key, so a row has one rowid in both files."""
    sql = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(sql)]
