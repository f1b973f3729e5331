"""The topics of the photos and captions that came since the last fit. They are few, so adding is cheap."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.store import properties
from photobrowser.store.database import Database

PROPERTY = "recent topics"


@dataclass(frozen=True)
class Recent:
    pairs: Integers  # these three are as in `topics.Assignments`
    numbers: Integers
    counts: Floats
    members: Integers  # each row is the position of a named topic, and a picture that has joined it


def load(db: Database) -> Recent | None:
    fields = properties.get_fields(db, PROPERTY)
    return None if fields is None else Recent(**fields)


def add(db: Database, new: Recent) -> None:
    """In place of what these pictures had."""
    if old := load(db):
        kept = ~np.isin(old.pairs[:, 0], new.pairs[:, 0])
        staying = ~np.isin(old.members[:, 1], new.pairs[:, 0])
        new = Recent(
            np.concatenate([old.pairs[kept], new.pairs]),
            np.concatenate([old.numbers[kept], new.numbers]),
            np.concatenate([old.counts[kept], new.counts]),
            np.concatenate([old.members[staying], new.members]),
        )
    properties.put_fields(db, PROPERTY, vars(new))


def clear(db: Database) -> None:
    db.execute("DELETE FROM properties WHERE name = ?", (PROPERTY,))
