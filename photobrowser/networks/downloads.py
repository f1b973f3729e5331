"""The published files that the networks are made from, and fetching them."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress, Report, Stage

MEGABYTE = 1_000_000
SERVER_TIMEOUT = 60  # seconds of silence from the server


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
    def url(self) -> str:
        from huggingface_hub import hf_hub_url

        return hf_hub_url(self.repository, self.name, revision=self.commit)

    @property
    def present(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size == self.size


def fetch(downloads: Sequence[Download], report: Report) -> None:
    """Download those that are not here yet. An interrupted download goes on from where it stopped."""
    missing = [download for download in downloads if not download.present]
    total = sum(download.size for download in missing)
    before = 0

    def received(count: int) -> None:
        report(Progress(Stage.DOWNLOADING, (before + count) // MEGABYTE, total // MEGABYTE))

    for number, download in enumerate(missing):
        received(0)
        try:
            _fetch_one(download, received)
        except Exception as error:  # from the disk, or from whichever HTTP client huggingface_hub uses
            raise PhotobrowserError(_advice(missing[number:], error)) from error
        before += download.size


def _fetch_one(download: Download, received: Callable[[int], None]) -> None:
    # hf_hub_download starts again from nothing in a new process, which is too costly at 1.5 GB.
    from huggingface_hub import get_session

    download.path.parent.mkdir(parents=True, exist_ok=True)
    part = download.path.with_name(download.path.name + ".part")
    with part.open("a+b") as file:
        if file.tell() < download.size:
            rest = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
            with get_session().stream(
                "GET", download.url, headers=rest, timeout=SERVER_TIMEOUT, follow_redirects=True
            ) as response:
                response.raise_for_status()
                if response.status_code != 206:  # the server sends the whole file instead
                    file.seek(file.truncate(0))
                for chunk in response.iter_bytes(MEGABYTE):
                    file.write(chunk)
                    received(file.tell())
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest != download.sha256:
        part.unlink()
        raise ValueError("the file arrived damaged")
    part.replace(download.path)


def _advice(missing: Sequence[Download], error: Exception) -> str:
    """Its first line is all that most people need."""
    cause = (str(error) or type(error).__name__).splitlines()[0].partition(" for url ")[0]
    files = "".join(f"\n  {each.repository}/{each.name}\n    from {each.url}" for each in missing)
    return (
        f"The networks could not be downloaded ({cause}). Check the connection and try again: the download "
        f"goes on where it stopped.\nOr fetch these files on another machine and put them, under these "
        f"names, in {locations.downloads()} or in a folder that the environment variable "
        f"PHOTOBROWSER_NETWORKS names:{files}"
    )
