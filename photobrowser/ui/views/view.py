"""Where the user is in a library, and the way back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Literal, Self

from photobrowser.search.facets import album as album_facet
from photobrowser.search.facets import area as area_facet
from photobrowser.search.facets import date_phrases, favourite, hidden, kind, on_this_day, paperwork
from photobrowser.search.facets import topic as topic_facet
from photobrowser.search.facets import trip as trip_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.search.request import SearchRequest
from photobrowser.search.trips import Trip

Mode = Literal[
    "photos", "compare", "why", "topics", "topics of photo", "places", "trips", "map", "albums", "duplicates"
]
Order = Literal["best", "newest", "oldest", "name"]


@dataclass(frozen=True)
class View:
    mode: Mode = "photos"
    text: str = ""
    like: str | None = None  # the reference photo
    chosen: Choice | None = None  # the topic, folder or other value of a facet that is open
    order: Order = "best"  # where nothing ranks the photos, see `date_order`
    shows_weaker: bool = False
    area: Choice | None = None  # of the map, where it narrows something else that is chosen

    @classmethod
    def of_topic(cls, number: int) -> Self:
        return cls(chosen=_topic_choice(number))

    @classmethod
    def of_trip(cls, trip: Trip) -> Self:
        return cls(chosen=trip_facet.choice(trip))

    @classmethod
    def on_this_day(cls) -> Self:
        return cls(chosen=on_this_day.choice(date_phrases.today()))

    @classmethod
    def of_album(cls, id: int) -> Self:
        return cls(chosen=album_facet.choice(id))

    @classmethod
    def favourites(cls) -> Self:
        return cls(chosen=favourite.CHOICE)

    @classmethod
    def hidden(cls) -> Self:
        return cls(chosen=hidden.CHOICE)

    @classmethod
    def videos(cls) -> Self:
        return cls(chosen=kind.CHOICE)

    @classmethod
    def paperwork(cls) -> Self:
        return cls(chosen=paperwork.CHOICE)

    def in_area(self, area: Choice) -> "View":
        """The photos of this view that lie there."""
        if self.chosen is None or _is_area(self.chosen):
            return replace(self, mode="photos", chosen=area, area=None)
        return replace(self, mode="photos", area=area)

    def without_area(self) -> "View":
        return replace(self, chosen=None if _is_area(self.chosen) else self.chosen, area=None)

    @property
    def like_name(self) -> str:
        """The reference photo's file name. One from outside the library has a path of the system's kind."""
        return PurePath(self.like or "").name

    @property
    def has_area(self) -> bool:
        return _is_area(self.chosen) or self.area is not None

    @property
    def is_of_trip(self) -> bool:
        return self.chosen is not None and self.chosen.facet is trip_facet.FACET

    @property
    def date_order(self) -> Order:
        """Of photos that stand by date. A trip reads from its beginning."""
        if self.order != "best":
            return self.order
        return "oldest" if self.is_of_trip else "newest"

    @property
    def topic(self) -> int | None:
        """The number of the one that is open."""
        return int(self.chosen.id) if self.chosen and self.chosen.facet is topic_facet.FACET else None

    @property
    def album(self) -> int | None:
        """The id of the one that is open."""
        return int(self.chosen.id) if self.chosen and self.chosen.facet is album_facet.FACET else None

    @property
    def request(self) -> SearchRequest:
        return SearchRequest(self.text, self.like, tuple(filter(None, [self.chosen, self.area])))

    @cached_property
    def is_search(self) -> bool:
        return self.request.is_search or self.area is not None

    def is_same_visit(self, other: "View") -> bool:
        """Showing the weaker matches only adds to what is there."""
        return replace(self, shows_weaker=other.shows_weaker) == other

    @property
    def is_about_topics(self) -> bool:
        return self.mode in ("topics", "topics of photo")

    @property
    def has_cards(self) -> bool:
        return self.mode in ("topics", "places", "trips", "albums")

    @property
    def is_searchable(self) -> bool:
        """Otherwise a search starts again from all photos."""
        return not (self.has_cards or self.is_about_topics or self.mode == "duplicates")


def _is_area(choice: Choice | None) -> bool:
    return choice is not None and choice.facet is area_facet.FACET


def _topic_choice(number: int) -> Choice:
    return Choice(topic_facet.FACET, str(number))


@dataclass(frozen=True)
class _Visit:
    view: View
    scrolled: int = 0


class History:
    def __init__(self) -> None:
        self._visits = [_Visit(View())]
        self._at = 0

    @property
    def view(self) -> View:
        return self._visits[self._at].view

    @property
    def scrolled(self) -> int:
        return self._visits[self._at].scrolled

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._visits)

    def step(self, by: int, scrolled: int) -> None:
        self._visits[self._at] = _Visit(self.view, scrolled)
        self._at += by

    def go(self, view: View, scrolled: int) -> None:
        self._visits[self._at + 1 :] = [_Visit(view)]
        self.step(1, scrolled)

    def amend(self, view: View) -> None:
        """Change this visit without making another, as each key typed does."""
        self._visits[self._at] = _Visit(view)

    def renumber(self, successor: Callable[[int], int | None]) -> None:
        """After the topics were fitted anew."""
        for index, visit in enumerate(self._visits):
            if visit.view.topic is not None:
                number = successor(visit.view.topic)
                view = replace(visit.view, chosen=None if number is None else _topic_choice(number))
                self._visits[index] = _Visit(view, visit.scrolled)
