"""`topic:beach`: the photos of a topic, by its label or by one of its words."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search import topics
from photobrowser.search.facets.facet import Facet, Value, spaced
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic


def _rows(snapshot: Snapshot, name: str) -> Flags:
    """The whole label, else words of the label, else one of the topic's other words."""
    wanted = spaced(name)
    shown = _shown(snapshot)
    fitting = (
        [topic for topic in shown if wanted == spaced(topic.label)]
        or [topic for topic in shown if wanted in spaced(topic.label)]
        or [topic for topic in shown if wanted in map(spaced, topic.words)]
    )
    return snapshot.catalogue.with_rows(topic.rows for topic in fitting)


def _shown(snapshot: Snapshot) -> list[Topic]:
    return [topic for topic in topics.of_library(snapshot) if topic.is_listed]


def _values(snapshot: Snapshot) -> list[Value]:
    return [Value(str(topic.number), topic.label, len(topic.rows)) for topic in _shown(snapshot)]


def _numbered(snapshot: Snapshot, number: str) -> Topic | None:
    """A hidden topic can still be chosen."""
    return next((topic for topic in topics.of_library(snapshot) if str(topic.number) == number), None)


def _chosen_rows(snapshot: Snapshot, number: str) -> Integers:
    topic = _numbered(snapshot, number)
    return topic.rows if topic else np.zeros(0, np.int64)


def _chosen_label(snapshot: Snapshot, number: str) -> str:
    topic = _numbered(snapshot, number)
    return FACET.label(topic.label) if topic else "in a topic that is gone"


FACET: Facet = Facet(
    key="topic",
    rows=_rows,
    values=_values,
    label=lambda name: f"in topic {name}",
    heading="Topics",
    noun="topic",
    chosen_rows=_chosen_rows,
    chosen_label=_chosen_label,
)
