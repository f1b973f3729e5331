"""A photo's rating, as 0 to 5 stars, or -1 for a rejected photo."""

from bisect import bisect

from photobrowser.photos.metadata.fields import Fields, number
from photobrowser.photos.metadata.stars import REJECTED

_KEYS = (
    "Xmp.xmp.Rating",
    "Xmp.acdsee.rating",
    "Xmp.MicrosoftPhoto.Rating",
    "Exif.Image.Rating",
    "Exif.Image.RatingPercent",
    "Exif.Sony1.Rating",
    "Exif.Sony2.Rating",
    "Exif.Fujifilm.Rating",
)
_IN_PERCENT = ("Xmp.MicrosoftPhoto.Rating", "Exif.Image.RatingPercent")
_LEAST_PERCENT = (1, 13, 38, 63, 88)  # of each star
PERCENT = (0, 1, 25, 50, 75, 99)  # what Windows and digiKam write for each number of stars


def stated_rating(fields: Fields) -> int | None:
    """The first that is valid."""
    found = (stars_of(fields.first(key), is_percent=key in _IN_PERCENT) for key in _KEYS)
    return next((each for each in found if each is not None), None)


def stars_of(text: str, *, is_percent: bool) -> int | None:
    value = number(text.strip())
    if value is None:
        return None
    if is_percent:
        return bisect(_LEAST_PERCENT, value) if 0 <= value <= 100 else None
    if value == REJECTED:
        return REJECTED
    return int(value + 0.5) if 0 <= value <= 5 else None
