"""Bringing a stored library to the present format.

Each file has its own version and its own list of steps; the first step leads from format 1 to 2. A step is
one transaction that also raises the version, so one that is killed at any point has not happened.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from photobrowser.jobs import Report, ignore
from photobrowser.store import database, schema, settings
from photobrowser.store.database import DamagedIndex, Database
from photobrowser.store.migrations import index_2, settings_2, typed_2
from photobrowser.store.typed import backups
from photobrowser.store.typed import database as typed
from photobrowser.store.typed.database import DamagedTyped, Typed

INDEX_STEPS: tuple[Callable[[Database, Report], None], ...] = (index_2.migrate,)
TYPED_STEPS: tuple[Callable[[Typed, Path, Report], None], ...] = (typed_2.migrate,)
SETTINGS_STEPS: tuple[Callable[[Path], None], ...] = (settings_2.migrate,)


def is_outdated(directory: Path) -> bool:
    """Raises where any file is of a newer format, before anything is touched."""
    versions = settings.format_of(directory), _index_version(directory), _typed_version(directory)
    settings.check_format(max(versions), directory)
    return any(0 < version < schema.FORMAT for version in versions)


def upgrade_index(directory: Path, report: Report) -> None:
    """One that is damaged is left for indexing to rebuild. The caller holds the lock of a run."""
    if not 0 < _index_version(directory) < schema.FORMAT:
        return
    with suppress(DamagedIndex), database.connected(directory) as db:
        for version in range(schema.version(db), schema.FORMAT):
            with _step(db, version + 1):
                INDEX_STEPS[version - 1](db, report)


def upgrade_typed(file: Path, directory: Path, report: Report = ignore) -> None:
    """`file` is the library's, or a backup on its way there. The caller holds the lock."""
    for version in range(typed.check(file), schema.FORMAT):
        backups.keep_before_migration(file, directory, version)
        with typed.connected(file) as db, _step(db, version + 1):
            TYPED_STEPS[version - 1](db, directory, report)


def upgrade_settings(directory: Path) -> None:
    """Last, as it may move things into the databases. Its steps can be done twice without harm."""
    for version in range(settings.format_of(directory), schema.FORMAT):
        SETTINGS_STEPS[version - 1](directory)
    if settings.format_of(directory) < schema.FORMAT:
        settings.change(directory)


@contextmanager
def _step(db: sqlite3.Connection, new_version: int) -> Iterator[None]:
    """A mistake in one of our statements stays that error, and leaves the file as it was."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise schema.Corrupt(f"its rows break its own rules ({error})") from error
    schema.seal(db, new_version)
    db.commit()


def _index_version(directory: Path) -> int:
    if (directory / database.FILE).exists():
        with suppress(DamagedIndex), database.connected(directory) as db:
            return schema.version(db)
    return 0


def _typed_version(directory: Path) -> int:
    if typed.exists(directory):
        with suppress(DamagedTyped), typed.connected(directory / typed.FILE) as db:
            return schema.version(db)
    return 0
