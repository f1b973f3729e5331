"""Some vectors of one space as compact codes, laid out as one record that is written and mapped as it is."""

import zlib
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning import quantising
from photobrowser.learning.arrays import Integers
from photobrowser.learning.quantising import Quantiser
from photobrowser.networks.analyser import Space
from photobrowser.store import spaces, vectors
from photobrowser.store.database import Database

SAMPLE = 1024  # vectors, from which the mean and the deviations are taken
_CODES = "bytes", "nibbles"


def layout(space: Space, count: int) -> np.dtype[Any]:
    width = quantising.width(space.size)
    return np.dtype(
        [
            ("bytes", "i1", (count, width)),
            ("nibbles", "u1", (count, width // 2)),
            ("mean", "<f4", (space.size,)),
            ("deviation", "<f4", (space.size,)),
            ("owners", "<i4", (count,)),  # ascending
            ("statistics", "<f4", (count,)),  # as `spaces.statistic` gives them
            *((f"{codes} steps", "<f4", (count,)) for codes in _CODES),
            *((f"{codes} sums", "<u4", (count,)) for codes in _CODES),  # each row's checksum
        ]
    )


@dataclass(frozen=True)
class Codes:
    record: NDArray[Any]  # of no dimensions

    @classmethod
    def read(cls, db: Database, space: Space, owners: Integers) -> Self:
        """Of these owners, in ascending order. One that has no vector any more is coded as zero."""
        record = np.zeros((), layout(space, len(owners)))
        record["owners"] = owners
        quantiser = Quantiser.fit(vectors.load(db, space, owners[:: 1 + len(owners) // SAMPLE]).rows)
        record["mean"] = quantiser.mean
        record["deviation"] = quantiser.deviation
        for start in range(0, len(owners), vectors.CHUNK):
            rows = slice(start, start + vectors.CHUNK)
            chunk = vectors.load(db, space, owners[rows]).rows
            record["statistics"][rows] = spaces.statistic(space, chunk)
            for name, code in zip(_CODES, (quantiser.to_bytes, quantiser.to_nibbles), strict=True):
                record[name][rows], record[f"{name} steps"][rows] = code(chunk)
                record[f"{name} sums"][rows] = row_sums(record[name][rows])
        return cls(record)

    def __getitem__(self, field: str) -> NDArray[Any]:
        return self.record[field]

    def __len__(self) -> int:
        return len(self["owners"])

    @property
    def quantiser(self) -> Quantiser:
        return Quantiser(self["mean"], self["deviation"])

    @property
    def content(self) -> NDArray[np.uint8]:
        return self.record.reshape(1).view(np.uint8)

    def span(self, field: str) -> tuple[int, int]:
        """In bytes."""
        start = self[field].ctypes.data - self.record.ctypes.data
        return start, start + self[field].nbytes

    def checksum(self) -> int:
        """Of all but the codes. The sums among that vouch for each code, when it is read."""
        return zlib.crc32(self.content[sum(self[name].nbytes for name in _CODES) :].data)


def row_sums(codes: NDArray[Any]) -> NDArray[np.uint32]:
    sums: NDArray[np.uint32] = np.einsum("ij->i", codes.view("<u4"))
    return sums
