"""Reading the `.picasa.ini` in which Picasa keeps what it knows of a folder's photos."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from photobrowser.photos.finding import Stamp, stamp_of
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata.description import Position
from photobrowser.photos.metadata.fields import distinct, number
from photobrowser.photos.metadata.positions import checked
from photobrowser.photos.names import fold_name
from photobrowser.photos.text import read_text, split_lines, tidy

Sections = dict[str, dict[str, dict[str, str]]]  # by folded name, by name as it is spelled, by key
_CACHED_FILES = 16  # photos are read in the order of their times, so those of a few folders may alternate


@dataclass(frozen=True)
class Picasa:
    caption: str = ""
    keywords: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    position: Position | None = None
    is_starred: bool = False


def read_picasa(path: Path, name: str) -> Picasa:
    """What it says of the photo with this file name."""
    sections = _sections(path, stamp_of(path))
    own = _section(sections, name)
    contacts = _section(sections, "Contacts2")  # "ID=Name;address;"
    faces = [face.rpartition(",")[2] for face in own.get("faces", "").split(";")]  # "rect64(...),ID;..."
    latitude, _, longitude = own.get("geotag", "").partition(",")
    return Picasa(
        caption=tidy(own.get("caption", "")),
        keywords=distinct(own.get("keywords", "").split(",")),
        people=distinct(contacts.get(face.lower(), "").partition(";")[0] for face in faces if face),
        position=checked(number(latitude.strip()), number(longitude.strip())),
        is_starred=own.get("star", "").lower() == "yes",
    )


def _section(sections: Sections, name: str) -> Mapping[str, str]:
    spellings = sections.get(fold_name(name), {})
    return spellings.get(name, next(iter(spellings.values()), {}))


@lru_cache(_CACHED_FILES)
def _sections(path: Path, _stamp: Stamp | None) -> Sections:
    """configparser would refuse the whole file over one stray line, and join indented ones."""
    sections: Sections = {}
    section: dict[str, str] = {}
    for line in map(str.strip, split_lines(read_text(path, MAX_SIDECAR_BYTES))):
        if line.startswith("[") and line.endswith("]"):
            section = sections.setdefault(fold_name(line[1:-1]), {}).setdefault(line[1:-1], {})
        elif "=" in line:
            key, _, value = line.partition("=")
            section[key.strip().lower()] = value.strip()
    return sections
