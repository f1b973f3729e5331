"""What a card says."""

from dataclasses import dataclass

from photobrowser.ui.views.view import View

COVERS = 3  # of a collage


@dataclass(frozen=True)
class Card:
    view: View  # that it opens
    title: str
    note: str  # under the title
    count: int  # of photos and videos
    contents: str  # the same in words
    covers: tuple[int, ...]  # rows, the main one first
    is_hidden: bool = False


@dataclass(frozen=True)
class CardGroup:
    heading: str  # may be empty
    cards: tuple[Card, ...]
    is_small: bool = False  # its cards have one cover, not a collage
