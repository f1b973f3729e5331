"""One indexing run: every pass, in the order that makes the library useful soonest."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from photobrowser.annotations import recovery, showing
from photobrowser.errors import Failure, Offline, PhotobrowserError
from photobrowser.indexing import (
    after_analysis,
    analysis,
    copying,
    files,
    folders,
    places,
    text_index,
    warming,
)
from photobrowser.indexing.job import Job
from photobrowser.indexing.picture_text import reading_text
from photobrowser.indexing.preparing import Preparation
from photobrowser.indexing.report import IndexReport
from photobrowser.jobs import Control, Report
from photobrowser.networks import engines
from photobrowser.store import (
    analyses,
    catching_up,
    database,
    photos,
    pictures,
    problems,
    settings,
    videos,
)
from photobrowser.store.settings import Settings
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.database import DamagedTyped
from photobrowser.workers import report_to_parent

FEW_TEXTS = 32  # so many captions get the last engine's vectors without waiting for its turn


@dataclass(frozen=True)
class Request:
    paths: Sequence[str] | None = None  # from the watcher; empty after an edit, and None for a walk
    may_put_off_refit: bool = False  # in a large library, look only at the photos that have changed
    ready_only: bool = False  # leave out the later engines whose networks are not there, and fetch none


@dataclass(frozen=True)
class Ending:
    """What a run has done, and what it leaves to a later one."""

    report: IndexReport
    walk_seconds: float | None
    is_refit_due: bool


def index(directory: Path, report: Report, control: Control) -> IndexReport:
    """Walks the folders, and leaves the library fully up to date."""
    return carry_out(directory, Request(), report, control).report


def carry_out(directory: Path, request: Request, report: Report, control: Control) -> Ending:
    """Each pass finds its work in the index, so a run that was killed is resumed by running again."""
    with database.sole_run(directory, report, control):
        folders.update(directory)  # first, or a removed folder's captions would seem to be lost
        if request.paths is None or not recovery.is_as_backed_up(directory):
            recovery.repair(directory)
            request = replace(request, paths=None)  # the anchors of an older file may be anywhere
        attempt = partial(_index, directory, report, control)
        try:
            return attempt(request)
        except PhotobrowserError as error:
            if isinstance(error, DamagedTyped) and request.paths is not None:
                recovery.repair(directory)
            elif database.is_damaged(directory):  # a worker may have been the one to find it
                database.set_aside(directory)
            else:
                raise
        return attempt(replace(request, paths=None))


def index_for_parent(directory: str, paths: list[str] | None = None, refit: bool = False) -> dict[str, Any]:
    """A run as a worker's task, so that walking a large folder does not hold the window's GIL."""
    request = Request(paths, may_put_off_refit=not refit, ready_only=True)
    try:
        ending = asdict(carry_out(Path(directory), request, report_to_parent, Control()))
    except Offline as error:
        return {"offline": str(error)}
    return {**ending.pop("report"), **ending}


def _index(directory: Path, report: Report, control: Control, request: Request) -> Ending:
    chosen = settings.read(directory)
    with database.open_for_writing(directory) as db, warming.pool() as pool:
        paths = None if chosen.to_copy or database.is_damaged(directory) else request.paths
        if paths is None:
            database.check(db, directory)
            problems.note(db, problems.Kind.ORPHANED_LIBRARIES, _orphaned(directory))
        since = after_analysis.since(db, chosen) if request.may_put_off_refit else None
        job = Job(Path(chosen.folder), directory, db, pool, report, control, since=since)
        other_libraries = copying.copy_typed(job)
        try:
            walk = files.update(job, chosen, paths)
        except Offline:
            places.update(job)
            showing.update(db, directory, is_all_analysed=False)
            text_index.index_words(job)
            database.commit(db)
            raise
        job = after_analysis.widened(job)
        places.update(job)
        _follow_anchors(job, walk, is_all_analysed=False)
        copying.copy_analysis(job, other_libraries)
        engine = engines.named(chosen.engine)
        if request.ready_only:
            engine = engines.best_ready(engine)
        analysed = _analyse(job, chosen, engine, walk) if photos.newest(db) else set()
        reading_text.finish(job)
        found = IndexReport(
            photos=photos.count(db),
            analysed=len(analysed),
            failed=tuple(problems.failures(db)),
            warnings=tuple(problems.warnings(db)),
            videos_left_out=videos.left_out(db),
        )
        return Ending(found, walk.seconds if walk else None, catching_up.is_refit_due(db, time.time()))


def _orphaned(directory: Path) -> list[Failure]:
    reason = (
        f"it is damaged, so the captions in {typed_database.FILE} beside it are not shown. If they belong to "
        f"this folder, close photobrowser and move that file into {directory}"
    )
    found = [each for each in settings.orphaned() if typed_database.exists(each)]
    return [Failure(str(each / settings.FILE), reason) for each in found]


def _analyse(job: Job, chosen: Settings, engine: engines.Engine, walk: files.Walk | None) -> set[int]:
    """Returns the pictures that went through a network."""
    analysed: set[int] = set()
    passes = after_analysis.Passes(job.db, chosen)
    is_retry = walk is not None and (passes.had_left_out or analyses.has_failures(job.db))

    def job_for(step: engines.Engine) -> Job:
        """It looks at all photos after a walk, so that what failed or was out of reach is tried again."""
        return job if not is_retry and passes.was_complete(step) else replace(job, since=None)

    if not passes.are_up_to_date(job):
        files.stack(job)
        text_index.index_words(job)
    if walk and (job.since is not None or passes.are_up_to_date(job)):
        pictures.purge_expired(job.db, int(time.time()))
        after_analysis.update_mapped_files(job)
    with Preparation(job, engine) as networks:
        job = networks.job
        for step in engines.up_to(engine):
            networks.wait_for(step)
            out_of_sight = walk.out_of_sight if walk else _out_of_reach(job_for(step), chosen, step)
            analysed |= analysis.analyse(job_for(step), step, out_of_sight)
            job = after_analysis.widened(job)
            passes.begin()
            if step == engines.DEFAULT:
                _follow_anchors(job, walk, is_all_analysed=True)
            if step == engine:
                analysis.note_failures(job, engine)
            if step == engine or _few_lack_meanings(job_for(engine), engine):
                text_index.encode_meanings(job_for(engine), engine)
            passes.run(job, step)
    return analysed


def _follow_anchors(job: Job, walk: files.Walk | None, *, is_all_analysed: bool) -> None:
    """After a walk all anchors are followed, and otherwise only those that the changed photos concern."""
    since = None if walk else job.since
    showing.update(job.db, job.directory, is_all_analysed=is_all_analysed, since=since)


def _out_of_reach(job: Job, chosen: Settings, step: engines.Engine) -> set[str]:
    pending = analyses.pending(job.db, step.makers, with_unread=step == engines.DEFAULT, since=job.since)
    return files.out_of_reach(job, chosen, pending)


def _few_lack_meanings(job: Job, engine: engines.Engine) -> bool:
    """Few captions are encoded at once. Left to the last engine's turn, they would cost a second refit."""
    return engines.is_ready(engine) and 0 < text_index.lacking_meanings(job, engine) <= FEW_TEXTS
