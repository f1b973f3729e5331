"""Commits that call for no refit, such as those of the text in pictures.

A refit records the revision that it ended at, and any later revision calls for another. An open window also
searches again at each new revision.
"""

from photobrowser.store import database, properties
from photobrowser.store.database import Database

LAST_REFIT = "settled"  # the property: a list that begins with that revision


def commit_unseen(db: Database) -> None:
    """The revision stays, so those who hold a snapshot see the change only with a later one."""
    db.committed_changes = db.total_changes
    database.commit(db)


def commit_seen(db: Database) -> None:
    """The revision rises. If the last refit was up to date, it stays so."""
    database.begin(db)
    revision = properties.revision(db)
    last_refit = properties.get(db, LAST_REFIT)
    if last_refit and last_refit[0] == revision:
        properties.put(db, LAST_REFIT, [revision + 1, *last_refit[1:]])
    properties.put(db, "revision", revision + 1)
    commit_unseen(db)
