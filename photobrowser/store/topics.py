"""A library's topic model as the index holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Floats
from photobrowser.store import facts
from photobrowser.store.database import Database

NAME = "topic model"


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


def load(db: Database) -> TopicModel | None:
    fields = facts.get_fields(db, NAME)
    return None if fields is None else TopicModel(**fields)


def save(db: Database, fields: dict[str, Any]) -> None:
    facts.put_fields(db, NAME, fields)
