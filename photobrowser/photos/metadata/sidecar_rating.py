"""The rating in a sidecar's XML. Each field is changed where it stands, and all else stays as it is.

digiKam takes the first of xmp:Rating, acdsee:rating and MicrosoftPhoto:Rating, and darktable only the first.
So we write that one, and keep the others in step where they exist. A note in a field of our own says what we
wrote, for which picture, and what stood there before. Unlike a comment, it outlives other programs' saving.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from lxml import etree

from photobrowser.photos.metadata import sidecar_xml
from photobrowser.photos.metadata.ratings import PERCENT, stars_of
from photobrowser.photos.metadata.sidecar_xml import NAMESPACES, RDF
from photobrowser.photos.metadata.stars import Ratings


class _Field(NamedTuple):
    name: str  # in our note
    tags: tuple[str, ...]
    is_percent: bool = False


_XMP = "http://ns.adobe.com/xap/1.0/"
_MICROSOFT = "http://ns.microsoft.com/photo/1.0"  # Windows ends it with a slash, and ExifTool does not
_RATING = _Field("xmp", (f"{{{_XMP}}}Rating",))
_FIELDS = (
    _RATING,
    _Field("acdsee", (f"{{{NAMESPACES['acdsee']}}}rating",)),
    _Field("microsoft", (f"{{{_MICROSOFT}/}}Rating", f"{{{_MICROSOFT}}}Rating"), is_percent=True),
    _Field("percent", (f"{{{_XMP}}}RatingPercent",), is_percent=True),
)
_NOTE = _Field("note", (f"{{{NAMESPACES['photobrowser']}}}RatingNote",))
_NOTE_TEXT = re.compile(r"([0-5]) for the picture (\w+)(?:, before (\S+))?", re.ASCII)


@dataclass(frozen=True)
class _Note:
    stars: int
    key: str
    former: dict[str, str]  # the text of each field, by its name


def ratings_in(packet: str) -> Ratings:
    """We left all its fields in agreement, so one that differs from our note was changed later."""
    rdf = sidecar_xml.parse(packet)[1]
    note, stars = _note(rdf), _stars(rdf)
    if note and set(stars) == {note.stars}:
        return Ratings(in_sidecar=note.stars, typed_for=note.key)
    return Ratings(in_sidecar=next((each for each in stars if not note or each != note.stars), None))


def has_note(packet: str) -> bool:
    return "RatingNote" in packet


def says(packet: str, stars: int, key: str) -> bool:
    """Whether every program finds this rating in it, and it was typed for no other picture."""
    rdf = sidecar_xml.parse(packet)[1]
    note = _note(rdf)
    if note and note.stars == stars and note.key != key:
        return False
    return _text(rdf, _RATING) == str(stars) and set(_stars(rdf)) == {stars}


def with_rating(packet: str, stars: int, key: str) -> bytes:
    root, rdf = sidecar_xml.parse(packet)
    former = {field.name: text for field in _FIELDS if (text := _text(rdf, field)) is not None}
    note = _note(rdf)
    if note and set(_stars(rdf)) == {note.stars}:
        former = note.former
    for field in _FIELDS:
        if field == _RATING or _text(rdf, field) is not None:
            _put(rdf, field, str(PERCENT[stars] if field.is_percent else stars))
    before = f", before {urlencode(former)}" if former else ""
    _put(rdf, _NOTE, f"{stars} for the picture {key}{before}")
    return sidecar_xml.serialised(root)


def without_ours(packet: str) -> bytes | None:
    """With what our rating replaced. None where it has no rating of ours, or another has been put there."""
    root, rdf = sidecar_xml.parse(packet)
    note = _note(rdf)
    if note is None or set(_stars(rdf)) - {note.stars}:
        return None
    for field in _FIELDS:
        if _text(rdf, field) is not None:
            _put(rdf, field, note.former.get(field.name))
    _put(rdf, _NOTE, None)
    return sidecar_xml.serialised(root)


def _note(rdf: Any) -> _Note | None:
    found = _NOTE_TEXT.fullmatch((_text(rdf, _NOTE) or "").strip())
    if found is None:
        return None
    former = parse_qsl(found[3] or "", keep_blank_values=True)
    return _Note(int(found[1]), found[2], {name: text for name, text in former if _fits_xml(text)})


def _fits_xml(text: str) -> bool:
    return all(each.isprintable() or each in "\t\n\r" for each in text)


def _stars(rdf: Any) -> list[int]:
    """Of each field that has a valid rating."""
    found = (stars_of(_text(rdf, field) or "", is_percent=field.is_percent) for field in _FIELDS)
    return [each for each in found if each is not None]


def _subjects_and_tags(rdf: Any, field: _Field) -> Iterator[tuple[Any, str]]:
    return ((subject, tag) for subject in rdf.findall(f"{RDF}Description") for tag in field.tags)


def _text(rdf: Any, field: _Field) -> str | None:
    for subject, tag in _subjects_and_tags(rdf, field):
        if tag in subject.attrib:
            return str(subject.get(tag))
        if (element := subject.find(tag)) is not None:
            return sidecar_xml.value_of(element)
    return None


def _put(rdf: Any, field: _Field, text: str | None) -> None:
    if text is not None and _text(rdf, field) is None:
        prefixes = {"xmp": _XMP} if field == _RATING else {"photobrowser": NAMESPACES["photobrowser"]}
        etree.SubElement(sidecar_xml.first_subject(rdf), field.tags[0], nsmap=prefixes)
    for subject, tag in _subjects_and_tags(rdf, field):
        if text is None:
            subject.attrib.pop(tag, None)
        elif tag in subject.attrib:
            subject.set(tag, text)
        for element in subject.findall(tag):
            if text is None:
                subject.remove(element)
            else:
                element.clear(keep_tail=True)
                element.text = text
