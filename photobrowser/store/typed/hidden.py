"""The anchors of hidden photos."""

from typing import NamedTuple

from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import HIDDEN, SPARE
from photobrowser.store.values import decode_path


class HiddenAnchor(NamedTuple):
    id: int
    path: str
    key: str | None
    stamp: str | None
    copies: int
    is_waiting: bool
    is_spare: bool


def anchors(db: Typed) -> list[HiddenAnchor]:
    """All of them, but for one that waits while another anchor has its picture."""
    rows = db.execute(
        """SELECT anchor, root, path, key, stamp, copies, is_waiting, value = ?
           FROM annotations JOIN anchors ON anchors.id = anchor WHERE kind = ? AND is_current AND value
           AND NOT (is_waiting AND key IN (SELECT key FROM anchors WHERE NOT is_waiting AND key NOT NULL))""",
        (SPARE, HIDDEN),
    )
    return [
        HiddenAnchor(id, db.prefixes[root] + decode_path(path), *rest)
        for id, root, path, *rest in rows
        if root in db.prefixes
    ]
