"""The everyday words that each picture most likely shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.store import properties
from photobrowser.store.database import Database

PROPERTY = "seen words"
KEPT_WORDS = 24  # of each picture; the others have next to no chance


@dataclass(frozen=True)
class SeenWords:
    """A row for each picture, with its likeliest word first."""

    pictures: Integers
    words: Integers  # positions in `themes.words()`
    chances: Floats
    methods: Sequence[str]  # a way of seeing for each network, the best last
    seen_with: Integers  # for each picture, its method's position counted from 1, or 0 for none

    def of(self, pictures: Integers) -> "SeenWords":
        """A row for each of these. One that has not been seen gets zeros."""
        rows = np.full(max(pictures.max(initial=0), self.pictures.max(initial=0)) + 1, -1)
        rows[self.pictures] = np.arange(len(self.pictures))
        found = rows[pictures]
        words = np.pad(self.words, ((0, 1), (0, 0)))[found]
        chances = np.pad(self.chances, ((0, 1), (0, 0)))[found]
        return SeenWords(pictures, words, chances, self.methods, np.pad(self.seen_with, (0, 1))[found])


def load(db: Database, methods: Sequence[str]) -> SeenWords:
    """Empty where those that are stored were seen in other ways."""
    fields = properties.get_fields(db, PROPERTY)
    if fields and fields["methods"] == list(methods):
        return SeenWords(**fields)
    return none(methods)


def none(methods: Sequence[str]) -> SeenWords:
    words = np.zeros((0, KEPT_WORDS), np.int16)
    return SeenWords(np.zeros(0, np.int64), words, words.astype(np.float16), methods, np.zeros(0, np.int8))


def save(db: Database, fields: dict[str, Any]) -> None:
    properties.put_fields(db, PROPERTY, fields)
