"""A text network's table of tokens, which is half of its weights, and so stays on disk as rows of float16."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from photobrowser.networks.prepared import PreparedFile

ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class TokenTable:
    file: PreparedFile
    width: int

    def rows(self, ids: ArrayLike) -> NDArray[np.float32]:
        distinct, positions = np.unique(ids, return_inverse=True)
        rows = self.file.load(lambda path: self._read(path, distinct.tolist()))
        return rows[positions.reshape(np.shape(ids))]

    def _read(self, path: Path, ids: list[int]) -> NDArray[np.float32]:
        """They are read, as a mapped row would keep its neighbours in memory."""
        rows = np.empty((len(ids), self.width), "<f2")
        with path.open("rb", buffering=0) as file:
            for id, row in zip(ids, rows, strict=True):
                file.seek(id * row.nbytes)
                row[:] = np.frombuffer(file.read(row.nbytes), "<f2", self.width)
        return rows.astype(np.float32)


def halved(published: Path, start: int, count: int, width: int) -> Iterator[bytes]:
    """The table's content, from so many rows of float32 that begin at this byte of the published file."""
    with published.open("rb") as file:
        file.seek(start)
        for done in range(0, count, ROWS_AT_ONCE):
            values = min(ROWS_AT_ONCE, count - done) * width
            yield np.frombuffer(file.read(4 * values), "<f4").astype("<f2").tobytes()
