"""What was found for a view."""

from dataclasses import dataclass, field

from photobrowser.learning.arrays import Integers
from photobrowser.search.overview import Overview, TopicShare
from photobrowser.search.request import SearchResult
from photobrowser.search.sentences import Found
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.ui.views.state import LibraryState
from photobrowser.ui.views.view import View


@dataclass(frozen=True)
class ViewResult:
    view: View
    overview: Overview
    state: LibraryState
    scope: Integers  # the rows of what is chosen, or of the library, in its own order
    topics: list[TopicShare]  # a photo's, or those related to the open one
    name_ranks: Integers | None = None
    # These four are only of a search.
    search: SearchResult | None = None
    chosen_label: str = ""
    refinements: list[str] = field(default_factory=list)
    plotted: Integers | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.overview.snapshot

    @property
    def found(self) -> Found | None:
        return self.search.found if self.search else None

    @property
    def topic(self) -> Topic | None:
        """The one that is open."""
        return None if self.view.topic is None else self.overview.topics.get(self.view.topic)

    @property
    def is_ranked(self) -> bool:
        return self.search is not None and self.search.is_ranked
