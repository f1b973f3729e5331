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
    adopting,
    analysis,
    files,
    folders,
    places,
    reading_text,
    settling,
    text_index,
    warming,
)
from photobrowser.indexing.job import Job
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

FEW_TEXTS = 32


@dataclass(frozen=True)
class Request:
    paths: Sequence[str] | None = None  # from the watcher; empty after an edit, and None for a walk
    may_put_off: bool = False  # the passes over all of a large library, until a refit
    ready_only: bool = False  # leave out the later engines whose networks are not there, and fetch none


@dataclass(frozen=True)
class Ending:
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
    request = Request(paths, may_put_off=not refit, ready_only=True)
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
        since = settling.since(db, chosen) if request.may_put_off else None
        job = Job(Path(chosen.folder), directory, db, pool, report, control, since=since)
        adopted = adopting.copy_typed(job)
        try:
            walk = files.update(job, chosen, paths)
        except Offline:
            places.update(job)
            showing.update(db, directory, is_all_analysed=False)
            text_index.index_words(job)
            database.commit(db)
            raise
        job = settling.widened(job)
        places.update(job)
        showing.update(db, directory, is_all_analysed=False, since=None if walk else job.since)
        adopting.copy_analysis(job, adopted)
        engine = engines.named(chosen.engine)
        if request.ready_only:
            engine = engines.best_ready(engine)
        analysed = _analyse(job, chosen, engine, walk) if photos.newest(db) else set()
        reading_text.finish(job)
        failures, warnings = problems.failures(db), problems.warnings(db)
        left_out = videos.left_out(db)
        found = IndexReport(photos.count(db), len(analysed), tuple(failures), tuple(warnings), left_out)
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
    settler = settling.Settler(job.db, chosen)
    is_retry = walk is not None and (settler.had_left_out or analyses.has_failures(job.db))

    def finding_work(step: engines.Engine) -> Job:
        """After a walk, what failed or was out of reach is tried again."""
        return job if not is_retry and settler.is_complete(step) else replace(job, since=None)

    if not settler.is_settled(job):
        files.stack(job)
        text_index.index_words(job)
    if walk and (job.since is not None or settler.is_settled(job)):
        pictures.purge_expired(job.db, int(time.time()))
        settling.update_mapped_files(job)
    with Preparation(job, engine) as networks:
        job = networks.job
        for step in engines.up_to(engine):
            networks.wait_for(step)
            out_of_sight = walk.out_of_sight if walk else _out_of_reach(finding_work(step), chosen, step)
            analysed |= analysis.analyse(finding_work(step), step, out_of_sight)
            job = settling.widened(job)
            settler.begin()
            if step == engines.DEFAULT:
                showing.update(job.db, job.directory, is_all_analysed=True, since=None if walk else job.since)
            if step == engine:
                analysis.note_failures(job, engine)
            if step == engine or _few_lack_meanings(finding_work(engine), engine):
                text_index.encode_meanings(finding_work(engine), engine)
            settler.settle(job, step)
    return analysed


def _out_of_reach(job: Job, chosen: Settings, step: engines.Engine) -> set[str]:
    makers = [analyser.space.maker for analyser in step.analysers]
    pending = analyses.pending(job.db, makers, with_unread=step == engines.DEFAULT, since=job.since)
    return files.out_of_reach(job, chosen, pending)


def _few_lack_meanings(job: Job, engine: engines.Engine) -> bool:
    """Those are done at once: left to the last engine's turn, they would have the library settled twice."""
    return engines.is_ready(engine) and 0 < text_index.lacking_meanings(job, engine) <= FEW_TEXTS
