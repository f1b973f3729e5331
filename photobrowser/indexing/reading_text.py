"""The last pass: reading the text in pictures, the likeliest first.

It can last for hours, so it is no part of an indexing run and holds the run's lock only while it stores a
burst of results. A run for a new photo or an edit goes ahead, and this pass stands still meanwhile.
"""

import math
import time
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from photobrowser import extras
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing import paperwork
from photobrowser.indexing.job import Job, pool_size
from photobrowser.indexing.report import IndexReport
from photobrowser.indexing.text_order import likeliest_first
from photobrowser.jobs import Control, Report, Stage
from photobrowser.networks import ocr
from photobrowser.networks.ocr import TextLine
from photobrowser.store import analyses, database, picture_texts, pictures, problems, quiet_commits, settings
from photobrowser.store.picture_texts import Unread
from photobrowser.workers import Pool, Worker, report_to_parent

TASKS = "photobrowser.indexing.text_tasks"
# Seconds for one picture, which may hold thousands of lines. It is less than the time between the window's
# rescans, each of which ends the pass: otherwise a picture that hangs would be first in line for ever.
TIMEOUT = 240
SHOW_EVERY = 15  # seconds between revisions, at each of which an open window reads its catalogue again

_Result = list[TextLine] | PhotobrowserError | None  # None where the picture has to wait


class ReaderBroken(PhotobrowserError):
    """The extra is installed, but its networks or libraries cannot be loaded."""


def expected_seconds(photos: int) -> float:
    """On this machine's cores."""
    return photos * ocr.SECONDS_PER_PHOTO / pool_size()


def read(directory: Path, report: Report, control: Control) -> None:
    """Reads what is left, for as long as the setting is on."""
    chosen = settings.read(directory)
    if not chosen.text or not ocr.ANALYSER.is_prepared():
        return
    with (
        database.sole_run(directory, report, control, "reading"),
        database.open_for_writing(directory) as db,
        Pool(pool_size()) as pool,
    ):
        job = Job(Path(chosen.folder), directory, db, pool, report, control)
        if unread := _in_order(job):
            _prepare(job)
            _read_each(job, unread)
        if db.total_changes:
            _finish(job)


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
    """`read` as a worker's task."""
    read(Path(directory), report_to_parent, Control())


def note_problems(job: Job) -> None:
    """Why the text of some pictures, or of all, is not read while the setting is on."""
    found = []
    if settings.read(job.directory).text:
        is_installed = ocr.ANALYSER.is_prepared()
        found = (
            picture_texts.failures(job.db) if is_installed else [Failure(str(job.folder), extras.TEXT.advice)]
        )
    database.commit(job.db)
    problems.note(job.db, problems.Kind.PICTURE_TEXTS, found)
    if job.db.in_transaction:
        quiet_commits.commit_seen(job.db)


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

    shown = -math.inf
    has_news = False
    for burst in job.bursts(Stage.READING_TEXT, work, iter(unread), len(unread), lambda _: 1):
        with _between_runs(job):
            for each, result in burst:
                _store(job, each, result)
                has_news |= isinstance(result, list) and bool(result)
            if has_news and time.monotonic() - shown > SHOW_EVERY:
                quiet_commits.commit_seen(job.db)
                shown = time.monotonic()
                has_news = False
            else:
                quiet_commits.commit_unseen(job.db)
        if not settings.read(job.directory).text:
            return


def _finish(job: Job) -> None:
    """The text says of some pictures whether they are documents."""
    with _between_runs(job):
        paperwork.update(job.db)
        quiet_commits.commit_seen(job.db)
        note_problems(job)


def _store(job: Job, unread: Unread, result: _Result) -> None:
    """A run may have removed the picture meanwhile."""
    for picture in pictures.in_use_with_keys(job.db, [unread.key]):
        if isinstance(result, PhotobrowserError):
            if ocr.ANALYSER.maker not in analyses.done(job.db, picture):
                analyses.fail(job.db, picture, ocr.ANALYSER.maker, str(result))
        elif result is not None:
            picture_texts.put(job.db, picture, result)


def _between_runs(job: Job) -> AbstractContextManager[None]:
    """A commit in the midst of a run would look like an edit, and have the library settled again."""
    return database.sole_run(job.directory, job.report, job.control)
