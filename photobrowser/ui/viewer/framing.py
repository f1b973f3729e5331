"""Where a photo lies on the stage, and how large. All is in device pixels, but for the file's own."""

import math
from dataclasses import dataclass, replace

from photobrowser.library.open_photo import Box, Size

MAX_SCALE = 8.0
MAX_FITTED_SCALE = 6.0  # a small photo fills a large screen, but an icon does not
STOPS = (1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, MAX_SCALE)
MIN_STEP = 1.1  # a stop that is nearer than this is passed over, unless it is 100%

Point = tuple[float, float]


@dataclass(frozen=True)
class Framing:
    """A scale is device pixels for each pixel of the file, so 1 is 100%."""

    photo: Size
    room: Size
    zoom: float | None = None  # None fits the room, whatever its size
    centre: Point = (0.5, 0.5)  # what is in the middle of the room, as shares of the photo's sides

    @property
    def fitted_scale(self) -> float:
        return min(self.room[0] / self.photo[0], self.room[1] / self.photo[1], MAX_FITTED_SCALE)

    @property
    def min_scale(self) -> float:
        return min(self.fitted_scale, 1)

    @property
    def scale(self) -> float:
        return self.fitted_scale if self.zoom is None else self.zoom

    @property
    def size(self) -> Size:
        """Of the whole photo as it is drawn."""
        return self._size_at(self.scale)

    @property
    def sharp_size(self) -> Size:
        """Of the whole photo with as many pixels as are of use at this scale."""
        return self._size_at(min(self.scale, 1))

    @property
    def origin(self) -> tuple[int, int]:
        """The photo's upper left corner. Whole pixels keep 100% sharp."""
        x, y = (_start(*each) for each in zip(self.size, self.room, self.centre, strict=True))
        return x, y

    @property
    def can_pan(self) -> bool:
        return self.size[0] > self.room[0] or self.size[1] > self.room[1]

    def in_sight(self, margin: int = 0) -> Box:
        """The part of the photo at `sharp_size` that is in the room, or within `margin` of it."""
        (left, right), (top, bottom) = (
            (
                max(math.floor((-start - margin) * sharp / drawn), 0),
                min(math.ceil((room - start + margin) * sharp / drawn), sharp),
            )
            for start, room, drawn, sharp in zip(
                self.origin, self.room, self.size, self.sharp_size, strict=True
            )
        )
        return left, top, right, bottom

    def fitted(self) -> "Framing":
        return Framing(self.photo, self.room)

    def zoomed(self, scale: float, about: Point | None = None) -> "Framing":
        """What is at the point `about`, or else in the middle, stays there as far as the edges allow."""
        scale = min(max(scale, self.min_scale), MAX_SCALE)
        if scale == self.fitted_scale:
            return self.fitted()
        point = about or (self.room[0] / 2, self.room[1] / 2)
        x, y = (
            (at - start) / before + (room / 2 - at) / after
            for at, start, room, before, after in zip(
                point, self.origin, self.room, self.size, self._size_at(scale), strict=True
            )
        )
        return replace(self, zoom=scale, centre=(x, y))

    def stepped(self, by: int) -> "Framing":
        """To the next stop in or out. Fitting is one of them."""
        fit = self.fitted_scale
        stops = [fit, *(each for each in STOPS if each == 1 or max(each / fit, fit / each) > MIN_STEP)]
        if by > 0:
            return self.zoomed(min((each for each in stops if each > self.scale), default=MAX_SCALE))
        return self.zoomed(max((each for each in stops if each < self.scale), default=0))

    def panned(self, by: Point) -> "Framing":
        x, y = (
            (room / 2 - start - way) / drawn
            for way, start, room, drawn in zip(by, self.origin, self.room, self.size, strict=True)
        )
        return replace(self, centre=(x, y))

    def _size_at(self, scale: float) -> Size:
        return max(round(self.photo[0] * scale), 1), max(round(self.photo[1] * scale), 1)


def _start(drawn: int, room: int, centre: float) -> int:
    if drawn <= room:
        return (room - drawn) // 2
    return min(max(round(room / 2 - centre * drawn), room - drawn), 0)
