"""Getting files safely onto a disk."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def sync(descriptor: int) -> None:
    """What was written then survives a power cut. On macOS, `fsync` leaves it in the drive's own cache."""
    if sys.platform == "darwin":
        with suppress(OSError):  # network drives cannot
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def writing_in(folder: Path, tidy: Callable[[], None]) -> Iterator[None]:
    """Calls `tidy` first, unless that could delete what another writer is making. Syncs the folder after."""
    if sys.platform == "win32":  # which deletes no file that is open, and cannot sync a folder
        with suppress(OSError):
            tidy()
        yield
        return
    if not os.access(folder, os.R_OK):  # a drop box can be written to, but neither listed nor synced
        yield
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # another writer is at work, or the drive has no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            tidy()
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield
        with suppress(OSError):  # some network drives cannot sync a folder
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def rename_exclusively(draft: Path, target: Path) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    if sys.platform == "win32":
        os.rename(draft, target)  # which never overwrites there
        return
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:  # FAT, exFAT and many network drives have no links, so an empty file claims the name
        target.touch(exist_ok=False)
        try:
            draft.replace(target)
        except OSError:
            target.unlink()
            raise
    else:
        draft.unlink()
