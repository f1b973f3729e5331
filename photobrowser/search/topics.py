"""A library's topics as people see them: a name, words, and photos with the cover first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import named_topics
from photobrowser.store.typed.choices import TopicChoice

SAME_TOPIC = 0.3  # the overlap of words from which a refitted topic takes over a name; chosen


@dataclass(frozen=True, eq=False)
class Topic:
    number: int
    label: str
    words: Sequence[str]
    rows: Integers
    choice: TopicChoice | None

    @property
    def is_hidden(self) -> bool:
        return bool(self.choice and self.choice.is_hidden)


def of_library(snapshot: Snapshot) -> list[Topic]:
    """The topics that have photos: the same objects until the index, a name or what is hidden changes."""
    choices = snapshot.topic_choices()
    chosen = tuple((each.id, each.name, each.is_hidden, *each.words) for each in choices)
    return snapshot.remembered(("topics as chosen", chosen), lambda: _topics(snapshot, choices))


def _topics(snapshot: Snapshot, choices: Sequence[TopicChoice]) -> list[Topic]:
    fitted = snapshot.loaded(named_topics.PROPERTY, named_topics.load)
    pictures = snapshot.catalogue.pictures
    newest = max((each.pictures.max(initial=0) for each in fitted), default=0)
    row_of_picture = np.full(max(pictures.max(initial=0), newest) + 1, -1)
    row_of_picture[pictures] = np.arange(len(pictures))
    chosen = _chosen([each.words for each in fitted], choices)
    found = []
    for number, each in enumerate(fitted):
        rows = row_of_picture[each.pictures]
        choice = chosen.get(number)
        label = choice.name if choice and choice.name else each.name
        found.append(Topic(number, label, each.words, rows[rows >= 0], choice))
    return [topic for topic in found if len(topic.rows)]


def successor(topic: Topic, others: Iterable[Topic]) -> int | None:
    """The number of the refitted topic that is most like this one, if any is like it."""
    best = max(
        others,
        key=lambda each: (_overlap(topic.words, each.words), each.number == topic.number, each.number),
        default=None,
    )
    return best.number if best and _overlap(topic.words, best.words) >= SAME_TOPIC else None


@dataclass(frozen=True)
class _Pairing:
    number: int
    choice: TopicChoice
    overlap: float


def _chosen(topics: Sequence[Sequence[str]], choices: Sequence[TopicChoice]) -> dict[int, TopicChoice]:
    """Each name goes to the topic that is most like the one it was given to, and to one only."""
    pairings = [
        _Pairing(number, choice, _overlap(words, choice.words))
        for number, words in enumerate(topics)
        for choice in choices
    ]
    chosen: dict[int, TopicChoice] = {}
    for each in sorted(pairings, key=lambda each: (each.overlap, each.choice.id), reverse=True):
        if each.overlap >= SAME_TOPIC and each.number not in chosen and each.choice not in chosen.values():
            chosen[each.number] = each.choice
    return chosen


def _overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """The cosine of two lists of words, in which the word of rank r weighs 1 / √r."""
    a = _weighted(one)
    b = _weighted(other)
    lengths = np.linalg.norm(list(a.values())) * np.linalg.norm(list(b.values()))
    return float(sum(weight * b.get(word, 0) for word, weight in a.items()) / (lengths or 1))


def _weighted(words: Sequence[str]) -> dict[str, float]:
    return {fold(word): rank**-0.5 for rank, word in enumerate(words, 1)}
