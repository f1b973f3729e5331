"""Commits of what no part of settling reads, such as the text in pictures.

A library counts as settled at one revision, and an open window searches again at each new one.
"""

from photobrowser.store import database, properties
from photobrowser.store.database import Database

SETTLED = "settled"  # the property: a list that begins with that revision


def commit_unseen(db: Database) -> None:
    """The revision stays, so those who hold a snapshot see the change only with a later one."""
    db.committed_changes = db.total_changes
    database.commit(db)


def commit_seen(db: Database) -> None:
    """The revision rises, and a library that was settled stays so."""
    database.begin(db)
    revision = properties.revision(db)
    settled = properties.get(db, SETTLED)
    if settled and settled[0] == revision:
        properties.put(db, SETTLED, [revision + 1, *settled[1:]])
    properties.put(db, "revision", revision + 1)
    commit_unseen(db)
