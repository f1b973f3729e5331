"""Copies of `typed.sqlite`: one for each of the last few days on which it changed. Callers hold its lock."""

import os
from datetime import date, datetime
from pathlib import Path

from photobrowser.atomic import write_atomically
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.store.typed import database
from photobrowser.store.typed.database import FILE

FOLDER = "backups"
KEPT_DAYS = 5
_DAILY = "typed-[0-9]*.sqlite"


def update(directory: Path) -> list[Failure]:
    """Make today's, if the file has changed since the last. Returns why that could not be done.

    A damaged file never displaces a sound copy.
    """
    file = directory / FILE
    changed = file.stat().st_mtime_ns
    if any(each.stat().st_mtime_ns == changed for each in newest_first(directory, _DAILY)):
        return []
    database.check(file)
    try:
        copy(file, todays(directory))
        for old in newest_first(directory, _DAILY)[KEPT_DAYS:]:
            old.unlink()
    except (OSError, PhotobrowserError) as error:
        reason = f"your captions and marks are safe, but could not be backed up: {error.__cause__ or error}"
        return [Failure(str(directory / FOLDER), reason)]
    return []


def update_daily(directory: Path) -> None:
    """Make today's if there is none, so that not every edit waits for a copy. A run reports a failure."""
    if not todays(directory).exists():
        update(directory)


def keep_before_migration(file: Path, directory: Path, version: int) -> None:
    """This one is never rotated out."""
    copy(file, directory / FOLDER / f"typed-format-{version}.sqlite")


def newest_first(directory: Path, pattern: str = "typed-*.sqlite") -> list[Path]:
    files = (directory / FOLDER).glob(pattern)
    return sorted(files, key=lambda file: (file.stat().st_mtime_ns, file.name), reverse=True)


def set_aside(directory: Path) -> Path | None:
    """Keep a copy of a damaged file, from which an expert may yet get something."""
    file = directory / FILE
    if not file.exists() or not file.stat().st_size:
        return None
    kept = directory / f"damaged-typed-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite"
    write_atomically(kept, file.read_bytes())
    return kept


def copy(source: Path, target: Path) -> None:
    """The copy has the source's time, which tells how recent its content is."""
    with database.connected(source) as original, database.drafted(target) as draft:
        original.backup(draft)
        # A kill in `mirroring` may have left one, which would be played into the new file.
        target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
    take_time_of(source, target)


def take_time_of(source: Path, target: Path) -> None:
    changed = source.stat().st_mtime_ns
    os.utime(target, ns=(changed, changed))


def todays(directory: Path) -> Path:
    return directory / FOLDER / f"typed-{date.today()}.sqlite"
