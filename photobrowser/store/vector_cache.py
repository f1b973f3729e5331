"""Copies of a large library's vectors, in files that search can map instead of reading them row by row.

A pack is bare float32: row i is the vector of the owner with id i, or zeros. An owner's vector never changes,
so an old pack is never wrong, only incomplete. Packs can be deleted at any time.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from photobrowser.atomic import write_atomically
from photobrowser.learning.arrays import Floats
from photobrowser.networks.analyser import Space
from photobrowser.store import properties, vectors
from photobrowser.store.database import Database

FOLDER = "packs"
SLACK = 2000  # so many vectors may be missing from a pack, and it ends with as many spare rows


def update(db: Database, directory: Path, spaces: Sequence[Space]) -> None:
    """Write those that lag behind, and delete all others. Without them, search is only slower to start."""
    kept = set()
    for space in spaces:
        count, highest = vectors.extent(db, space)
        packed, file = _newest(db, directory, space)
        if abs(count - packed) > SLACK:
            file = directory / FOLDER / f"{_stem(db, space)}.{count}"
            with suppress(OSError):
                write_atomically(file, _content(db, space, highest + SLACK))
        kept.add(file)
    for file in set((directory / FOLDER).glob("*")) - kept:
        with suppress(OSError):  # Windows keeps a file that is mapped
            file.unlink()


def mapped(db: Database, directory: Path, space: Space) -> Floats | None:
    """Its rows can be written to, which does not change the file."""
    if file := _newest(db, directory, space)[1]:
        with suppress(OSError, ValueError):
            return np.asarray(np.memmap(file, "<f4", "c")).reshape(-1, space.size)
    return None


def _stem(db: Database, space: Space) -> str:
    return f"{properties.identity(db)}-{space.maker}"


def _newest(db: Database, directory: Path, space: Space) -> tuple[int, Path | None]:
    """How many vectors it holds, and the file."""
    files = (directory / FOLDER).glob(f"{_stem(db, space)}.*")
    return max(
        ((int(each.suffix[1:]), each) for each in files if each.suffix[1:].isdigit()), default=(0, None)
    )


def _content(db: Database, space: Space, rows: int) -> Iterator[bytes]:
    for start in range(0, rows, vectors.CHUNK):
        owners = np.arange(start, min(start + vectors.CHUNK, rows))
        yield vectors.load(db, space, owners).rows.astype("<f4").tobytes()
