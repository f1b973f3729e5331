"""The names of the people in a photo, from face regions and IPTC's fields."""

import re

from photobrowser.photos.metadata.fields import Fields

# The Metadata Working Group's regions, as Lightroom, digiKam and Picasa write them, and ACDSee's
_REGION_NAME = re.compile(r"Xmp\.(mwg-rs|acdsee[\w-]*)\.Regions/[\w-]+:RegionList\[\d+\]/[\w-]+:Name")
_PERSON = re.compile(
    r"Xmp\.iptcExt\.(.*:)?(PersonInImage|PersonName)|Xmp\.MP\.RegionInfo/.*:PersonDisplayName"
    r"|Xmp\.mediapro\.People"
)
_NOT_NAMED = ("unknown", "unconfirmed", "ignored")  # what digiKam calls a face that waits for a name


def people_in(fields: Fields) -> tuple[str, ...]:
    names = fields.texts(*(key for key in fields if _names_a_person(key, fields)))
    return tuple(name for name in names if name.lower() not in _NOT_NAMED)


def _names_a_person(key: str, fields: Fields) -> bool:
    if _REGION_NAME.fullmatch(key):  # regions also mark pets, bar codes and the focus
        return fields.first(key.removesuffix("Name") + "Type").lower() in ("", "face")
    return _PERSON.fullmatch(key) is not None
