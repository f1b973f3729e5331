"""A library's topics as people see them: words, a name, and photos with the most typical first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Integers, largest
from photobrowser.search.snapshot import Snapshot
from photobrowser.store.typed import TopicChoice

MEMBER = 0.3  # of a photo's words, for a topic other than its main one
MAIN = 0.12
LABEL_WORDS = 3
SAME_TOPIC = 0.3  # the overlap of words from which a refitted topic takes over a name


@dataclass(frozen=True, eq=False)
class Topic:
    number: int
    words: Sequence[str]
    rows: Integers
    choice: TopicChoice | None

    @property
    def label(self) -> str:
        return (self.choice and self.choice.name) or ", ".join(self.words[:LABEL_WORDS])

    @property
    def is_hidden(self) -> bool:
        return bool(self.choice and self.choice.is_hidden)


def groups(snapshot: Snapshot, choices: Sequence[TopicChoice]) -> list[Topic]:
    """The topics that have photos. A photo is typical where many of its words, and few others, belong."""
    if snapshot.topics is None:
        return []
    model, placing = snapshot.topics
    totals = placing.counts.sum(axis=1, keepdims=True)
    is_member = placing.counts >= MEMBER * totals
    is_member[:, 0] = True
    rows, places = np.nonzero(is_member & (totals > 0))
    numbers = placing.numbers[rows, places]
    order = np.argsort(
        numbers - placing.counts[rows, places] / (totals[rows, 0] + 2.0).astype(float), kind="stable"
    )
    members = np.split(rows[order], np.cumsum(np.bincount(numbers, minlength=len(model.topic_words)))[:-1])
    chosen = _chosen(model.topic_words, choices)
    return [
        Topic(number, words, own, chosen.get(number))
        for number, (words, own) in enumerate(zip(model.topic_words, members, strict=True))
        if len(own)
    ]


def main_topics(snapshot: Snapshot, row: int, most: int = 3) -> list[tuple[int, float]]:
    """A photo's largest topics, each with its share of the photo's words."""
    if snapshot.topics is None or not (counts := snapshot.topics[1].counts[row]).any():
        return []
    best = list(zip(snapshot.topics[1].numbers[row].tolist(), (counts / counts.sum()).tolist(), strict=True))
    return best[:1] + [each for each in best[1:most] if each[1] >= MAIN]


def related(snapshot: Snapshot, number: int) -> list[int]:
    """The other topics, by how alike the words are that their pictures suggest (Bhattacharyya)."""
    if snapshot.topics is None:
        return []
    roots = np.sqrt(snapshot.topics[0].inferred)
    return [int(other) for other in largest(roots @ roots[number], len(roots)) if other != number]


def successor(topic: Topic, others: Iterable[Topic]) -> int | None:
    """The number of the refitted topic that is most like this one, if any is like it."""
    overlap, _, number = max(
        ((_overlap(topic.words, each.words), each.number == topic.number, each.number) for each in others),
        default=(0, False, 0),
    )
    return number if overlap >= SAME_TOPIC else None


def _chosen(topics: Sequence[Sequence[str]], choices: Sequence[TopicChoice]) -> dict[int, TopicChoice]:
    """Each name goes to the topic that is most like the one it was given to, and to one only."""
    pairs = [
        (_overlap(words, c.words), c.id, number, c) for number, words in enumerate(topics) for c in choices
    ]
    chosen: dict[int, TopicChoice] = {}
    for overlap, _, number, choice in sorted(pairs, key=lambda pair: pair[:2], reverse=True):
        if overlap >= SAME_TOPIC and number not in chosen and choice not in chosen.values():
            chosen[number] = choice
    return chosen


def _overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """The cosine of two lists of words, the first words counting most."""
    a, b = ({fold(word): (1 + place) ** -0.5 for place, word in enumerate(words)} for words in (one, other))
    lengths = np.linalg.norm(list(a.values())) * np.linalg.norm(list(b.values()))
    return float(sum(weight * b.get(word, 0) for word, weight in a.items()) / (lengths or 1))
