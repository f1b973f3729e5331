"""What we have put in sidecars. A sidecar stays behind when its photo is renamed, and must be known again."""

import json
from dataclasses import dataclass
from typing import Any

from photobrowser.photos.metadata.description import Former, SidecarState
from photobrowser.store import roots
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json

_COLUMNS = "key, description, digest, replaced, is_new, former"


@dataclass(frozen=True)
class SidecarWrite:
    """schemas/typed-2.sql says what the fields mean."""

    key: str
    description: str
    digest: str | None = None
    replaced: str = ""
    is_new: bool = False
    former: tuple[Former, ...] = ()


def add(db: Typed, path: str, write: SidecarWrite) -> None:
    if write != latest(db, path):
        sql = f"INSERT INTO sidecar_writes (root, path, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        values = write.key, write.description, write.digest, write.replaced, write.is_new
        db.execute(sql, (*roots.split(db.prefixes, path), *values, json.dumps(write.former)))


def latest(db: Typed, path: str) -> SidecarWrite | None:
    """The last one for a photo of this name."""
    return _newest(db, "root = ? AND path = ?", *roots.split(db.prefixes, path))


def matching(db: Typed, path: str, found: SidecarState) -> SidecarWrite | None:
    """Our write that put this description in the photo's sidecar, if one did.

    Wherever it lies, it is known by the file's bytes, or by its words and our comment. Where another program
    has saved it without the comment, it is known by its words under the name that it was written for.
    """
    if found.digest is None:
        return None
    last = latest(db, path)
    if last and last.digest == found.digest:
        return last
    if same_bytes := _newest(db, "digest = ?", found.digest):
        return same_bytes
    has_last_words = last is not None and last.description == found.description
    if last and has_last_words and found.key in (None, last.key):
        return last
    commented = found.key and _newest(db, "key = ? AND description = ?", found.key, found.description)
    return commented or (last if has_last_words else None)


def _newest(db: Typed, condition: str, *values: Any) -> SidecarWrite | None:
    sql = f"SELECT {_COLUMNS} FROM sidecar_writes WHERE {condition} ORDER BY id DESC LIMIT 1"
    row = db.execute(sql, values).fetchone()
    if row is None:
        return None
    key, description, digest, replaced, is_new, former = row
    return SidecarWrite(
        key, description, digest, replaced, is_new, tuple(map(Former._make, decode_json(former)))
    )
