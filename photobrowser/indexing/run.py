"""One indexing run: every pass, in the order that makes the library useful soonest."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from photobrowser.errors import Failure, Offline, PhotobrowserError
from photobrowser.indexing import edits, files, models, pictures, text_index
from photobrowser.indexing.job import TASKS, Job, pool_size
from photobrowser.indexing.report import IndexReport
from photobrowser.jobs import Control, Report
from photobrowser.networks import engines, kcca_model
from photobrowser.store import database, photos, problems, properties, settings, spaces, typed, vector_cache
from photobrowser.store import pictures as stored_pictures
from photobrowser.workers import Pool, report_to_parent


def index(directory: Path, report: Report, control: Control) -> IndexReport:
    """Each pass finds its work in the index, so a run that was killed is resumed by running again."""
    with database.sole_run(directory, report, control):
        try:
            return _index(directory, report, control)
        except PhotobrowserError:
            if not database.is_damaged(directory):  # a worker may have been the one to find it
                raise
            database.set_aside(directory)
            return _index(directory, report, control)


def index_for_parent(directory: str) -> dict[str, Any]:
    """`index` as a worker's task, so that walking a large folder does not hold the window's GIL."""
    try:
        return asdict(index(Path(directory), report_to_parent, Control()))
    except Offline as error:
        return {"offline": str(error)}


def _index(directory: Path, report: Report, control: Control) -> IndexReport:
    chosen = settings.read(directory)
    with database.open_for_writing(directory) as db, Pool(pool_size()) as pool:
        database.check(db, directory)
        problems.note(db, "strays", _strays(directory))
        job = Job(Path(chosen.folder), directory, db, pool, report, control)
        try:
            files.update(job, chosen.excluded)
        except Offline:
            edits.apply(db, directory, settled=False)
            text_index.index_words(job)
            raise
        edits.apply(db, directory, settled=False)
        analysed = _analyse(job, chosen)
        return IndexReport(
            photos.count(db), len(analysed), tuple(problems.failures(db)), tuple(problems.warnings(db))
        )


def _strays(directory: Path) -> list[Failure]:
    reason = (
        f"it is damaged, so the captions in {typed.FILE} beside it are not shown. If they belong to this "
        f"folder, close photobrowser and move that file into {directory}"
    )
    return [Failure(str(each / settings.FILE), reason) for each in settings.damaged() if typed.exists(each)]


def _analyse(job: Job, chosen: settings.Settings) -> set[int]:
    """Returns the pictures that went through a network."""
    analysed: set[int] = set()
    if not photos.any_listed(job.db):
        return analysed
    if _state(job, chosen) != properties.get(job.db, "settled"):
        files.stack(job)
        text_index.index_words(job)
    _prepare(job, "fast")
    analysed |= pictures.analyse(job)
    job.pool.rest()
    edits.apply(job.db, job.directory, settled=True)
    if _state(job, chosen) != properties.get(job.db, "settled"):
        _settle(job, chosen)
    if chosen.engine == "detailed":
        _prepare(job, "detailed")
        analysed |= pictures.analyse_in_detail(job)
        job.pool.rest()
        if _state(job, chosen) != properties.get(job.db, "settled"):
            _settle(job, chosen)
    properties.commit(job.db)
    return analysed


def _settle(job: Job, chosen: settings.Settings) -> None:
    """All that derives from the library as a whole. A run that finds nothing changed skips it."""
    (before,) = job.db.execute("PRAGMA data_version").fetchone()
    files.stack(job)
    photos.purge_writings(job.db)
    stored_pictures.purge(job.db, int(time.time()))
    pictures.project(job)
    text_index.index_words(job)
    text_index.encode_sentences(job)
    job.pool.rest()
    models.update(job, chosen.topic_count)
    properties.commit(job.db)
    vector_cache.update(job.db, job.directory, spaces.scanned(kcca_model.current()))
    job.db.execute("BEGIN IMMEDIATE")
    if (before,) == job.db.execute("PRAGMA data_version").fetchone():  # no caption was typed meanwhile
        properties.put(job.db, "settled", _state(job, chosen, revisions_ahead=1))
    properties.commit(job.db)


def _state(job: Job, chosen: settings.Settings, revisions_ahead: int = 0) -> list[object]:
    return [properties.revision(job.db) + revisions_ahead, chosen.topic_count, kcca_model.current().name]


def _prepare(job: Job, engine: str) -> None:
    if not engines.is_ready(engines.named(engine)):
        job.call_alone(f"{TASKS}:prepare", engine)
