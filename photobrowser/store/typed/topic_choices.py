"""What the user made of topics: names, merges, topics of their own, and the photos put in or taken out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from photobrowser.store.schema import Corrupt
from photobrowser.store.typed.annotations import IN_TOPIC, OUT_OF_TOPIC
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json, decode_path

_COLUMNS = "name, is_hidden, is_removed, merged_into, details"


@dataclass(frozen=True)
class Origin:
    """A topic as a fit found it, by which it is known again after another fit."""

    name: str = ""
    words: Sequence[str] = ()
    keys: Sequence[str] = ()  # of its pictures, in its order


@dataclass(frozen=True)
class TopicChoice:
    id: int
    name: str = ""  # empty where it goes by the name that was found
    is_hidden: bool = False
    is_removed: bool = False
    merged_into: int | None = None
    origin: Origin | None = None  # None for a topic that the user made
    query: str = ""  # that it was made from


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
    topics: Sequence[TopicChoice]  # oldest first, and without the removed ones
    marks: Sequence[Mark]  # a made topic's photos are in its order


def read(db: Typed) -> TopicChoices:
    rows = db.execute(
        f"SELECT id, {_COLUMNS} FROM collections WHERE kind = 'topic' AND NOT is_removed ORDER BY id"
    )
    return TopicChoices([_choice(*row) for row in rows.fetchall()], _marks(db))


def new_id(db: Typed, kind: Literal["topic", "trip", "album"]) -> int:
    """The collection counts as removed until it is `put`, and so again once that is undone."""
    id = db.execute(f"INSERT INTO collections (kind, {_COLUMNS}) VALUES (?, '', 0, 1, NULL, '{{}}')", (kind,))
    assert id.lastrowid
    return id.lastrowid


def put(db: Typed, edit: int, choice: TopicChoice) -> None:
    """What it was before becomes history."""
    db.execute(
        f"INSERT INTO earlier_collections (edit, collection, {_COLUMNS}) "
        f"SELECT ?, id, {_COLUMNS} FROM collections WHERE id = ?",
        (edit, choice.id),
    )
    details = json.dumps({"origin": vars(choice.origin)} if choice.origin else {"query": choice.query})
    db.execute(
        f"UPDATE collections SET ({_COLUMNS}) = (?, ?, ?, ?, ?) WHERE id = ?",
        (choice.name, choice.is_hidden, choice.is_removed, choice.merged_into, details, choice.id),
    )


def put_origin(db: Typed, id: int, origin: Origin) -> None:
    """This is no edit, and leaves no history."""
    db.execute("UPDATE collections SET details = ? WHERE id = ?", (json.dumps({"origin": vars(origin)}), id))


def before(db: Typed, edit: int) -> list[TopicChoice]:
    """What must be put to take an edit back."""
    sql = f"SELECT collection, {_COLUMNS} FROM earlier_collections WHERE edit = ? ORDER BY id DESC"
    return [_choice(*row) for row in db.execute(sql, (edit,))]


def _choice(
    id: int, name: str, is_hidden: int, is_removed: int, merged_into: int | None, details: str
) -> TopicChoice:
    stored: dict[str, Any] = decode_json(details)
    try:
        origin = Origin(**stored["origin"]) if "origin" in stored else None
    except TypeError as error:
        raise Corrupt("a topic's origin is garbled") from error
    query = stored.get("query", "")
    return TopicChoice(id, name, bool(is_hidden), bool(is_removed), merged_into, origin, query)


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
