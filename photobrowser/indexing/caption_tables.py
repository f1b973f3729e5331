"""The pass that reads caption tables, after a walk."""

import hashlib

from photobrowser.errors import Failure
from photobrowser.indexing.job import TASKS, Job
from photobrowser.indexing.scanning import Scanned
from photobrowser.jobs import Progress, Stage
from photobrowser.photos.metadata.description import Caption
from photobrowser.store import lines, photos, problems, properties, roots, texts
from photobrowser.store.database import Database
from photobrowser.store.values import encode_path
from photobrowser.workers import TaskFailed

_STATE = "tables"  # the property


def has_any(db: Database) -> bool:
    """As of the last walk. One that is out of sight counts."""
    return bool(properties.get(db, _STATE, ""))


def update(job: Job, scanned: Scanned) -> None:
    """Rows are matched against all names, so a new photo can change what a table says of the others."""
    state = _state(job.db, scanned)
    if state == properties.get(job.db, _STATE, ""):
        return
    job.report(Progress(Stage.READING_TABLES))
    ids = photos.ids(job.db)
    captions: dict[int, list[Caption]] = {}
    paths = sorted(ids.keys() - scanned.out_of_sight)
    tables = [table.path for table in scanned.tables]
    # A row that names a video is not a mistake while videos are turned off.
    unseen = sorted(scanned.out_of_sight.union(scanned.left_out))
    try:
        read = job.call(f"{TASKS}:read_tables", job.folder, tables, paths + unseen)
    except TaskFailed as error:
        warnings = [Failure(table, f"the caption tables could not be read: {error}") for table in tables]
        is_complete = False
    else:
        captions = {ids[path]: each for path, each in read.captions.items() if path in ids}
        warnings = read.warnings
        is_complete = read.is_complete
    kept = {ids[path] for path in scanned.out_of_sight}
    texts.update(job.db, lines.put_from_tables(job.db, captions, kept))
    problems.note(job.db, problems.Kind.TABLES, warnings)
    read_at = state if is_complete else "to be read again"
    if read_at != properties.get(job.db, _STATE, ""):
        properties.put(job.db, _STATE, read_at)


def _state(db: Database, scanned: Scanned) -> str:
    """Empty where no line is from a table. Ids only grow, so the highest and the count tell the photos."""
    if not scanned.tables and not (scanned.out_of_sight and has_any(db)):
        return ""
    known = [photos.digest(scanned.tables), photos.newest(db), photos.count_files(db), roots.prefixes(db)]
    listed = encode_path("\0".join([repr(known), *sorted(scanned.out_of_sight), *scanned.left_out]))
    return hashlib.sha256(listed).hexdigest()
