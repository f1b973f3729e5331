"""Texts: all that is written about a stack of photos, as lines. Stacks that say the same share one."""

import json

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database


def lines(db: Database, text_id: int) -> list[str]:
    row = db.execute("SELECT lines FROM writings WHERE id = ?", (text_id,)).fetchone()
    return [] if row is None else list(json.loads(row[0]))


def lengths(db: Database) -> tuple[Integers, Integers]:
    """Every text's id, and about how many characters it has."""
    (found,) = db.execute("SELECT json_group_array(json_array(id, length(lines))) FROM writings").fetchone()
    ids, counts = np.array(json.loads(found), np.int64).reshape(-1, 2).T
    return ids, counts


def of_analysed_stacks(db: Database) -> list[tuple[int, int, list[str]]]:
    """Each stack's picture, text (0 for none) and lines, in an order that ignores the library's past."""
    rows = db.execute(
        """SELECT picture, coalesce(writing, 0), coalesce(lines, '[]') FROM photos
           JOIN pictures ON pictures.id = picture LEFT JOIN writings ON writings.id = writing
           WHERE cover IS NULL ORDER BY pictures.key"""
    )
    return [(picture, text_id, json.loads(stored)) for picture, text_id, stored in rows]
