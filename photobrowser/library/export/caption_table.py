"""Writing all of a library's captions to a CSV file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from photobrowser.library.export.files import write_file
from photobrowser.photos.metadata.description import TYPED
from photobrowser.photos.tables import exports
from photobrowser.store.listing import Photo


def write(file: Path, photos: Sequence[Photo], typed: Iterable[tuple[str, str]]) -> int:
    """Returns the number of rows. `typed` has paths and captions; one that no photo shows is missing."""
    rows = [
        (photo.path, caption, source)
        for photo in photos
        for caption, source in zip(photo.captions, photo.caption_sources, strict=True)
    ]
    shown = {(path, caption) for path, caption, _ in rows}
    rows += [(*each, f"{TYPED}; {exports.MISSING}") for each in typed if each not in shown]
    write_file(file, exports.format(rows))
    return len(rows)
