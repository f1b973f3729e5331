"""What was found for a view."""

from dataclasses import dataclass, field

from photobrowser.learning.arrays import Integers
from photobrowser.search.query import Query
from photobrowser.search.sentences import Found
from photobrowser.search.similar import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.ui.views.overview import Overview, TopicShare
from photobrowser.ui.views.view import View


@dataclass(frozen=True)
class ViewResult:
    view: View
    overview: Overview
    scope: Integers  # the rows of the topic, folder or library, in its own order
    query: Query | None = None
    found: Found | None = None
    reference: Reference | None = None
    inferred: list[str] = field(default_factory=list)  # the words that stand in for the reference's caption
    refinements: list[str] = field(default_factory=list)
    topics: list[TopicShare] = field(default_factory=list)  # a photo's, or those related to the open one
    name_ranks: Integers | None = None
    plotted: Integers | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.overview.snapshot

    @property
    def topic(self) -> Topic | None:
        """The one that is open."""
        return None if self.view.topic is None else self.overview.topics.get(self.view.topic)

    @property
    def is_ranked(self) -> bool:
        """By a sentence or a reference photo, not by filters alone."""
        return self.found is not None and bool(self.reference or (self.query and self.query.sentence))
