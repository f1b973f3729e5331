"""Telling a camera's filler, which no list knows, by how its text is spread over the library."""

from collections.abc import Iterable
from datetime import date, timedelta

# All four were chosen, not fitted.
MAX_CHARACTERS = 40
MIN_SHARE = 0.9  # of the camera's photos. The user may have written over it on a few.
MIN_OCCASIONS = 3  # so that one trip and a wrong clock are not enough
BETWEEN_OCCASIONS = timedelta(weeks=4)


def is_filler(bearers: int, photos_of_camera: int, days: Iterable[str]) -> bool:
    """Of a short text that so many of a camera's photos have in EXIF, and on these days there alone."""
    if bearers < MIN_SHARE * photos_of_camera:
        return False
    occasions: list[date] = []
    for day in sorted(map(date.fromisoformat, days)):
        if not occasions or day - occasions[-1] >= BETWEEN_OCCASIONS:
            occasions.append(day)
    return len(occasions) >= MIN_OCCASIONS
