"""Vectors of pictures and of writings, each under the name of what made it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.store.database import Database

CHUNK = 1024  # rows read at a time


@dataclass(frozen=True)
class Space:
    kind: Literal["picture", "writing"]
    maker: str
    size: int


@dataclass(frozen=True)
class Vectors:
    """One row for each owner asked for. Those without a vector are zero and not `present`."""

    rows: Floats
    present: Flags


def put(db: Database, space: Space, owners: Sequence[int], rows: Floats) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)",
        (
            (space.kind, space.maker, int(owner), row.tobytes())
            for owner, row in zip(owners, rows.astype("<f2"), strict=True)
        ),
    )


def one(db: Database, space: Space, owner: int) -> Floats | None:
    row = db.execute(
        "SELECT data FROM vectors WHERE kind = ? AND maker = ? AND owner = ?",
        (space.kind, space.maker, owner),
    ).fetchone()
    return None if row is None else np.frombuffer(row[0], "<f2").astype(np.float32)


def load(db: Database, space: Space, owners: Integers) -> Vectors:
    """`owners` holds each id once; 0 stands for no owner."""
    rows, present = np.zeros((len(owners), space.size), np.float32), np.zeros(len(owners), bool)
    place = np.full(int(owners.max(initial=0)) + 1, -1)
    place[owners] = np.arange(len(owners))
    for ids, chunk in _chunks(db, space, len(place) - 1):
        wanted = place[ids] >= 0
        rows[place[ids[wanted]]] = chunk[wanted]
        present[place[ids[wanted]]] = True
    return Vectors(rows, present)


def lacking(db: Database, space: Space) -> list[int]:
    """The pictures or writings in use that have no vector in this space, newest photo first."""
    found = db.execute(
        f"""SELECT {space.kind} FROM photos WHERE {space.kind} NOT NULL AND failure IS NULL AND NOT EXISTS
            (SELECT 1 FROM vectors WHERE kind = ? AND maker = ? AND owner = {space.kind})
            GROUP BY {space.kind} ORDER BY max(moment) DESC""",
        (space.kind, space.maker),
    )
    return [owner for (owner,) in found]


def clear(db: Database, space: Space) -> None:
    db.execute("DELETE FROM vectors WHERE kind = ? AND maker = ?", (space.kind, space.maker))


def _chunks(db: Database, space: Space, last: int) -> Iterator[tuple[Integers, Floats]]:
    cursor = db.execute(
        "SELECT owner, data FROM vectors WHERE kind = ? AND maker = ? AND owner <= ?",
        (space.kind, space.maker, last),
    )
    while found := cursor.fetchmany(CHUNK):
        ids, blobs = zip(*found, strict=True)
        yield np.array(ids), np.frombuffer(b"".join(blobs), "<f2").reshape(len(ids), space.size)
