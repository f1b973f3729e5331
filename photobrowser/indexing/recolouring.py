"""Format 1's release ignored most colour codes. The few pictures that it got wrong are analysed again."""

import mmap
from collections.abc import Set
from pathlib import Path

from photobrowser.indexing.job import Job
from photobrowser.photos.finding import is_only_in_cloud
from photobrowser.photos.formats import colour_codes, colour_spaces
from photobrowser.photos.formats.detection import format_of
from photobrowser.photos.names import extension_of
from photobrowser.store import database, photos, pictures, properties

UNCHECKED = "photos with unchecked colours"  # the upgrade sets it to null, which stands for all
_CAN_HAVE_CODES = frozenset({"png", "apng", "heic", "heif", "hif", "avif"})


def forget_wrong_pictures(job: Job, out_of_sight: Set[str]) -> None:
    """Reads only headers. A photo that is out of reach is looked at in a later run."""
    unchecked = properties.get(job.db, UNCHECKED, [])
    if unchecked == []:
        return
    ids = unchecked or [
        photo for path, photo in photos.ids(job.db).items() if extension_of(path) in _CAN_HAVE_CODES
    ]
    left = []
    for record in photos.records_with_ids(job.db, ids):
        job.control.check()
        is_wrong = None if record.path in out_of_sight else _was_misread(job.folder / record.path)
        if is_wrong is None:
            left.append(record.id)
        elif is_wrong and record.picture:
            pictures.forget(job.db, record.picture)
    if left != unchecked:
        properties.put(job.db, UNCHECKED, left)
    database.commit(job.db)


def may_be_wrong(file: Path) -> bool:
    """For a file of a library that has not been checked yet."""
    return extension_of(file.name) in _CAN_HAVE_CODES and _was_misread(file) is not False


def _was_misread(file: Path) -> bool | None:
    """None where it cannot be read now."""
    if is_only_in_cloud(file):
        return None
    try:
        with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
            codes, kind = colour_codes.of_file(data), format_of(data)
    except (OSError, ValueError):
        return None
    if codes is None or colour_spaces.named_by(codes) is None:
        return False
    return codes.is_hdr or (kind, codes.primaries) != ("HEIF", colour_codes.DISPLAY_P3)
