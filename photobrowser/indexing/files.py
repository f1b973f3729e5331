"""The first pass: which photos there are and what is written about them. It decodes no pixels."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing.job import PATIENCE, TASKS, Job, batches
from photobrowser.jobs import Progress
from photobrowser.photos.description import Description
from photobrowser.photos.finding import PhotoFile, Scan, scan
from photobrowser.store import facts, photos
from photobrowser.workers import Worker, WorkerLost


def update(job: Job) -> None:
    job.report(Progress("Looking for photos"))
    found = scan(job.folder)
    stored = photos.stored_states(job.db)
    if stored and not found.photos and not found.unreadable:
        raise PhotobrowserError(
            f"{job.folder} has no photos any more. Is its drive connected? The library is kept as it was."
        )
    photos.note_failures(job.db, "unreadable folders", found.unreadable)
    # What lies in a folder that cannot be listed is out of sight, not gone.
    hidden = tuple(f"{each.path}/" for each in found.unreadable)
    gone = stored.keys() - {file.stamp.path for file in found.photos}
    photos.remove(job.db, (path for path in gone if not path.startswith(hidden)))
    changed = [file for file in found.photos if stored.get(file.stamp.path) != photos.state(file)]
    _describe(job, sorted(changed, key=lambda file: -file.stamp.mtime_ns))
    _read_tables(job, found)
    facts.commit(job.db)


def _describe(job: Job, files: Sequence[PhotoFile]) -> None:
    def describe(worker: Worker, batch: Sequence[PhotoFile]) -> list[Any]:
        names = [(file.stamp.path, [each.path for each in file.companions]) for file in batch]
        try:
            return list(worker.call(f"{TASKS}:describe", str(job.folder), names, timeout=PATIENCE))
        except WorkerLost as error:
            if len(batch) > 1:  # find the one file that did it
                return [describe(worker, [file])[0] for file in batch]
            warning = Failure(batch[0].stamp.path, f"its metadata could not be read: {error}")
            return [asdict(Description((), None, (), (), None, None, (warning,)))]

    for batch, future in job.each("Reading captions", describe, batches(files, 32), len(files), len):
        for file, own in zip(batch, future.result(), strict=True):
            photos.put(job.db, file, own)


def _read_tables(job: Job, found: Scan) -> None:
    """Rows are matched against all names, so a new photo can change what a table says of the others."""
    paths = sorted(file.stamp.path for file in found.photos)
    state = ""
    if found.tables:
        # The highest id tells a photo that left and came back, in a run that was killed, from one that stayed.
        (newest,) = job.db.execute("SELECT max(id) FROM photos").fetchone()
        listed = photos.encode_path("\0".join([photos.digest(found.tables), str(newest), *paths]))
        state = hashlib.sha256(listed).hexdigest()
    if state == facts.get(job.db, "tables", ""):
        return
    job.report(Progress("Reading caption tables"))
    read = job.call(f"{TASKS}:read_tables", str(job.folder), [table.path for table in found.tables], paths)
    photos.put_table_captions(job.db, read["captions"])
    photos.note_failures(job.db, "table warnings", [Failure(*each) for each in read["warnings"]])
    facts.put(job.db, "tables", state)
