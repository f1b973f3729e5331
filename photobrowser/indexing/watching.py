"""Noticing changes in photo folders. This runs in a worker, as watching a large tree is slow to start."""

import os
from collections.abc import Collection
from pathlib import Path

import watchfiles

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing.events import MAX_PATHS, Changed
from photobrowser.jobs import Progress
from photobrowser.photos.names import is_skipped_file, is_skipped_folder
from photobrowser.photos.packages import holds_previews
from photobrowser.system.files import WATCHES_EACH_FOLDER, without_links
from photobrowser.workers import report_to_parent

QUIET_MS = 300  # without a change, which ends a burst
FIRST_REPORT_MS = 500  # watchfiles has no signal that it has begun, other than its first timeout


def watch(*folders: str) -> None:
    """Reports "watching" once it has begun, then `Changed` for each burst of changes, until it is ended.

    A folder that is offline is left out.
    """
    present = [each for each in folders if _is_utf8(each) and os.access(each, os.R_OK)]
    if not present:
        raise PhotobrowserError(f"{folders[0]} cannot be watched.")
    ours = without_links(locations.home()), without_links(locations.cache())

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        folder = max(filter(path.is_relative_to, present), key=len, default=present[0])
        if is_skipped_file(path.name) or path.suffix == ".part":
            return False
        if holds_previews(path.parent) and not holds_previews(Path(folder)):  # Photos writes there all day
            return False
        if any(path.is_relative_to(each) and not Path(folder).is_relative_to(each) for each in ours):
            return False
        return not path.is_relative_to(folder) or not any(
            map(is_skipped_folder, path.relative_to(folder).parts[:-1])
        )

    bursts = watchfiles.watch(
        *present,
        *(each for folder in present for each in _beside_unreadable(folder)),
        watch_filter=matters,
        step=QUIET_MS,
        rust_timeout=FIRST_REPORT_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    try:
        for number, changes in enumerate(bursts):
            if changes or not number:
                report_to_parent(_changed(changes) if changes else Progress("watching"))
    except RuntimeError as error:  # such as a name that is not UTF-8
        raise PhotobrowserError(str(error)) from error


def _changed(changes: Collection[tuple[watchfiles.Change, str]]) -> Changed:
    """Some systems call a folder modified with each of its files, which is no news of its sub-folders."""
    paths = {
        os.path.join(path, "") if change == watchfiles.Change.modified and os.path.isdir(path) else path
        for change, path in changes
    }
    return Changed("changed", paths=tuple(sorted(paths)) if len(paths) <= MAX_PATHS else None)


def _beside_unreadable(folder: str) -> list[str]:
    """The sub-folders that need a watch of their own.

    On Linux a tree is watched folder by folder, and watchfiles gives up the rest of it at the first that it
    may not read, such as `lost+found`. So each folder on the way to one has its sub-folders named too.
    """
    if not WATCHES_EACH_FOLDER:
        return []
    refusals: list[OSError] = []
    children: dict[Path, list[Path]] = {}
    visited = set()
    for parent, names, _ in os.walk(folder, onerror=refusals.append, followlinks=True):
        real = without_links(parent)
        if real in visited:
            names.clear()
        visited.add(real)
        children[Path(parent)] = [Path(parent, name) for name in names if not is_skipped_folder(name)]
    above = {parent for refusal in refusals for parent in Path(refusal.filename).parents}
    readable = (str(each) for parent in above for each in children.get(parent, ()) if each in children)
    return sorted(filter(_is_utf8, readable))  # watchfiles takes no other name


def _is_utf8(name: str) -> bool:
    return name.encode(errors="replace").decode() == name
