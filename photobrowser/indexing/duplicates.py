"""The pass that finds copies and bursts. It reads only thumbnails, and looks at each picture or pair once."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

from photobrowser.indexing.job import Job, batches
from photobrowser.jobs import Stage
from photobrowser.photos.duplicates import comparing, fingerprints
from photobrowser.photos.duplicates.comparing import Decoded, Verdict
from photobrowser.store import close_pictures, database, duplicates, pictures
from photobrowser.store.database import Database
from photobrowser.workers import Worker

T = TypeVar("T")
BATCH = 100  # pictures or pairs for one task
MAX_LOOKED_UP = 300  # new pictures. Each takes a 300th of the time that sorting all fingerprints does.
MAX_DECODED = 64  # thumbnails that a task keeps, for the pairs that share a picture
_DAMAGE = OSError, ValueError, Image.DecompressionBombError


def update(job: Job, newest_known: int = 0) -> None:
    """`newest_known` is the last picture that there was at `job.since`."""
    db = job.db
    with job.failure_as_warning(Stage.FINDING_DUPLICATES):
        duplicates.forget_other_methods(db)
        for made in _in_workers(job, take_fingerprints, duplicates.lacking_fingerprints(db, job.since)):
            duplicates.put_fingerprints(db, made)
        duplicates.note_frames(db, job.since)
        changed = None if job.since is None else close_pictures.changed(db, job.since, newest_known)
        if changed is not None and len(changed) <= MAX_LOOKED_UP:
            database.commit(db)
            _compare(job, close_pictures.around(db, changed))
        elif not duplicates.is_all_compared(db):
            _compare(job, None)
            duplicates.note_all_compared(db)
    database.commit(db)


def take_fingerprints(directory: Path, ids: Sequence[int]) -> list[tuple[int, bytes]]:
    made = dict.fromkeys(ids, b"")
    with database.read_transaction(directory) as db:
        for picture in ids:
            with suppress(*_DAMAGE):
                made[picture] = fingerprints.fingerprint(pictures.thumbnail(db, picture) or b"")
    return list(made.items())


def compare(directory: Path, pairs: Sequence[Sequence[int]]) -> list[tuple[int, int, int, float]]:
    made: list[tuple[int, int, int, float]] = []
    with database.read_transaction(directory) as db:
        decoded = lru_cache(MAX_DECODED)(partial(_decoded, db))
        for one, other in pairs:
            first, second = decoded(one), decoded(other)
            verdict, difference = (
                comparing.compare(first, second) if first and second else (Verdict.DIFFERENT, 1)
            )
            made.append((one, other, verdict, difference))
    return made


def _decoded(db: Database, picture: int) -> Decoded | None:
    if fingerprint := duplicates.fingerprint(db, picture):
        with suppress(*_DAMAGE):
            greys = comparing.greys_of(pictures.thumbnail(db, picture) or b"")
            return Decoded(greys, fingerprints.as_colours(fingerprint)[0])
    return None


def _compare(job: Job, among: Collection[int] | None) -> None:
    """The pairs of these pictures, or of all, that are worth it and have not been compared."""
    database.commit(job.db)
    ids, colours, sizes = duplicates.every_fingerprint(job.db, among)
    close = ids[fingerprints.candidates(colours, sizes)].tolist() if len(ids) else []
    pairs = sorted({(one, other) for one, other in close} - duplicates.compared(job.db, among))
    for made in _in_workers(job, compare, pairs):
        duplicates.put_comparisons(job.db, made)


def _in_workers(job: Job, task: Callable[[Path, Sequence[T]], object], items: Sequence[T]) -> Iterator[Any]:
    def work(worker: Worker, batch: list[T]) -> Any:
        return worker.call(f"{__name__}:{task.__name__}", job.directory, batch)

    for _, made in job.each(Stage.FINDING_DUPLICATES, work, batches(items, BATCH), len(items), len):
        yield made
