"""The published files that the networks are made from: fetching, checking and removing them."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress, Report, Stage
from photobrowser.networks import disk
from photobrowser.system.files import without_links

MEGABYTE = 1_000_000
PUBLISHER = "https://huggingface.co"


@dataclass(frozen=True)
class Download:
    """One file of a Hugging Face repository, at a fixed commit so that every machine gets the same."""

    repository: str
    commit: str
    name: str
    size: int
    sha256: str

    @property
    def path(self) -> Path:
        return locations.downloads() / self.repository / self.name

    @property
    def part(self) -> Path:
        """What has arrived of it."""
        return self.path.with_name(f"{self.path.name}.part")

    @property
    def url(self) -> str:
        server = (os.environ.get("HF_ENDPOINT") or PUBLISHER).rstrip("/")
        return f"{server}/{self.repository}/resolve/{self.commit}/{self.name}"

    @property
    def shown_url(self) -> str:
        """For messages and the log, without the name and password that a mirror's address may hold."""
        return re.sub(r"(?<=://)[^/]*@", "", self.url)

    @property
    def present(self) -> bool:
        """By its size alone, which is quick. `is_sound` is asked before anything is made of it."""
        return self.path.is_file() and self.path.stat().st_size == self.size

    @property
    def bytes_left(self) -> int:
        if self.present:
            return 0
        return max(self.size - self.part.stat().st_size, 0) if self.part.exists() else self.size

    @property
    def is_supplied(self) -> bool:
        """It lies in a folder that the user has named, or has linked to. Such a file is never removed."""
        own = without_links(locations.cache()) / "downloads" / self.repository / self.name
        return bool(os.environ.get("PHOTOBROWSER_NETWORKS")) or without_links(self.path) != own

    @property
    def is_removable(self) -> bool:
        return (os.path.exists(self.path) or os.path.exists(self.part)) and not self.is_supplied

    def is_sound(self) -> bool:
        """Whether it is here, as it was published. A damaged download is removed."""
        if not self.path.exists():
            return False
        with disk.explained(self.path):
            if self.present and sha256_of(self.path) == self.sha256:
                return True
            if not self.is_supplied:
                self.path.unlink()
                return False
        raise PhotobrowserError(
            f"{self.path} is damaged, or is another file than the one published. Move it away, and it will "
            f"be downloaded. Or replace it by {self.shown_url}"
        )

    def remove(self) -> None:
        """Unless it is supplied or in use. On Windows, a file that is open stays until the next call."""
        if self.is_removable:
            with suppress(OSError), locked([self], timeout=0):
                self.part.unlink(missing_ok=True)
                self.path.unlink(missing_ok=True)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def locked(downloads: Sequence[Download], timeout: float = -1) -> Iterator[None]:
    """Against other threads and processes that would fetch them, build from them or remove them.

    Each has its own lock, so that a new library does not wait for another's large download.
    """
    from filelock import FileLock

    with ExitStack() as stack:
        for name in sorted({each.sha256[:16] for each in downloads}):
            path = locations.cache() / "locks" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path, is_singleton=True).acquire(timeout))
        yield


def fetch(downloads: Sequence[Download], report: Report, *, room_to_build: int = 0) -> None:
    """Check those that are here, and download the others. One that was interrupted goes on from there."""
    with disk.explained(locations.cache()), locked(downloads):
        missing = [download for download in downloads if not download.is_sound()]
        disk.require_room(to_download=sum(each.bytes_left for each in missing), to_build=room_to_build)
        if missing:
            _fetch_all(missing, report)


def _fetch_all(missing: Sequence[Download], report: Report) -> None:
    from photobrowser.networks import transfer

    total = sum(download.size for download in missing)
    before = 0
    reported = None

    def tell(progress: Progress) -> None:
        nonlocal reported
        if progress != reported:
            reported = progress
            report(progress)

    def received(count: int) -> None:
        tell(Progress(Stage.DOWNLOADING, round((before + count) / MEGABYTE), round(total / MEGABYTE)))

    def waiting() -> None:
        tell(Progress(Stage.RETRYING))

    for number, download in enumerate(missing):
        try:
            with disk.explained(download.path):
                download.path.parent.mkdir(parents=True, exist_ok=True)
                transfer.complete(download.part, download.url, download.size, received, waiting)
                if sha256_of(download.part) != download.sha256:
                    download.part.unlink()
                    raise transfer.TransferFailed("the file arrived damaged")
                download.part.replace(download.path)
        except transfer.TransferFailed as error:
            raise PhotobrowserError(_advice(missing[number:], str(error))) from error
        before += download.size


def _advice(missing: Sequence[Download], cause: str) -> str:
    """Its first line is all that most people need."""
    files = "".join(f"\n  {each.repository}/{each.name}\n    from {each.shown_url}" for each in missing)
    return (
        f"The networks could not be downloaded ({cause}). Check the connection, and the proxy if you use "
        "one, and try again: the download goes on where it stopped.\nOr fetch these files on another "
        "machine and put them, under these names, in a folder that the environment variable "
        f"PHOTOBROWSER_NETWORKS names:{files}"
    )
