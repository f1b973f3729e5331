"""A large library's columns in a file, which a reader maps instead of reading every photo from the index.

It has a line of JSON and then the arrays, and its name is the checksum of all that. A reader brings it up
to date from the log, so an old file is never wrong. One that fails its checks is not used, and any can be
deleted.
"""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from photobrowser.atomic import write_atomically
from photobrowser.store import database, photos, properties
from photobrowser.store.columns import reading
from photobrowser.store.columns.table import LISTS, Columns
from photobrowser.store.database import Database

FOLDER = "column-cache"
METHOD = 1  # raise it when a column's meaning changes
MIN_PHOTOS = 5000  # fewer are read from the index in a moment
SLACK = 2000  # so many photos may have changed since the file was written
_ALIGNMENT = 8
_BLOCK = 1 << 20  # bytes


@dataclass(frozen=True, order=True)
class FileState:
    mtime_ns: int
    size: int
    file: Path

    @classmethod
    def of(cls, file: Path) -> Self | None:
        with suppress(OSError):  # an update has just deleted it
            status = file.stat()
            return cls(status.st_mtime_ns, status.st_size, file)
        return None

    def is_disturbed(self) -> bool:
        """A mapping shows whatever is written into its file later. Deleting the file leaves it as it is."""
        return self.of(self.file) not in (self, None)


def update(directory: Path) -> None:
    """Write the file if it is missing, damaged or far behind, and delete all others.

    Without it a library is only slower to open, so a disk that refuses is no failure.
    """
    with database.read_transaction(directory) as db:
        kept = _brought_up_to_date(db, directory) if (photos.newest(db) or 0) >= MIN_PHOTOS else None
    for file in set((directory / FOLDER).glob("*")) - {kept}:
        with suppress(OSError):  # Windows keeps a file that is mapped
            file.unlink()


def mapped(db: Database, directory: Path) -> tuple[Columns, FileState] | None:
    """The newest file that passes its checks. There are several only where one could not be deleted."""
    for state in sorted(filter(None, map(FileState.of, (directory / FOLDER).glob("*"))), reverse=True):
        if (columns := _checked(db, state.file)) is not None:
            return columns, state
    return None


def _brought_up_to_date(db: Database, directory: Path) -> Path | None:
    earlier, state = mapped(db, directory) or (None, None)
    changed = None if earlier is None else reading.changed_since(db, earlier)
    if state and changed is not None and len(changed) <= SLACK:
        return state.file
    content = _content(db, reading.current(db, earlier))
    file = directory / FOLDER / _name(content)
    try:
        write_atomically(file, content)
    except OSError:
        return state.file if state else None
    return file


def _content(db: Database, columns: Columns) -> list[Any]:
    arrays = columns.arrays().values()
    header = {
        "kind": _kind(db),
        "change": columns.change,
        "prefixes": list(columns.prefixes.items()),
        "lists": {name: getattr(columns, name) for name in LISTS.values()},
        "lengths": [len(each) for each in arrays],
    }
    line = f"{json.dumps(header)}\n".encode()
    parts = [line, bytes(-len(line) % _ALIGNMENT)]
    return parts + [part for each in arrays for part in (each.data, bytes(-each.nbytes % _ALIGNMENT))]


def _checked(db: Database, file: Path) -> Columns | None:
    try:
        with file.open("rb") as opened:
            # Not through the mapping, so that only the columns in use take up the process's memory.
            if file.name != _name(iter(partial(opened.read, _BLOCK), b"")):
                return None
            opened.seek(0)
            line = opened.readline()
            content = np.asarray(np.memmap(opened, np.uint8, "r"))
        header = json.loads(line)
    except (OSError, ValueError):  # it is gone or empty
        return None
    if header["kind"] != _kind(db):
        return None
    values: dict[str, Any] = {name: tuple(each) for name, each in header["lists"].items()}
    end = len(line)
    for (name, blank), length in zip(Columns().arrays().items(), header["lengths"], strict=True):
        start = end + -end % _ALIGNMENT
        end = start + length * blank.itemsize
        values[name] = content[start:end].view(blank.dtype)
    return Columns(header["change"], dict(header["prefixes"]), **values)


def _name(content: Iterable[Any]) -> str:
    checksum = 0
    for part in content:
        checksum = zlib.crc32(part, checksum)
    return f"{checksum:08x}"


def _kind(db: Database) -> list[Any]:
    """What a file must share with its reader."""
    layout = [f"{name} {each.dtype.str}" for name, each in Columns().arrays().items()]
    return [properties.identity(db), METHOD, *layout]
