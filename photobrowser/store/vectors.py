"""Vectors of pictures and of texts, each under the name of what made it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.store import changes
from photobrowser.store.database import Database
from photobrowser.store.schema import Corrupt
from photobrowser.store.values import among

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
            (space.kind, space.maker, int(owner), row.tobytes())
            for owner, row in zip(owners, rows.astype("<f2"), strict=True)
        ),
    )


def one(db: Database, space: Space, owner: int) -> Floats | None:
    row = db.execute(
        "SELECT data FROM vectors WHERE kind = ? AND maker = ? AND owner = ?",
        (space.kind, space.maker, owner),
    ).fetchone()
    return None if row is None else _decoded([row[0]], space)[0].astype(np.float32)


def load(db: Database, space: Space, owners: Integers) -> Vectors:
    """0 stands for no owner."""
    wanted, position = np.unique(owners, return_inverse=True)
    rows = np.zeros((len(wanted), space.size), np.float32)
    present = np.zeros(len(wanted), bool)
    for ids, chunk in chunks(db, space, wanted):
        found = np.searchsorted(wanted, ids)
        rows[found] = chunk
        present[found] = True
    return Vectors(rows[position], present[position])


def chunks(db: Database, space: Space, owners: Integers) -> Iterator[tuple[Integers, Floats]]:
    """The ids and float16 vectors of those owners that have one."""
    for start in range(0, len(owners), CHUNK):
        found = db.execute(
            "SELECT owner, data FROM vectors WHERE kind = ? AND maker = ? "
            "AND owner IN (SELECT value FROM json_each(?))",
            (space.kind, space.maker, json.dumps(owners[start : start + CHUNK].tolist())),
        ).fetchall()
        if found:
            ids, blobs = zip(*found, strict=True)
            yield np.array(ids), _decoded(blobs, space)


def lacking(db: Database, space: Space, since: int | None = None) -> list[int]:
    """The pictures or texts of stacks that have no vector in this space, newest photo first.

    With `since`, only of the photos that have changed since that number.
    """
    owner = space.kind
    found = db.execute(
        f"""SELECT {owner} FROM photos WHERE {owner} NOT NULL AND failure IS NULL AND cover IS NULL
            AND {changes.photo_in("id", since)}
            AND NOT EXISTS (SELECT 1 FROM vectors WHERE kind = ? AND maker = ? AND owner = {owner})
            GROUP BY {owner} ORDER BY max(moment) DESC""",
        (space.kind, space.maker),
    )
    return [owner for (owner,) in found]


def remove(db: Database, space: Space) -> None:
    db.execute("DELETE FROM vectors WHERE kind = ? AND maker = ?", (space.kind, space.maker))


def remove_of_owners(db: Database, kind: str, owners: Sequence[int]) -> None:
    """Of pictures or texts that are gone, by whichever maker. No other vector is read."""
    maker = ""
    sql = "SELECT min(maker) FROM vectors WHERE kind = ? AND maker > ?"
    while owners and (maker := db.execute(sql, (kind, maker)).fetchone()[0]):
        db.execute(
            f"DELETE FROM vectors WHERE kind = ? AND maker = ? AND {among('owner', owners)}", (kind, maker)
        )


def has_any(db: Database, space: Space) -> bool:
    sql = "SELECT 1 FROM vectors WHERE kind = ? AND maker = ? LIMIT 1"
    return db.execute(sql, (space.kind, space.maker)).fetchone() is not None


def highest(db: Database, space: Space) -> int:
    """The highest owner that has a vector, or 0."""
    sql = "SELECT max(owner) FROM vectors WHERE kind = ? AND maker = ?"
    return db.execute(sql, (space.kind, space.maker)).fetchone()[0] or 0


def extent(db: Database, space: Space) -> tuple[int, int]:
    """How many there are, and the highest owner."""
    sql = "SELECT count(*), coalesce(max(owner), 0) FROM vectors WHERE kind = ? AND maker = ?"
    count, highest = db.execute(sql, (space.kind, space.maker)).fetchone()
    return count, highest


def having(db: Database, space: Space, owners: Integers) -> Integers:
    """Those of the owners that have one, ascending. A run of ids costs one look-up, however long it is."""
    if not len(owners):
        return np.zeros(0, np.int64)
    is_asked = np.zeros(int(owners.max()) + 1, bool)
    is_asked[owners] = True
    runs = np.flatnonzero(np.diff(is_asked, prepend=False, append=False)).reshape(-1, 2)
    (found,) = db.execute(
        "SELECT json_group_array(owner) FROM json_each(?) CROSS JOIN vectors WHERE kind = ? AND maker = ? "
        "AND owner >= json_extract(value, '$[0]') AND owner < json_extract(value, '$[1]')",
        (json.dumps(runs.tolist()), space.kind, space.maker),
    ).fetchone()
    return np.sort(np.array(json.loads(found), np.int64))


def _decoded(blobs: Sequence[bytes], space: Space) -> Floats:
    try:
        return np.frombuffer(b"".join(blobs), "<f2").reshape(len(blobs), space.size)
    except (ValueError, TypeError) as error:
        raise Corrupt(f"a vector of {space.maker} has the wrong size") from error
