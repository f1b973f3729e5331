"""The vectors that search scans: mapped from the vector cache, and topped up from the index.

A small library's are exact. A large one's are 8-bit codes. Where those would take too much memory,
a scan reads the 4-bit codes, and then the 8-bit ones of the best rows.
"""

import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.search import parallel
from photobrowser.search.ordering import leading
from photobrowser.search.vectors.parts import CodedPart, ExactPart
from photobrowser.store import database, properties, spaces, vector_cache, vectors
from photobrowser.store.database import Database
from photobrowser.store.vector_codes import Codes

GROWTH = 1.25  # of a table that is full, so that it is not copied for every new photo
MAX_SCANNED_BYTES = 300_000_000  # of one space's 8-bit codes: 390,000 of SigLIP 2's, or 1.1 million of KCCA's
SPARING_SHARE = 1 / 3  # of that, for a space that weighs little
REFINED = 4096  # rows. Each costs a page fault, which takes as long as scanning a hundred.
BLOCK = 32_768  # rows that one thread scans at a time
HUBNESS_WEIGHT = 0.5  # in choosing rows to refine; the ranker has 0.2 for a sentence and 0.8 for a word

INDEX_REBUILT = "The index has been rebuilt since this search. Search again."

Part = ExactPart | CodedPart


class Matrix:
    """Its parts' rows are numbered through. Row 0 is zero, and stands for every owner that has no vector.

    An owner's vector in one space never changes, so a row once read stays right.
    """

    def __init__(self, db: Database, directory: Path, space: Space) -> None:
        self.space = space
        self._directory = directory
        self._recode = partial(_recoded, directory, properties.identity(db), space)
        self._start_with([])

    @property
    def parts(self) -> list[Part]:
        return [_zeros(self.space, 1), *self._coded, self._exact]

    def rows_of(self, db: Database, owners: Integers) -> Integers:
        self._follow_files(db)
        self._make_room(owners)
        rows = self._row_of_owner[owners]
        new = vectors.having(db, self.space, owners[(rows == 0) & (owners > 0)])
        if not len(new):
            return rows
        self._top_up(db, new)
        return self._row_of_owner[owners]

    def is_disturbed(self) -> bool:
        return any(file.entry.is_disturbed() for part in self._coded if (file := part.file))

    def _follow_files(self, db: Database) -> None:
        """Once indexing has written another file, that holds what was topped up."""
        known = {file.entry: part for part in self._coded if (file := part.file)}
        parts = []
        for entry in vector_cache.entries(db, self._directory, self.space):
            if entry in known:
                parts.append(known[entry])
            elif file := vector_cache.mapped(db, self.space, entry):
                parts.append(CodedPart(file, self._recode))
        if not set(parts) <= set(self._coded):
            self._start_with(parts)

    def _start_with(self, parts: Sequence[CodedPart]) -> None:
        self._row_of_owner = np.zeros(1, np.int32)
        self._coded: list[CodedPart] = []
        self._exact = _zeros(self.space, 0)
        for part in parts:
            self._add(part)

    def _top_up(self, db: Database, new: Integers) -> None:
        if len(self._exact.owners) + len(new) <= vector_cache.SLACK:
            self._exact = self._exact.joined(_exact(self.space, new, vectors.load(db, self.space, new).rows))
            self._number(self._exact.owners)
            return
        portions = vector_cache.portions(np.union1d(self._exact.owners, new))
        for codes in [Codes.read(db, self.space, owners) for owners in portions]:  # all of them, or none
            self._add(CodedPart(codes, self._recode))
        self._exact = _zeros(self.space, 0)

    def _add(self, part: CodedPart) -> None:
        self._number(part.owners)
        self._coded = [*self._coded, part]

    def _number(self, owners: Integers) -> None:
        """Gives these owners the rows after the coded ones."""
        self._make_room(owners)
        first = 1 + sum(len(part.owners) for part in self._coded)
        self._row_of_owner[owners] = np.arange(first, first + len(owners))

    def _make_room(self, owners: Integers) -> None:
        size = len(self._row_of_owner)
        if (needed := int(owners.max(initial=0)) + 1) > size:
            self._row_of_owner = np.pad(self._row_of_owner, (0, int(needed * GROWTH) - size))


