"""A library's topic model as the index holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.store import named_topics, properties, recent_topics
from photobrowser.store.database import Database

MODEL = "lda model"
ASSIGNMENTS = "topic placing"  # the name that format 1 gave it
METHOD = 3  # raise it when topics are found differently: libraries then fit theirs again
KEPT_TOPICS = 8  # of each photo; the others hold next to none of its words


@dataclass(frozen=True)
class TopicModel:
    vocabulary: Sequence[str]  # lemmas and phrases of them, written or seen: the columns of `words`
    words: Floats  # P(word | topic)
    fitted_on: NDArray[np.int64]  # (picture, text) pairs
    fitted_with: Sequence[Any]  # a change in any of these calls for a new fit

    @cached_property
    def columns(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.vocabulary)}


@dataclass(frozen=True)
class Assignments:
    """Each row is one picture's largest topics, the largest first, and how many of its words fall to each."""

    pairs: NDArray[np.int64]  # (picture, text)
    numbers: Integers
    counts: Floats


@dataclass(frozen=True)
class Assigned:
    """As in `Assignments`, for the pictures that were asked for. One that has not been assigned has zeros."""

    numbers: Integers
    counts: Floats


def load(db: Database) -> TopicModel | None:
    fields = properties.get_fields(db, MODEL)
    return None if fields is None else TopicModel(**fields)


def load_assignments(db: Database) -> Assignments | None:
    fields = properties.get_fields(db, ASSIGNMENTS)
    return None if fields is None else Assignments(**fields)


def assignments_of(db: Database, pictures: Integers) -> Assigned | None:
    """What was assigned since the fit takes the place of the fit's."""
    fitted = load_assignments(db)
    if fitted is None:
        return None
    shape = len(pictures), fitted.numbers.shape[1]
    found = Assigned(np.zeros(shape, fitted.numbers.dtype), np.zeros(shape, fitted.counts.dtype))
    for each in (fitted, recent_topics.load(db)):
        if each is not None:
            positions = np.full(each.pairs[:, 0].max(initial=0) + 2, -1)  # the last is for newer pictures
            positions[each.pairs[:, 0]] = np.arange(len(each.pairs))
            positions = positions.take(pictures, mode="clip")
            rows = np.flatnonzero(positions >= 0)
            found.numbers[rows] = each.numbers.take(positions[rows], axis=0)
            found.counts[rows] = each.counts.take(positions[rows], axis=0)
    return found


def stamps(db: Database) -> list[tuple[int] | None]:
    """Values that change whenever a part of the topics is stored, as that gives it a higher row id."""
    names = MODEL, ASSIGNMENTS, named_topics.PROPERTY, recent_topics.PROPERTY
    return [db.execute("SELECT rowid FROM properties WHERE name = ?", (name,)).fetchone() for name in names]


def save(db: Database, model: dict[str, Any] | None, assignments: dict[str, Any]) -> None:
    """The fields of each. Without a model, the stored one stays."""
    if model:
        properties.put_fields(db, MODEL, model)
    properties.put_fields(db, ASSIGNMENTS, assignments)
