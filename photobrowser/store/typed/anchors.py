"""Anchors. Each follows one photo, and all that is typed or marked about the photo points at it."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from photobrowser.store import roots
from photobrowser.store.settings import MAIN_ROOT
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path

MAX_LOOKED_UP = 2000  # paths; reading all anchors is then about as quick


class Owed(IntEnum):
    """What is still to be written to a photo's sidecar. The numbers are stored."""

    NOTHING = 0
    CAPTION = 1
    FIELDS = 2  # those that format 1's release left out, if the sidecar still holds the caption


@dataclass(frozen=True)
class Anchor:
    """schemas/typed-2.sql says what the fields mean."""

    id: int
    path: str
    key: str | None = None
    stamp: str | None = None
    camera: str | None = None
    camera_time: str | None = None
    copies: int = 0
    is_waiting: bool = False
    stranger: str | None = None
    sidecar_seen: str = ""
    sidecar_owed: Owed = Owed.NOTHING


_COLUMNS = (
    "root, path, key, stamp, camera, camera_time, copies, is_waiting, stranger, sidecar_seen, sidecar_owed"
)


def add(db: Typed, path: str) -> Anchor:
    cursor = db.execute("INSERT INTO anchors (root, path) VALUES (?, ?)", _split(db, path))
    assert cursor.lastrowid
    return Anchor(cursor.lastrowid, path)


def put(db: Typed, anchor: Anchor) -> Anchor:
    _, path, *rest = vars(anchor).values()
    values = (*_split(db, path), *rest)
    marks = ", ".join("?" * len(values))
    db.execute(f"UPDATE anchors SET ({_COLUMNS}) = ({marks}) WHERE id = ?", (*values, anchor.id))
    return anchor


def get(db: Typed, anchor: int) -> Anchor:
    """Also one of an inactive root, as an edit can be undone after its folder has left."""
    return _select(db, "WHERE id = ?", [anchor], db.prefixes | db.inactive_prefixes)[0]


def every(db: Typed) -> list[Anchor]:
    """Newest first."""
    return _select(db, "", [])


def of_inactive_roots(db: Typed) -> list[Anchor]:
    """Newest first. Their folders have left the library, so `every`, `at` and `waiting` leave them out."""
    return _select(db, "", [], db.inactive_prefixes) if db.inactive_prefixes else []


def at(db: Typed, path: str) -> list[Anchor]:
    """The anchors last seen at this path, which may be of different pictures."""
    return _select(db, "WHERE root = ? AND path = ?", roots.split(db.prefixes, path))


def with_keys(db: Typed, keys: Collection[str]) -> list[Anchor]:
    """Those of these pictures, also in inactive roots."""
    condition = "WHERE key IN (SELECT value FROM json_each(?))"
    return _select(db, condition, [json.dumps(list(keys))], db.prefixes | db.inactive_prefixes)


def has_any_without_key(db: Typed, stamps: Collection[str]) -> bool:
    """Whether an anchor knows its photo only by one of these stamps."""
    sql = "SELECT 1 FROM anchors WHERE key IS NULL AND stamp IN (SELECT value FROM json_each(?))"
    return db.execute(sql, (json.dumps(list(stamps)),)).fetchone() is not None


def anchored_paths(db: Typed, paths: Collection[str]) -> set[str]:
    """Those of these paths at which an anchor was last seen."""
    if len(paths) > MAX_LOOKED_UP:
        return {anchor.path for anchor in every(db)}.intersection(paths)
    return {path for path in paths if at(db, path)}


def waiting(db: Typed) -> list[Anchor]:
    return _select(db, "WHERE is_waiting", [])


def preview(db: Typed, anchor: int) -> bytes | None:
    return db.execute("SELECT preview FROM anchors WHERE id = ?", (anchor,)).fetchone()[0]


def put_preview(db: Typed, anchor: int, jpeg: bytes | None) -> None:
    db.execute("UPDATE anchors SET preview = ? WHERE id = ?", (jpeg, anchor))


def remove(db: Typed, anchor: int) -> None:
    db.execute("DELETE FROM anchors WHERE id = ?", (anchor,))


def _split(db: Typed, path: str) -> tuple[int, bytes]:
    root, rest = roots.split(db.prefixes, path)
    return roots.split(db.inactive_prefixes, path) if root == MAIN_ROOT else (root, rest)


def _select(
    db: Typed, condition: str, values: Sequence[Any], prefixes: roots.Prefixes | None = None
) -> list[Anchor]:
    prefixes = prefixes or db.prefixes
    rows = db.execute(f"SELECT id, {_COLUMNS} FROM anchors {condition} ORDER BY id DESC", values)
    return [
        Anchor(id, prefixes[root] + decode_path(path), *rest)
        for id, root, path, *rest in rows
        if root in prefixes
    ]