class MatrixView:
    """A matrix as seen from the rows of one catalogue. A row without a vector is zero."""

    def __init__(self, space: Space, parts: Sequence[Part], rows: Integers) -> None:
        self._space = space
        self._parts = parts
        self._starts = np.cumsum([0, *(len(part.owners) for part in parts)])
        self._bytes = int(self._starts[-1]) * space.size
        self._rows = rows
        self._is_rough = self._bytes > MAX_SCANNED_BYTES
        self._refines = True
        self._wanted: Flags | None = None
        # Gathered once for this view and all its copies.
        self._statistics = cache(lambda: np.concatenate([part.statistics for part in parts]).take(rows))
        self.size = space.size
        self.present: Flags = rows > 0

    @property
    def hubness(self) -> Floats:
        """Zero in a space of pictures that has no vocabulary."""
        return self._statistics()

    @property
    def meaning_lengths(self) -> Floats:
        """In a space of captions' meanings, as `Vocabulary.meaning_lengths` gives them."""
        return self._statistics()

    def wanting(self, wanted: Flags | None) -> "MatrixView":
        """Its scans also refine the best of these rows, which a narrow filter leaves."""
        if wanted is None or not self._is_rough or wanted.all():
            return self
        view = copy.copy(self)
        view._wanted = wanted
        return view

    def sparing(self) -> "MatrixView":
        """Its scans take to 4 bits sooner, which leaves the memory to a space that counts for more."""
        view = copy.copy(self)
        view._is_rough = self._bytes > SPARING_SHARE * MAX_SCANNED_BYTES
        return view

    def unrefined(self) -> "MatrixView":
        """Its 4-bit scans do not go on to read the best rows in 8 bits."""
        view = copy.copy(self)
        view._refines = False
        return view

    def __getitem__(self, rows: int | Integers) -> Floats:
        wanted = np.atleast_1d(self._rows[rows])
        found = np.empty((len(wanted), self.size), np.float32)
        for part, among, within in self._by_part(wanted):
            found[among] = part.vectors_at(within)
        return found if np.ndim(rows) else found[0]

    def __matmul__(self, other: Floats) -> Floats:
        """With one probe, or with several as columns, in one pass."""
        if other.ndim == 1:
            return self.combined(other[:, np.newaxis], lambda products: products[:, 0])
        return self._scan(other.T, lambda products: products).T

    def combined(self, probes: Floats, combine: Callable[[Floats], Floats]) -> Floats:
        """combine(self @ probes), which makes one value of each row's, without holding all the products."""
        return self._scan(probes.T, lambda products: combine(products.T)[np.newaxis])[0]

    def _scan(self, probes: Floats, finish: Callable[[Floats], Floats]) -> Floats:
        """Here the probes are rows. The products, and what `finish` makes of them, have a column a vector."""
        probes = probes.astype(np.float32)
        if not len(probes):
            return finish(np.zeros((0, len(self._rows)), np.float32))
        values = self._of_all(lambda part, rows: finish(part.products(rows, probes, is_rough=self._is_rough)))
        if self._is_rough and self._refines:
            best = self._best(values)
            for part, among, within in self._by_part(self._rows[best]):
                values[:, best[among]] = finish(part.products_at(within, probes))
        return values

    def _of_all(self, values_of: Callable[[Part, slice], Floats]) -> Floats:
        """Block by block, and in a large library on several cores."""
        blocks = [
            (part, slice(start, start + BLOCK))
            for part in self._parts
            for start in range(0, len(part.owners), BLOCK)
        ]
        spread = parallel.each_of if self._starts[-1] > BLOCK else map
        return np.hstack(list(spread(lambda block: values_of(*block), blocks))).take(self._rows, axis=1)

    def _best(self, values: Floats) -> Integers:
        """The rows that are refined, ascending."""
        sums = values.sum(axis=0)
        if self._space.kind == "picture":
            sums -= HUBNESS_WEIGHT * self.hubness
        sums[~self.present | np.isnan(sums)] = -np.inf
        best = leading(sums, REFINED)
        if self._wanted is None:
            return np.sort(best)
        wanted = np.flatnonzero(self._wanted)
        return np.union1d(best, wanted[leading(sums[wanted], REFINED)])

    def _by_part(self, rows: Integers) -> Iterator[tuple[Part, Integers, Integers]]:
        """Each part that has some of the matrix's rows, with their positions among these and within it."""
        numbers = np.searchsorted(self._starts, rows, "right") - 1
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            among = np.flatnonzero(numbers == number)
            yield self._parts[number], among, rows[among] - self._starts[number]


class Matrices:
    """Those of one index, for all its revisions. Safe for several threads."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._by_space: dict[Space, Matrix] = {}
        self._lock = threading.Lock()

    def view(self, db: Database, space: Space, owners: Integers) -> MatrixView:
        with self._lock:
            if space not in self._by_space:
                self._by_space[space] = Matrix(db, self._directory, space)
            matrix = self._by_space[space]
            rows = matrix.rows_of(db, owners)
            return MatrixView(space, matrix.parts, rows)

    def is_disturbed(self) -> bool:
        """Something has written into a mapped file since it was checked."""
        return any(each.is_disturbed() for each in list(self._by_space.values()))


def _exact(space: Space, owners: Integers, rows: Floats) -> ExactPart:
    rows = rows.astype(np.float32)
    return ExactPart(owners, rows, spaces.statistic(space, rows))


def _zeros(space: Space, count: int) -> ExactPart:
    return _exact(space, np.zeros(count, np.int64), np.zeros((count, space.size)))


def _recoded(directory: Path, identity: str, space: Space, owners: Integers) -> Codes:
    with database.read_transaction(directory) as db:
        if properties.identity(db) != identity:
            raise PhotobrowserError(INDEX_REBUILT)
        return Codes.read(db, space, owners)
