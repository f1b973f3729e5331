"""Which sidecars a photo's description goes to, and writing it there.

Immich and darktable look for `a.jpg.xmp` and then for `a.xmp`; digiKam looks for `a.xmp` first. All three
spell the name exactly so.
"""

import hashlib
import mmap
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import PhotoFile, scan_one
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata import sidecar_fields, sidecar_xml
from photobrowser.photos.metadata.description import EXIF, SidecarState
from photobrowser.photos.metadata.embedded import Metadata, read_embedded, read_packet
from photobrowser.photos.metadata.sidecar_fields import DIGEST, IMAGE_DESCRIPTION, Entries, Slot
from photobrowser.photos.names import fold_name, split_extension
from photobrowser.photos.packages import package_of
from photobrowser.photos.text import read_text, tidy

_SAME_EXTENSION = {"jpeg": "jpg", "jpe": "jpg", "tiff": "tif", "heif": "heic", "hif": "heic"}


class InPackage(PhotobrowserError):
    """No sidecar is ever written there, so trying again is of no use."""


class Former(NamedTuple):
    """An entry that our description took the place of, exactly as it was."""

    is_second: bool  # in the `a.xmp` of a photo that has both sidecars
    field: str
    language: str
    text: str


@dataclass(frozen=True)
class Rewrite:
    """The new content of a photo's sidecars. None is for one that stays as it is."""

    first: bytes | None = None
    second: bytes | None = None
    former: tuple[Former, ...] = ()

    @property
    def former_texts(self) -> list[str]:
        texts = (tidy(each.text) for each in self.former if each.field != DIGEST)
        return list(dict.fromkeys(filter(None, texts)))


@dataclass(frozen=True)
class _Beside:
    """A photo and its sidecar."""

    photo: PhotoFile
    path: Path | None = None
    modified_ns: int = 0
    is_shared: bool = False
    has_namesake: bool = False  # another photo, to which an `a.xmp` may belong


class Sidecars:
    """For one batch of work: it lists each folder once. Errors name the cause and leave the path out."""

    def __init__(self) -> None:
        self._listing = cache(_sidecars_in)
        self._find = cache(self._look_up)

    def state(self, photo: Path) -> SidecarState:
        existing = self._find(photo).path
        return state_of(read_text(existing, MAX_SIDECAR_BYTES)) if existing else SidecarState()

    def modified_ns(self, photo: Path) -> int:
        return self._find(photo).modified_ns

    def is_shared(self, photo: Path) -> bool:
        """Whether its sidecar is an `a.xmp` that other photos have too."""
        return self._find(photo).is_shared

    def has_own(self, photo: Path) -> bool:
        return self._find(photo).path == self.target(photo)

    def photo_file(self, photo: Path) -> PhotoFile:
        return self._find(photo).photo

    def target(self, photo: Path) -> Path:
        """`a.jpg.xmp`, unless the photo has an `a.xmp` all to itself."""
        existing = self._find(photo).path
        if existing and not self.is_shared(photo):
            for name in (_long_name(photo), photo.with_suffix(".xmp")):
                if existing == name or (fold_name(existing.name) == fold_name(name.name) and _is_file(name)):
                    return existing
        return _long_name(photo)

    def is_outranked(self, photo: Path) -> bool:
        """Whether Immich or digiKam would show something else than the description in its sidecar."""
        entries = sidecar_xml.entries_of(self._packet(photo))
        text = sidecar_fields.description(entries)
        second = self._second_packet(photo)
        if second and sidecar_fields.description(sidecar_xml.entries_of(second)) != text:
            return True
        if Slot(IMAGE_DESCRIPTION) in entries:
            return tidy(entries[Slot(IMAGE_DESCRIPTION)]) != text
        return bool(text) and _has_exif_description(photo)

    def describing(self, photo: Path, text: str, key: str, ours: str | None) -> Rewrite:
        """`key` is that of the picture that the text was typed for, and `ours` what we wrote there last."""
        contents = []
        former = []
        for is_second, packet in ((False, self._packet(photo)), (True, self._second_packet(photo))):
            if packet is None:
                contents.append(None)
                continue
            old = sidecar_xml.entries_of(packet)
            new = sidecar_fields.with_description(old, text)
            foreign = old if ours is None else sidecar_fields.without(old, ours)
            # What the text repeats is noted too, or taking the text out again would take that with it.
            kept = sidecar_fields.without(new, text)
            former += [
                Former(is_second, *slot, was) for slot, was in foreign.items() if kept.get(slot) != was
            ]
            contents.append(_content(packet, new, key))
        return Rewrite(contents[0], contents[1], tuple(former))

    def restoring(self, photo: Path, ours: str, description: str, former: Sequence[Former]) -> Rewrite:
        """Takes our text out, and puts back what it replaced. The sidecar then says `description`."""
        packet, second = self._packet(photo), self._second_packet(photo)
        entries = _restored(packet, ours, [each for each in former if not each.is_second])
        if sidecar_fields.description(entries) != description:
            entries = sidecar_fields.with_description(entries, description)
        rewrite = Rewrite(_content(packet, entries, None))
        if second and sidecar_fields.description(sidecar_xml.entries_of(second)) == ours:
            entries = _restored(second, ours, [each for each in former if each.is_second])
            return replace(rewrite, second=_content(second, entries, None))
        return rewrite

    def write(self, photo: Path, rewrite: Rewrite) -> None:
        if rewrite.first:
            with _changing(self.target(photo), "it") as target:
                write_atomically(target, rewrite.first)
        if rewrite.second:
            second = photo.with_suffix(".xmp")
            with _changing(second, f"{second.name}, which digiKam reads instead,") as target:
                write_atomically(target, rewrite.second)

    def remove(self, photo: Path) -> None:
        with _changing(self.target(photo), "it") as target:
            target.unlink()

    def _packet(self, photo: Path) -> str:
        existing = self._find(photo).path
        packet = read_text(existing, MAX_SIDECAR_BYTES) if existing else sidecar_xml.EMPTY
        read_packet(packet)  # one that does not parse is left alone
        return packet

    def _second_packet(self, photo: Path) -> str | None:
        """That of an `a.xmp` which lies beside the photo's `a.jpg.xmp`, and belongs to no other photo."""
        second = photo.with_suffix(".xmp")
        is_target = fold_name(self.target(photo).name) == fold_name(second.name)
        if is_target or self._find(photo).has_namesake or not _is_file(second):
            return None
        with suppress(PhotobrowserError):  # digiKam cannot read it either
            packet = read_text(second, MAX_SIDECAR_BYTES)
            sidecar_xml.entries_of(packet)
            return None if _is_for_another(photo, packet) else packet
        return None

    def _look_up(self, photo: Path) -> _Beside:
        listing = self._listing(photo.parent)
        if photo.name not in listing:
            raise PhotobrowserError("the photo is not in its folder now")
        found = listing[photo.name]
        if found.path and fold_name(found.path.name) != fold_name(_long_name(photo).name):
            with suppress(PhotobrowserError):  # reading it for its description reports the cause
                if _is_for_another(photo, read_text(found.path, MAX_SIDECAR_BYTES)):
                    return _Beside(found.photo, has_namesake=True)
        return found


