"""Deleting a stored library. Windows keeps a file that is still mapped, so those may have to go later."""

import shutil
from contextlib import suppress
from pathlib import Path

from photobrowser.store import database, settings, vector_cache
from photobrowser.store.columns import files

_MAPPED = {files.FOLDER, vector_cache.FOLDER}


def delete(directory: Path) -> None:
    """The settings go last, so a library that could not be deleted can still be opened and forgotten."""
    # First, as Windows refuses this while another program has it open. Then nothing has been lost.
    (directory / database.FILE).unlink(missing_ok=True)
    for each in sorted(directory.iterdir(), key=lambda each: each.name == settings.FILE):
        if each.is_dir() and not each.is_symlink():
            shutil.rmtree(each, ignore_errors=each.name in _MAPPED)
        else:
            each.unlink()
    with suppress(OSError):
        directory.rmdir()


def delete_remains(libraries: Path) -> None:
    """Of the libraries that were deleted but for their mapped files."""
    for directory in libraries.glob("*"):
        with suppress(OSError):
            names = {each.name for each in directory.iterdir()}
            if names and names <= _MAPPED:
                shutil.rmtree(directory)
