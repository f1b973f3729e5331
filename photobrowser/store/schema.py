"""The schemas of the two databases, and telling a damaged file from our own mistake."""

import sqlite3
import zlib
from collections.abc import Mapping
from pathlib import Path

from photobrowser.errors import PhotobrowserError

FORMAT = 2
OLDEST_SQLITE = (3, 34)  # that of RHEL 9, so no RETURNING, DROP COLUMN or `->>`


class Corrupt(sqlite3.DatabaseError):
    """SQLite read the file, but what it holds is not what we stored."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise PhotobrowserError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and photobrowser needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install it with a Python that uv supplies."
        )


def create(db: sqlite3.Connection, database: str, version: int = FORMAT) -> None:
    """Within the open transaction, which `executescript` would commit."""
    script = (Path(__file__).with_name("schemas") / f"{database}-{version}.sql").read_text(encoding="utf-8")
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


def version(db: sqlite3.Connection) -> int:
    """0 for an empty file."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def seal(db: sqlite3.Connection, version: int = FORMAT) -> None:
    """Record the format, and a checksum of the schema in the header's field for applications."""
    db.execute(f"PRAGMA user_version = {version}")
    db.execute(f"PRAGMA application_id = {_checksum(db)}")


def is_as_sealed(db: sqlite3.Connection) -> bool:
    """A flipped bit can rename a column and leave a database that SQLite finds sound."""
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == _checksum(db))


def check_columns(db: sqlite3.Connection, tables: Mapping[str, str]) -> None:
    """Format 1 has no checksum. Each table comes with the names of its columns, parted by spaces."""
    garbled = db.execute(
        "SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index', 'view', 'trigger') "
        "OR tbl_name NOT IN (SELECT name FROM sqlite_master) "
        "OR (name = 'sqlite_sequence' AND sql != 'CREATE TABLE sqlite_sequence(name,seq)')"
    )
    if garbled.fetchone():
        raise Corrupt("its schema is garbled")
    for table, columns in tables.items():
        found = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
        if found != columns.split():
            raise Corrupt(f"its table of {table} has changed")


def is_damage(error: Exception, db: sqlite3.Connection | None) -> bool:
    """Whether an error that came up while this database was open is the file's fault."""
    if isinstance(error, Corrupt) or code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    if isinstance(error, sqlite3.Error) and str(error).startswith(
        ("Could not decode to UTF-8", "unsupported file format")
    ):
        return True
    # SQLite's complaint about a garbled schema quotes it, and so may not be valid text itself.
    if db is None or not (code_of(error) == sqlite3.SQLITE_ERROR or isinstance(error, UnicodeDecodeError)):
        return False
    try:
        is_unchanged = is_as_sealed(db)  # in any format, this fails on a schema that cannot be read
        return version(db) == FORMAT and not is_unchanged
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return True


def is_of_the_disk(error: Exception) -> bool:
    """A full disk, a lock or a missing permission, as opposed to a mistake in a statement."""
    return code_of(error) not in (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def code_of(error: Exception) -> int | None:
    code = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF


def _checksum(db: sqlite3.Connection) -> int:
    rows = db.execute(
        "SELECT CAST(sql AS BLOB) FROM sqlite_master "
        "WHERE sql NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY name"
    )
    return zlib.crc32(b"".join(sql for (sql,) in rows)) >> 1  # the field is signed
