"""Writing all of a library's captions to a CSV file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from photobrowser.atomic import Content, write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.metadata.description import TYPED
from photobrowser.photos.tables import exports
from photobrowser.store.photos import Photo


def check_destination(file: Path, *, overwrite: bool) -> None:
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


def write(file: Path, photos: Sequence[Photo], typed: Iterable[tuple[str, str]]) -> int:
    """`typed` are paths and captions; those that no photo shows are marked. Returns the number of rows."""
    rows = [
        (photo.path, caption, source)
        for photo in photos
        for caption, source in zip(photo.captions, photo.caption_sources, strict=True)
    ]
    shown = {(path, caption) for path, caption, _ in rows}
    rows += [(*each, f"{TYPED}; {exports.MISSING}") for each in typed if each not in shown]
    write_file(file, exports.format(rows))
    return len(rows)


def write_file(file: Path, content: Content) -> None:
    try:
        write_atomically(file, content)
    except OSError as error:
        raise PhotobrowserError(f"Cannot write {file}: {error.strerror}.") from error
