"""Collections: albums, and the topics and trips that the user named or changed. All are edited alike."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from photobrowser.store.schema import Corrupt
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json

Kind = Literal["topic", "trip", "album"]

_COLUMNS = "name, is_hidden, is_removed, merged_into, details"


@dataclass(frozen=True)
class Origin:
    """A topic or trip as it was found, by which it is known again after the library has changed."""

    name: str = ""
    words: Sequence[str] = ()
    keys: Sequence[str] = ()  # of its pictures, in its order


@dataclass(frozen=True)
class UserCollection:
    id: int
    name: str = ""  # empty where it goes by the name that was found
    is_hidden: bool = False
    is_removed: bool = False
    merged_into: int | None = None
    origin: Origin | None = None  # None for an album, and for a topic that the user made
    query: str = ""  # that such a topic was made from


def of_kind(db: Typed, kind: Kind) -> list[UserCollection]:
    """Oldest first, and without the removed ones."""
    sql = f"SELECT id, {_COLUMNS} FROM collections WHERE kind = ? AND NOT is_removed ORDER BY id"
    return [_from_row(*row) for row in db.execute(sql, (kind,)).fetchall()]


def new_id(db: Typed, kind: Kind) -> int:
    """The collection counts as removed until it is `put`, and so again once that is undone."""
    sql = f"INSERT INTO collections (kind, {_COLUMNS}) VALUES (?, '', 0, 1, NULL, '{{}}')"
    id = db.execute(sql, (kind,)).lastrowid
    assert id
    return id


def put(db: Typed, edit: int, collection: UserCollection) -> None:
    """What it was before becomes history."""
    db.execute(
        f"INSERT INTO earlier_collections (edit, collection, {_COLUMNS}) "
        f"SELECT ?, id, {_COLUMNS} FROM collections WHERE id = ?",
        (edit, collection.id),
    )
    details = json.dumps(
        {"origin": vars(collection.origin)} if collection.origin else {"query": collection.query}
    )
    db.execute(
        f"UPDATE collections SET ({_COLUMNS}) = (?, ?, ?, ?, ?) WHERE id = ?",
        (
            collection.name,
            collection.is_hidden,
            collection.is_removed,
            collection.merged_into,
            details,
            collection.id,
        ),
    )


def put_origin(db: Typed, id: int, origin: Origin) -> None:
    """This is no edit, and leaves no history."""
    db.execute("UPDATE collections SET details = ? WHERE id = ?", (json.dumps({"origin": vars(origin)}), id))


def before(db: Typed, edit: int) -> list[UserCollection]:
    """What must be put to take an edit back."""
    sql = f"SELECT collection, {_COLUMNS} FROM earlier_collections WHERE edit = ? ORDER BY id DESC"
    return [_from_row(*row) for row in db.execute(sql, (edit,))]


def _from_row(
    id: int, name: str, is_hidden: int, is_removed: int, merged_into: int | None, details: str
) -> UserCollection:
    stored: dict[str, Any] = decode_json(details)
    try:
        origin = Origin(**stored["origin"]) if "origin" in stored else None
    except TypeError as error:
        raise Corrupt("a topic's origin is garbled") from error
    query = stored.get("query", "")
    return UserCollection(id, name, bool(is_hidden), bool(is_removed), merged_into, origin, query)
