"""What a library's own words look like, as the index holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from photobrowser.learning.arrays import Floats
from photobrowser.store import properties
from photobrowser.store.database import Database

NAME = "own words"


@dataclass(frozen=True)
class OwnWords:
    """A word's log-odds for a picture are its vectors, joined, times the word's row, plus the last entry.

    `fast` is for the picture's code and projection, and `detailed` for those and its SigLIP 2 vector.
    A row of zeros is a word that this engine could not learn.
    """

    model: str  # the name of the KCCA model whose vectors these are for
    lemmas: Sequence[str]
    spellings: Sequence[str]
    fast: Floats
    detailed: Floats

    @cached_property
    def rows(self) -> dict[str, int]:
        return {lemma: row for row, lemma in enumerate(self.lemmas)}


def load(db: Database) -> OwnWords | None:
    fields = properties.get_fields(db, NAME)
    return None if fields is None else OwnWords(**fields)


def save(db: Database, fields: dict[str, Any] | None) -> None:
    if fields is None:
        properties.put(db, NAME, None)
    else:
        properties.put_fields(db, NAME, fields)
