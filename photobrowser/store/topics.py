"""A library's topic model as the index holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.store import properties
from photobrowser.store.database import Database

NAME, PLACING = "topic model", "topic placing"
KEPT_TOPICS = 8  # of each photo; the others hold next to none of its words


@dataclass(frozen=True)
class TopicModel:
    topic_words: Sequence[Sequence[str]]  # to show, the most telling first
    vocabulary: Sequence[str]  # lemmas: the columns of `written`
    written: Floats  # P(word in a caption | topic)
    inferred: Floats  # P(word inferred from the picture | topic); its columns are the KCCA model's words
    fitted_on: NDArray[np.int64]  # (picture, writing) pairs
    fitted_with: Sequence[Any]  # a change in any of these calls for a new fit

    @cached_property
    def columns(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.vocabulary)}


@dataclass(frozen=True)
class Placing:
    """Each row is one picture's largest topics, the largest first, and how many of its words fall to each."""

    pairs: NDArray[np.int64]  # (picture, writing)
    numbers: Integers
    counts: Floats

    def of(self, pictures: Integers) -> "Placing":
        """A row for each of these. One that has not been placed gets zeros."""
        rows = np.full(max(pictures.max(initial=0), self.pairs[:, 0].max(initial=0)) + 1, -1)
        rows[self.pairs[:, 0]] = np.arange(len(self.pairs))
        arrays = vars(self).values()
        return Placing(*(np.pad(each, ((0, 1), (0, 0))).take(rows[pictures], axis=0) for each in arrays))

    def spread(self, rows: slice, topics: int) -> Floats:
        """The counts of these rows, with a column for every topic."""
        spread = np.zeros((len(self.counts[rows]), topics), np.float32)
        np.put_along_axis(spread, self.numbers[rows], self.counts[rows], axis=1)
        return spread


def load(db: Database) -> TopicModel | None:
    fields = properties.get_fields(db, NAME)
    return None if fields is None else TopicModel(**fields)


def load_placing(db: Database) -> Placing | None:
    fields = properties.get_fields(db, PLACING)
    return None if fields is None else Placing(**fields)


def save(db: Database, model: dict[str, Any] | None, placing: dict[str, Any]) -> None:
    """The fields of each. Without a model, the stored one stays."""
    if model:
        properties.put_fields(db, NAME, model)
    properties.put_fields(db, PLACING, placing)
