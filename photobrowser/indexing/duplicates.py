"""The pass that finds copies and bursts. It reads only thumbnails, and looks at each picture or pair once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

from photobrowser.indexing.job import Job, batches
from photobrowser.jobs import Stage
from photobrowser.photos.duplicates import comparing, fingerprints
from photobrowser.photos.duplicates.comparing import Seen, Verdict
from photobrowser.store import database, duplicates, pictures
from photobrowser.store.database import Database
from photobrowser.workers import Worker

T = TypeVar("T")
BATCH = 500  # pictures or pairs for one task
MAX_DECODED = 64  # thumbnails that a task keeps, for the pairs that share a picture
_DAMAGE = OSError, ValueError, Image.DecompressionBombError


def update(job: Job) -> None:
    db = job.db
    with job.going_on(Stage.FINDING_DUPLICATES):
        duplicates.forget_other_methods(db)
        for made in _in_workers(job, take_fingerprints, duplicates.lacking_fingerprints(db)):
            duplicates.put_fingerprints(db, made)
        duplicates.note_frames(db)
        if not duplicates.is_all_compared(db):
            for made in _in_workers(job, compare, _new_pairs(db)):
                duplicates.put_comparisons(db, made)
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
        seen = lru_cache(MAX_DECODED)(partial(_seen, db))
        for one, other in pairs:
            first, second = seen(one), seen(other)
            verdict, difference = (
                comparing.compare(first, second) if first and second else (Verdict.DIFFERENT, 1)
            )
            made.append((one, other, verdict, difference))
    return made


def _seen(db: Database, picture: int) -> Seen | None:
    if fingerprint := duplicates.fingerprint(db, picture):
        with suppress(*_DAMAGE):
            greys = comparing.greys_of(pictures.thumbnail(db, picture) or b"")
            return Seen(greys, fingerprints.as_colours(fingerprint)[0])
    return None


def _new_pairs(db: Database) -> list[tuple[int, int]]:
    database.commit(db)
    ids, colours, sizes = duplicates.every_fingerprint(db)
    pairs = ids[fingerprints.candidates(colours, sizes)].tolist()
    return sorted({(one, other) for one, other in pairs} - duplicates.compared(db))


def _in_workers(job: Job, task: Callable[[Path, Sequence[T]], object], items: Sequence[T]) -> Iterator[Any]:
    def work(worker: Worker, batch: list[T]) -> Any:
        return worker.call(f"{__name__}:{task.__name__}", job.directory, batch)

    for _, made in job.each(Stage.FINDING_DUPLICATES, work, batches(items, BATCH), len(items), len):
        yield made
