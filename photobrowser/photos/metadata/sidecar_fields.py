"""The XMP fields from which programs take a photo's description, and what they say together.

digiKam takes the first of dc:description, exif:UserComment, tiff:ImageDescription and acdsee:notes. darktable
takes dc:description. Immich takes ImageDescription, the sidecar's or else the photo's, before dc:description.
"""

import hashlib
import locale
from collections.abc import Mapping
from typing import NamedTuple

from photobrowser.photos.text import tidy

DESCRIPTION, IMAGE_DESCRIPTION = "dc:description", "tiff:ImageDescription"
USER_COMMENT, NOTES = "exif:UserComment", "acdsee:notes"
# A hash of what we put in the first two. Where they differ later, it tells which one was edited.
DIGEST = "photobrowser:DescriptionDigest"
DEFAULT = "x-default"


class Slot(NamedTuple):
    field: str
    language: str = DEFAULT


Entries = Mapping[Slot, str]


def description(entries: Entries) -> str:
    """Empty where there is none. A translation does not stand in for one that was cleared."""
    main, second = (tidy(_text(entries, field)) for field in (DESCRIPTION, IMAGE_DESCRIPTION))
    written = entries.get(Slot(DIGEST))
    if written == digest("") and Slot(DESCRIPTION) not in entries:  # exiv2 drops an empty entry as it saves
        main = ""
    is_main_as_written = written == digest(main)
    return second if second and (is_main_as_written or not main) else main


def with_description(entries: Entries, text: str) -> dict[Slot, str]:
    """The text takes the place of the old description and its copies. Translations and other notes stay."""
    old = {tidy(entries.get(Slot(DESCRIPTION), "")), description(entries)} - {""}
    changed = {}
    for slot, value in entries.items():
        if slot.field in (USER_COMMENT, NOTES):
            if slot.language != DEFAULT or tidy(value) not in old:
                changed[slot] = value
            elif text:
                changed[slot] = text
        elif _is_translation(slot, entries):
            changed[slot] = value
    if text:
        changed[Slot(IMAGE_DESCRIPTION)] = text
    if text or any(slot.field in (DESCRIPTION, IMAGE_DESCRIPTION) for slot in changed):
        changed |= {Slot(DESCRIPTION): text, Slot(DIGEST): digest(text)}
    if not text and any(slot.field == IMAGE_DESCRIPTION for slot in changed):
        changed[Slot(IMAGE_DESCRIPTION)] = ""
    return changed


def without(entries: Entries, text: str) -> dict[Slot, str]:
    """All but what we wrote for this text."""
    return {
        slot: value
        for slot, value in entries.items()
        if slot.language != DEFAULT or tidy(value) != (digest(text) if slot.field == DIGEST else text)
    }


def _text(entries: Entries, field: str) -> str:
    first = next((value for slot, value in entries.items() if slot.field == field), "")
    return entries.get(Slot(field), first)


def _is_translation(slot: Slot, entries: Entries) -> bool:
    """In digiKam the user's language outranks the default, so the old text must not stay under it."""
    if slot.language == DEFAULT:
        return False
    if Slot(slot.field) in entries:  # Adobe's programs repeat the default under its language
        return tidy(entries[slot]) != tidy(entries[Slot(slot.field)])
    is_shown = tidy(entries[slot]) == description(entries)
    return not (is_shown and slot.language.lower().partition("-")[0] == _users_language())


def _users_language() -> str:
    name = locale.setlocale(locale.LC_CTYPE).partition(".")[0].partition("_")[0]  # "de", on Windows "German"
    code = locale.normalize(name).partition("_")[0]
    return "en" if code.startswith("C") else code.lower()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
