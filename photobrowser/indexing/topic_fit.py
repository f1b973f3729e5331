"""Fitting a library's topics and placing its photos in them. This runs in a worker process."""

import math
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.indexing.corpus import Corpus, read
from photobrowser.learning import lda
from photobrowser.learning.arrays import Floats, largest
from photobrowser.networks import kcca_model
from photobrowser.store import database, spaces, topics, vectors
from photobrowser.store.topics import TopicModel

MOST_FITTED = 30_000  # photos; a larger library is fitted on an even sample
CAPTIONS_SUFFICE = 0.7  # with this share of photos captioned, inferred words stay out of the fit
SHOWN_WORDS = 10


def suitable_count(photos: int) -> int:
    """About 4 topics for 30 photos, 20 for 1,000 and 50 for 6,000."""
    return min(100, round(0.65 * math.sqrt(photos)))


def update(directory: str, count: int | None) -> dict[str, Any]:
    """The model's fields if it was fitted anew, and every picture's topic counts."""
    with database.reading(Path(directory)) as db:
        corpus, model = read(db), topics.load(db)
        codes = vectors.load(db, spaces.codes(kcca_model.current()), np.array(corpus.pictures, int)).rows
    inferred = kcca_model.current().words.infer(codes)
    fitted_with = [count, kcca_model.current().name, corpus.language]
    fitted = None
    if model is None or model.fitted_with != fitted_with or _has_moved_on(model.fitted_on, corpus.pairs):
        model = fitted = _fit(corpus, inferred, count, fitted_with)
    written = _numbered(corpus.written, model.vocabulary)
    counts = lda.topic_counts(written, model.written)
    wordless = [row for row, document in enumerate(written) if not document]
    counts[wordless] = lda.topic_counts([inferred[row] for row in wordless], model.inferred)
    model_fields = fitted and {field.name: getattr(fitted, field.name) for field in fields(fitted)}
    return {"model": model_fields, "pictures": corpus.pictures, "counts": counts.astype(np.float16)}


def _has_moved_on(fitted_on: NDArray[np.int64], now: NDArray[np.int64]) -> bool:
    """A few photos are placed in the topics as they are. A quarter of the photos or captions is not a few."""
    before, after = (set(map(tuple, pairs.tolist())) for pairs in (fitted_on, now))
    changed = max(len(after - before), len(before - after))
    new_captions = sum(1 for _, writing in after - before if writing)
    return (
        changed > min(max(10, len(before) / 4), len(before))
        or new_captions > max(20, np.count_nonzero(fitted_on[:, 1]) / 4)
        or bool(fitted_on[:, 1].any() != now[:, 1].any() and changed > 3)
    )


def _fit(corpus: Corpus, seen: list[list[int]], count: int | None, fitted_with: list[Any]) -> TopicModel:
    from gensim.corpora import Dictionary

    visual = kcca_model.current().words
    rows = list(range(0, len(corpus.pictures), 1 + len(corpus.pictures) // MOST_FITTED))
    captioned = [row for row in rows if corpus.written[row]]
    # One line on every photo, such as an album's name or a credit, describes none of them.
    varied = len({tuple(corpus.written[row]) for row in captioned}) > suitable_count(len(rows))
    if varied and len(captioned) >= CAPTIONS_SUFFICE * len(rows):
        rows = captioned
        texts = [corpus.written[row] for row in rows]
    else:
        # Inferred words on captioned photos too tie the user's words, in any language, to what pictures show.
        texts = [2 * corpus.written[row] + [visual.lemmas[c] for c in seen[row]] for row in rows]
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
    documents = _numbered(texts, vocabulary)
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


def _numbered(texts: list[list[str]], vocabulary: Sequence[str]) -> list[list[int]]:
    numbers = {word: number for number, word in enumerate(vocabulary)}
    return [[numbers[word] for word in text if word in numbers] for text in texts]
