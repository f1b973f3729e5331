"""Where the user is in a library, and the way back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

Mode = Literal["photos", "compare", "topics", "topics of photo"]
Order = Literal["best", "newest", "oldest", "name"]


@dataclass(frozen=True)
class View:
    mode: Mode = "photos"
    text: str = ""
    like: str | None = None  # the reference photo
    topic: int | None = None
    folder: str | None = None
    order: Order = "best"  # which is newest first where nothing ranks the photos
    shows_weaker: bool = False

    @property
    def is_search(self) -> bool:
        return bool(self.text.strip() or self.like)


class History:
    def __init__(self) -> None:
        self._visits = [(View(), 0)]  # with how far each was scrolled
        self._at = 0

    @property
    def view(self) -> View:
        return self._visits[self._at][0]

    @property
    def scrolled(self) -> int:
        return self._visits[self._at][1]

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._visits)

    def step(self, by: int, scrolled: int) -> None:
        self.amend(self.view, scrolled)
        self._at += by

    def go(self, view: View, scrolled: int) -> None:
        self._visits[self._at + 1 :] = [(view, 0)]
        self.step(1, scrolled)

    def renumber(self, successor: Callable[[int], int | None]) -> None:
        """After the topics were fitted anew."""
        self._visits = [
            (view if view.topic is None else replace(view, topic=successor(view.topic)), scrolled)
            for view, scrolled in self._visits
        ]

    def amend(self, view: View, scrolled: int = 0) -> None:
        """Change this visit without making another, as each key typed does."""
        self._visits[self._at] = view, scrolled
