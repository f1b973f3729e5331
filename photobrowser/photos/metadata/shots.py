"""The lens and the exposure with which a photo was taken."""

import re

from photobrowser.photos.metadata.description import Shot
from photobrowser.photos.metadata.fields import Fields, number

_LENS_NAMES = (
    "Exif.Photo.LensModel",
    "Xmp.exifEX.LensModel",
    "Xmp.aux.Lens",
    "Exif.Canon.LensModel",
    "Exif.OlympusEq.LensModel",
    "Exif.Panasonic.LensType",
)
_COMMENTS = "Exif.Photo.UserComment", "Xmp.exif.UserComment"  # where iOS and macOS mark a screenshot
# What cameras write for a lens without contacts, and a field that is binary
_NO_LENS = re.compile(r"[-\s0.]*(mm( f/[0.]+)?)?|[\d\s]+|n/a|none|no[- ]lens|unknown.*", re.IGNORECASE)
_MAX_LENS_CHARACTERS = 200
_MAX_APEX = 32  # stops either way; beyond any camera
_ISO_OVERFLOW = 65535  # the field has 16 bits


def shot_in(fields: Fields) -> Shot:
    iso = _positive(fields, "ISOSpeedRatings") or _positive(fields, "PhotographicSensitivity")
    if iso in (None, _ISO_OVERFLOW):
        iso = _positive(fields, "RecommendedExposureIndex") or iso
    return Shot(
        lens=_lens(fields),
        exposure_time=_positive(fields, "ExposureTime") or _from_apex(fields, "ShutterSpeedValue", 1 / 2),
        f_number=_positive(fields, "FNumber") or _from_apex(fields, "ApertureValue", 2**0.5),
        iso=round(iso) if iso else None,
        focal_length=_positive(fields, "FocalLength"),
        is_screenshot="Screenshot" in fields.texts(*_COMMENTS) or None,
    )


def _values(fields: Fields, tag: str) -> list[float]:
    texts = fields.texts(f"Exif.Photo.{tag}", f"Exif.Image.{tag}", f"Xmp.exif.{tag}", f"Xmp.exifEX.{tag}")
    return [value for text in texts for part in text.split() if (value := number(part)) is not None]


def _positive(fields: Fields, tag: str) -> float | None:
    return next((value for value in _values(fields, tag) if value > 0), None)


def _from_apex(fields: Fields, tag: str, per_stop: float) -> float | None:
    """APEX counts in stops from one second and from f/1. Its 0 is more often a blank than either."""
    return next((per_stop**stops for stops in _values(fields, tag) if 0 < abs(stops) < _MAX_APEX), None)


def _lens(fields: Fields) -> str | None:
    for name in fields.texts(*_LENS_NAMES):
        if len(name) <= _MAX_LENS_CHARACTERS and not _NO_LENS.fullmatch(name):
            return name
    # The shortest and the longest focal length, and the widest aperture at each
    limits = [
        number(part) for part in fields.first("Exif.Photo.LensSpecification", "Exif.Nikon3.Lens").split()
    ]
    lengths, apertures = _span(limits[:2]), _span(limits[2:4])
    if not lengths:
        return None
    return f"{lengths} mm f/{apertures}" if apertures else f"{lengths} mm"


def _span(limits: list[float | None]) -> str:
    return "-".join(dict.fromkeys(f"{round(limit, 1):g}" for limit in limits if limit and limit > 0))
