"""A library's topics as people see them: words, a name, and photos with the most typical first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Integers, largest
from photobrowser.search.snapshot import FittedTopics, Snapshot
from photobrowser.store.typed.choices import TopicChoice

# These were all chosen, not fitted.
MEMBER_SHARE = 0.3  # of a photo's words, to be in a topic other than its largest
MENTIONED_SHARE = 0.12  # of a photo's words, for a topic to be named among the photo's own
MAX_MENTIONED = 3
PRIOR_WORDS = 2.0  # imagined outside the topic, so that a photo with a single word is not the most typical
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
        if self.choice and self.choice.name:
            return self.choice.name
        return ", ".join(self.words[:LABEL_WORDS])

    @property
    def is_hidden(self) -> bool:
        return bool(self.choice and self.choice.is_hidden)


def of_library(snapshot: Snapshot) -> list[Topic]:
    """The topics that have photos: the same objects until the index, a name or what is hidden changes."""
    fitted = snapshot.topics
    if fitted is None:
        return []
    choices = snapshot.topic_choices()
    chosen = tuple((each.id, each.name, each.is_hidden, *each.words) for each in choices)
    return snapshot.remembered(("named topics", chosen), lambda: _topics(fitted, choices))


def _topics(fitted: FittedTopics, choices: Sequence[TopicChoice]) -> list[Topic]:
    """A photo is typical where many of its words, and few others, belong to the topic."""
    topic_words = fitted.model.topic_words
    counts = fitted.assignments.counts
    totals = counts.sum(axis=1, keepdims=True)
    is_member = counts >= MEMBER_SHARE * totals
    is_member[:, 0] = True
    rows, ranks = np.nonzero(is_member & (totals > 0))
    numbers = fitted.assignments.numbers[rows, ranks]
    typicality = counts[rows, ranks] / (totals[rows, 0] + PRIOR_WORDS).astype(float)  # below 1
    order = np.argsort(numbers - typicality, kind="stable")
    members = np.split(rows[order], np.cumsum(np.bincount(numbers, minlength=len(topic_words)))[:-1])
    chosen = _chosen(topic_words, choices)
    return [
        Topic(number, words, own, chosen.get(number))
        for number, (words, own) in enumerate(zip(topic_words, members, strict=True))
        if len(own)
    ]


def shares(snapshot: Snapshot, row: int) -> dict[int, float]:
    """By number, a photo's largest topics and their shares of its words, the largest first."""
    fitted = snapshot.topics
    if fitted is None or not fitted.assignments.counts[row].any():
        return {}
    counts = fitted.assignments.counts[row]
    numbers = fitted.assignments.numbers[row].tolist()
    return {
        numbers[rank]: share
        for rank, share in enumerate((counts / counts.sum()).tolist()[:MAX_MENTIONED])
        if rank == 0 or share >= MENTIONED_SHARE
    }


def related(snapshot: Snapshot, number: int) -> list[int]:
    """The other topics, by how alike the words are that their pictures suggest (Bhattacharyya)."""
    if snapshot.topics is None:
        return []
    roots = np.sqrt(snapshot.topics.model.inferred)
    return [int(other) for other in largest(roots @ roots[number], len(roots)) if other != number]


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
