"""Keeping the origins of the user's topics up to date, so that one is still known after it has grown."""

from pathlib import Path

import numpy as np

from photobrowser.annotations import topic_matching
from photobrowser.annotations.topic_matching import Found, Sought
from photobrowser.store import database, named_topics, pictures, properties
from photobrowser.store.database import Database
from photobrowser.store.typed import backups, collections, topic_choices
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.collections import Origin
from photobrowser.store.typed.database import Typed

_NEWEST_SEEN = "newest picture that was in a topic"


def renew(db: Database, directory: Path) -> None:
    """After a fit. An origin takes its topic's name, and those of its pictures that are new to the library.

    It takes no others, so a series of fits cannot move it step by step onto something else.
    """
    database.commit(db)  # an edit that holds the lock may be waiting for this connection
    found = [Found(at, each.name, each.words, each.pictures) for at, each in enumerate(named_topics.load(db))]
    seen = properties.get(db, _NEWEST_SEEN, 0)  # 0 in a new index, where no picture can be told to be new
    newest = max([seen, *(int(each.rows.max(initial=0)) for each in found)])
    if typed_database.exists(directory):
        with typed_database.write_transaction(directory) as typed:
            _renew(typed, db, found, seen or newest)
            typed.commit()
            backups.update(directory)
    if seen != newest:
        properties.put(db, _NEWEST_SEEN, newest)
        database.commit(db)


def _renew(typed: Typed, db: Database, found: list[Found], seen: int) -> None:
    chosen = {each.id: each for each in topic_choices.read(typed).topics}
    sought = [
        Sought.of(each, np.array(pictures.in_use_with_keys(db, each.origin.keys), np.int64))
        for each in chosen.values()
        if each.origin
    ]
    for id, topic in topic_matching.match(sought, found).items():
        old = chosen[id].origin
        assert old
        gained = topic.rows[topic.rows > seen] if old.keys else topic.rows
        keys = list(dict.fromkeys([*old.keys, *pictures.keys_of(db, gained.tolist())]))
        if (topic.name, keys) != (old.name, old.keys):
            collections.put_origin(typed, id, Origin(topic.name, topic.words, keys))
