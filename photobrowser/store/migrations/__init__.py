"""Bringing a stored library to the present format.

Each file has its own version and its own list of steps; the first step leads from format 1 to 2. A step is
one transaction that also raises the version, so one that is killed at any point has not happened.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.store import database, schema, settings
from photobrowser.store.database import DamagedIndex, Database
from photobrowser.store.migrations import index_2, settings_2, typed_2
from photobrowser.store.typed import backups
from photobrowser.store.typed import database as typed
from photobrowser.store.typed.database import DamagedTyped, Typed

INDEX_STEPS: tuple[Callable[[Database, Report], None], ...] = (index_2.migrate,)
TYPED_STEPS: tuple[Callable[[Typed, Path], None], ...] = (typed_2.migrate,)
SETTINGS_STEPS: tuple[Callable[[Path], None], ...] = (settings_2.migrate,)


def is_outdated(directory: Path) -> bool:
    """Raises where any file is of a newer format, before anything is touched."""
    versions = settings.format_of(directory), _index_version(directory), _typed_version(directory)
    settings.check_format(max(versions), directory)
    return any(0 < version < schema.FORMAT for version in versions)


def upgrade_index(directory: Path, report: Report, control: Control) -> None:
    """One that is damaged is left for indexing to rebuild."""
    if not 0 < _index_version(directory) < schema.FORMAT:
        return
    with database.sole_run(directory, report, control), suppress(DamagedIndex):
        report(Progress(Stage.UPGRADING))
        with database.connected(directory) as db:
            for version in range(schema.version(db), schema.FORMAT):
                db.execute("BEGIN IMMEDIATE")
                INDEX_STEPS[version - 1](db, report)
                schema.seal(db, version + 1)
                db.commit()


def upgrade_typed(file: Path, directory: Path) -> None:
    """`file` is the library's, or a backup on its way there. The caller holds the lock."""
    for version in range(typed.check(file), schema.FORMAT):
        backups.keep_before_migration(file, directory, version)
        with typed.connected(file) as db:
            db.execute("BEGIN IMMEDIATE")
            TYPED_STEPS[version - 1](db, directory)
            schema.seal(db, version + 1)
            db.commit()


def upgrade_settings(directory: Path) -> None:
    """Last, as it may move things into the databases. Its steps can be done twice without harm."""
    for version in range(settings.format_of(directory), schema.FORMAT):
        SETTINGS_STEPS[version - 1](directory)
    if settings.format_of(directory) < schema.FORMAT:
        settings.change(directory)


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
