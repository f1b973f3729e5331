"""Which photos have changed. Triggers note each change under a rising number, and keep the last 200,000.

A photo changes when it comes or goes, and with its row, metadata, rating, stack, text or picture's vectors.
"""

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers

MAX_CHANGES = 100_000  # with more, reading everything is about as quick. A new photo makes about ten.


def latest(db: Database) -> int:
    """The number of the last change, or 0. It means nothing in an index of another identity."""
    return int(db.execute("SELECT coalesce(max(number), 0) FROM changes").fetchone()[0])


def are_known(db: Database, number: int) -> bool:
    """Whether all changes after this one are still there, and few enough to be worth following."""
    return 0 <= latest(db) - number <= MAX_CHANGES


def since(db: Database, number: int) -> Integers | None:
    """The ids of the photos that have changed after this number, ascending. Some of them may be gone.

    None where they are too many or no longer known, so that everything has to be read.
    """
    if not are_known(db, number):
        return None
    sql = "SELECT group_concat(photo) FROM changes WHERE number > ?"
    return np.unique(decode_integers(db.execute(sql, (number,)).fetchone()[0]))
