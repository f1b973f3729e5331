"""Which sidecars a photo's description and rating go to, and writing them there.

Immich and darktable look for `a.jpg.xmp` and then for `a.xmp`; digiKam looks for `a.xmp` first. All three
spell the name exactly so.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import PhotoFile, files_by_name, stamp_of
from photobrowser.photos.metadata import sidecar_fields, sidecar_rating, sidecar_xml
from photobrowser.photos.metadata.description import Former, SidecarState
from photobrowser.photos.metadata.embedded import read_packet
from photobrowser.photos.metadata.sidecar_fields import DIGEST, IMAGE_DESCRIPTION, Entries, Slot
from photobrowser.photos.metadata.sidecar_reading import OwnSidecars, Sidecar, is_sidecar_name, read_own
from photobrowser.photos.names import fold_name
from photobrowser.photos.packages import package_of
from photobrowser.photos.text import tidy
from photobrowser.system.files import without_links

_TIME_STEP_NS = 2 * 10**9  # the coarsest that a drive keeps, which is FAT's


class InPackage(PhotobrowserError):
    """No sidecar is ever written there, so trying again is of no use."""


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


class Sidecars:
    """For one batch of work: it lists each folder once. Errors name the cause and leave the path out."""

    def __init__(self) -> None:
        self._listing = cache(files_by_name)
        self._first = cache(self._look_up)

    def state(self, photo: Path) -> SidecarState:
        return self._read(photo).state

    def modified_ns(self, photo: Path) -> int:
        """Of the sidecar that gives the description."""
        deciding = self._read(photo).deciding
        return deciding.modified_ns if deciding else 0

    def first(self, photo: Path) -> Sidecar | None:
        """The one that gives the rating."""
        return self._read(photo).first

    def is_shared(self, photo: Path) -> bool:
        """Whether its sidecar is an `a.xmp` that may be another file's too."""
        existing = self._first(photo)
        is_short = existing is not None and fold_name(existing.name) != fold_name(_long_name(photo).name)
        return is_short and self.photo_file(photo).has_namesake

    def has_own(self, photo: Path) -> bool:
        return self._first(photo) == self.target(photo)

    def photo_file(self, photo: Path) -> PhotoFile:
        listing = self._listing(photo.parent)
        if photo.name not in listing:
            raise PhotobrowserError("the photo is not in its folder now")
        if listing[photo.name].stamp.is_in_cloud:  # no scan would read what is written
            raise PhotobrowserError("the photo is only in the cloud now")
        return listing[photo.name]

    def target(self, photo: Path) -> Path:
        """`a.jpg.xmp`, unless the photo has an `a.xmp` all to itself."""
        existing = self._first(photo)
        if existing and not self.is_shared(photo):
            for name in (_long_name(photo), photo.with_suffix(".xmp")):
                if existing == name or (fold_name(existing.name) == fold_name(name.name) and _is_file(name)):
                    return existing
        return _long_name(photo)

    def still_holds(self, photo: Path, text: str) -> bool:
        """Whether that is its description, and no other has been written beside it since."""
        own = self._read(photo)
        return own.state.description == text and not (own.disagree and own.is_second_newer)

    def is_outranked(self, photo: Path) -> bool:
        """Whether Immich or digiKam may show something else than the description in its sidecar."""
        packet, second = self._packets(photo)
        entries = sidecar_xml.entries_of(packet)
        text = sidecar_fields.description(entries)
        if second and sidecar_fields.description(sidecar_xml.entries_of(second)) != text:
            return True
        # Where the field is missing, Immich takes the one in the photo. Only a worker may open that.
        return tidy(entries.get(Slot(IMAGE_DESCRIPTION), "")) != text

    def describing(self, photo: Path, text: str, key: str, ours: str | None) -> Rewrite:
        """`key` is that of the picture that the text was typed for, and `ours` what we wrote there last."""
        contents: list[bytes | None] = []
        former = []
        for is_second, packet in zip((False, True), self._packets(photo), strict=True):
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
        packet, second = self._packets(photo)
        entries = _restored(packet, ours, [each for each in former if not each.is_second])
        if sidecar_fields.description(entries) != description:
            entries = sidecar_fields.with_description(entries, description)
        rewrite = Rewrite(_content(packet, entries, None))
        if second and sidecar_fields.description(sidecar_xml.entries_of(second)) == ours:
            entries = _restored(second, ours, [each for each in former if each.is_second])
            return replace(rewrite, second=_content(second, entries, None))
        return rewrite

    def rating(self, photo: Path, stars: int, key: str) -> Rewrite:
        """`key` is that of the picture that it was typed for."""
        contents = [
            _checked(sidecar_rating.with_rating(packet, stars, key))
            if packet and not sidecar_rating.says(packet, stars, key)
            else None
            for packet in self._packets(photo)
        ]
        return Rewrite(contents[0], contents[1])

    def unrating(self, photo: Path) -> Rewrite:
        """Takes our rating out, and puts back what it replaced."""
        packet, second = self._packets(photo)
        in_second = sidecar_rating.without_ours(second) if second else None
        return Rewrite(sidecar_rating.without_ours(packet), in_second)

    def write(self, photo: Path, rewrite: Rewrite) -> None:
        """A sidecar that we made goes when all that we wrote to it has been taken out again."""
        if rewrite.first:
            with _changing(self.target(photo), "it") as target:
                if sidecar_xml.is_as_made(rewrite.first.decode()):
                    target.unlink(missing_ok=True)
                else:
                    write_atomically(target, rewrite.first)
        if rewrite.second:
            second = photo.with_suffix(".xmp")
            with _changing(second, f"{second.name}, which digiKam reads instead,") as target:
                write_atomically(target, rewrite.second)

    def write_rating(self, photo: Path, rewrite: Rewrite) -> None:
        """Of two sidecars, the newer stays the newer, since that can decide between their descriptions."""
        own = self._read(photo)
        try:
            self.write(photo, rewrite)
        finally:
            if own.first and own.second and own.disagree:
                first, second = own.first.path, own.second.path
                _keep_older(*((first, second) if own.is_second_newer else (second, first)))

    def remove(self, photo: Path) -> None:
        with _changing(self.target(photo), "it") as target:
            target.unlink()

    def _packets(self, photo: Path) -> tuple[str, str | None]:
        own = self._read(photo)
        # No program looks for an `a.xmp` that is spelled otherwise, and writing would make another file.
        second = own.second.packet if own.second and _is_file(photo.with_suffix(".xmp")) else None
        if own.first and self.has_own(photo):
            return own.first.packet, second
        return sidecar_xml.marked_as_made(own.first.packet if own.first else sidecar_xml.EMPTY), second

    def _read(self, photo: Path) -> OwnSidecars:
        return read_own(photo.name, self._files(photo))

    def _files(self, photo: Path) -> list[Path]:
        names = (each.path for each in self.photo_file(photo).companions)
        return [photo.with_name(name) for name in names if is_sidecar_name(name)]

    def _look_up(self, photo: Path) -> Path | None:
        files = self._files(photo)
        with suppress(PhotobrowserError):  # reading it for its description reports the cause
            if not self._read(photo).first:
                return None
        return files[0]


