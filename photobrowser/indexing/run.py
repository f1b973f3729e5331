"""One indexing run: every pass, in the order that makes the library useful soonest."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from photobrowser.annotations import recovery, showing, topic_origins
from photobrowser.errors import Failure, Offline, PhotobrowserError
from photobrowser.indexing import (
    adopting,
    analysis,
    duplicates,
    files,
    folders,
    models,
    paperwork,
    places,
    reading_text,
    text_index,
)
from photobrowser.indexing.job import Job, pool_size
from photobrowser.indexing.preparing import Preparation
from photobrowser.indexing.report import IndexReport
from photobrowser.jobs import Control, Report
from photobrowser.networks import engines, kcca_model
from photobrowser.store import (
    database,
    photos,
    picture_texts,
    pictures,
    problems,
    properties,
    quiet_commits,
    settings,
    spaces,
    texts,
    topics,
    vector_cache,
    videos,
)
from photobrowser.store.duplicates import METHOD as DUPLICATES_METHOD
from photobrowser.store.settings import Settings
from photobrowser.store.typed import database as typed_database
from photobrowser.workers import Pool, report_to_parent

FEW_TEXTS = 32


def index(directory: Path, report: Report, control: Control, *, ready_only: bool = False) -> IndexReport:
    """Each pass finds its work in the index, so a run that was killed is resumed by running again.

    With `ready_only` the run leaves out the later engines whose networks are not there, and fetches none.
    """
    with database.sole_run(directory, report, control):
        folders.update(directory)  # first, or a removed folder's captions would seem to be lost
        recovery.repair(directory)
        try:
            return _index(directory, report, control, ready_only)
        except PhotobrowserError:
            if not database.is_damaged(directory):  # a worker may have been the one to find it
                raise
            database.set_aside(directory)
            return _index(directory, report, control, ready_only)


def index_for_parent(directory: str) -> dict[str, Any]:
    """`index` as a worker's task, so that walking a large folder does not hold the window's GIL."""
    try:
        return asdict(index(Path(directory), report_to_parent, Control(), ready_only=True))
    except Offline as error:
        return {"offline": str(error)}


def _index(directory: Path, report: Report, control: Control, ready_only: bool) -> IndexReport:
    chosen = settings.read(directory)
    with database.open_for_writing(directory) as db, Pool(pool_size()) as pool:
        database.check(db, directory)
        problems.note(db, problems.Kind.ORPHANED_LIBRARIES, _orphaned(directory))
        job = Job(Path(chosen.folder), directory, db, pool, report, control)
        adopted = adopting.copy_typed(job)
        try:
            out_of_sight = files.update(job, chosen)
        except Offline:
            places.update(job)
            showing.update(db, directory, is_all_analysed=False)
            text_index.index_words(job)
            database.commit(db)
            raise
        places.update(job)
        showing.update(db, directory, is_all_analysed=False)
        adopting.copy_analysis(job, adopted)
        engine = engines.named(chosen.engine)
        if ready_only:
            engine = engines.best_ready(engine)
        analysed = _analyse(job, chosen, engine, out_of_sight) if photos.newest(db) else set()
        reading_text.finish(job)
        failures, warnings = problems.failures(db), problems.warnings(db)
        left_out = videos.left_out(db)
        return IndexReport(photos.count(db), len(analysed), tuple(failures), tuple(warnings), left_out)


def _orphaned(directory: Path) -> list[Failure]:
    reason = (
        f"it is damaged, so the captions in {typed_database.FILE} beside it are not shown. If they belong to "
        f"this folder, close photobrowser and move that file into {directory}"
    )
    found = [each for each in settings.orphaned() if typed_database.exists(each)]
    return [Failure(str(each / settings.FILE), reason) for each in found]


def _analyse(job: Job, chosen: Settings, engine: engines.Engine, out_of_sight: set[str]) -> set[int]:
    """Returns the pictures that went through a network."""
    analysed: set[int] = set()
    if _is_settled(job, chosen):
        pictures.purge_expired(job.db, int(time.time()))
        database.commit(job.db)
        vector_cache.mend(job.db, job.directory, spaces.scanned(kcca_model.current()))
    else:
        files.stack(job)
        text_index.index_words(job)
    with Preparation(job, engine) as networks:
        job = networks.job
        for step in engines.up_to(engine):
            networks.wait_for(step)
            analysed |= analysis.analyse(job, step, out_of_sight)
            job.pool.rest()
            if step == engines.DEFAULT:
                showing.update(job.db, job.directory, is_all_analysed=True)
            if step == engine:
                analysis.note_failures(job, engine)
            if step == engine or _few_lack_meanings(job, engine):
                text_index.encode_meanings(job, engine)
            if not _is_settled(job, chosen):
                _settle(job, chosen)
    return analysed


def _few_lack_meanings(job: Job, engine: engines.Engine) -> bool:
    """Those are done at once: left to the last engine's turn, they would have the library settled twice."""
    return engines.is_ready(engine) and 0 < text_index.lacking_meanings(job.db, engine) <= FEW_TEXTS


def _settle(job: Job, chosen: Settings) -> None:
    """All that derives from the library as a whole. A run that finds nothing changed skips it."""
    before = database.commits_by_others(job.db)
    duplicates.update(job)
    files.stack(job)
    texts.purge(job.db)
    pictures.purge(job.db, int(time.time()))
    picture_texts.update(job.db)
    analysis.project(job)
    database.commit(job.db)
    paperwork.update(job.db)
    text_index.index_words(job)
    text_index.encode_sentences(job)
    job.pool.rest()
    models.update(job, chosen.topic_count)
    topic_origins.renew(job.db, job.directory)
    vector_cache.update(job.db, job.directory, spaces.scanned(kcca_model.current()))
    problems.note(job.db, problems.Kind.PASSES, list(job.failed.values()))
    database.commit(job.db)
    database.begin(job.db)
    if not job.failed and before == database.commits_by_others(job.db):  # no caption was typed meanwhile
        properties.put(job.db, quiet_commits.SETTLED, _state(job, chosen, revisions_ahead=1))
    database.commit(job.db)


def _is_settled(job: Job, chosen: Settings) -> bool:
    database.commit(job.db)
    return bool(_state(job, chosen) == properties.get(job.db, quiet_commits.SETTLED))


def _state(job: Job, chosen: Settings, revisions_ahead: int = 0) -> list[object]:
    revision = properties.revision(job.db) + revisions_ahead
    methods = topics.METHOD, DUPLICATES_METHOD, paperwork.method()
    return [revision, chosen.topic_count, kcca_model.current().name, *methods]
