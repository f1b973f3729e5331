"""Fitting a library's topics and assigning its photos to them. This runs in a worker process."""

import math
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.indexing.documents import Documents, read
from photobrowser.indexing.job import batches
from photobrowser.learning import lda
from photobrowser.learning.arrays import Floats, largest
from photobrowser.networks import kcca_model
from photobrowser.store import database, named_topics, spaces, topics, vectors
from photobrowser.store.database import Database
from photobrowser.store.named_topics import NamedTopic
from photobrowser.store.topics import KEPT_TOPICS, Assignments, TopicModel

# These were all chosen, not fitted.
MAX_FITTED = 30_000  # photos; a larger library is fitted on an even sample
CAPTIONS_SUFFICE = 0.7  # with this share of photos captioned, inferred words stay out of the fit
WRITTEN_WEIGHT = 2  # otherwise a written word counts so many times as much as an inferred one
TOPICS_PER_ROOT = 0.65  # for each square root of the number of photos
MAX_AUTOMATIC_TOPICS = 100
# A refit is due when this share of the photos or captions has changed, and more than a few.
REFIT_SHARE = 0.25
FEW_PHOTOS = 10
FEW_CAPTIONS = 20
FEW_FIRST_CAPTIONS = 3  # where there were none, or none are left
# From so many documents on, the vocabulary leaves out the rarest and the commonest words.
MIN_DOCUMENTS_TO_PRUNE = 50
MIN_WORD_DOCUMENTS = 2
MAX_WORD_SHARE = 0.8
MAX_VOCABULARY = 20_000
SHOWN_WORDS = 10
COMMONNESS_PENALTY = 0.3
SHOWN_RATIO = 100  # a word that is so many times rarer than its topic's commonest is not shown


def suitable_count(photos: int) -> int:
    """About 4 topics for 30 photos, 20 for 1,000 and 50 for 6,000."""
    return min(MAX_AUTOMATIC_TOPICS, round(TOPICS_PER_ROOT * math.sqrt(photos)))


def update(directory: str, count: int | None) -> tuple[dict[str, Any] | None, dict[str, Any], dict[str, Any]]:
    """The fields of the model, if it was fitted anew, of the assignments and of the named topics."""
    with database.read_transaction(Path(directory)) as db:
        documents = read(db)
        model = topics.load(db)
        before = topics.load_assignments(db)
        fitted_with = [count, kcca_model.current().name, documents.language]
        fitted = None
        if (
            model is None
            or model.fitted_with != fitted_with
            or _has_moved_on(model.fitted_on, documents.pairs)
        ):
            model = _fit(db, documents, count, fitted_with)
            before = None
            fitted = {field.name: getattr(model, field.name) for field in fields(model)}
        assignments = _assign(db, documents, model, before)
        return fitted, vars(assignments), named_topics.fields_of(_named(model, assignments))


def _named(model: TopicModel, assignments: Assignments) -> list[NamedTopic]:
    named = []
    for number, words in enumerate(model.topic_words):
        rows = np.flatnonzero(assignments.numbers[:, 0] == number)
        rows = rows[np.argsort(-assignments.counts[rows, 0], kind="stable")]
        named.append(NamedTopic(", ".join(words[:3]), words, assignments.pairs[rows, 0]))
    return [each for each in named if len(each.pictures)]


def _assign(db: Database, documents: Documents, model: TopicModel, before: Assignments | None) -> Assignments:
    """By what is written, or else by the words inferred from the picture. Unchanged photos stay put."""
    shape = len(documents.pairs), min(KEPT_TOPICS, len(model.topic_words))
    before = before or Assignments(
        np.zeros_like(documents.pairs), np.zeros(shape, np.int16), np.zeros(shape, "f4")
    )
    kept = before.of(documents.pairs[:, 0])
    numbers = kept.numbers
    counts = kept.counts
    waiting = np.flatnonzero((kept.pairs != documents.pairs).any(axis=1))
    if not model.topic_words:
        return Assignments(documents.pairs, numbers, counts)
    for rows in batches(waiting.tolist(), vectors.CHUNK):
        written = _numbered([documents.written[row] for row in rows], model.columns)
        found = lda.topic_counts(written, model.written)
        wordless = [at for at, document in enumerate(written) if not document]
        found[wordless] = lda.topic_counts(
            _inferred(db, documents, [rows[at] for at in wordless]), model.inferred
        )
        numbers[rows] = largest(found, shape[1])
        counts[rows] = np.take_along_axis(found, numbers[rows], axis=1)
    return Assignments(documents.pairs, numbers, counts)


