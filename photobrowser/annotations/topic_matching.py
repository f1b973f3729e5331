"""Knowing a topic again after another fit. In doubt there is no match, and the user's topic keeps its photos.

Photos are given as numbers: the rows of one snapshot, or the ids of their pictures.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from photobrowser.language.overlap import overlap
from photobrowser.language.words import tokens, words
from photobrowser.learning.arrays import Integers
from photobrowser.store.typed.collections import UserCollection

# These were all chosen, not fitted.
SHARED_WITH_NAME = 0.25  # of the smaller one's photos, for two of one name: a topic may have grown a lot
SHARED_WITHOUT_NAME = 0.6  # of the larger one's photos
SHARED_WORDS = 0.5  # their overlap, for a topic whose photos were never known


@dataclass(frozen=True, eq=False)
class Found:
    """A topic of the last fit."""

    number: int
    name: str
    words: Sequence[str]
    rows: Integers


@dataclass(frozen=True, eq=False)
class Sought:
    """What is known of an earlier topic."""

    id: int
    names: Sequence[str]
    rows: Integers  # those of its photos that the library still has
    words: Sequence[str] = ()  # only where its photos were never known

    @classmethod
    def of(cls, choice: UserCollection, rows: Integers) -> Self:
        origin = choice.origin
        assert origin
        return cls(choice.id, (choice.name, origin.name), rows, () if origin.keys else origin.words)


def plain(name: str) -> str:
    """The form in which two names are equal if a `topic:` filter could not tell them apart."""
    return " ".join(tokens(words(name))) or name


def match(sought: Sequence[Sought], found: Sequence[Found]) -> dict[int, Found]:
    """The topic that each sought id has become. The likeliest pairs go first, and nothing is in two."""
    if not sought:
        return {}
    found_names = [plain(each.name) for each in found]
    size = 1 + max((each.rows.max(initial=0) for each in found), default=0)
    pairs = []
    for earlier in sought:
        names = {plain(name) for name in earlier.names}
        is_its = np.zeros(size, bool)
        is_its[earlier.rows[earlier.rows < size]] = True
        for topic, name in zip(found, found_names, strict=True):
            shared = int(np.count_nonzero(is_its[topic.rows]))
            if likeness := _likeness(earlier, topic, shared, name in names):
                pairs.append((likeness, earlier.id, topic))
    matched: dict[int, Found] = {}
    for _, id, topic in sorted(pairs, key=lambda pair: pair[:2], reverse=True):
        if id not in matched and topic not in matched.values():
            matched[id] = topic
    return matched


def _likeness(earlier: Sought, topic: Found, shared: int, has_its_name: bool) -> float:
    """0 for another topic. Otherwise the share of photos or words, and 1 more for the name."""
    smaller, larger = sorted((len(earlier.rows), len(topic.rows)))
    share = shared / max(larger, 1)
    if has_its_name and shared >= SHARED_WITH_NAME * smaller:
        return 1 + share
    if share >= SHARED_WITHOUT_NAME:
        return share
    shared_words = overlap(earlier.words, topic.words) if earlier.words else 0
    return shared_words if shared_words >= SHARED_WORDS else 0
