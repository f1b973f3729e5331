"""Giving each search the snapshot of the library's current revision.

A search runs within `Snapshots.reading`, which holds one read transaction for as long as the search takes,
and gives the snapshot of that transaction's revision. In between, the index is closed.

Revisions share the vectors, which is safe as an id is never reused and what it stands for never changes. They
also share the columns of photos that did not change, and each part whose inputs have stayed the same.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from photobrowser.search import catalogue
from photobrowser.search.snapshot import Snapshot, Source, TypedSource, Version
from photobrowser.search.vectors.encoders import Encoders
from photobrowser.search.vectors.matrices import Matrices
from photobrowser.store import changes, database
from photobrowser.store.columns import files, reading
from photobrowser.store.columns.table import Columns
from photobrowser.store.database import Database


class Snapshots:
    """Gives a library's current snapshot, and holds what outlives a revision. Safe for several threads."""

    def __init__(self, directory: Path, typed: TypedSource) -> None:
        self.directory = directory
        self.typed = typed
        self.encoders = Encoders()
        self._latest: dict[bool, Snapshot] = {}  # by whether it is of the hidden photos
        self._columns: Columns | None = None
        self._mapped: files.FileState | None = None  # where those came from
        self._lock = threading.Lock()

    @contextmanager
    def reading(self, sentence: str = "", *, of_hidden: bool = False) -> Iterator[Snapshot]:
        """All that this thread reads of the snapshot within the block is of one revision.

        A sentence's network loads beside the first catalogue, which may have to be read from the index.
        """
        with ExitStack() as stack:
            with self._lock, ThreadPoolExecutor(1) as thread:
                if sentence and not self._latest:
                    thread.submit(self.encoders.sentence, sentence)
                db = stack.enter_context(database.read_transaction(self.directory))
                snapshot = self._latest[of_hidden] = self._of(db, of_hidden)
            with snapshot.read_through(db):
                yield snapshot

    def _of(self, db: Database, of_hidden: bool) -> Snapshot:
        version = Version.read(db, self.directory)
        known = next(iter(self._latest.values()), None)
        if known is None or not self._can_follow(db, known, version):
            self._latest = {}
            self._columns, self._mapped = files.mapped(db, self.directory) or (None, None)
            matrices = Matrices(self.directory)
        else:
            matrices = known.matrices
        latest = self._latest.get(of_hidden)
        if latest is not None and latest.version == version:
            return latest
        if (hidden := self._latest.get(True)) is not None and hidden.version != version:
            del self._latest[True]  # it is seldom asked for, and would hold old columns until then
        self._columns = reading.current(db, self._columns)
        rows = catalogue.of(self._columns, None if latest is None else latest.catalogue, is_hidden=of_hidden)
        carried = {} if latest is None else latest.carried
        source = Source(self.directory, self.typed, self.encoders)
        return Snapshot(source, db, version, rows, matrices, carried, of_hidden)

    def _can_follow(self, db: Database, known: Snapshot, version: Version) -> bool:
        """An index that was put back from a copy keeps its identity, and gives out its last ids again."""
        return (
            known.version.identity == version.identity
            and known.version.revision <= version.revision
            and (self._columns is None or changes.are_known(db, self._columns.change))
            and not known.matrices.is_disturbed()
            and (self._mapped is None or not self._mapped.is_disturbed())
        )
