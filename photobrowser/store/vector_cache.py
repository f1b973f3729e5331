"""A large library's vectors as compact codes, in files that search maps instead of reading them row by row.

A space has several files, each with the codes of some owners. None is changed once it is written: new vectors
get a new file, which takes in the smaller ones. An owner's vector never changes, so an old file is never
wrong, only incomplete. One that fails its checks is not used, and any can be deleted at any time.
"""

import mmap
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from photobrowser.atomic import write_atomically
from photobrowser.learning.arrays import Integers
from photobrowser.networks.analyser import Space
from photobrowser.store import properties, spaces, vector_codes, vectors
from photobrowser.store.database import Database
from photobrowser.store.vector_codes import Codes
from photobrowser.system import mappings

FOLDER = "vector-cache"
FORMAT_1_FOLDER = "packs"  # its files are not read
SLACK = 2000  # so many of a space's vectors may be in no file
MAX_ROWS = 131_072  # of a file. Each mapped file holds a descriptor, and macOS gives a process 256.
SAMPLED_ROWS = 16  # are compared with the index whenever a file is opened
MIN_LEFT = 0.6  # the share of those that the index must still have, or the file is written again
_STATISTIC_TOLERANCE = 1e-4  # another processor rounds otherwise


@dataclass(frozen=True)
class Entry:
    """A file as its folder lists it."""

    file: Path
    count: int
    checksum: int
    size: int
    mtime_ns: int

    @classmethod
    def of(cls, file: Path) -> Self | None:
        named = re.fullmatch(r"\.(\d{1,6})-([0-9a-f]{8})", file.suffix)
        with suppress(OSError):  # an update has just deleted it
            if named and 0 < int(named[1]) <= MAX_ROWS:
                status = file.stat()
                return cls(file, int(named[1]), int(named[2], 16), status.st_size, status.st_mtime_ns)
        return None

    def is_disturbed(self) -> bool:
        """A mapping shows whatever is written into its file later. Deleting the file leaves it as it is."""
        return self.of(self.file) not in (self, None)


@dataclass(frozen=True)
class MappedFile:
    entry: Entry
    codes: Codes  # whoever reads a code checks it against its sum
    mapping: mmap.mmap
    share_left: float  # of its vectors that the index still has, as estimated

    def release(self, *fields: str) -> None:
        """Give back the pages of fields that will not be read whole again."""
        for field in fields:
            mappings.release(self.mapping, *self.codes.span(field))


def update(db: Database, directory: Path, scanned: Sequence[Space]) -> None:
    """Write what the files lack, and delete all others. It reads none of the codes that are there."""
    kept = {file for space in scanned for file in _brought_up_to_date(db, directory, space)}
    for file in set((directory / FOLDER).glob("*")) - kept:
        discard(file)
    shutil.rmtree(directory / FORMAT_1_FOLDER, ignore_errors=True)


def portions(owners: Integers) -> list[Integers]:
    """The owners in parts that each fit a file."""
    return np.array_split(owners, -(-len(owners) // MAX_ROWS))


def discard(file: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is mapped, until a later update
        file.unlink()


def entries(db: Database, directory: Path, space: Space) -> list[Entry]:
    """The largest first. They share owners only where an old one could not be deleted."""
    stem = _stem(db, space)
    found = filter(None, (Entry.of(file) for file in (directory / FOLDER).glob("*") if file.stem == stem))
    return sorted(found, key=lambda entry: (-entry.count, entry.file))


def mapped(db: Database, space: Space, entry: Entry) -> MappedFile | None:
    """None unless it passes its checks."""
    layout = vector_codes.layout(space, entry.count)
    try:
        with entry.file.open("rb") as file:
            mapping = mmap.mmap(file.fileno(), layout.itemsize, access=mmap.ACCESS_READ)
    except (OSError, ValueError):  # it is gone or cut
        return None
    codes = Codes(np.frombuffer(mapping, layout).reshape(()))
    share_left = _share_left(db, space, codes) if codes.checksum() == entry.checksum else None
    return None if share_left is None else MappedFile(entry, codes, mapping, share_left)


def _share_left(db: Database, space: Space, codes: Codes) -> float | None:
    """The share of the codes whose vectors the index still has. None if it contradicts them.

    An index that was put back from a copy keeps its identity, and gives its last ids to other owners.
    """
    owners = codes["owners"]
    if owners[-1] > vectors.highest(db, space):
        return None
    rows = np.unique(np.linspace(0, len(owners) - 1, SAMPLED_ROWS).astype(int))
    stored = vectors.load(db, space, owners[rows])
    rows, sample = rows[stored.present], stored.rows[stored.present]
    sums = vector_codes.row_sums(codes.quantiser.to_bytes(sample)[0])
    statistics = spaces.statistic(space, sample)
    agrees = np.array_equal(sums, codes["bytes sums"][rows]) and np.allclose(
        statistics, codes["statistics"][rows], atol=_STATISTIC_TOLERANCE, equal_nan=True
    )
    return float(stored.present.mean()) if agrees else None


def _brought_up_to_date(db: Database, directory: Path, space: Space) -> list[Path]:
    """Without the files search is only slower to start, so a disk that refuses is no failure."""
    is_lacking = np.ones(vectors.highest(db, space) + 1, bool)
    kept = {}
    for file, owners in _sound_files(db, directory, space):
        if is_lacking[owners].any():
            kept[file] = owners
            is_lacking[owners] = False
    new = vectors.having(db, space, np.flatnonzero(is_lacking))
    if len(new) <= SLACK:
        return list(kept)
    merged = []
    for file, owners in reversed(kept.items()):
        if len(owners) <= len(new) and len(owners) + len(new) <= MAX_ROWS:
            new = np.union1d(new, vectors.having(db, space, owners))
            merged.append(file)
    written = []
    try:
        for owners in portions(new):
            written.append(_write(db, directory, space, owners))
    except OSError:
        merged = []
    return [file for file in kept if file not in merged] + written


def _sound_files(db: Database, directory: Path, space: Space) -> Iterator[tuple[Path, Integers]]:
    """With their owners. None stays mapped, as Windows could not delete it."""
    for entry in entries(db, directory, space):
        found = mapped(db, space, entry)
        if found and found.share_left >= MIN_LEFT:
            yield entry.file, found.codes["owners"].copy()


def _write(db: Database, directory: Path, space: Space, owners: Integers) -> Path:
    codes = Codes.read(db, space, owners)
    file = directory / FOLDER / f"{_stem(db, space)}.{len(owners)}-{codes.checksum():08x}"
    write_atomically(file, (part.tobytes() for part in np.array_split(codes.content, 16)))
    return file


def _stem(db: Database, space: Space) -> str:
    return f"{properties.identity(db)}-{space.maker}"
