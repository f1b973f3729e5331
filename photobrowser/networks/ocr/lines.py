"""What is read in a picture."""

from collections.abc import Iterable
from dataclasses import dataclass

Point = tuple[float, float]  # x and y, from 0 to 1 in the upright picture
Corners = tuple[Point, Point, Point, Point]  # clockwise from the top left, as the text is read


@dataclass(frozen=True)
class TextLine:
    """One unbroken stretch of text. A row of a receipt is several: the item, its count and its price."""

    text: str
    corners: Corners
    confidence: float  # from 0 to 1
    # Where each character begins and the last one ends, from 0 to 1 along the line. Empty if evenly spaced.
    edges: tuple[float, ...] = ()
    continues_row: bool = False  # it stands beside the line before it

    def corners_of(self, start: int, end: int) -> Corners:
        """Of the characters `text[start:end]`."""
        first, last = (self.edges[each] if self.edges else each / len(self.text) for each in (start, end))
        top_left, top_right, bottom_right, bottom_left = self.corners
        return (
            _between(top_left, top_right, first),
            _between(top_left, top_right, last),
            _between(bottom_left, bottom_right, last),
            _between(bottom_left, bottom_right, first),
        )


def plain_text(lines: Iterable[TextLine]) -> str:
    """As it is shown and copied: row by row."""
    return "".join((" " if line.continues_row else "\n") + line.text for line in lines)[1:]


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + share * (other[0] - one[0]), one[1] + share * (other[1] - one[1])
