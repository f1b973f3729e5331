"""How wide each stack's picture is for its height."""

import numpy as np

from photobrowser.learning.arrays import Floats
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import pictures
from photobrowser.store.database import Database

USUAL_SHAPE = 4 / 3  # stands in until a photo is analysed


def shapes(snapshot: Snapshot) -> Floats:
    """By row: the upright width divided by the height."""

    def load(db: Database) -> Floats:
        ids, found = pictures.shapes(db)
        wanted = snapshot.catalogue.pictures
        table = np.full(max(ids.max(initial=0), wanted.max(initial=0)) + 1, USUAL_SHAPE, np.float32)
        table[ids] = found
        return table[wanted]

    return snapshot.loaded("shapes", load)
