"""The parts that a space's vectors are held in: a few as they are, and the others as compact codes."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.store import vector_cache
from photobrowser.store.vector_cache import MappedFile
from photobrowser.store.vector_codes import Codes, row_sums


@dataclass(frozen=True)
class ExactPart:
    owners: Integers
    vectors: Floats
    statistics: Floats

    def joined(self, other: "ExactPart") -> "ExactPart":
        return ExactPart(
            np.concatenate([self.owners, other.owners]),
            np.concatenate([self.vectors, other.vectors]),
            np.concatenate([self.statistics, other.statistics]),
        )

    def products(self, rows: slice, probes: Floats, *, is_rough: bool) -> Floats:
        return probes @ self.vectors[rows].T

    def products_at(self, rows: Integers, probes: Floats) -> Floats:
        return probes @ self.vectors[rows].T

    def vectors_at(self, rows: Integers) -> Floats:
        return self.vectors[rows]


class CodedPart:
    """No code is used unchecked. A file with a wrong one is discarded, and `recode` replaces it."""

    def __init__(self, source: Codes | MappedFile, recode: Callable[[Integers], Codes]) -> None:
        self.file = source if isinstance(source, MappedFile) else None
        self._codes = source.codes if isinstance(source, MappedFile) else source
        self._recode = recode
        self._checked: set[str] = set()
        self._lock = threading.Lock()
        self.owners: Integers = self._codes["owners"].copy()

    @property
    def statistics(self) -> Floats:
        return self._codes["statistics"]

    def products(self, rows: slice, probes: Floats, *, is_rough: bool) -> Floats:
        """A row for each probe. Rough ones are of the 4-bit codes, and the others of the 8-bit ones."""
        name = "nibbles" if is_rough else "bytes"
        codes, every = self._read(name, slice(None))
        multiply = codes.quantiser.nibble_products if is_rough else codes.quantiser.byte_products
        return multiply(every[rows], codes[f"{name} steps"][rows], probes)

    def products_at(self, rows: Integers, probes: Floats) -> Floats:
        codes, chosen = self._read("bytes", rows)
        return codes.quantiser.byte_products(chosen, codes["bytes steps"][rows], probes)

    def vectors_at(self, rows: Integers) -> Floats:
        codes, chosen = self._read("bytes", rows)
        return codes.quantiser.from_bytes(chosen, codes["bytes steps"][rows])

    def _read(self, name: str, rows: Integers | slice) -> tuple[Codes, NDArray[Any]]:
        with self._lock:
            chosen = self._codes[name][rows]
            if self.file and name not in self._checked:
                if not np.array_equal(row_sums(chosen), self._codes[f"{name} sums"][rows]):
                    del chosen
                    self._replace(self.file.entry)
                    return self._codes, self._codes[name][rows]
                if isinstance(rows, slice):
                    self._checked.add(name)
                    self.file.release("owners", "statistics", "bytes sums", "nibbles sums")
                else:
                    self.file.release(name)
            return self._codes, chosen

    def _replace(self, damaged: vector_cache.Entry) -> None:
        self._codes = self._recode(self.owners)
        self.file = None
        vector_cache.discard(damaged.file)  # so that the next indexing run writes it again
