"""What a library holds, as the sidebar lists it, and which topics go with a topic or a photo."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from weakref import WeakValueDictionary

import numpy as np

from photobrowser.search import places, topics
from photobrowser.search.facets import FACETS, date_phrases, hidden, kind, on_this_day, paperwork
from photobrowser.search.facets.facet import Facet, Value
from photobrowser.search.marks import Marks, marks_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic, related

MAX_RELATED_TOPICS = 5
SIDE_BY_SIDE = 3  # topics of one photo


@dataclass(frozen=True)
class TopicShare:
    topic: Topic
    share: float  # 1 for a topic that the photo is in, 0 for one that is only near it

    @property
    def title(self) -> str:
        return f"In {self.topic.label}" if self.share else f"Near {self.topic.label}"


@dataclass(frozen=True, eq=False)
class Overview:
    snapshot: Snapshot
    topics: Mapping[int, Topic]  # by number, in the order in which they are listed; the hidden ones too
    lists: Mapping[Facet, Sequence[Value]]  # for each facet that has a heading
    has_places: bool
    today: date
    on_this_day: int  # how many photos were taken on today's date in earlier years
    marks: Marks
    hidden_count: int  # of the library's hidden photos
    video_count: int
    screenshot_count: int
    document_count: int

    def is_of(self, snapshot: Snapshot) -> bool:
        """A window may stay open over night."""
        return (
            self.snapshot is snapshot
            and self.today == date_phrases.today()
            and self.marks is marks_of(snapshot)
        )

    def related_topics(self, number: int, limit: int | None = MAX_RELATED_TOPICS) -> list[Topic]:
        if number not in self.topics:
            return []
        others = [topic for topic in self.listed if topic.number != number]
        return related.nearest(self.snapshot, self.topics[number].rows, others)[:limit]

    def topics_of(self, path: str) -> list[TopicShare]:
        """The topics that a photo is in, which may be none."""
        row = self.snapshot.catalogue.rows.get(path, -1)
        return [TopicShare(topic, 1) for topic in self.listed if row in topic.rows]

    def taken_out_of(self, path: str) -> list[Topic]:
        row = self.snapshot.catalogue.rows.get(path, -1)
        return [topic for topic in self.topics.values() if row in topic.taken_out]

    def side_by_side(self, path: str) -> list[TopicShare]:
        """A photo's topics, made up to `SIDE_BY_SIDE` with those that look most like it."""
        row = self.snapshot.catalogue.rows.get(path)
        if row is None:
            return []
        others = [topic for topic in self.listed if row not in topic.rows]
        near = related.nearest(self.snapshot, np.array([row]), others)
        return [*self.topics_of(path), *(TopicShare(topic, 0) for topic in near)][:SIDE_BY_SIDE]

    @property
    def listed(self) -> list[Topic]:
        return [topic for topic in self.topics.values() if topic.is_listed]


def overview_of(snapshot: Snapshot) -> Overview:
    """The very same object for as long as all that it shows is the same, so a view can skip its redrawing."""
    every = topics.of_library(snapshot)
    lists = {facet: tuple(facet.values(snapshot)) for facet in FACETS if facet.heading}
    # Held weakly, because an overview holds its snapshot, and a cycle would keep both in memory.
    made: WeakValueDictionary[Hashable, Overview] = snapshot.remembered("overviews", WeakValueDictionary)
    by_number = {topic.number: topic for topic in every}
    today = date_phrases.today()
    earlier = on_this_day.choice(today).rows(snapshot)
    marks = marks_of(snapshot)
    has_places = places.has_any(snapshot)
    overview = Overview(
        snapshot,
        by_number,
        lists,
        has_places,
        today,
        len(earlier),
        marks,
        hidden.count(snapshot),
        video_count=len(kind.CHOICE.rows(snapshot)),
        screenshot_count=paperwork.count(snapshot, paperwork.SCREENSHOT),
        document_count=paperwork.count(snapshot, paperwork.DOCUMENT),
    )
    return made.setdefault((today, marks, *every, *lists.items()), overview)
