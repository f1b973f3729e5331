"""The topics that people browse, as the last fit named them. The user's own changes are typed data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store import properties
from photobrowser.store.database import Database

PROPERTY = "named topics"


@dataclass(frozen=True, eq=False)
class NamedTopic:
    name: str
    words: Sequence[str]  # the most telling first
    pictures: Integers  # the cover first, and then by how well they fit the name


def load(db: Database) -> list[NamedTopic]:
    """The most interesting first."""
    fields = properties.get_fields(db, PROPERTY)
    if fields is None:
        return []
    members = np.split(fields["pictures"], np.cumsum(fields["sizes"]))
    return [NamedTopic(*each) for each in zip(fields["names"], fields["words"], members, strict=False)]


def fields_of(topics: Sequence[NamedTopic]) -> dict[str, Any]:
    return {
        "names": [each.name for each in topics],
        "words": [list(each.words) for each in topics],
        "sizes": np.array([len(each.pictures) for each in topics], np.int64),
        "pictures": np.concatenate([np.zeros(0, np.int64), *(each.pictures for each in topics)]),
    }


def save(db: Database, fields: Mapping[str, Any]) -> None:
    properties.put_fields(db, PROPERTY, fields)
