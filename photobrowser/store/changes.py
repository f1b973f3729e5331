"""Which photos have changed. Triggers note each change under a rising number, and keep the last 200,000.

A photo changes when it comes or goes, and with its row, metadata, rating, people, stack or text, and its
picture's size or vectors. Outside this file a number carries its row's random token in its low bits.
"""

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers

MAX_CHANGES = 100_000  # with more, reading everything is about as quick. A new photo makes about ten.
_TOKEN_BITS = 20
_NUMBER = f"number << {_TOKEN_BITS} | token"


def latest(db: Database) -> int:
    """The number of the last change, or 0. It means nothing in an index of another identity."""
    row = db.execute(f"SELECT {_NUMBER} FROM changes ORDER BY number DESC LIMIT 1").fetchone()
    return int(row[0]) if row else 0


def are_known(db: Database, number: int) -> bool:
    """Whether all changes after this one are still there, and few enough to be worth following."""
    row = db.execute(f"SELECT {_NUMBER} FROM changes WHERE number = ?", (_row(number),)).fetchone()
    return number == (row[0] if row else 0) and _row(latest(db)) - _row(number) <= MAX_CHANGES


def since(db: Database, number: int) -> Integers | None:
    """The ids of the photos that have changed after this number, ascending. Some of them may be gone.

    None where they are too many or no longer known, so that everything has to be read.
    """
    if not are_known(db, number):
        return None
    sql = "SELECT group_concat(photo) FROM changes WHERE number > ?"
    return np.unique(decode_integers(db.execute(sql, (_row(number),)).fetchone()[0]))


def _row(number: int) -> int:
    return number >> _TOKEN_BITS
