"""The people that photos are tagged with."""

from collections import defaultdict

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos.metadata.description import Kind
from photobrowser.store.database import Database


def photos_by_name(db: Database) -> dict[str, Integers]:
    found = defaultdict(list)
    for name, photo in db.execute("SELECT line, photo FROM lines WHERE kind = ?", (Kind.PERSON,)):
        found[name].append(photo)
    return {name: np.array(photos, np.int64) for name, photos in found.items()}
