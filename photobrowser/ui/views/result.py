"""What was found for a view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from photobrowser.learning.arrays import Integers
from photobrowser.photos.duplicates.groups import Group
from photobrowser.search.in_pictures.explaining import WordsRead
from photobrowser.search.marks import Album, Marks, marks_of
from photobrowser.search.overview import Overview, TopicShare
from photobrowser.search.request import SearchResult
from photobrowser.search.sentences import Found
from photobrowser.search.shapes import shapes
from photobrowser.search.sides import Sides, sides_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.search.trips import Trip
from photobrowser.search.videos import videos_of
from photobrowser.ui.grid.videos import ShownVideo, ShownVideos
from photobrowser.ui.views.cards.card import CardGroup
from photobrowser.ui.views.state import LibraryState
from photobrowser.ui.views.titles import Title
from photobrowser.ui.views.view import View
from photobrowser.ui.views.why.corners import Corner, Members, sort_into_corners


@dataclass(frozen=True)
class ViewResult:
    view: View
    overview: Overview  # of the hidden photos where the view asks for those, and otherwise `library`
    library: Overview
    state: LibraryState
    scope: Integers  # the rows of what is chosen, or of the library, in its own order
    topics: list[TopicShare]  # a photo's, or those related to the open one
    title: Title  # of what is chosen
    cards: Sequence[CardGroup] = ()  # of places or trips
    trips: Sequence[Trip] = ()  # all, where the view is of them or of one
    trip: Trip | None = None  # the one that is open
    duplicates: Sequence[Group] = ()  # only where the view is of them
    name_ranks: Integers | None = None
    in_topic: Found | None = None  # of an open topic that is not searched, if anything is written
    # These are only of a search.
    search: SearchResult | None = None
    chosen_labels: Sequence[str] = ()  # of the request's choices
    words_read: WordsRead = field(default_factory=WordsRead)

    @property
    def snapshot(self) -> Snapshot:
        return self.overview.snapshot

    @property
    def marks(self) -> Marks:
        return self.overview.marks

    @property
    def album(self) -> Album | None:
        """The one that is open."""
        return self.marks.album(self.view.album)

    @property
    def ordering_album(self) -> Album | None:
        """The one, open or searched for, in whose order the photos stand unless another order is chosen."""
        if self.is_ranked:
            return None
        return self.album or (self.search.ordering_album if self.search else None)

    def is_current(self) -> bool:
        """It reads the disk."""
        return self.snapshot.is_current() and marks_of(self.snapshot) is self.marks

    @property
    def found(self) -> Found | None:
        return self.search.found if self.search else self.in_topic

    @cached_property
    def videos(self) -> ShownVideos:
        found = self.found if self.is_ranked else None
        return ShownVideos(videos_of(self.snapshot), shapes(self.snapshot), found.frames if found else {})

    def video(self, path: str) -> ShownVideo | None:
        return self.videos.of_file(self.snapshot.catalogue, path)

    @cached_property
    def sides(self) -> Sides:
        assert self.found
        return sides_of(self.found.scores)

    @cached_property
    def corners(self) -> dict[Corner, Members]:
        """For the page of why."""
        assert self.found
        return sort_into_corners(self.found.scores, self.sides, self.snapshot.is_written)

    @property
    def topic(self) -> Topic | None:
        """The one that is open."""
        return None if self.view.topic is None else self.overview.topics.get(self.view.topic)

    @cached_property
    def is_analysed(self) -> bool:
        """Whether every photo is."""
        return bool(self.snapshot.catalogue.pictures.all())

    @property
    def is_ranked(self) -> bool:
        return self.search.is_ranked if self.search else self.in_topic is not None
