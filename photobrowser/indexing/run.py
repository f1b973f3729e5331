"""One indexing run: every pass, in the order that makes the library useful soonest."""

from dataclasses import dataclass
from pathlib import Path

from photobrowser.errors import Failure
from photobrowser.indexing import files, models, pictures, writings
from photobrowser.indexing.job import TASKS, Job
from photobrowser.jobs import Control, Report
from photobrowser.networks import engines
from photobrowser.store import database, facts, photos, settings
from photobrowser.workers import Pool, cores

MOST_WORKERS = 8  # each holds a copy of the networks


@dataclass(frozen=True)
class IndexReport:
    """`analysed` counts the photos run through a network this time. `warnings` did not stop a photo."""

    photos: int
    analysed: int
    failed: tuple[Failure, ...]
    warnings: tuple[Failure, ...]


def index(directory: Path, report: Report, control: Control) -> IndexReport:
    """Each pass finds its work in the index, so a run that was killed is resumed by running again."""
    try:
        return _index(directory, report, control)
    except database.DamagedIndex:
        database.set_aside(directory)
        return _index(directory, report, control)


def _index(directory: Path, report: Report, control: Control) -> IndexReport:
    with database.writing(directory, report, control) as db, Pool(min(cores(), MOST_WORKERS)) as pool:
        chosen = settings.read(directory)
        job = Job(Path(chosen.folder), directory, db, pool, report, control)
        files.update(job)
        writings.index_words(job)
        analysed: set[int] = set()
        if photos.any_listed(db):
            _prepare(job, "fast")
            pictures.project(job)
            analysed = pictures.analyse(job)
            pool.rest()
            writings.encode_sentences(job)
            pool.rest()
            photos.purge(db)
            facts.commit(db)
            models.update_topics(job, chosen.topic_count)
            if chosen.engine == "detailed":
                _prepare(job, "detailed")
                analysed |= pictures.analyse_in_detail(job)
                pool.rest()
        facts.commit(db)
        return IndexReport(
            photos.count(db), len(analysed), tuple(photos.failures(db)), tuple(photos.warnings(db))
        )


def _prepare(job: Job, engine: engines.Engine) -> None:
    if not engines.is_ready(engine):
        job.call_alone(f"{TASKS}:prepare", engine)
