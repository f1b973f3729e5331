"""The passes over what is written: the word index and the sentence vectors."""

import json
from collections.abc import Iterator, Sequence

from photobrowser.indexing.job import TASKS, Job, batches
from photobrowser.language.lemmas import ENGLISH, SAMPLE
from photobrowser.store import photos, properties, spaces, vectors, word_index

Batch = tuple[Sequence[int], list[list[str]]]


def index_words(job: Job) -> None:
    languages = properties.get(job.db, "languages", [ENGLISH])
    newest = job.db.execute("SELECT max(id) FROM writings").fetchone()[0]
    if newest != properties.get(job.db, "languages told at"):
        before, languages = languages, job.call(f"{TASKS}:languages", _sample(job))
        properties.put(job.db, "languages told at", newest)
        if languages != before:
            properties.put(job.db, "languages", languages)
            job.db.execute("DELETE FROM written_words")  # their lemmas are of other languages
    waiting = word_index.unindexed_writings(job.db)
    for (ids, _), future in job.each(
        "Indexing words",
        lambda worker, batch: worker.call(f"{TASKS}:split", batch[1], languages),
        _batches(job, waiting, 256),
        len(waiting),
        lambda batch: len(batch[0]),
    ):
        for writing, (lines, lemmas) in zip(ids, future.result(), strict=True):
            word_index.put_writing(job.db, writing, lines, lemmas)


def encode_sentences(job: Job) -> None:
    waiting = vectors.lacking(job.db, spaces.SENTENCES)
    for (ids, _), future in job.each(
        "Analysing captions",
        lambda worker, batch: worker.call(f"{TASKS}:encode_texts", batch[1]),
        _batches(job, waiting, 48),
        len(waiting),
        lambda batch: len(batch[0]),
    ):
        vectors.put(job.db, spaces.SENTENCES, ids, future.result())


def _batches(job: Job, writings: Sequence[int], size: int) -> Iterator[Batch]:
    return ((ids, [photos.lines(job.db, id) for id in ids]) for ids in batches(writings, size))


def _sample(job: Job) -> list[str]:
    """First lines, spread evenly over the writings in use and whatever order they were stored in."""
    rows = job.db.execute(
        "SELECT lines FROM writings WHERE id IN (SELECT writing FROM photos) ORDER BY lines"
    )
    stored = rows.fetchall()
    return [json.loads(lines)[0] for (lines,) in stored[:: 1 + len(stored) // SAMPLE]]
