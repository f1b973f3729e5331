"""The marks that photos bear, as one array, brought up to date by the anchors and photos that changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.annotations.marks import with_photos
from photobrowser.store import changes, roots
from photobrowser.store.database import Database
from photobrowser.store.typed import anchor_changes, anchors, marks
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import KINDS, StoredMark

MAX_LOOKED_UP = 10_000  # changed photos; after more than these, all marks are read again
# The kind is a position in `KINDS`. Only the marks of albums have an album.
MARK = np.dtype([(name, np.int64) for name in ("id", "anchor", "photo", "kind", "album", "value")])


@dataclass(frozen=True, eq=False)
class HeldMarks:
    marks: NDArray[Any]  # oldest first
    albums: Mapping[int, str]  # their names, oldest first
    # What they were read from.
    typed_change: anchor_changes.Change | None
    index_change: int
    prefixes: tuple[roots.Prefixes, roots.Prefixes]  # in the settings, and in the index
    is_read_whole: bool = False  # and not from earlier ones

    def of_kind(self, kind: str) -> NDArray[Any]:
        return self.marks.compress(self.marks["kind"] == KINDS.index(kind))


def current(typed: Typed, db: Database, earlier: HeldMarks | None) -> HeldMarks:
    """Bring the earlier ones up to date, or read all. They must be of an index with the same identity."""
    prefixes = typed.prefixes, roots.prefixes(db)
    changed = _changed_anchors(typed, db, earlier) if earlier and earlier.prefixes == prefixes else None
    if earlier is None or changed is None:
        held = _held(db, marks.current(typed))
    elif changed:
        stay = earlier.marks.compress(~np.isin(earlier.marks["anchor"], list(changed)))
        new = _held(db, marks.of_anchors(typed, changed))
        held = np.insert(stay, stay["id"].searchsorted(new["id"]), new)
    else:
        held = earlier.marks
    latest = anchor_changes.latest(typed), changes.latest(db)
    return HeldMarks(held, marks.albums(typed), *latest, prefixes, is_read_whole=changed is None)


def _changed_anchors(typed: Typed, db: Database, earlier: HeldMarks) -> set[int] | None:
    """The anchors that were edited, and those at the path of a changed photo. None where it is not known."""
    edited = anchor_changes.since(typed, earlier.typed_change)
    photos = changes.since(db, earlier.index_change)
    if edited is None or photos is None or len(photos) > MAX_LOOKED_UP:
        return None
    paths = changes.paths(db, earlier.index_change)
    return edited | {anchor.id for path in paths for anchor in anchors.at(typed, path)}


def _held(db: Database, stored: Sequence[StoredMark]) -> NDArray[Any]:
    rows = [
        (mark.id, mark.anchor, photo, KINDS.index(mark.kind), int(mark.subject or 0), mark.value)
        for photo, mark in with_photos(db, stored)
    ]
    return np.array(rows, MARK)
