"""Looking up a few anchors, without reading the others."""

import json
from collections.abc import Collection

from photobrowser.store.typed import anchors
from photobrowser.store.typed.anchors import Anchor
from photobrowser.store.typed.database import Typed

MAX_LOOKED_UP = 2000  # paths; reading all anchors is then about as quick


def with_keys(db: Typed, keys: Collection[str]) -> list[Anchor]:
    """With the resting ones."""
    rows = db.execute(
        "SELECT id FROM anchors WHERE key IN (SELECT value FROM json_each(?))", (json.dumps(list(keys)),)
    )
    return [anchors.get(db, anchor) for (anchor,) in rows.fetchall()]


def has_any_without_key(db: Typed, stamps: Collection[str]) -> bool:
    sql = "SELECT 1 FROM anchors WHERE key IS NULL AND stamp IN (SELECT value FROM json_each(?))"
    return db.execute(sql, (json.dumps(list(stamps)),)).fetchone() is not None


def anchored(db: Typed, paths: Collection[str]) -> set[str]:
    """Those of these names under which an anchor was last seen."""
    if len(paths) > MAX_LOOKED_UP:
        return anchors.paths(db).intersection(paths)
    return {path for path in paths if anchors.at(db, path)}