def has_any(photo: Path) -> bool:
    """Whether there is a sidecar under a name that other programs look for. It lists no folder."""
    return _is_file(_long_name(photo)) or _is_file(photo.with_suffix(".xmp"))


def second_of(photo: Path) -> Sidecar | None:
    """An `a.xmp`, whether it is shared or outranked or neither."""
    return read_own(photo.name, [photo.with_suffix(".xmp")]).first


def second_ns(photo: Path) -> int:
    """Its time, within what 64 bits hold; 0 where there is none."""
    stamp = stamp_of(photo.with_suffix(".xmp"))
    return min(max(stamp.mtime_ns, 1), 2**63 - 1) if stamp else 0


def check_folder(file: Path) -> None:
    """Apple's Photos and its like may take a stray file in their library for damage, or delete it."""
    if package := package_of(without_links(file.parent)):
        raise InPackage(f"it would lie inside {package}, which belongs to another program")


def _long_name(photo: Path) -> Path:
    return photo.with_name(f"{photo.name}.xmp")


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # `Path.is_file` raises an error for a name that is too long


def _restored(packet: str, ours: str, former: Sequence[Former]) -> Entries:
    """What another program has written since stays."""
    put_back = {Slot(each.field, each.language): each.text for each in former}
    return put_back | sidecar_fields.without(sidecar_xml.entries_of(packet), ours)


def _content(packet: str, entries: Entries, key: str | None) -> bytes | None:
    if entries == sidecar_xml.entries_of(packet) and key == sidecar_xml.key_in(packet):
        return None
    return _checked(sidecar_xml.with_entries(packet, entries, key))


def _checked(content: bytes) -> bytes:
    read_packet(content.decode())  # a form of RDF that is not foreseen must not leave a broken file
    return content


def _keep_older(older: Path, newer: Path) -> None:
    with suppress(OSError):
        time = newer.stat().st_mtime_ns
        if older.stat().st_mtime_ns >= time:
            os.utime(older, ns=(time - _TIME_STEP_NS,) * 2)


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
