"""What a library holds, as the sidebar lists it, and which topics go with a topic or a photo."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from photobrowser.search import topics
from photobrowser.search.facets import FACETS
from photobrowser.search.facets.facet import Facet, Value
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic

MAX_RELATED_TOPICS = 5
SIDE_BY_SIDE = 3  # topics of one photo


@dataclass(frozen=True)
class TopicShare:
    topic: Topic
    share: float  # of the photo's words; 0 for a topic that is only related to the photo's own


@dataclass(frozen=True, eq=False)
class Overview:
    snapshot: Snapshot
    topics: Mapping[int, Topic]  # by number, the hidden ones too
    lists: Mapping[Facet, Sequence[Value]]  # for each facet that has a heading

    def related_topics(self, number: int, limit: int | None = MAX_RELATED_TOPICS) -> list[Topic]:
        if number not in self.topics:
            return []
        return [self.topics[n] for n in topics.related(self.snapshot, number) if self._is_shown(n)][:limit]

    def topics_of(self, path: str) -> list[TopicShare]:
        """A photo's largest topics."""
        row = self.snapshot.catalogue.rows.get(path)
        shares = {} if row is None else topics.shares(self.snapshot, row)
        return [TopicShare(self.topics[n], share) for n, share in shares.items() if self._is_shown(n)]

    def side_by_side(self, path: str) -> list[TopicShare]:
        """A photo's topics, made up to `SIDE_BY_SIDE` with those related to its largest."""
        own = self.topics_of(path)
        if not own:
            return []
        taken = [each.topic for each in own]
        related = self.related_topics(taken[0].number, limit=None)
        return [*own, *(TopicShare(topic, 0.0) for topic in related if topic not in taken)][:SIDE_BY_SIDE]

    def _is_shown(self, number: int) -> bool:
        return number in self.topics and not self.topics[number].is_hidden


def overview_of(snapshot: Snapshot) -> Overview:
    """The very same object for as long as all that it shows is the same, so a view can skip its redrawing."""
    every = topics.of_library(snapshot)
    lists = {facet: tuple(facet.values(snapshot)) for facet in FACETS if facet.heading}
    # Held weakly, because an overview holds its snapshot, and a cycle would keep both in memory.
    made: WeakValueDictionary[Hashable, Overview] = snapshot.remembered("overviews", WeakValueDictionary)
    overview = Overview(snapshot, {topic.number: topic for topic in every}, lists)
    return made.setdefault((*every, *lists.items()), overview)
