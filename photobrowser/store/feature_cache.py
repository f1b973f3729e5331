"""A network's outputs for the files and sentences of training and evaluation, which have no library."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from photobrowser import locations
from photobrowser.learning.arrays import Floats


class FeatureCache:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, key: bytes) -> bytes | None:
        """Little-endian float16."""
        row = self._db.execute("SELECT data FROM features WHERE file = ?", (key,)).fetchone()
        return None if row is None else bytes(row[0])

    def put(self, key: bytes, vector: Floats) -> None:
        data = vector.astype("<f2").tobytes()
        self._db.execute("INSERT OR REPLACE INTO features VALUES (?, ?)", (key, data))


@contextmanager
def opened(network: str) -> Iterator[FeatureCache]:
    file = locations.cache() / f"features-{network}.sqlite"
    with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("CREATE TABLE IF NOT EXISTS features (file BLOB PRIMARY KEY, data BLOB NOT NULL)")
        yield FeatureCache(db)
