"""The places that are written in a photo's IPTC and XMP fields."""

import re
from collections.abc import Iterable

from photobrowser.photos.metadata.fields import Fields
from photobrowser.places.address import WrittenPlace

_STRUCTURE = re.compile(r"Xmp\.iptcExt\.Location(?:Created|Shown)(?:\[\d+\])?/[\w-]+:")
_IPTC = "Iptc.Application2"
_NO_NAME = re.compile(r"[\W\d_]*|unknown|none|null|n/a|off", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]{2,3}")  # of a country; "IT" and "CAN" would be found as words
MAX_NAME_CHARACTERS = 200  # chosen; a longer text is no name of a place


def place_of(sidecar: Fields, embedded: Fields) -> WrittenPlace | None:
    """A sidecar that names a city may correct the file, whose parts then count only if it shares one."""
    in_sidecar = _places_in(sidecar)
    in_file = _places_in(embedded)
    if (own := _merged(in_sidecar)) and own.city:
        in_file = [place for place in in_file if any(map(_is_same_name, own, place))]
    return _merged([*in_sidecar, *in_file])


def further_names(sidecar: Fields, embedded: Fields) -> list[str]:
    """Of the places that are written beside the photo's own. A sidecar's replace the file's."""
    _, *others = _places_in(sidecar) or _places_in(embedded) or [WrittenPlace()]
    own = (place_of(sidecar, embedded) or ()) if others else ()
    return [
        name for place in others for name in place if name and name not in own and not _CODE.fullmatch(name)
    ]


def _places_in(fields: Fields) -> list[WrittenPlace]:
    """IPTC Core's, which most programs show, then where the photo was made, then each place that it shows."""

    def name(*keys: str) -> str:
        names = (text for text in fields.texts(*keys) if len(text) <= MAX_NAME_CHARACTERS)
        return next((text for text in names if not _NO_NAME.fullmatch(text)), "")

    places = [
        WrittenPlace(
            name("Xmp.iptc.Location", f"{_IPTC}.SubLocation"),
            name("Xmp.photoshop.City", f"{_IPTC}.City"),
            name("Xmp.photoshop.State", f"{_IPTC}.ProvinceState"),
            name(
                "Xmp.photoshop.Country",
                f"{_IPTC}.CountryName",
                "Xmp.iptc.CountryCode",
                f"{_IPTC}.CountryCode",
            ),
        )
    ]
    structures = dict.fromkeys(match[0] for match in map(_STRUCTURE.match, fields) if match)
    for prefix in sorted(structures, key=lambda prefix: "Shown" in prefix):
        place = WrittenPlace(
            name(f"{prefix}Sublocation", f"{prefix}LocationName"),
            name(f"{prefix}City"),
            name(f"{prefix}ProvinceState"),
            name(f"{prefix}CountryName", f"{prefix}CountryCode"),
        )
        places.append(place)
    return [place for place in places if any(place)]


def _merged(places: Iterable[WrittenPlace]) -> WrittenPlace | None:
    """The first, with its blanks filled from those that do not contradict it."""
    found = WrittenPlace()
    for place in places:
        pairs = list(zip(found, place, strict=True))
        if all(_is_same_name(ours, its) for ours, its in pairs if ours and its):
            found = WrittenPlace(*(ours or its for ours, its in pairs))
    return found if any(found) else None


def _is_same_name(one: str, other: str) -> bool:
    return bool(one) and one.casefold() == other.casefold()
