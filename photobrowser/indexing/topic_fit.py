"""Fitting a library's topics and placing its photos in them. This runs in a worker process."""

import math
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.indexing.corpus import Corpus, read
from photobrowser.indexing.job import batches
from photobrowser.learning import lda
from photobrowser.learning.arrays import Floats, largest
from photobrowser.networks import kcca_model
from photobrowser.store import database, spaces, topics, vectors
from photobrowser.store.database import Database
from photobrowser.store.topics import KEPT_TOPICS, Placing, TopicModel

MAX_FITTED = 30_000  # photos; a larger library is fitted on an even sample
CAPTIONS_SUFFICE = 0.7  # with this share of photos captioned, inferred words stay out of the fit
SHOWN_WORDS = 10


def suitable_count(photos: int) -> int:
    """About 4 topics for 30 photos, 20 for 1,000 and 50 for 6,000."""
    return min(100, round(0.65 * math.sqrt(photos)))


def update(directory: str, count: int | None) -> tuple[dict[str, Any] | None, dict[str, Any]]:
    """The fields of the model, if it was fitted anew, and those of the placing."""
    with database.read_transaction(Path(directory)) as db:
        corpus, model, before = read(db), topics.load(db), topics.load_placing(db)
        fitted_with = [count, kcca_model.current().name, corpus.language]
        fitted = None
        if model is None or model.fitted_with != fitted_with or _has_moved_on(model.fitted_on, corpus.pairs):
            model, before = _fit(db, corpus, count, fitted_with), None
            fitted = {field.name: getattr(model, field.name) for field in fields(model)}
        return fitted, vars(_place(db, corpus, model, before))


def _place(db: Database, corpus: Corpus, model: TopicModel, before: Placing | None) -> Placing:
    """By what is written, or else by the words inferred from the picture. Unchanged photos stay put."""
    shape = len(corpus.pairs), min(KEPT_TOPICS, len(model.topic_words))
    before = before or Placing(np.zeros_like(corpus.pairs), np.zeros(shape, np.int16), np.zeros(shape, "f4"))
    kept = before.of(corpus.pairs[:, 0])
    numbers, counts = kept.numbers, kept.counts
    waiting = np.flatnonzero((kept.pairs != corpus.pairs).any(axis=1))
    for rows in batches(waiting.tolist(), vectors.CHUNK) if model.topic_words else ():
        written = _numbered([corpus.written[row] for row in rows], model.columns)
        found = lda.topic_counts(written, model.written)
        wordless = [at for at, document in enumerate(written) if not document]
        found[wordless] = lda.topic_counts(
            _inferred(db, corpus, [rows[at] for at in wordless]), model.inferred
        )
        numbers[rows] = largest(found, shape[1])
        counts[rows] = np.take_along_axis(found, numbers[rows], axis=1)
    return Placing(corpus.pairs, numbers, counts)


def _inferred(db: Database, corpus: Corpus, rows: list[int]) -> list[list[int]]:
    model = kcca_model.current()
    return model.words.infer(vectors.load(db, spaces.codes(model), corpus.pairs[rows, 0]).rows)


def _has_moved_on(fitted_on: NDArray[np.int64], now: NDArray[np.int64]) -> bool:
    """A few photos are placed in the topics as they are. A quarter of the photos or captions is not a few."""
    before, after = (pairs[:, 0] << 32 | pairs[:, 1] for pairs in (fitted_on, now))
    is_new = ~np.isin(after, before)
    changed = max(int(is_new.sum()), int((~np.isin(before, after)).sum()))
    new_captions = int(np.count_nonzero(now[is_new, 1]))
    return (
        changed > min(max(10, len(before) / 4), len(before))
        or new_captions > max(20, int(np.count_nonzero(fitted_on[:, 1])) / 4)
        or bool(fitted_on[:, 1].any() != now[:, 1].any() and changed > 3)
    )


def _fit(db: Database, corpus: Corpus, count: int | None, fitted_with: list[Any]) -> TopicModel:
    from gensim.corpora import Dictionary

    visual = kcca_model.current().words
    rows = list(range(0, len(corpus.pictures), 1 + len(corpus.pictures) // MAX_FITTED))
    seen = dict(zip(rows, _inferred(db, corpus, rows), strict=True))
    captioned = [row for row in rows if corpus.written[row]]
    # One line on every photo, such as an album's name or a credit, describes none of them.
    varied = len({tuple(corpus.written[row]) for row in captioned}) > suitable_count(len(rows))
    if varied and len(captioned) >= CAPTIONS_SUFFICE * len(rows):
        rows = captioned
        texts = [lda.once(corpus.written[row]) for row in rows]
    else:
        # Inferred words on captioned photos too tie the user's words, in any language, to what pictures show.
        texts = [2 * lda.once(corpus.written[row]) + [visual.lemmas[c] for c in seen[row]] for row in rows]
    dictionary = Dictionary(texts)
    if len(texts) >= 50:
        dictionary.filter_extremes(no_below=2, no_above=0.8, keep_n=20_000)
    if not dictionary:
        dictionary = Dictionary(texts)
    vocabulary = [dictionary[number] for number in range(len(dictionary))]
    if not vocabulary:
        return TopicModel(
            [], [], np.zeros((0, 0)), np.zeros((0, len(visual.lemmas))), corpus.pairs, fitted_with
        )
    documents = _numbered(texts, dictionary.token2id)
    count = max(1, min(count or suitable_count(len(corpus.pictures)), len(texts)))
    written = lda.LDA(count).fit(documents, len(vocabulary)).words_
    counts = lda.topic_counts(documents, written)
    order = largest(counts.sum(axis=0), count)  # the largest topic first, and for good
    written, counts = written[order], counts[:, order]
    inferred = np.full((count, len(visual.lemmas)), lda.BETA, np.float32)
    for row, each in zip(rows, counts, strict=True):
        inferred[:, seen[row]] += (each / max(each.sum(), 1e-6))[:, np.newaxis]
    inferred /= inferred.sum(axis=1, keepdims=True)
    spellings = [
        corpus.spelling(w) if w in corpus.forms else visual.spellings[visual.columns[w]] for w in vocabulary
    ]
    shown = [
        [spellings[column] for column in columns] for columns in _telling_words(written, counts.sum(axis=0))
    ]
    return TopicModel(shown, vocabulary, written, inferred, corpus.pairs, fitted_with)


def _telling_words(words: Floats, sizes: Floats) -> list[list[int]]:
    """By log P(w | k) - 0.3 · log P(w), so that a word common in every topic does not head them all."""
    overall = sizes @ words / sizes.sum()
    best = largest(np.log(words) - 0.3 * np.log(overall), SHOWN_WORDS)
    return [
        [int(c) for c in columns if row[c] > row.max() / 100]
        for row, columns in zip(words, best, strict=True)
    ]


def _numbered(texts: list[list[str]], numbers: Mapping[str, int]) -> list[list[int]]:
    return [[numbers[word] for word in text if word in numbers] for text in texts]
