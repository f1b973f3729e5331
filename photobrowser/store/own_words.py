"""What a library's own words look like, as the index holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from photobrowser.learning.arrays import Floats
from photobrowser.store import properties
from photobrowser.store.database import Database

NAME = "own words"
# Format 1 had a field for each of its two engines, and did not record their networks.
_FORMAT_1_MAKERS = {"fast": (), "detailed": ("siglip2-int8-1",)}


@dataclass(frozen=True)
class Classifiers:
    """One engine's. A word's log-odds are a picture's joined vectors times its row, plus its last entry.

    The vectors are the picture's code, its projection, and then those of `makers`.
    A row of zeros is a word that this engine could not learn.
    """

    makers: tuple[str, ...]
    weights: Floats


@dataclass(frozen=True)
class OwnWords:
    model: str  # the name of the KCCA model whose vectors these are for
    lemmas: Sequence[str]
    spellings: Sequence[str]
    classifiers: Sequence[Classifiers]  # the quickest engine's first

    @cached_property
    def rows(self) -> dict[str, int]:
        return {lemma: row for row, lemma in enumerate(self.lemmas)}

    def weights_for(self, makers: Sequence[str]) -> Floats | None:
        return next((each.weights for each in self.classifiers if each.makers == tuple(makers)), None)

    def fields(self) -> dict[str, Any]:
        """As JSON values and arrays, which is how they leave a worker and are stored."""
        return {
            "model": self.model,
            "lemmas": self.lemmas,
            "spellings": self.spellings,
            "makers": [each.makers for each in self.classifiers],
            **{f"weights {number}": each.weights for number, each in enumerate(self.classifiers)},
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        if "makers" in fields:
            makers = {f"weights {number}": tuple(each) for number, each in enumerate(fields["makers"])}
        else:
            makers = _FORMAT_1_MAKERS
        classifiers = [Classifiers(each, fields[name]) for name, each in makers.items()]
        return cls(fields["model"], fields["lemmas"], fields["spellings"], classifiers)


def load(db: Database) -> OwnWords | None:
    fields = properties.get_fields(db, NAME)
    return None if fields is None else OwnWords.from_fields(fields)


def save(db: Database, fields: dict[str, Any] | None) -> None:
    if fields is None:
        properties.put(db, NAME, None)
    else:
        properties.put_fields(db, NAME, fields)
