"""A text network's table of tokens, which is half of its weights, and stays in the downloaded file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from photobrowser.errors import PhotobrowserError


@dataclass(frozen=True)
class TokenTable:
    path: Path
    start: int  # the byte at which its rows of float32 begin
    width: int

    def rows(self, ids: ArrayLike) -> NDArray[np.float32]:
        """They are read, as a mapped row would keep its neighbours in memory."""
        distinct, positions = np.unique(ids, return_inverse=True)
        rows = np.empty((len(distinct), self.width), "<f4")
        try:
            with self.path.open("rb", buffering=0) as file:
                for id, row in zip(distinct.tolist(), rows, strict=True):
                    file.seek(self.start + id * row.nbytes)
                    row[:] = np.frombuffer(file.read(row.nbytes), "<f4", self.width)
        except (OSError, ValueError) as error:
            raise damaged(self.path) from error
        return rows[positions.reshape(np.shape(ids))]


def damaged(path: Path) -> PhotobrowserError:
    return PhotobrowserError(
        f"The network {path} is missing or damaged. Delete it if it is there, and index the folder again."
    )
