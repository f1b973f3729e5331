"""The first pass: which photos there are and what is written about them. It decodes no pixels."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from photobrowser.errors import Failure, Offline
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, Job, batches
from photobrowser.jobs import Progress
from photobrowser.photos import stacks
from photobrowser.photos.finding import PhotoFile, Scan, scan
from photobrowser.photos.metadata.description import Description
from photobrowser.store import photos, problems, properties
from photobrowser.workers import Worker, WorkerLost


def update(job: Job, excluded: Sequence[str]) -> None:
    job.report(Progress("Looking for photos"))
    found = scan(job.folder, excluded)
    stored = photos.stored_states(job.db)
    skipped = tuple(f"{each}/" for each in excluded)
    if not found.photos and not found.unreadable and any(not path.startswith(skipped) for path in stored):
        raise Offline(
            f"{job.folder} has no photos any more. Is its drive connected? The library is kept as it was."
        )
    problems.note(job.db, "unreadable folders", found.unreadable)
    # What lies in a folder that cannot be listed is out of sight, not gone.
    hidden = tuple(f"{each.path}/" for each in found.unreadable)
    gone = stored.keys() - {file.stamp.path for file in found.photos}
    photos.remove(job.db, (path for path in gone if not path.startswith(hidden)))
    changed = [file for file in found.photos if stored.get(file.stamp.path) != photos.state(file)]
    _describe(job, sorted(changed, key=lambda file: -file.stamp.mtime_ns))
    _read_tables(job, found)
    properties.commit(job.db)


def stack(job: Job) -> None:
    rows = job.db.execute("SELECT id, path, picture, taken FROM photos WHERE failure IS NULL").fetchall()
    files = [stacks.File(id, photos.decode_path(path), picture, taken) for id, path, picture, taken in rows]
    photos.put_covers(job.db, stacks.covers(files))
    properties.commit(job.db)


def _describe(job: Job, files: Sequence[PhotoFile]) -> None:
    def describe(worker: Worker, batch: Sequence[PhotoFile]) -> list[Any]:
        names = [(file.stamp.path, [each.path for each in file.companions]) for file in batch]
        try:
            return list(worker.call(f"{TASKS}:describe", str(job.folder), names, timeout=FILE_TIMEOUT))
        except WorkerLost as error:
            if len(batch) > 1:  # find the one file that did it
                return [describe(worker, [file])[0] for file in batch]
            warning = Failure(batch[0].stamp.path, f"its metadata could not be read: {error}")
            return [asdict(Description(warnings=(warning,)))]

    for batch, future in job.each("Reading captions", describe, batches(files, 32), len(files), len):
        for file, own in zip(batch, future.result(), strict=True):
            photos.put(job.db, file, own)


def _read_tables(job: Job, found: Scan) -> None:
    """Rows are matched against all names, so a new photo can change what a table says of the others."""
    paths = sorted(file.stamp.path for file in found.photos)
    state = ""
    if found.tables:
        # The highest id tells a photo that left and came back during a killed run from one that stayed.
        (newest,) = job.db.execute("SELECT max(id) FROM photos").fetchone()
        listed = photos.encode_path("\0".join([photos.digest(found.tables), str(newest), *paths]))
        state = hashlib.sha256(listed).hexdigest()
    if state == properties.get(job.db, "tables", ""):
        return
    job.report(Progress("Reading caption tables"))
    read = job.call(f"{TASKS}:read_tables", str(job.folder), [table.path for table in found.tables], paths)
    photos.put_table_captions(job.db, read["captions"])
    problems.note(job.db, "table warnings", [Failure(*each) for each in read["warnings"]])
    properties.put(job.db, "tables", state)
