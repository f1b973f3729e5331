"""A photo's rating, as 0 to 5 stars."""

from bisect import bisect

from photobrowser.photos.metadata.fields import Fields, number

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
_LEAST_PERCENT = (1, 13, 38, 63, 88)  # of each star. Windows writes 1, 25, 50, 75 and 99.
_REJECTED = -1


def rating_in(*files: Fields) -> int | None:
    """The first that is valid. A rejected photo has no stars, whatever a later source says."""
    for fields in files:
        for key in _KEYS:
            value = number(fields.first(key))
            if value is None:
                continue
            if key in _IN_PERCENT:
                if 0 <= value <= 100:
                    return bisect(_LEAST_PERCENT, value)
            elif value == _REJECTED:
                return 0
            elif 0 <= value <= 5:
                return int(value + 0.5)
    return None
