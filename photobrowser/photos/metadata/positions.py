"""A photo's position, from the GPS fields of EXIF and XMP."""

import re

from photobrowser.photos.metadata.description import Position
from photobrowser.photos.metadata.fields import Fields, number

DECIMALS = 7  # about a centimetre; chosen to hide the noise of dividing by 60
_BETWEEN_PARTS = re.compile(r"(?:[\s,°'\"]|deg)+")
_HEMISPHERE = re.compile(r"(.*?)\s*([NSEW])?", re.IGNORECASE)


def position_in(fields: Fields) -> Position | None:
    return (
        _position(fields, "Exif.GPSInfo.GPS", is_signed=False)
        or _position(fields, "Xmp.exif.GPS", is_signed=True)
        or _position(fields, "Xmp.drone-dji.Gps", is_signed=True)
    )


def checked(latitude: float | None, longitude: float | None) -> Position | None:
    """None for what is not on the globe, and for 0, 0, which devices without a fix write."""
    if latitude is None or longitude is None:
        return None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):  # as is true of NaN
        return None
    position = Position(round(float(latitude), DECIMALS), round(float(longitude), DECIMALS))
    return position if any(position) else None


def _position(fields: Fields, prefix: str, *, is_signed: bool) -> Position | None:
    if fields.first(f"{prefix}Status").upper() == "V":  # void: the receiver had no fix
        return None
    return checked(
        _degrees(fields, f"{prefix}Latitude", ("N", "S"), is_signed),
        _degrees(fields, f"{prefix}Longitude", ("E", "W"), is_signed),
    )


def _degrees(fields: Fields, key: str, hemispheres: tuple[str, str], is_signed: bool) -> float | None:
    """EXIF has "53/1 33/1 30/1" and a letter beside it; XMP has "53,33.5N", "53,33,30N" or "-53.558"."""
    match = _HEMISPHERE.fullmatch(fields.first(key))
    assert match
    texts = [text for text in _BETWEEN_PARTS.split(match[1]) if text]
    parts = [part for part in map(number, texts) if part is not None]
    if not 1 <= len(parts) == len(texts) <= 3 or any(abs(part) > 60 for part in parts[1:]):
        return None
    hemisphere = (match[2] or fields.first(f"{key}Ref")[:1]).upper()
    # Without its letter, an unsigned number could be on either side of the globe.
    if hemisphere not in hemispheres and (hemisphere or not is_signed or len(parts) > 1):
        return None
    degrees = sum(abs(part) / 60**at for at, part in enumerate(parts))
    return -degrees if hemisphere == hemispheres[1] or texts[0].startswith("-") else degrees
