"""Getting files safely onto a disk."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    from photobrowser.system import windows
else:
    import fcntl

# Seconds. Windows renames no file that is open, and virus scanners and backups open each new one briefly.
IN_USE_TIMEOUT = 2.0 if sys.platform == "win32" else 0.0
_RETRY_INTERVAL = 0.02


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
    if sys.platform == "win32":  # which can neither lock nor sync a folder
        with windows.sharing(folder, tidy):
            yield
    elif not os.access(folder, os.R_OK):  # a drop box can be written to, but neither listed nor synced
        yield
    else:
        # Writers share a lock on the folder, so one that can have it alone finds only abandoned drafts.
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


def keep_permissions(original: Path, draft: Path) -> None:
    """Windows has only "read-only" among them, and a draft with that could not be deleted."""
    if sys.platform != "win32":
        shutil.copymode(original, draft)


def replace(source: Path, target: Path) -> None:
    _once_free(lambda: source.replace(target))


def _once_free(rename: Callable[[], object]) -> None:
    deadline = time.monotonic() + IN_USE_TIMEOUT
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            rename()
            return
        time.sleep(_RETRY_INTERVAL)
    rename()


def rename_exclusively(draft: Path, target: Path) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    if sys.platform == "win32":
        _once_free(lambda: draft.rename(target))  # which never overwrites there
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
