"""Reading and changing the description in a photo's XMP sidecar, and nothing else in it."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree

from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import PhotoFile, scan_one
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata.description import SidecarState
from photobrowser.photos.metadata.embedded import Metadata, read_packet
from photobrowser.photos.text import read_text

_NAMESPACES = {"rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "dc": "http://purl.org/dc/elements/1.1/"}
_RDF, _DC = (f"{{{name}}}" for name in _NAMESPACES.values())
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_EMPTY = f'<x:xmpmeta xmlns:x="adobe:ns:meta/">\n<rdf:RDF xmlns:rdf="{_NAMESPACES["rdf"]}"/>\n</x:xmpmeta>'
# An XML comment, which is no field. It makes the file's bytes tell it from any other with the same words.
_REMARK = " The description was typed in photobrowser for the picture "


@dataclass(frozen=True)
class _Beside:
    """A photo and its sidecar."""

    photo: PhotoFile
    path: Path | None = None
    modified_ns: int = 0
    is_shared: bool = False


class Sidecars:
    """For one batch of work: it lists each folder once. Errors name the cause and leave the path out."""

    def __init__(self) -> None:
        self._listing = cache(_sidecars_in)

    def state(self, photo: Path) -> SidecarState:
        existing = self._find(photo).path
        return state_of(read_text(existing, MAX_SIDECAR_BYTES)) if existing else SidecarState()

    def modified_ns(self, photo: Path) -> int:
        return self._find(photo).modified_ns

    def is_shared(self, photo: Path) -> bool:
        """Whether its sidecar is an `a.xmp` that other photos have too."""
        return self._find(photo).is_shared

    def has_own(self, photo: Path) -> bool:
        return self._find(photo).path is not None and not self.is_shared(photo)

    def photo_file(self, photo: Path) -> PhotoFile:
        return self._find(photo).photo

    def target(self, photo: Path) -> Path:
        """`a.jpg.xmp`, unless the photo has an `a.xmp` all to itself."""
        existing = self._find(photo).path
        return existing if existing and self.has_own(photo) else photo.with_name(f"{photo.name}.xmp")

    def with_description(self, photo: Path, description: str, key: str | None) -> bytes:
        """The sidecar's new content. `key` is that of the picture for which the description was typed."""
        existing = self._find(photo).path
        packet = read_text(existing, MAX_SIDECAR_BYTES) if existing else _EMPTY
        state_of(packet)  # one that does not parse is left alone
        changed = _with_description(packet, description, key)
        if description and state_of(changed.decode()).description != description:
            raise PhotobrowserError("its description is stored in a way that cannot be changed")
        return changed

    def write(self, photo: Path, content: bytes) -> None:
        with self._changing(photo) as target:
            write_atomically(target, content)

    def remove(self, photo: Path) -> None:
        with self._changing(photo) as target:
            target.unlink()

    @contextmanager
    def _changing(self, photo: Path) -> Iterator[Path]:
        target = self.target(photo)
        try:
            if target.is_symlink():
                raise PhotobrowserError("it is a link to another file")
            if target.exists() and not os.access(target, os.W_OK):
                raise PhotobrowserError("it is read-only")
            yield target
        except OSError as error:
            raise PhotobrowserError(f"it cannot be written ({error.strerror})") from error

    def _find(self, photo: Path) -> _Beside:
        listing = self._listing(photo.parent)
        if photo.name not in listing:
            raise PhotobrowserError("the photo is not in its folder now")
        return listing[photo.name]


def state_of(packet: str, metadata: Metadata | None = None) -> SidecarState:
    """`metadata` is the packet's, where the caller has read it already."""
    descriptions = (metadata or read_packet(packet)).descriptions
    remark = re.search(rf"<!--{_REMARK}(\w+) -->", packet, re.ASCII)
    key = remark[1] if remark else None
    return SidecarState(descriptions[0].text if descriptions else "", digest_of(packet), key)


def digest_of(packet: str) -> str:
    return hashlib.sha256(packet.encode()).hexdigest()[:32]


def _sidecars_in(folder: Path) -> dict[str, _Beside]:
    sidecars = {
        photo: next((each for each in photo.companions if each.path.lower().endswith(".xmp")), None)
        for photo in scan_one(folder)
    }
    users = Counter(sidecars.values())
    return {
        photo.stamp.path: (
            _Beside(photo, folder / sidecar.path, sidecar.mtime_ns, users[sidecar] > 1)
            if sidecar
            else _Beside(photo)
        )
        for photo, sidecar in sidecars.items()
    }


def _with_description(packet: str, text: str, key: str | None) -> bytes:
    # exiv2 could write it, but would restate every other field in its own way.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(packet.strip("\0 \t\r\n").encode(), parser)
        rdf = next(root.iter(f"{_RDF}RDF"))
    except (etree.XMLSyntaxError, StopIteration) as error:
        raise PhotobrowserError("not valid XMP") from error
    translations = []
    for subject in rdf.findall(f"{_RDF}Description"):
        subject.attrib.pop(f"{_DC}description", None)
        for old in subject.findall(f"{_DC}description"):
            translations += _translations(old)
            subject.remove(old)
    if text or translations:
        choices = etree.SubElement(_new_description(rdf), f"{_RDF}Alt")
        if text:
            etree.SubElement(choices, f"{_RDF}li", {_LANGUAGE: "x-default"}).text = text
        choices.extend(translations)
    for comment in [each for each in root if each.tag is etree.Comment and each.text.startswith(_REMARK)]:
        root.remove(comment)
    if key:
        root.append(etree.Comment(f"{_REMARK}{key} "))
    return bytes(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True)) + b"\n"


def _translations(description: Any) -> list[Any]:
    """Its entries in other languages. One that repeats the default is the default, under its language."""
    entries = list(description.iter(f"{_RDF}li"))
    default = next((entry for entry in entries if entry.get(_LANGUAGE) == "x-default"), None)
    return [e for e in entries if e.get(_LANGUAGE) and (default is None or e.text != default.text)]


def _new_description(rdf: Any) -> Any:
    subject = rdf.find(f"{_RDF}Description")
    if subject is None:
        subject = etree.SubElement(rdf, f"{_RDF}Description", {f"{_RDF}about": ""})
    return etree.SubElement(subject, f"{_DC}description", nsmap={"dc": _NAMESPACES["dc"]})
