"""Noticing changes in a photo folder. This runs in a worker, as watching a large tree is slow to start."""

from pathlib import Path

import watchfiles

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress
from photobrowser.photos.names import is_skipped_file, is_skipped_folder
from photobrowser.workers import report_to_parent


def watch(folder: str) -> None:
    """Reports "watching" once it has begun, then "changed" for each burst of changes, until it is ended."""
    ours = locations.home().resolve(), locations.cache().resolve()

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if is_skipped_file(path.name) or path.suffix == ".part":
            return False
        if any(path.is_relative_to(each) and not Path(folder).is_relative_to(each) for each in ours):
            return False
        return not path.is_relative_to(folder) or not any(
            map(is_skipped_folder, path.relative_to(folder).parts[:-1])
        )

    bursts = watchfiles.watch(
        folder,
        watch_filter=matters,
        step=300,
        rust_timeout=500,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    try:
        for number, changes in enumerate(bursts):
            if changes or not number:
                report_to_parent(Progress("changed" if changes else "watching"))
    except RuntimeError as error:  # such as a name that is not UTF-8
        raise PhotobrowserError(str(error)) from error