def check_folder(file: Path) -> None:
    """Apple's Photos and its like may take a stray file in their library for damage, or delete it."""
    if package := package_of(Path(os.path.realpath(file.parent))):
        raise InPackage(f"it would lie inside {package}, which belongs to another program")


def is_for(name: str, sidecar: Metadata) -> bool:
    """Phones use a number again, so `IMG_1.xmp` may be of an `IMG_1.HEIC` that has nothing to do with it."""
    own, stated = split_extension(name)[1].lower(), sidecar.sidecar_for.lower().lstrip(".")
    return not stated or _SAME_EXTENSION.get(own, own) == _SAME_EXTENSION.get(stated, stated)


def state_of(packet: str, metadata: Metadata | None = None) -> SidecarState:
    """`metadata` is the packet's, where the caller has read it already."""
    descriptions = (metadata or read_packet(packet)).descriptions
    try:
        description = sidecar_fields.description(sidecar_xml.entries_of(packet))
    except PhotobrowserError:  # exiv2 forgives more than an XML parser does
        description = descriptions[0].text if descriptions else ""
    return SidecarState(description, digest_of(packet), sidecar_xml.key_in(packet))


def digest_of(packet: str) -> str:
    return hashlib.sha256(packet.encode()).hexdigest()[:32]


def _sidecars_in(folder: Path) -> dict[str, _Beside]:
    sidecars = {
        photo: next((each for each in photo.companions if each.path.lower().endswith(".xmp")), None)
        for photo in scan_one(folder)
    }
    users = Counter(sidecars.values())
    stems = {photo: fold_name(split_extension(photo.stamp.path)[0]) for photo in sidecars}
    namesakes = Counter(stems.values())
    found = {}
    for photo, sidecar in sidecars.items():
        beside = _Beside(photo, has_namesake=namesakes[stems[photo]] > 1)
        if sidecar:
            path = folder / sidecar.path
            beside = replace(beside, path=path, modified_ns=sidecar.mtime_ns, is_shared=users[sidecar] > 1)
        found[photo.stamp.path] = beside
    return found


def _long_name(photo: Path) -> Path:
    return photo.with_name(f"{photo.name}.xmp")


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # `Path.is_file` raises an error for a name that is too long


def _is_for_another(photo: Path, packet: str) -> bool:
    return not is_for(photo.name, read_packet(packet))


def _has_exif_description(photo: Path) -> bool:
    with suppress(OSError, ValueError), photo.open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)  # it closes when exiv2 lets go
        return any(each.source == EXIF for each in read_embedded(mapping).descriptions)
    return False


def _restored(packet: str, ours: str, former: Sequence[Former]) -> Entries:
    """What another program has written since stays."""
    put_back = {Slot(each.field, each.language): each.text for each in former}
    return put_back | sidecar_fields.without(sidecar_xml.entries_of(packet), ours)


def _content(packet: str, entries: Entries, key: str | None) -> bytes | None:
    if entries == sidecar_xml.entries_of(packet) and key == sidecar_xml.key_in(packet):
        return None
    content = sidecar_xml.with_entries(packet, entries, key)
    read_packet(content.decode())  # a form of RDF that is not foreseen must not leave a broken file
    return content


@contextmanager
def _changing(target: Path, called: str) -> Iterator[Path]:
    check_folder(target)
    try:
        if target.is_symlink():
            raise PhotobrowserError(f"{called} is a link to another file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PhotobrowserError(f"{called} is read-only")
        yield target
    except OSError as error:
        raise PhotobrowserError(f"{called} cannot be written ({error.strerror})") from error
