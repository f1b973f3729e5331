"""Opening a library's index, and the lock that gives it one writer."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control, Progress, Report
from photobrowser.store.settings import FORMAT, check_format

FILE = "index.sqlite"
Database = sqlite3.Connection


class DamagedIndex(PhotobrowserError):
    """The index is not a sound database. Indexing sets it aside and builds another."""


@contextmanager
def reading(directory: Path) -> Iterator[Database]:
    """A consistent view that never waits for the writer. An index that is not built yet reads as empty."""
    with _explained(directory):
        if (directory / FILE).exists():
            with closing(sqlite3.connect(directory / FILE, timeout=30)) as db:
                db.execute("BEGIN")
                if _format(db, directory):
                    yield db
                    return
        with closing(sqlite3.connect(":memory:")) as db:
            _create(db)
            yield db


@contextmanager
def writing(directory: Path, report: Report, control: Control) -> Iterator[Database]:
    """The one connection that writes, once any other writer is done. What is not committed is dropped."""
    from filelock import FileLock, Timeout

    with _explained(directory):
        lock = FileLock(directory / "writer.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                report(Progress("Waiting for another photobrowser that is indexing this folder"))
                control.check()
        try:
            with closing(sqlite3.connect(directory / FILE, timeout=30)) as db:
                if not _format(db, directory):
                    _create(db)
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = NORMAL")  # in WAL mode a power cut loses work, not soundness
                yield db
        finally:
            lock.release()


def set_aside(directory: Path) -> None:
    for suffix in ("-shm", "-wal", ""):
        file = directory / f"{FILE}{suffix}"
        if file.exists():
            file.replace(directory / f"damaged-{file.name}")


def _format(db: Database, directory: Path) -> int:
    (stored,) = db.execute("PRAGMA user_version").fetchone()
    check_format(stored, directory)
    return int(stored)


def _create(db: Database) -> None:
    db.execute("PRAGMA page_size = 32768")  # large enough that no vector spills onto a page of its own
    db.execute("PRAGMA journal_mode = WAL")
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    db.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT;")


@contextmanager
def _explained(directory: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedIndex(
                f"The index {directory / FILE} is damaged. Index the folder to rebuild it."
            ) from error
        if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise  # our own mistake, not the disk's
        raise PhotobrowserError(f"The index {directory / FILE} cannot be used: {error}.") from error
    except OSError as error:
        raise PhotobrowserError(f"{error.filename or directory}: {error.strerror or error}.") from error
