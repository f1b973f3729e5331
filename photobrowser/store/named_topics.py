"""The topics that people browse, as the last fit named them. The user's own changes are typed data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store import properties, recent_topics
from photobrowser.store.database import Database

PROPERTY = "named topics"


class Rule(NamedTuple):
    """Which new photos join a topic until the next fit: those that have its key, or fit its theme."""

    key: str = ""
    theme: str = ""
    least_fit: float = 1.0


@dataclass(frozen=True, eq=False)
class NamedTopic:
    name: str
    words: Sequence[str]  # the most telling first
    pictures: Integers  # the cover first, and then by how well they fit the name
    rule: Rule = field(default_factory=Rule)


def load(db: Database) -> list[NamedTopic]:
    """The most interesting first."""
    fields = properties.get_fields(db, PROPERTY)
    if fields is None:
        return []
    members = np.split(fields["pictures"], np.cumsum(fields["sizes"]))
    if recent := recent_topics.load(db):
        for position in np.unique(recent.members[:, 0]).tolist():
            joined = recent.members[recent.members[:, 0] == position, 1]
            members[position] = np.r_[members[position], joined[~np.isin(joined, members[position])]]
    return [NamedTopic(*each) for each in zip(fields["names"], fields["words"], members, strict=False)]


def rules(db: Database) -> list[Rule]:
    """In the order of the topics. An earlier version stored none."""
    return [Rule(*each) for each in properties.get(db, PROPERTY, {}).get("rules", [])]


def fields_of(topics: Sequence[NamedTopic]) -> dict[str, Any]:
    return {
        "names": [each.name for each in topics],
        "words": [list(each.words) for each in topics],
        "rules": [list(each.rule) for each in topics],
        "sizes": np.array([len(each.pictures) for each in topics], np.int64),
        "pictures": np.concatenate([np.zeros(0, np.int64), *(each.pictures for each in topics)]),
    }


def save(db: Database, fields: Mapping[str, Any]) -> None:
    recent_topics.clear(db)
    properties.put_fields(db, PROPERTY, fields)
