"""Copies of a large library's vectors, in files that search can map instead of reading them row by row.

A file is bare float32: row i is the vector of the owner with id i, or zeros. Its name holds the index's
identity, the maker and a checksum. An owner's vector never changes, so an old file is never wrong, only
incomplete. One that fails its checks is not used, and any can be deleted at any time.
"""

import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from photobrowser.atomic import write_atomically
from photobrowser.learning.arrays import Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.store import properties, vectors
from photobrowser.store.database import Database

FOLDER = "vector-cache"
FORMAT_1_FOLDER = "packs"  # its files have no checksum, and serve until the next update
SLACK = 2000  # so many vectors may be missing from a file, and it ends with at least as many spare rows
SAMPLED_ROWS = 32  # are compared with the index whenever a file is opened
_DRAFT = "draft"  # in place of the checksum, until that is known
_BLOCK_WORDS = 128  # of 64 bits. `vectors.CHUNK` rows of any size are a whole number of blocks.
_LENGTH_TOLERANCE = 0.002  # of a unit vector's squared length; rounding to float16 moves it by under 0.001
_BEYOND_FLOAT16 = 0x1FFF  # the bits of a float32 that are zero if it came from a float16


@dataclass(frozen=True)
class FileState:
    """Tells a file from what it was."""

    file: Path
    size: int
    mtime_ns: int

    @classmethod
    def of(cls, file: Path) -> Self:
        status = file.stat()
        return cls(file, status.st_size, status.st_mtime_ns)

    def holds(self) -> bool:
        try:
            return self == self.of(self.file)
        except OSError:
            return False


@dataclass(frozen=True)
class MappedFile:
    rows: Floats  # they can be written to, which does not change the file
    stamp: FileState


def update(db: Database, directory: Path, spaces: Sequence[Space]) -> None:
    """Write the files that lag behind or are damaged, and delete all others.

    Without them search is only slower to start, so a disk that refuses is no failure.
    """
    kept = {_brought_up_to_date(db, directory, space) for space in spaces}
    for file in set((directory / FOLDER).glob("*")) - kept:
        with suppress(OSError):  # Windows keeps a file that is mapped
            file.unlink()
    shutil.rmtree(directory / FORMAT_1_FOLDER, ignore_errors=True)


def mend(db: Database, directory: Path, spaces: Sequence[Space]) -> None:
    """`update`, for a run that has changed nothing: it only checks the files, unless one is damaged."""
    is_damaged = any(
        _checked(db, file, space) is None
        for space in spaces
        for file in _files(db, directory / FOLDER, space)
    )
    if is_damaged or (directory / FORMAT_1_FOLDER).exists():
        update(db, directory, spaces)


def mapped(db: Database, directory: Path, space: Space) -> MappedFile | None:
    """None unless there is a file that passes its checks."""
    return _newest(db, directory / FOLDER, space) or _newest(db, directory / FORMAT_1_FOLDER, space)


def checksum(rows: Floats, before: int = 0) -> int:
    """The CRC-32 of each kilobyte's sum: several times as fast as a CRC of all, and it still tells order."""
    sums = rows.reshape(-1).view("<u8").reshape(-1, _BLOCK_WORDS).sum(axis=1)
    return zlib.crc32(sums.astype("<u8").tobytes(), before)


def _brought_up_to_date(db: Database, directory: Path, space: Space) -> Path | None:
    count, highest = vectors.extent(db, space)
    if count <= SLACK:
        return None
    if found := _newest(db, directory / FOLDER, space):
        file = found.stamp.file
        held = _owners(found.rows)
        del found  # Windows cannot replace a file that is mapped
        missing = _count_stored(db, space, np.setdiff1d(np.arange(1, highest + 1), held, assume_unique=True))
        gone = len(held) + missing - count
        if missing <= SLACK and gone <= SLACK:
            return file
    try:
        return _write(db, directory / FOLDER, space, highest + SLACK)
    except OSError:
        return None


def _count_stored(db: Database, space: Space, owners: Integers) -> int:
    return sum(len(ids) for ids, _ in vectors.chunks(db, space, owners))


def _write(db: Database, folder: Path, space: Space, rows: int) -> Path:
    total = 0

    def content() -> Iterator[bytes]:
        nonlocal total
        for start in range(0, rows + 1, vectors.CHUNK):
            chunk = vectors.load(db, space, np.arange(start, start + vectors.CHUNK)).rows.astype("<f4")
            total = checksum(chunk, total)
            yield chunk.tobytes()

    draft = folder / f"{_stem(db, space)}.{_DRAFT}"
    write_atomically(draft, content())
    return draft.replace(draft.with_suffix(f".{total:08x}"))


def _stem(db: Database, space: Space) -> str:
    return f"{properties.identity(db)}-{space.maker}"


def _files(db: Database, folder: Path, space: Space) -> list[Path]:
    """The newest first. There are several only where an old one could not be deleted."""
    stem = _stem(db, space)
    stamps = []
    for file in folder.glob("*"):
        if file.stem == stem:
            with suppress(OSError):  # an update has just deleted it
                stamps.append(FileState.of(file))
    return [each.file for each in sorted(stamps, key=lambda each: -each.mtime_ns)]


def _newest(db: Database, folder: Path, space: Space) -> MappedFile | None:
    return next(filter(None, (_checked(db, file, space) for file in _files(db, folder, space))), None)


def _checked(db: Database, file: Path, space: Space) -> MappedFile | None:
    try:
        stamp = FileState.of(file)
        rows = np.asarray(np.memmap(file, "<f4", "c")).reshape(-1, space.size)
        if file.parent.name == FORMAT_1_FOLDER:
            is_whole = _are_stored_unit_vectors(rows)
        else:
            is_whole = file.suffix == f".{checksum(rows):08x}"
    except (OSError, ValueError):  # it is gone, empty or cut
        return None
    return MappedFile(rows, stamp) if is_whole and _agrees_with_index(db, space, rows) else None


def _are_stored_unit_vectors(rows: Floats) -> bool:
    """What can be told without a checksum. Format 1 cached only unit vectors, all rounded to float16."""
    if np.bitwise_or.reduce(rows.view("<u4"), axis=None) & _BEYOND_FLOAT16:
        return False
    with np.errstate(all="ignore"):
        squares = np.vecdot(rows, rows)
    return bool(np.all((squares == 0) | (np.abs(squares - 1) < _LENGTH_TOLERANCE)))


def _agrees_with_index(db: Database, space: Space, rows: Floats) -> bool:
    """An index that was put back from a copy keeps its identity, and gives its last ids to other owners."""
    owners = _owners(rows)
    if not len(owners):
        return False
    sample = np.unique(owners[np.linspace(0, len(owners) - 1, SAMPLED_ROWS).astype(int)])
    return all(np.array_equal(rows[ids], stored) for ids, stored in vectors.chunks(db, space, sample))


def _owners(rows: Floats) -> Integers:
    """As search counts them: a vector that begins with 0 is merely read from the index again."""
    return np.flatnonzero(rows[:, 0])
