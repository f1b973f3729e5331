"""What finding trips reads of the index, beside the catalogue and the places."""

import json
from collections.abc import Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store import photos
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers


def keys_or_stamps(db: Database, ids: Sequence[int]) -> list[str]:
    """What each photo is known by wherever it moves: its picture key, or until it is analysed its stamp."""
    return [
        each.key if each.key and each.picture else each.stamp for each in photos.records_with_ids(db, ids)
    ]


def photos_known_by(db: Database, keys_or_stamps: Sequence[str]) -> Integers:
    sql = """SELECT group_concat(photos.id) FROM pictures JOIN photos ON picture = pictures.id
        WHERE key IN (SELECT value FROM json_each(?))"""
    (ids,) = db.execute(sql, (json.dumps(list(keys_or_stamps)),)).fetchone()
    stamps = [each for each in keys_or_stamps if " " in each]
    stamped = [each.id for each in photos.records_with_stamps(db, stamps)] if stamps else []
    return np.concatenate([decode_integers(ids), np.array(stamped, np.int64)])
