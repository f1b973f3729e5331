"""The stored photos of one folder, read without those of the rest of the library."""

from collections.abc import Iterator
from typing import Any

from photobrowser.store import roots
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path

Row = tuple[str, tuple[Any, ...]]  # a whole path, and the columns that were asked for


def inside(db: Database, prefix: str, columns: str) -> Iterator[Row]:
    """The photos in the folder itself. A sub-folder costs one look-up. `prefix` ends in "/" or is empty."""
    root, folder = roots.locate(db, prefix)
    start: bytes | None = folder
    while start is not None:
        rows = _from(db, root, start, columns)
        start = None
        for row in rows:
            if not row[0].startswith(folder):
                break
            name, slash, _ = row[0][len(folder) :].partition(b"/")
            if slash:
                start = folder + name + b"0"  # the byte after "/"
                break
            yield prefix + decode_path(name), row[1:]


def below(db: Database, prefix: str, columns: str) -> Iterator[Row]:
    """The photos in the folder and its sub-folders, as far as they are of the same root."""
    root, folder = roots.locate(db, prefix)
    for row in _from(db, root, folder, columns):
        if not row[0].startswith(folder):
            break
        yield prefix + decode_path(row[0][len(folder) :]), row[1:]


def _from(db: Database, root: int, start: bytes, columns: str) -> Iterator[tuple[Any, ...]]:
    return db.execute(
        f"SELECT path, {columns} FROM photos WHERE root = ? AND path >= ? ORDER BY path", (root, start)
    )
