"""Opening a library's index, and the lock that lets one indexing run write to it at a time."""

import json
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from safetensors import SafetensorError

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control, Progress, Report
from photobrowser.store.settings import FORMAT, check_format

FILE = "index.sqlite"
DAMAGE_SEEN = "damage-seen"  # left by whoever finds the damage, for the next indexing run
LOCK_TIMEOUT = 60  # seconds to wait for another connection's transaction


class Database(sqlite3.Connection):
    committed_changes = 0


class DamagedIndex(PhotobrowserError):
    """The index is not a sound database. Indexing sets it aside and builds another."""


@contextmanager
def read_transaction(directory: Path) -> Iterator[Database]:
    """A consistent view that never waits for a writer. An index that is not built yet reads as empty."""
    with _explained(directory):
        if (directory / FILE).exists():
            with closing(_connect(directory / FILE)) as db:
                db.execute("BEGIN")
                if _format(db, directory):
                    yield db
                    return
        with closing(_connect(":memory:")) as db:
            _create(db)
            yield db


@contextmanager
def open_for_writing(directory: Path) -> Iterator[Database]:
    """What is not committed is dropped. Keep transactions short: a caption edit waits for the one open."""
    with _explained(directory), closing(_connect(directory / FILE)) as db:
        if not _format(db, directory):
            _create(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = NORMAL")  # in WAL mode a power cut loses work, not soundness
        db.committed_changes = db.total_changes
        yield db


@contextmanager
def sole_run(directory: Path, report: Report, control: Control) -> Iterator[None]:
    """Waits until no other process is indexing this library."""
    from filelock import FileLock, Timeout

    lock = FileLock(directory / "indexing.lock")
    with _explained(directory):
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                report(Progress("Waiting for another photobrowser that is indexing this folder"))
                control.check()
    try:
        yield
    finally:
        lock.release()


def is_damaged(directory: Path) -> bool:
    return (directory / DAMAGE_SEEN).exists()


def check(db: Database, directory: Path) -> None:
    if is_damaged(directory):
        raise _damaged(directory)
    # Reading every page of a large index would take longer than the rescan. Its damage shows in use.
    is_small = (directory / FILE).stat().st_size < 50_000_000
    if is_small and db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise _damaged(directory)


def set_aside(directory: Path) -> None:
    with _explained(directory):
        for suffix in ("-shm", "-wal", ""):
            file = directory / f"{FILE}{suffix}"
            if file.exists():
                file.replace(directory / f"damaged-{file.name}")
        (directory / DAMAGE_SEEN).unlink(missing_ok=True)


def _connect(file: Path | str) -> Database:
    return sqlite3.connect(file, timeout=LOCK_TIMEOUT, isolation_level="IMMEDIATE", factory=Database)


def _format(db: Database, directory: Path) -> int:
    (stored,) = db.execute("PRAGMA user_version").fetchone()
    check_format(stored, directory)
    return int(stored)


def _create(db: Database) -> None:
    db.execute("PRAGMA page_size = 32768")  # large enough that no vector spills onto a page of its own
    db.execute("PRAGMA journal_mode = WAL")
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    identity = f"""INSERT INTO facts (name, value) VALUES ('identity', '"{uuid.uuid4().hex}"');"""
    db.executescript(f"BEGIN; {schema} {identity} PRAGMA user_version = {FORMAT}; COMMIT;")


def _damaged(directory: Path) -> DamagedIndex:
    with suppress(OSError):
        (directory / DAMAGE_SEEN).touch()
    return DamagedIndex(f"The index {directory / FILE} is damaged. Index the folder to rebuild it.")


@contextmanager
def _explained(directory: Path) -> Iterator[None]:
    try:
        yield
    except (json.JSONDecodeError, UnicodeDecodeError, SafetensorError) as error:
        raise _damaged(directory) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith(
            ("Could not decode to UTF-8", "no such table", "unsupported file format")
        ):
            raise _damaged(directory) from error
        if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise  # our own mistake, not the disk's
        raise PhotobrowserError(
            f"The index {directory / FILE} cannot be used: {error}. "
            "Check that its disk has room and that its folder can be written to."
        ) from error
    except OSError as error:
        raise PhotobrowserError(f"{error.filename or directory}: {error.strerror or error}.") from error
