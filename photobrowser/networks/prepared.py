"""The files that the networks run from. Each is built on this machine from one download, which then goes.

Beside each lies a record of its size, time and SHA-256. It tells damage, which may cost a large download,
from other reasons for which a file does not load.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from photobrowser import locations
from photobrowser.atomic import Content, write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress, Report, Stage
from photobrowser.networks import disk, downloads
from photobrowser.networks.downloads import Download, sha256_of
from photobrowser.phrases import byte_count

T = TypeVar("T")


@dataclass(frozen=True)
class PreparedFile:
    name: str  # in the cache. Other content needs another name.
    source: Download
    size: int  # roughly, in bytes
    build: Callable[[Path], Content]  # given the source's path
    # The first release did not build it. Until its cache is brought up to date, loading the file builds it.
    on_demand: bool = False
    replaces: str = ""  # the name of that release's file, which goes

    @property
    def path(self) -> Path:
        return locations.cache() / self.name

    @property
    def record(self) -> Path:
        return locations.cache() / f"{self.name}.sha256"

    @property
    def is_ready(self) -> bool:
        return self.path.exists() or (self.on_demand and self.source.present)

    @property
    def is_built(self) -> bool:
        """One without a record is built again while that needs no download, as nothing vouches for it."""
        return self._is_unchanged() and (self.record.exists() or not self.source.present)

    def load(self, read: Callable[[Path], T]) -> T:
        """What `read` makes of the file, which is built first if it is missing or damaged."""
        with suppress(Exception):  # each reader has its own errors, and raises them again below
            if self._is_unchanged():
                return read(self.path)
        with disk.explained(self.path):
            if not self.is_sound():
                self._build_without_download()
        return read(self.path)

    def _build_without_download(self) -> None:
        with downloads.locked([self.source]):
            if self.is_sound():  # another process has seen to it
                return
            self.path.unlink(missing_ok=True)
            if not self.source.is_sound():
                raise PhotobrowserError(
                    f"The network {self.path} was missing or damaged. Index the folder again to restore it, "
                    f"with a download of {byte_count(self.source.size)}."
                )
            disk.require_room(to_build=self.size)
            self.build_and_record()

    def build_and_record(self) -> None:
        write_atomically(self.path, self.build(self.source.path))
        self._write_record(sha256_of(self.path))
        if self.replaces:
            with suppress(OSError):
                self.path.with_name(self.replaces).unlink()

    def _is_unchanged(self) -> bool:
        """It is there, with the size and time that its record gives, if it has one."""
        try:
            return self._recorded()[1:] in ([], self._stamp())
        except OSError:
            return False

    def is_sound(self) -> bool:
        """By its checksum. A file that was only copied gets a new record."""
        recorded = self._recorded()
        if not (recorded and self.path.exists() and sha256_of(self.path) == recorded[0]):
            return False
        if not self._is_unchanged():
            with suppress(OSError):
                self._write_record(recorded[0])
        return True

    def _stamp(self) -> list[str]:
        status = self.path.stat()
        return [str(status.st_size), str(status.st_mtime_ns)]

    def _recorded(self) -> list[str]:
        return self.record.read_text("ascii", "replace").split() if self.record.exists() else []

    def _write_record(self, sha256: str) -> None:
        write_atomically(self.record, " ".join([sha256, *self._stamp()]).encode())


def sources_of(files: Sequence[PreparedFile]) -> list[Download]:
    return list(dict.fromkeys(file.source for file in files))


def prepare(files: Sequence[PreparedFile], report: Report) -> None:
    """Download what is needed, and build those that are missing or damaged."""

    def lacking(files: Sequence[PreparedFile]) -> list[PreparedFile]:
        return [file for file in files if not (file.is_built or file.is_sound())]

    with disk.explained(locations.cache()):
        files = lacking(files)
        with downloads.locked(sources_of(files)):
            files = lacking(files)  # another process may have been at work
            downloads.fetch(sources_of(files), report, room_to_build=sum(file.size for file in files))
            for file in files:
                report(Progress(Stage.PREPARING))
                file.build_and_record()


def remove_sources(files: Sequence[PreparedFile], keeping: Collection[Download] = ()) -> None:
    """Remove each download from which all of these files have been built."""
    for source in sources_of(files):
        if source not in keeping and all(file.is_built for file in files if file.source == source):
            source.remove()
