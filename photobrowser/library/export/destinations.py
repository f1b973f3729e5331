"""Proposing a folder for an export, and looking at the one that was chosen. Both may wait for a drive."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from photobrowser.photos.export.naming import FreeStems, portable
from photobrowser.photos.names import is_left_by_file_manager
from photobrowser.photos.packages import package_of
from photobrowser.system.files import without_links

PLAIN_NAME = "Exported photos"


@dataclass(frozen=True)
class Destination:
    problem: str = ""  # why nothing can be exported there
    is_in_library: bool = False
    has_files: bool = False


def proposed(last_parent: Path | None, name: str, library_folders: Sequence[Path]) -> tuple[Path, str]:
    """A folder, and the name of a new one in it. The last one serves unless its drive is away."""
    usual = (
        platformdirs.user_pictures_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
    )
    candidates = [last_parent, *(each for each in usual if not _is_within(each, library_folders))]
    parent = next((each for each in candidates if each and os.path.isdir(each)), Path.home())
    # With an ending, so that a dot in a folder's name is not taken for the start of one.
    taken = FreeStems(f"{each}.folder" for each in _names_in(parent))
    return parent, taken.take(portable(name) or PLAIN_NAME)


def look_at(folder: Path, library_folders: Sequence[Path]) -> Destination:
    existing = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), folder)
    if package := package_of(without_links(folder)):
        return Destination(f"{folder} lies inside {package}, which belongs to another program.")
    if not os.path.isdir(existing):
        return Destination(f"{existing} is not a folder.")
    if not os.access(existing, os.W_OK):
        return Destination(f"Nothing can be written to {existing}.")
    return Destination(
        is_in_library=_is_within(folder, library_folders),
        has_files=not all(map(is_left_by_file_manager, _names_in(folder))),
    )


def _is_within(folder: Path, others: Sequence[Path]) -> bool:
    real = without_links(folder)
    return any(map(real.is_relative_to, others))


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return os.listdir(folder)
    return []
