"""Deleting the vectors of pictures and texts that are gone, without reading the others."""

from collections.abc import Sequence

from photobrowser.store.database import Database
from photobrowser.store.values import among


def remove_vectors(db: Database, kind: str, owners: Sequence[int]) -> None:
    """By whichever maker."""
    maker = ""
    sql = "SELECT min(maker) FROM vectors WHERE kind = ? AND maker > ?"
    while owners and (maker := db.execute(sql, (kind, maker)).fetchone()[0]):
        db.execute(
            f"DELETE FROM vectors WHERE kind = ? AND maker = ? AND {among('owner', owners)}", (kind, maker)
        )
