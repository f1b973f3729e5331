"""Reading and changing the description in a photo's XMP sidecar, and nothing else in it."""

import os
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree

from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import scan_one
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata.embedded import read_packet
from photobrowser.photos.text import read_text

_NAMESPACES = {"rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "dc": "http://purl.org/dc/elements/1.1/"}
_RDF, _DC = (f"{{{name}}}" for name in _NAMESPACES.values())
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_EMPTY = f'<x:xmpmeta xmlns:x="adobe:ns:meta/">\n<rdf:RDF xmlns:rdf="{_NAMESPACES["rdf"]}"/>\n</x:xmpmeta>'


class Sidecars:
    """For one batch of work: it lists each folder once. Errors name the cause and leave the path out."""

    def __init__(self) -> None:
        self._listing = cache(_sidecars_in)

    def description(self, photo: Path) -> str:
        existing, _ = self._find(photo)
        return _description(read_text(existing, MAX_SIDECAR_BYTES)) if existing else ""

    def target(self, photo: Path) -> Path:
        """`a.jpg.xmp`, unless the photo has an `a.xmp` all to itself."""
        existing, is_shared = self._find(photo)
        return existing if existing and not is_shared else photo.with_name(f"{photo.name}.xmp")

    def write(self, photo: Path, description: str) -> None:
        existing, _ = self._find(photo)
        packet = read_text(existing, MAX_SIDECAR_BYTES) if existing else _EMPTY
        _description(packet)  # one that does not parse is left alone
        changed = _with_description(packet, description)
        if description and _description(changed.decode()) != description:
            raise PhotobrowserError("its description is stored in a way that cannot be changed")
        target = self.target(photo)
        if target.is_symlink():
            raise PhotobrowserError("it is a link to another file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PhotobrowserError("it is read-only")
        try:
            write_atomically(target, changed)
        except OSError as error:
            raise PhotobrowserError(f"it cannot be written ({error.strerror})") from error

    def _find(self, photo: Path) -> tuple[Path | None, bool]:
        listing = self._listing(photo.parent)
        if photo.name not in listing:
            raise PhotobrowserError("the photo is not in its folder now")
        name, is_shared = listing[photo.name]
        return photo.with_name(name) if name else None, is_shared


def _sidecars_in(folder: Path) -> dict[str, tuple[str | None, bool]]:
    """Each photo's sidecar, and whether other photos have the same."""
    found = {
        photo.stamp.path: next((c.path for c in photo.companions if c.path.lower().endswith(".xmp")), None)
        for photo in scan_one(folder)
    }
    users = Counter(found.values())
    return {photo: (sidecar, users[sidecar] > 1) for photo, sidecar in found.items()}


def _description(packet: str) -> str:
    return next((caption.text for caption in read_packet(packet).descriptions), "")


def _with_description(packet: str, text: str) -> bytes:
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