def _inferred(db: Database, documents: Documents, rows: list[int]) -> list[list[int]]:
    model = kcca_model.current()
    return model.words.infer(vectors.load(db, spaces.codes(model), documents.pairs[rows, 0]).rows)


def _has_moved_on(fitted_on: NDArray[np.int64], now: NDArray[np.int64]) -> bool:
    """A few photos are assigned to the topics as they are."""
    before = fitted_on[:, 0] << 32 | fitted_on[:, 1]
    after = now[:, 0] << 32 | now[:, 1]
    is_new = ~np.isin(after, before)
    changed = max(int(is_new.sum()), int((~np.isin(before, after)).sum()))
    new_captions = int(np.count_nonzero(now[is_new, 1]))
    return (
        changed > min(max(FEW_PHOTOS, REFIT_SHARE * len(before)), len(before))
        or new_captions > max(FEW_CAPTIONS, REFIT_SHARE * int(np.count_nonzero(fitted_on[:, 1])))
        or bool(fitted_on[:, 1].any() != now[:, 1].any() and changed > FEW_FIRST_CAPTIONS)
    )


def _fit(db: Database, documents: Documents, count: int | None, fitted_with: list[Any]) -> TopicModel:
    from gensim.corpora import Dictionary

    visual = kcca_model.current().words
    rows = list(range(0, len(documents.pictures), 1 + len(documents.pictures) // MAX_FITTED))
    seen = dict(zip(rows, _inferred(db, documents, rows), strict=True))
    captioned = [row for row in rows if documents.written[row]]
    # One line on every photo, such as an album's name or a credit, describes none of them.
    varied = len({tuple(documents.written[row]) for row in captioned}) > suitable_count(len(rows))
    if varied and len(captioned) >= CAPTIONS_SUFFICE * len(rows):
        rows = captioned
        texts = [lda.once(documents.written[row]) for row in rows]
    else:
        # Inferred words on captioned photos too tie the user's words, in any language, to what pictures show.
        texts = [
            WRITTEN_WEIGHT * lda.once(documents.written[row]) + [visual.lemmas[c] for c in seen[row]]
            for row in rows
        ]
    dictionary = Dictionary(texts)
    if len(texts) >= MIN_DOCUMENTS_TO_PRUNE:
        dictionary.filter_extremes(
            no_below=MIN_WORD_DOCUMENTS, no_above=MAX_WORD_SHARE, keep_n=MAX_VOCABULARY
        )
    if not dictionary:
        dictionary = Dictionary(texts)
    vocabulary = [dictionary[number] for number in range(len(dictionary))]
    if not vocabulary:
        return TopicModel(
            [], [], np.zeros((0, 0)), np.zeros((0, len(visual.lemmas))), documents.pairs, fitted_with
        )
    numbered = _numbered(texts, dictionary.token2id)
    count = max(1, min(count or suitable_count(len(documents.pictures)), len(texts)))
    written = lda.LDA(count).fit(numbered, len(vocabulary)).words_
    counts = lda.topic_counts(numbered, written)
    order = largest(counts.sum(axis=0), count)  # the largest topic first, and for good
    written = written[order]
    counts = counts[:, order]
    inferred = np.full((count, len(visual.lemmas)), lda.BETA, np.float32)
    for row, each in zip(rows, counts, strict=True):
        inferred[:, seen[row]] += (each / max(each.sum(), 1e-6))[:, np.newaxis]
    inferred /= inferred.sum(axis=1, keepdims=True)
    spellings = [
        documents.spelling(w) if w in documents.forms else visual.spellings[visual.columns[w]]
        for w in vocabulary
    ]
    shown = [
        [spellings[column] for column in columns] for columns in _telling_words(written, counts.sum(axis=0))
    ]
    return TopicModel(shown, vocabulary, written, inferred, documents.pairs, fitted_with)


def _telling_words(words: Floats, sizes: Floats) -> list[list[int]]:
    """By log P(w | k) - penalty · log P(w), so that a word common in every topic does not head them all."""
    overall = sizes @ words / sizes.sum()
    best = largest(np.log(words) - COMMONNESS_PENALTY * np.log(overall), SHOWN_WORDS)
    return [
        [int(c) for c in columns if row[c] > row.max() / SHOWN_RATIO]
        for row, columns in zip(words, best, strict=True)
    ]


def _numbered(texts: list[list[str]], numbers: Mapping[str, int]) -> list[list[int]]:
    return [[numbers[word] for word in text if word in numbers] for text in texts]
