"""Which of the sidecars beside a photo are its own, and what they say together.

Indexing and writing both ask here, so that whatever we write is also read.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import stamp_of
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata import sidecar_fields, sidecar_rating, sidecar_xml
from photobrowser.photos.metadata.description import SidecarState
from photobrowser.photos.metadata.embedded import Metadata, read_packet
from photobrowser.photos.metadata.ratings import stated_rating
from photobrowser.photos.metadata.sidecar_fields import DIGEST, Entries, Slot
from photobrowser.photos.metadata.stars import Ratings
from photobrowser.photos.names import extension_of, fold_name
from photobrowser.photos.text import read_text

_SAME_EXTENSION = {"jpeg": "jpg", "jpe": "jpg", "tiff": "tif", "heif": "heic", "hif": "heic"}


@dataclass(frozen=True)
class Sidecar:
    path: Path
    packet: str
    metadata: Metadata
    entries: Entries | None  # None where only exiv2 can read it, which forgives more than an XML parser does
    modified_ns: int

    @property
    def description(self) -> str:
        if self.entries is None:
            return next((each.text for each in self.metadata.descriptions), "")
        return sidecar_fields.description(self.entries)

    @property
    def ratings(self) -> Ratings:
        if self.entries is not None and sidecar_rating.has_note(self.packet):
            return sidecar_rating.ratings_in(self.packet)
        return Ratings(in_sidecar=stated_rating(self.metadata.fields))

    @property
    def our_digest(self) -> str | None:
        """Of the description that we last wrote to it."""
        return (self.entries or {}).get(Slot(DIGEST))

    @property
    def is_as_written(self) -> bool:
        return self.our_digest == sidecar_fields.digest(self.description)


@dataclass(frozen=True)
class OwnSidecars:
    first: Sidecar | None = None
    second: Sidecar | None = None  # an `a.xmp` beside `a.jpg.xmp`. Only its description counts.

    @property
    def deciding(self) -> Sidecar | None:
        """The first, unless another program has described the photo in the second since we wrote."""
        first, second = self.first, self.second
        if not (first and second and first.our_digest and self.disagree) or second.is_as_written:
            return first
        # darktable saves its sidecar all the time, so the files' times count only where nothing else tells.
        is_only_edit = first.is_as_written and second.our_digest == first.our_digest
        return second if is_only_edit or self.is_second_newer else first

    @property
    def disagree(self) -> bool:
        return bool(
            self.first and self.second and self.second.description not in ("", self.first.description)
        )

    @property
    def is_second_newer(self) -> bool:
        return bool(self.first and self.second and self.second.modified_ns > self.first.modified_ns)

    @property
    def state(self) -> SidecarState:
        if not (sidecar := self.deciding):
            return SidecarState()
        return SidecarState(
            sidecar.description, digest_of(sidecar.packet), sidecar_xml.key_in(sidecar.packet)
        )


def read_own(name: str, files: Sequence[Path]) -> OwnSidecars:
    """`files` are the sidecars among the companions of the photo of this name. Errors are of the first."""
    first = _read_if_own(name, files[0]) if files else None
    if first and len(files) > 1:
        with suppress(PhotobrowserError):  # digiKam cannot read it either
            second = _read_if_own(name, files[1])
            return OwnSidecars(first, second if second and second.entries is not None else None)
    return OwnSidecars(first)


def is_sidecar_name(name: str) -> bool:
    return name.lower().endswith(".xmp")


def names_another_extension(name: str, sidecar: Metadata) -> bool:
    own = extension_of(name)
    stated = sidecar.sidecar_for.lower().lstrip(".")
    return bool(stated) and _SAME_EXTENSION.get(own, own) != _SAME_EXTENSION.get(stated, stated)


def digest_of(packet: str) -> str:
    return hashlib.sha256(packet.encode()).hexdigest()[:32]


def _read_if_own(name: str, file: Path) -> Sidecar | None:
    """Phones use a number again, so `IMG_1.xmp` may be of an `IMG_1.HEIC` that has nothing to do with it.

    One with the photo's whole name is its own, even if it began as a copy of such an `IMG_1.xmp`.
    """
    packet = read_text(file, MAX_SIDECAR_BYTES)
    metadata = read_packet(packet)
    if fold_name(file.name) != fold_name(f"{name}.xmp") and names_another_extension(name, metadata):
        return None
    entries = None
    with suppress(PhotobrowserError):
        entries = sidecar_xml.entries_of(packet)
    stamp = stamp_of(file)
    return Sidecar(file, packet, metadata, entries, stamp.mtime_ns if stamp else 0)
