"""Opening a library's index, and the lock that lets one indexing run write to it at a time."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.store import schema
from photobrowser.store.settings import check_format
from photobrowser.system import writing

FILE = "index.sqlite"
DAMAGE_SEEN = "damage-seen"  # left by whoever finds the damage, for the next indexing run
LOCK_TIMEOUT = 60  # seconds to wait for another connection's transaction
MAX_CHECKED_BYTES = 50_000_000  # reading every page of a larger index would take longer than its rescan
PAGE_SIZE = 32768  # large enough that no vector spills onto a page of its own


class Database(sqlite3.Connection):
    committed_changes = 0


class DamagedIndex(PhotobrowserError):
    """The index is not a sound database. Indexing sets it aside and builds another."""


_kept_open: dict[Path, Database] = {}


def keep_open(directory: Path) -> None:
    """A task for a run's workers. They read for every photo, and opening takes longer than reading."""
    _kept_open[directory] = _connect(directory / FILE)


@contextmanager
def read_transaction(directory: Path) -> Iterator[Database]:
    """A consistent view that never waits for a writer. An index that is not built yet reads as empty."""
    if (db := _kept_open.get(directory)) and not db.in_transaction:
        with _explained(directory, db), db:
            db.execute("BEGIN")
            yield db
        return
    if (directory / FILE).exists():
        with connected(directory) as db:
            db.execute("BEGIN")
            if _is_built(db, directory):
                yield db
                return
    with _explained(directory), closing(_connect(":memory:")) as db:
        _create(db)
        yield db


@contextmanager
def write_transaction(directory: Path) -> Iterator[Database]:
    with open_for_writing(directory) as db:
        db.execute("BEGIN IMMEDIATE")
        yield db
        commit(db)


@contextmanager
def open_for_writing(directory: Path) -> Iterator[Database]:
    """What is not committed is dropped. Keep transactions short: a caption edit waits for the one open."""
    with connected(directory) as db:
        if not _is_built(db, directory):
            _create(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = NORMAL")  # in WAL mode a power cut loses work, not soundness
        db.committed_changes = db.total_changes
        yield db


@contextmanager
def connected(directory: Path) -> Iterator[Database]:
    """A connection to the file as it is, in whichever format."""
    with _explained(directory), closing(_connect(directory / FILE)) as db, _explained(directory, db):
        yield db


def commit(db: Database) -> None:
    """Each commit that changed something raises the revision, by which a reader sees that it is behind."""
    if db.in_transaction:
        if db.total_changes != db.committed_changes:
            db.execute(
                "INSERT INTO properties (name, value) VALUES ('revision', 1) "
                "ON CONFLICT (name) DO UPDATE SET value = value + 1"
            )
        db.commit()
        db.committed_changes = db.total_changes


def commits_by_others(db: Database) -> int:
    """A number that changes whenever another connection has committed."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def begin(db: Database) -> None:
    """Keep other writers out until the next commit."""
    if not db.in_transaction:
        db.execute("BEGIN IMMEDIATE")


@contextmanager
def sole_run(directory: Path, report: Report, control: Control, work: str = "indexing") -> Iterator[None]:
    """Waits until no other process is doing this work in the library."""
    from filelock import FileLock, Timeout

    lock = FileLock(directory / f"{work}.lock")
    with _explained(directory):
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                report(Progress(Stage.WAITING))
                control.check()
    try:
        yield
    finally:
        lock.release()


def is_damaged(directory: Path) -> bool:
    return (directory / DAMAGE_SEEN).exists()


def check(db: Database, directory: Path) -> None:
    """Raises if the index is damaged. Only a small one is read whole; a large one's damage shows in use."""
    if is_damaged(directory):
        raise damaged(directory)
    is_small = (directory / FILE).stat().st_size < MAX_CHECKED_BYTES
    if is_small and db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise damaged(directory)


def damaged(directory: Path) -> DamagedIndex:
    """The error to raise. The damage is also noted for the next indexing run."""
    with suppress(OSError):
        (directory / DAMAGE_SEEN).touch()
    return DamagedIndex(f"The index {directory / FILE} is damaged. Index the folder to rebuild it.")


def set_aside(directory: Path) -> None:
    with _explained(directory):
        for suffix in ("-shm", "-wal", ""):
            file = directory / f"{FILE}{suffix}"
            if file.exists():
                writing.replace(file, directory / f"damaged-{file.name}")
        (directory / DAMAGE_SEEN).unlink(missing_ok=True)


def _connect(file: Path | str) -> Database:
    db = sqlite3.connect(file, timeout=LOCK_TIMEOUT, isolation_level="IMMEDIATE", factory=Database)
    db.execute("PRAGMA checkpoint_fullfsync = ON")  # or on macOS a power cut could damage it
    return db


def _is_built(db: Database, directory: Path) -> bool:
    stored = schema.version(db)
    check_format(stored, directory)
    if stored in (0, schema.FORMAT):
        return bool(stored)
    # Opening the library has upgraded it, unless it proved damaged then or an old copy was put back since.
    if stored < 0 or is_damaged(directory):
        raise damaged(directory)
    raise PhotobrowserError(
        f"The index {directory / FILE} is of an earlier format. Open the folder again to upgrade it."
    )


def _create(db: Database) -> None:
    db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("BEGIN IMMEDIATE")
    schema.create(db, "index")
    db.execute("INSERT OR IGNORE INTO properties VALUES ('identity', ?, NULL)", (f'"{uuid.uuid4().hex}"',))
    schema.seal(db)
    db.commit()


@contextmanager
def _explained(directory: Path, db: Database | None = None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if schema.is_damage(error, db):
            raise damaged(directory) from error
        if not schema.is_of_the_disk(error):
            raise
        raise PhotobrowserError(
            f"The index {directory / FILE} cannot be used: {error}. "
            "Check that its disk has room and that its folder can be written to."
        ) from error
    except OSError as error:
        raise PhotobrowserError(f"{error.filename or directory}: {error.strerror or error}.") from error
