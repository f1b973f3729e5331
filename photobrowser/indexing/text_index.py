"""The passes over what is written: the word index, MiniLM's sentence vectors, and the meanings.

A text's **meaning** is its vector by the text network of a picture analyser, such as SigLIP 2.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from photobrowser.indexing.job import TASKS, Job, batches
from photobrowser.jobs import Stage
from photobrowser.language.lemmas import SAMPLE_TEXTS, searchable
from photobrowser.learning.arrays import Floats, unit
from photobrowser.networks import engines, vocabulary
from photobrowser.networks.analyser import Analyser, TextEncoder
from photobrowser.networks.engines import Engine
from photobrowser.store import catching_up, properties, spaces, texts, vectors, word_index
from photobrowser.store.database import Database
from photobrowser.workers import Worker

# Texts for one task:
SPLIT_AT_ONCE = 256
ENCODED_AT_ONCE = 48
MEANINGS_AT_ONCE = 16
MAX_MEANING_LINES = 3  # of a text. Each costs a third as much as a picture; the caption comes first.
MAX_ENCODED_FOR_EDIT = 20  # the sentence vectors of a larger edit are left to the next run


@dataclass(frozen=True)
class _Batch:
    ids: Sequence[int]
    lines: list[list[str]]

    def __len__(self) -> int:
        return len(self.ids)


def index_words(job: Job) -> None:
    """Only a pass over the whole library detects its languages anew."""
    languages = _update_languages(job) if job.since is None else texts.languages(job.db)
    unindexed = texts.unindexed(job.db, job.since)
    task = f"{TASKS}:split"
    for ids, split in _results(job, Stage.INDEXING_WORDS, unindexed, SPLIT_AT_ONCE, task, languages):
        for text_id, (lines, lemmas) in zip(ids, split, strict=True):
            word_index.put_text(job.db, text_id, lines, lemmas)


def encode_sentences(job: Job) -> None:
    lacking = vectors.lacking(job.db, spaces.SENTENCES, job.since)
    if lacking:
        job.pool.rest()  # one network at a time
    task = f"{TASKS}:encode_texts"
    for ids, rows in _results(job, Stage.ANALYSING_CAPTIONS, lacking, ENCODED_AT_ONCE, task):
        vectors.put(job.db, spaces.SENTENCES, ids, rows)


def lacking_meanings(job: Job, engine: Engine) -> int:
    return sum(
        len(vectors.lacking(job.db, spaces.meanings(each), job.since)) for each in _with_text_networks(engine)
    )


def encode_meanings(job: Job, engine: Engine) -> None:
    for analyser in _with_text_networks(engine):
        space = spaces.meanings(analyser)
        lacking = vectors.lacking(job.db, space, job.since)
        if lacking:
            job.pool.rest()
        task = f"{__name__}:meanings_of"
        for ids, rows in _results(
            job, Stage.ANALYSING_CAPTIONS, lacking, MEANINGS_AT_ONCE, task, analyser.space.maker
        ):
            vectors.put(job.db, space, ids, rows)


def meanings_of(texts: list[list[str]], maker: str) -> Floats:
    """A worker's task: the mean direction of each text's first lines."""
    encode = _text_encoder(maker)
    return unit(np.stack([encode(lines[:MAX_MEANING_LINES] or [""]).mean(axis=0) for lines in texts]))


@cache
def _text_encoder(maker: str) -> TextEncoder:
    load = engines.analyser_of(maker).load_text_encoder
    assert load
    return load(1)


def _with_text_networks(engine: Engine) -> list[Analyser]:
    return [each for each in engine.analysers if vocabulary.of(each.space)]


def make_searchable(
    db: Database, text_ids: Sequence[int], encode: Callable[[list[list[str]]], Floats] | None
) -> None:
    """Both passes for the few texts of an edit, at once and in this process."""
    found = {text_id: lines for text_id in text_ids if (lines := texts.lines(db, text_id))}
    languages = texts.languages(db)
    split = {text_id: searchable(lines, languages) for text_id, lines in found.items()}
    if encode and 0 < len(found) <= MAX_ENCODED_FOR_EDIT:
        vectors.put(db, spaces.SENTENCES, list(found), encode(list(found.values())))
    for text_id, (tokens, lemmas) in split.items():
        word_index.put_text(db, text_id, tokens, lemmas)


def _update_languages(job: Job) -> list[str]:
    languages = texts.languages(job.db)
    newest = texts.newest(job.db)
    if newest != properties.get(job.db, "languages told at"):
        before = languages
        with job.failure_as_warning(Stage.INDEXING_WORDS):
            languages = job.call(f"{TASKS}:languages", texts.first_lines(job.db, SAMPLE_TEXTS))
            properties.put(job.db, "languages told at", newest)
        if languages != before:
            texts.put_languages(job.db, languages)
            word_index.remove_texts(job.db)  # their lemmas are of other languages
            catching_up.forget(job.db)
            texts.index_remarks(job.db, word_index.photos_with_remarks(job.db))
    return languages


def _results(
    job: Job, stage: Stage, text_ids: Sequence[int], size: int, task: str, *arguments: object
) -> Iterator[tuple[Sequence[int], Any]]:
    """What the task gives for each batch of these texts. A batch that fails is left for the next run."""

    def work(worker: Worker, batch: _Batch) -> Any:
        with job.failure_as_warning(stage):
            return worker.call(task, batch.lines, *arguments)
        return None

    waiting = (_Batch(ids, [texts.lines(job.db, each) for each in ids]) for ids in batches(text_ids, size))
    for batch, result in job.each(stage, work, waiting, len(text_ids), len):
        if result is not None:
            yield batch.ids, result
