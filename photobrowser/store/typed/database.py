"""Opening `typed.sqlite`."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.store import schema, settings
from photobrowser.store.database import LOCK_TIMEOUT
from photobrowser.store.typed import anchor_changes
from photobrowser.system import writing

FILE = "typed.sqlite"
_GARBLED_TOPIC = """SELECT 1 FROM collections, json_tree(details) WHERE typeof(key) = 'text'
    AND fullkey NOT IN ('$.query', '$.origin', '$.origin.name', '$.origin.words', '$.origin.keys')"""


class Typed(sqlite3.Connection):
    prefixes: dict[int, str]  # what the paths in each root begin with
    inactive_prefixes: dict[int, str]  # the same for `Settings.inactive_roots`


class DamagedTyped(PhotobrowserError):
    """The file is not what we stored. `annotations.recovery` puts a backup in its place."""


@contextmanager
def locked(directory: Path) -> Iterator[None]:
    """One writer at a time, across threads and processes. The holder may take it again."""
    from filelock import FileLock

    with _disk_explained(directory / FILE), FileLock(directory / "typed.lock", is_singleton=True):
        yield


@contextmanager
def write_transaction(directory: Path) -> Iterator[Typed]:
    """A commit is on the disk when it returns."""
    with locked(directory):
        if not exists(directory):
            create(directory / FILE)
        with _opened(directory) as db:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA temp_store = MEMORY")
            anchor_changes.watch(db)
            yield db
            db.commit()


@contextmanager
def read_transaction(directory: Path) -> Iterator[Typed]:
    """A library in which nothing was typed has no file, and reads as empty."""
    if exists(directory):
        with _opened(directory) as db:
            db.execute("BEGIN")
            yield db
    else:
        with closing(sqlite3.connect(":memory:", factory=Typed)) as db:
            schema.create(db, "typed")
            db.prefixes = {}
            db.inactive_prefixes = {}
            yield db


@contextmanager
def connected(file: Path) -> Iterator[Typed]:
    """A connection to the file or to a backup of it as it is, in whichever format."""
    with _disk_explained(file), closing(_connect(file)) as db, _damage_explained(file, db):
        yield db


def exists(directory: Path) -> bool:
    return (directory / FILE).exists()


def create(file: Path) -> None:
    """It appears whole or not at all, so an empty file is always a damaged one."""
    with drafted(file) as db:
        db.execute("BEGIN")
        schema.create(db, "typed")
        schema.seal(db)
        db.commit()


@contextmanager
def drafted(file: Path) -> Iterator[Typed]:
    """A new database that takes this name once it is complete. The caller holds the lock."""
    draft = file.with_name("draft.sqlite")
    file.parent.mkdir(exist_ok=True)
    for leftover in (draft, draft.with_name(f"{draft.name}-journal")):
        leftover.unlink(missing_ok=True)
    with connected(draft) as db:
        yield db
    writing.replace(draft, file)


def check(file: Path) -> int:
    """Read every page and value. Returns the file's format, or raises `DamagedTyped`."""
    with connected(file) as db:
        settings.check_format(schema.version(db), file.parent)
        _check(db)
        return schema.version(db)


def _check(db: Typed) -> None:
    version = schema.version(db)
    if version < 1:
        raise schema.Corrupt("it is empty")
    if version == schema.FORMAT and not schema.is_as_sealed(db):
        raise schema.Corrupt("its schema has changed")
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise schema.Corrupt("its pages do not fit together")
    if version == schema.FORMAT:
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            deque(db.execute(f"SELECT * FROM {table}"), maxlen=0)  # fails on text that is not UTF-8
        if db.execute("SELECT 1 FROM collections WHERE NOT json_valid(details)").fetchone():
            raise schema.Corrupt("a stored value is not JSON")
        if db.execute(_GARBLED_TOPIC).fetchone():
            raise schema.Corrupt("a topic's details are garbled")


@contextmanager
def _opened(directory: Path) -> Iterator[Typed]:
    """Open it inside the index, not around it: of the two, only this file is small enough to be checked
    whole, and so can tell its own damage from the other's."""
    file = directory / FILE
    chosen = settings.read(directory)
    with _disk_explained(file), closing(_connect(file)) as db:
        with _damage_explained(file, db):
            settings.check_format(schema.version(db), directory)
            if schema.version(db) != schema.FORMAT or not schema.is_as_sealed(db):
                raise schema.Corrupt("it is empty, or its schema has changed")
        db.prefixes = {root.id: root.prefix for root in chosen.roots}
        db.inactive_prefixes = {root.id: root.prefix for root in chosen.inactive_roots}
        try:
            yield db
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            with _damage_explained(file, db):
                db.rollback()
                _check(db)
            raise


def _connect(file: Path) -> Typed:
    db = sqlite3.connect(file, timeout=LOCK_TIMEOUT, factory=Typed)
    db.execute("PRAGMA fullfsync = ON")  # or macOS leaves a commit in the drive's own cache
    return db


@contextmanager
def _damage_explained(file: Path, db: Typed) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not schema.is_damage(error, db):
            raise
        message = f"{file} is damaged: {error}. Index the folder to restore it from its backup."
        raise DamagedTyped(message) from error


@contextmanager
def _disk_explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        is_of_the_disk = schema.is_of_the_disk(error) and not schema.is_damage(error, None)
        if not isinstance(error, OSError) and not is_of_the_disk:
            raise
        raise PhotobrowserError(
            f"The typed captions in {file} cannot be used: {error}. "
            "Check that its disk has room and that its folder can be written to."
        ) from error
