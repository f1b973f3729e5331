"""Which anchors have changed, in the photo that they follow or in what is typed about it."""

import sqlite3
from typing import NamedTuple

KEPT = 10_000  # changes; after more than these, all marks are read again
_PHOTO = "{0}.root, {0}.path, {0}.key, {0}.stamp, {0}.is_waiting"
_NOTED = {
    "INSERT ON main.annotations": ["new.anchor"],
    "UPDATE ON main.annotations": ["old.anchor", "new.anchor"],
    "DELETE ON main.annotations": ["old.anchor"],
    f"UPDATE ON main.anchors WHEN ({_PHOTO.format('old')}) IS NOT ({_PHOTO.format('new')})": ["new.id"],
    "DELETE ON main.anchors": ["old.id"],
}


class Change(NamedTuple):
    id: int
    token: int


def watch(db: sqlite3.Connection) -> None:
    """Note what this connection changes. The triggers are temporary, as a backup's would note it again."""
    for number, (event, anchors) in enumerate(_NOTED.items()):
        values = ", ".join(f"({each}, random())" for each in anchors)
        db.execute(
            f"CREATE TEMP TRIGGER noted_{number} AFTER {event} "
            f"BEGIN INSERT INTO anchor_changes (anchor, token) VALUES {values}; END"
        )
    db.execute(
        "CREATE TEMP TRIGGER bounded AFTER INSERT ON main.anchor_changes "
        f"BEGIN DELETE FROM anchor_changes WHERE id <= new.id - {KEPT}; END"
    )


def latest(db: sqlite3.Connection) -> Change | None:
    row = db.execute("SELECT id, token FROM anchor_changes ORDER BY id DESC LIMIT 1").fetchone()
    return Change(*row) if row else None


def since(db: sqlite3.Connection, change: Change | None) -> set[int] | None:
    """None where that change is too old, or is not of this file, which may have been put back."""
    sql = "SELECT 1 FROM anchor_changes WHERE id = ? AND token = ?"
    if change is None or not db.execute(sql, change).fetchone():
        return None
    return {anchor for (anchor,) in db.execute("SELECT anchor FROM anchor_changes WHERE id > ?", [change.id])}
