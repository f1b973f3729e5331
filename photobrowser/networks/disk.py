"""Room on the disk for the networks, and what to say when writing them fails."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.phrases import byte_count

SPARE_BYTES = 50_000_000  # left free, so that what the user types meanwhile can still be saved


def require_room(*, to_download: int = 0, to_build: int = 0) -> None:
    """For so many bytes of each. The two folders may be on different disks."""
    needed: Counter[int] = Counter()
    for folder, count in ((locations.downloads(), to_download), (locations.cache(), to_build)):
        if count:
            folder.mkdir(parents=True, exist_ok=True)
            needed[folder.stat().st_dev] += count
    for folder in filter(Path.exists, (locations.cache(), locations.downloads())):
        count = needed[folder.stat().st_dev]
        free = shutil.disk_usage(folder).free
        if count and free < count + SPARE_BYTES:
            variable = "PHOTOBROWSER_CACHE" if folder == locations.cache() else "PHOTOBROWSER_NETWORKS"
            raise PhotobrowserError(
                f"Setting up the networks needs {byte_count(count + SPARE_BYTES)} of free disk space in "
                f"{folder}. Free {byte_count(count + SPARE_BYTES - free)} more and try again.\n"
                f"Or name a folder on another disk in the environment variable {variable}."
            )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure of the disk into a message."""
    try:
        yield
    except OSError as error:
        raise PhotobrowserError(
            f"The networks could not be set up: {error.filename or path}: {error.strerror or error}."
        ) from error
