"""What could not be read or written, kept until it is fixed or gone."""

from collections.abc import Sequence
from enum import StrEnum

from photobrowser.errors import Failure
from photobrowser.store import properties, roots
from photobrowser.store.database import Database
from photobrowser.store.values import decode_json, decode_path


class Kind(StrEnum):
    """The problems that belong to no photo's row. The values name their lists in the index."""

    UNREADABLE_FOLDERS = "unreadable folders"
    OFFLINE_FOLDERS = "offline folders"
    ORPHANED_LIBRARIES = "orphaned libraries"
    UNCOPIED_LIBRARIES = "uncopied libraries"
    VIDEOS = "unread videos"
    DEVICE = "device"
    TABLES = "table warnings"
    ANALYSES = "failed analyses"
    PICTURE_TEXTS = "unread text in pictures"
    WAITING_CAPTIONS = "waiting captions"
    BACKUPS = "backups"
    PASSES = "failed passes"
    SIDECARS = "unwritten sidecars"


def note(db: Database, kind: Kind, found: Sequence[Failure]) -> None:
    """Replace the list of one kind of problem."""
    if list(found) != noted(db, kind):
        properties.put(db, kind, [(each.path, each.reason) for each in found])


def add(db: Database, kind: Kind, found: Sequence[Failure]) -> None:
    """After a look at a part of the library. Those that have passed stay until the next look at all of it."""
    note(db, kind, list(dict.fromkeys([*noted(db, kind), *found])))


def failures(db: Database) -> list[Failure]:
    """Photos and folders that could not be read."""
    rows = db.execute(f"SELECT {roots.PATH}, failure FROM photos WHERE failure NOT NULL ORDER BY path")
    return noted(db, Kind.UNREADABLE_FOLDERS) + [Failure(decode_path(path), reason) for path, reason in rows]


def warnings(db: Database) -> list[Failure]:
    """What is wrong with caption tables, sidecars, and photos that are indexed all the same."""
    rows = db.execute(
        "SELECT warnings FROM metadata JOIN photos ON photo = id WHERE warnings NOT NULL AND failure IS NULL"
    )
    of_photos = sorted(each for (stored,) in rows for each in decode_json(stored))
    others = [each for kind in Kind if kind != Kind.UNREADABLE_FOLDERS for each in noted(db, kind)]
    return list(dict.fromkeys(others + [Failure(*each) for each in of_photos]))


def noted(db: Database, kind: Kind) -> list[Failure]:
    return [Failure(*each) for each in properties.get(db, kind, [])]
