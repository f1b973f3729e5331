"""Where the user is in a library, and the way back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Self

from photobrowser.search.facets import topic as topic_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.search.request import SearchRequest

Mode = Literal["photos", "compare", "why", "topics", "topics of photo"]
Order = Literal["best", "newest", "oldest", "name"]


@dataclass(frozen=True)
class View:
    mode: Mode = "photos"
    text: str = ""
    like: str | None = None  # the reference photo
    chosen: Choice | None = None  # the topic, folder or other value of a facet that is open
    order: Order = "best"  # which is newest first where nothing ranks the photos
    shows_weaker: bool = False

    @classmethod
    def of_topic(cls, number: int) -> Self:
        return cls(chosen=_topic_choice(number))

    @property
    def topic(self) -> int | None:
        """The number of the one that is open."""
        return int(self.chosen.id) if self.chosen and self.chosen.facet is topic_facet.FACET else None

    @property
    def request(self) -> SearchRequest:
        return SearchRequest(self.text, self.like, (self.chosen,) if self.chosen else ())

    @property
    def is_search(self) -> bool:
        return self.request.is_search

    def is_same_visit(self, other: "View") -> bool:
        """Showing the weaker matches only adds to what is there."""
        return replace(self, shows_weaker=other.shows_weaker) == other

    @property
    def is_about_topics(self) -> bool:
        return self.mode in ("topics", "topics of photo")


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
