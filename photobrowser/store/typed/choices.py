"""What the user chose for the library as a whole: names of topics, and saved searches."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json


@dataclass(frozen=True)
class TopicChoice:
    id: int
    words: list[str]
    name: str
    is_hidden: bool


def topic_choices(db: Typed) -> list[TopicChoice]:
    rows = db.execute("SELECT id, details, name, is_hidden FROM collections WHERE kind = 'topic' ORDER BY id")
    return [
        TopicChoice(id, decode_json(details)["words"], name, bool(is_hidden))
        for id, details, name, is_hidden in rows
    ]


def put_topic_choice(db: Typed, id: int | None, words: Sequence[str], name: str, is_hidden: bool) -> None:
    db.execute(
        "INSERT OR REPLACE INTO collections (id, kind, name, is_hidden, details) "
        "VALUES (?, 'topic', ?, ?, ?)",
        (id, name, is_hidden, json.dumps({"words": list(words)})),
    )


def saved_searches(db: Typed) -> list[str]:
    """Newest first."""
    return [query for (query,) in db.execute("SELECT query FROM saved_searches ORDER BY id DESC")]


def save_search(db: Typed, query: str) -> None:
    db.execute("INSERT OR IGNORE INTO saved_searches (query) VALUES (?)", (query,))


def remove_search(db: Typed, query: str) -> None:
    db.execute("DELETE FROM saved_searches WHERE query = ?", (query,))
