"""Putting new files into a folder, whole or not at all, and never over another."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from photobrowser.atomic import Content, drafted
from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control
from photobrowser.photos.export.naming import FreeStems
from photobrowser.photos.limits import MEGABYTE, cause_of
from photobrowser.system.writing import rename_exclusively

CHUNK = 4 * MEGABYTE  # copied between two looks at the control


@dataclass(frozen=True)
class NewFile:
    ending: str  # what follows the stem, such as ".jpg" or ".jpg.xmp"
    content: Content
    modified_ns: int | None = None


def place(folder: Path, stem: str, files: Sequence[NewFile], stems: FreeStems) -> list[Path]:
    """The files of one photo, all or none. If another program has taken the stem, they get a new one."""
    with drafted(folder, *(file.content for file in files)) as drafts:
        for draft, file in zip(drafts, files, strict=True):
            if file.modified_ns is not None:
                with suppress(OSError, OverflowError):  # some drives keep no times
                    os.utime(draft, ns=(file.modified_ns, file.modified_ns))
        free = stem
        while True:
            targets = [folder / f"{free}{file.ending}" for file in files]
            with suppress(FileExistsError):
                _rename_all(drafts, targets)
                return targets
            free = stems.take(stem)


def chunks_of(file: Path, control: Control) -> Iterator[bytes]:
    """A failure to read is no `OSError`, which tells it from a failure to write."""
    try:
        with file.open("rb") as source:
            while chunk := source.read(CHUNK):
                control.check()
                yield chunk
    except OSError as error:
        raise PhotobrowserError(cause_of(error)) from error


def _rename_all(drafts: Sequence[Path], targets: Sequence[Path]) -> None:
    done = []
    try:
        for draft, target in zip(drafts, targets, strict=True):
            rename_exclusively(draft, target)
            done.append((draft, target))
    except OSError:
        for draft, target in done:
            target.replace(draft)
        raise
