"""Writing a table or a list to the file that the user named."""

import os
from collections.abc import Sequence
from pathlib import Path

from photobrowser.atomic import Content, write_atomically
from photobrowser.errors import PhotobrowserError


def check_csv(file: Path, *, overwrite: bool) -> None:
    if file.suffix.lower() != ".csv":
        raise PhotobrowserError(f"{file}: the name of an export must end in .csv.")
    check_free(file, overwrite=overwrite)


def check_free(file: Path, *, overwrite: bool) -> None:
    try:
        if not file.parent.is_dir():
            raise PhotobrowserError(f"Cannot write {file}: there is no folder {file.parent}.")
        if file.exists() and not overwrite:
            raise PhotobrowserError(f"{file} exists. Choose another name, or allow it to be overwritten.")
    except OSError as error:
        raise PhotobrowserError(f"Cannot write {file}: {error.strerror}.") from error


def save_paths(file: Path, paths: Sequence[Path], *, overwrite: bool) -> None:
    """One a line. Only a name that ends in .txt is taken, so that no photo can be overwritten."""
    if file.suffix.lower() != ".txt":
        raise PhotobrowserError(f"{file}: the name of a list of paths must end in .txt.")
    if broken := next((path for path in paths if len(str(path).splitlines()) > 1), None):
        # Each half would be read as the path of another file.
        raise PhotobrowserError(f"{broken} cannot be listed, as its name has a line break. Rename it first.")
    check_free(file, overwrite=overwrite)
    write_file(file, (os.fsencode(f"{path}{os.linesep}") for path in paths))


def write_file(file: Path, content: Content) -> None:
    try:
        write_atomically(file, content)
    except OSError as error:
        raise PhotobrowserError(f"Cannot write {file}: {error.strerror}.") from error
