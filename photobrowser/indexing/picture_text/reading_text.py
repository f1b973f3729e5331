"""The last pass: reading the text in pictures, the likeliest first.

It can last for hours, so it is no part of an indexing run and holds the run's lock only while it stores a
round of results. A run for a new photo or an edit goes ahead, and this pass stands still meanwhile.
"""

import math
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from photobrowser import extras
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing import paperwork
from photobrowser.indexing.job import Job, pool_size
from photobrowser.indexing.picture_text.order import likeliest_first, likely_seconds
from photobrowser.indexing.report import IndexReport
from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.networks import ocr
from photobrowser.networks.ocr import TextLine
from photobrowser.store import (
    analyses,
    changes,
    database,
    picture_texts,
    pictures,
    problems,
    properties,
    quiet_commits,
    settings,
)
from photobrowser.store.picture_texts import Unread
from photobrowser.workers import Pool, Worker, memory, report_to_parent

TASKS = "photobrowser.indexing.picture_text.tasks"
TIMEOUT = 240  # seconds for one picture, which may hold thousands of lines
SHOW_EVERY = 15  # seconds between revisions, at each of which an open window searches again
MEMORY_PER_WORKER = 1_800_000_000  # bytes of the machine's. A worker takes up to a third of that.

_Result = list[TextLine] | PhotobrowserError | None  # None where the picture has to wait


class ReaderBroken(PhotobrowserError):
    """The extra is installed, but its networks or libraries cannot be loaded."""


def expected_seconds(photos: int) -> float:
    """On this machine's cores."""
    return photos * ocr.SECONDS_PER_PHOTO / worker_count()


def worker_count() -> int:
    return max(min(pool_size(), memory() // MEMORY_PER_WORKER), 1)


def read(directory: Path, report: Report, control: Control) -> None:
    """Reads what is left, for as long as the setting is on."""
    if not settings.read(directory).text or not extras.TEXT.is_installed:
        return
    with (
        database.sole_run(directory, report, control, "reading"),
        database.open_for_writing(directory) as db,
        Pool(worker_count()) as pool,
    ):
        job = Job(Path(settings.read(directory).folder), directory, db, pool, report, control)
        if unread := _in_order(job):
            _prepare(job)
            _read_each(job, unread)
        if _is_current(job) and picture_texts.is_unfinished(db):
            with _between_runs(job):
                finish(job)
        if _is_current(job):
            _note_if_all_tried(job)


def after_run(directory: Path, run: IndexReport, report: Report, control: Control) -> IndexReport:
    """`read`, with what went wrong among the run's warnings."""
    if not settings.read(directory).text:
        return run
    unloaded = []
    try:
        read(directory, report, control)
    except ReaderBroken as error:
        unloaded = [Failure(settings.read(directory).folder, str(error))]
    with database.read_transaction(directory) as db:
        return replace(run, warnings=(*problems.warnings(db), *unloaded))


def read_for_parent(directory: str) -> None:
    """`read` as a worker's task. The window's next run rebuilds a damaged index, and the pass resumes."""
    with suppress(database.DamagedIndex):
        read(Path(directory), report_to_parent, Control())


def finish(job: Job) -> None:
    """Shows what has been read, and sorts the documents by it. Runs do it too, as a pass may be killed."""
    database.commit(job.db)
    if picture_texts.is_unfinished(job.db):
        since = picture_texts.all_tried_at(job.db)
        paperwork.update(job.db, None if since is None else changes.since(job.db, since))
        picture_texts.set_unfinished(job.db, False)
    _note_problems(job)
    if job.db.in_transaction:
        quiet_commits.commit_seen(job.db)


def _note_if_all_tried(job: Job) -> None:
    """So that the next pass looks only at what has changed."""
    with _between_runs(job):
        database.begin(job.db)
        if not picture_texts.is_unfinished(job.db) and not picture_texts.left(job.db):
            picture_texts.note_all_tried(job.db, changes.latest(job.db))
        quiet_commits.commit_unseen(job.db)


def _note_problems(job: Job) -> None:
    """Why the text of some pictures, or of all, is not read while the setting is on."""
    found = []
    if settings.read(job.directory).text:
        is_installed = extras.TEXT.is_installed
        found = (
            picture_texts.failures(job.db) if is_installed else [Failure(str(job.folder), extras.TEXT.advice)]
        )
    problems.note(job.db, problems.Kind.PICTURE_TEXTS, found)


def _in_order(job: Job) -> list[Unread]:
    """Those that failed come last, as the cause may have passed."""
    unread = picture_texts.unread(job.db)
    ordered = [unread[picture] for picture in likeliest_first(job.db, unread)]
    return sorted(ordered, key=lambda each: each.has_failed)


def _prepare(job: Job) -> None:
    """A broken installation is one error, and not a failure of every picture."""
    try:
        job.call(f"{TASKS}:prepare")
    except PhotobrowserError as error:
        raise ReaderBroken(f"The text in pictures cannot be read: {error}") from error


def _read_each(job: Job, unread: list[Unread]) -> None:
    def work(worker: Worker, each: Unread) -> _Result:
        try:
            return worker.call(f"{TASKS}:read", job.folder, each.files, each.key, timeout=TIMEOUT)
        except PhotobrowserError as error:
            return error

    def report(progress: Progress) -> None:
        job.report(replace(progress, work_left=seconds_left[progress.done]))

    seconds_left = [*likely_seconds(job.db, unread)[::-1].cumsum()[::-1].tolist(), 0.0]
    timed = replace(job, report=report)
    shown = -math.inf
    has_news = False
    for results in timed.rounds(Stage.READING_TEXT, work, iter(unread), len(unread), lambda _: 1):
        if not _is_current(job):
            return
        with _between_runs(job):
            for each, result in results:
                _store(job, each, result)
                has_news |= isinstance(result, list) and bool(result)
            if job.db.total_changes != job.db.committed_changes:
                picture_texts.set_unfinished(job.db, True)
            if has_news and time.monotonic() - shown > SHOW_EVERY:
                quiet_commits.commit_seen(job.db)
                shown = time.monotonic()
                has_news = False
            else:
                quiet_commits.commit_unseen(job.db)
        if not settings.read(job.directory).text:
            return


def _is_current(job: Job) -> bool:
    """Another program may have forgotten the library, or set its index aside as damaged."""
    with database.read_transaction(job.directory) as db:
        return properties.identity(db) == properties.identity(job.db)


def _store(job: Job, unread: Unread, result: _Result) -> None:
    """A run may have removed the picture meanwhile."""
    for picture in pictures.in_use_with_keys(job.db, [unread.key]):
        if isinstance(result, PhotobrowserError):
            if ocr.ANALYSER.maker not in analyses.done(job.db, picture):
                analyses.fail(job.db, picture, ocr.ANALYSER.maker, str(result))
        elif result is not None:
            picture_texts.put(job.db, picture, result)
            if unread.has_failed:  # its photo has not changed, so `finish` would pass it over
                picture_texts.note_all_tried(job.db, None)


def _between_runs(job: Job) -> AbstractContextManager[None]:
    """A commit in the midst of a run would look like an edit, and so call for another refit."""
    return database.sole_run(job.directory, job.report, job.control)
