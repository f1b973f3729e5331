"""Finding out which picture a file holds right now, for an edit that cannot wait for the next run."""

from contextlib import suppress
from pathlib import Path

from photobrowser.annotations.targets import Target
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing import files
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS
from photobrowser.indexing.results import Described
from photobrowser.photos.finding import PhotoFile, stamp_of
from photobrowser.store import database, photos, settings
from photobrowser.store.typed import database as typed_database
from photobrowser.workers import Worker


def identify(directory: Path, path: str, worker: Worker) -> tuple[Target, bytes | None]:
    """The photo under this name, and its preview if the file had to be read. The index is told what it holds.

    Where the file is out of reach, this is the photo that the index has under the name.
    """
    folder = Path(settings.read(directory).folder)
    with database.read_transaction(directory) as db:
        record = photos.record(db, path)
    stamp = stamp_of(folder / path)
    found: Described | None = None
    if stamp and not (record and record.key and record.is_of(PhotoFile(stamp, ()))):
        if not stamp.is_in_cloud:
            with suppress(PhotobrowserError):
                found = worker.call(f"{TASKS}:identify", folder, path, timeout=FILE_TIMEOUT)
        is_as_indexed = record is not None and record.stamp == photos.stamp_text(stamp)
        if found is None and not is_as_indexed:  # it cannot be read, and is another than the index knows
            return Target(path, None, photos.stamp_text(stamp)), None
    if found is None:
        return Target.of(record) if record else Target(path), None
    with typed_database.read_transaction(directory) as typed:
        sidecar_key = files.typed_for(typed, found)
    with database.write_transaction(directory) as db:
        files.store(db, [found], [sidecar_key])
    return Target(path, found.key, photos.stamp_text(found.file.stamp)), found.preview
