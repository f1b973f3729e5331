"""Vectors of pictures and of writings, each under the name of what made it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.store.database import Database

CHUNK = 1024  # rows read at a time


@dataclass(frozen=True)
class Vectors:
    """One row for each owner asked for. Those without a vector are zero and not `present`."""

    rows: Floats
    present: Flags


def put(db: Database, space: Space, owners: Sequence[int], rows: Floats) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)",
        (
            (_kind(space), space.maker, int(owner), row.tobytes())
            for owner, row in zip(owners, rows.astype("<f2"), strict=True)
        ),
    )


def one(db: Database, space: Space, owner: int) -> Floats | None:
    row = db.execute(
        "SELECT data FROM vectors WHERE kind = ? AND maker = ? AND owner = ?",
        (_kind(space), space.maker, owner),
    ).fetchone()
    return None if row is None else np.frombuffer(row[0], "<f2").astype(np.float32)


def load(db: Database, space: Space, owners: Integers) -> Vectors:
    """0 stands for no owner."""
    wanted, place = np.unique(owners, return_inverse=True)
    rows, present = np.zeros((len(wanted), space.size), np.float32), np.zeros(len(wanted), bool)
    for ids, chunk in chunks(db, space, wanted):
        found = np.searchsorted(wanted, ids)
        rows[found], present[found] = chunk, True
    return Vectors(rows[place], present[place])


def chunks(db: Database, space: Space, owners: Integers) -> Iterator[tuple[Integers, Floats]]:
    """The ids and float16 vectors of those owners that have one."""
    for start in range(0, len(owners), CHUNK):
        found = db.execute(
            "SELECT owner, data FROM vectors WHERE kind = ? AND maker = ? "
            "AND owner IN (SELECT value FROM json_each(?))",
            (_kind(space), space.maker, json.dumps(owners[start : start + CHUNK].tolist())),
        ).fetchall()
        if found:
            ids, blobs = zip(*found, strict=True)
            yield np.array(ids), np.frombuffer(b"".join(blobs), "<f2").reshape(len(ids), space.size)


def lacking(db: Database, space: Space) -> list[int]:
    """The pictures or writings of stacks that have no vector in this space, newest photo first."""
    owner = _kind(space)
    found = db.execute(
        f"""SELECT {owner} FROM photos WHERE {owner} NOT NULL AND failure IS NULL AND cover IS NULL
            AND NOT EXISTS (SELECT 1 FROM vectors WHERE kind = ? AND maker = ? AND owner = {_kind(space)})
            GROUP BY {_kind(space)} ORDER BY max(moment) DESC""",
        (_kind(space), space.maker),
    )
    return [owner for (owner,) in found]


def _kind(space: Space) -> str:
    return "writing" if space.kind == "text" else space.kind


def has_any(db: Database, space: Space) -> bool:
    sql = "SELECT 1 FROM vectors WHERE kind = ? AND maker = ? LIMIT 1"
    return db.execute(sql, (_kind(space), space.maker)).fetchone() is not None


def extent(db: Database, space: Space) -> tuple[int, int]:
    """How many there are, and the highest owner."""
    sql = "SELECT count(*), coalesce(max(owner), 0) FROM vectors WHERE kind = ? AND maker = ?"
    count, highest = db.execute(sql, (_kind(space), space.maker)).fetchone()
    return count, highest
