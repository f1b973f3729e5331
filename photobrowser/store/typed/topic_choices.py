"""What the user made of topics: names, merges, topics of their own, and the photos put in or taken out."""

from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.store.typed import collections
from photobrowser.store.typed.annotations import IN_TOPIC, OUT_OF_TOPIC
from photobrowser.store.typed.collections import UserCollection
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path


@dataclass(frozen=True)
class Mark:
    """That a photo was put in a topic or taken out of it. Path, key and stamp are its anchor's."""

    choice: int
    is_in: bool
    anchor: int
    path: str
    key: str | None
    stamp: str | None


@dataclass(frozen=True)
class TopicChoices:
    topics: Sequence[UserCollection]  # oldest first, and without the removed ones
    marks: Sequence[Mark]  # a made topic's photos are in its order


def read(db: Typed) -> TopicChoices:
    return TopicChoices(collections.of_kind(db, "topic"), _marks(db))


def _marks(db: Typed) -> list[Mark]:
    rows = db.execute(
        """SELECT collections.id, annotations.kind, anchor, root, path, key, stamp
           FROM annotations JOIN anchors ON anchors.id = anchor
           JOIN collections ON collections.id = CAST(subject AS INTEGER)
           WHERE annotations.kind IN (?, ?) AND is_current AND value NOT NULL AND NOT is_removed
           ORDER BY value, annotations.id""",
        (IN_TOPIC, OUT_OF_TOPIC),
    )
    return [
        Mark(choice, kind == IN_TOPIC, anchor, db.prefixes[root] + decode_path(path), key, stamp)
        for choice, kind, anchor, root, path, key, stamp in rows
        if root in db.prefixes
    ]
