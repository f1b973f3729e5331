"""LDA over what is written about a library's photos and what is seen in them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from photobrowser.indexing.job import batches
from photobrowser.indexing.topics.documents import Documents
from photobrowser.language.lemmas import lemmas
from photobrowser.learning import lda
from photobrowser.learning.arrays import Flags, Floats, Integers, largest
from photobrowser.networks import themes
from photobrowser.store.seen_words import SeenWords
from photobrowser.store.topics import KEPT_TOPICS, Assignments, TopicModel

# These were all chosen, not fitted.
MAX_FITTED = 30_000  # photos; a larger library is fitted on an even sample
MAX_SEEN_WORDS = 8  # in a photo's document
SEEN_RATIO = 50  # a word that is so many times less likely than a picture's best is left out
ASSIGNED_AT_ONCE = 1024
TOPICS_PER_ROOT = 0.65  # for each square root of the number of photos
MAX_AUTOMATIC_TOPICS = 100
# LDA is fitted again when this share of the photos or captions has changed, and more than a few.
STALE_SHARE = 0.25
FEW_PHOTOS = 10
FEW_CAPTIONS = 20
FEW_FIRST_CAPTIONS = 3  # where there were none, or none are left
# From so many documents on, the vocabulary leaves out the rarest and the commonest words.
MIN_DOCUMENTS_TO_PRUNE = 50
MIN_WORD_DOCUMENTS = 2
MAX_WORD_SHARE = 0.8
MAX_VOCABULARY = 20_000


def suitable_count(photos: int) -> int:
    """About 4 topics for 30 photos, 20 for 1,000 and 50 for 6,000."""
    return min(MAX_AUTOMATIC_TOPICS, round(TOPICS_PER_ROOT * math.sqrt(photos)))


@cache
def seen_keys() -> list[str]:
    """`themes.words()` as a caption's words and phrases stand in a document, so that the two count as one."""
    return [" ".join(lemmas(word)) for word in themes.words()]


def seen_document(seen: SeenWords, row: int) -> list[str]:
    keys = seen_keys()
    chances = seen.chances[row, :MAX_SEEN_WORDS].tolist()
    words = seen.words[row, :MAX_SEEN_WORDS].tolist()
    return [keys[w] for w, chance in zip(words, chances, strict=True) if chance * SEEN_RATIO > chances[0]]


def fit(documents: Documents, seen: SeenWords, count: int | None, fitted_with: list[Any]) -> TopicModel:
    """Seen words on captioned photos too tie the user's words, in any language, to what pictures show."""
    rows = range(0, len(documents.pictures), 1 + len(documents.pictures) // MAX_FITTED)
    texts = [lda.once(documents.counted[row]) + lda.once(seen_document(seen, row)) for row in rows]
    vocabulary = vocabulary_of(texts)
    if not vocabulary:
        return TopicModel([], np.zeros((0, 0)), documents.pairs, fitted_with)
    count = max(1, min(count or suitable_count(len(documents.pictures)), len(texts)))
    numbers = {word: number for number, word in enumerate(vocabulary)}
    words = lda.LDA(count).fit(_numbered(texts, numbers), len(vocabulary)).words_
    return TopicModel(vocabulary, words, documents.pairs, fitted_with)


def vocabulary_of(texts: list[list[str]]) -> list[str]:
    """What gensim's `Dictionary` and `filter_extremes` give, without the second that its import takes."""
    uses = Counter(word for text in texts for word in sorted(set(text)))
    if len(texts) < MIN_DOCUMENTS_TO_PRUNE:
        return list(uses)
    fitting = [
        word for word, n in uses.most_common() if MIN_WORD_DOCUMENTS <= n <= MAX_WORD_SHARE * len(texts)
    ]
    kept = set(fitting[:MAX_VOCABULARY])
    return [word for word in uses if word in kept] or list(uses)


def assign(
    documents: Documents, seen: SeenWords, model: TopicModel, before: Assignments | None, newly_seen: Flags
) -> Assignments:
    """Each photo's topics, by what is written about it, or else by what is seen in it.

    The caption side of a search uses them. A photo that has not changed keeps what it had `before`.
    """
    shape = len(documents.pairs), min(KEPT_TOPICS, len(model.words))
    numbers, counts = np.zeros(shape, np.int16), np.zeros(shape, np.float32)
    is_waiting = np.ones(len(documents.pairs), bool)
    if before:
        _, now, earlier = np.intersect1d(_joined(documents.pairs), _joined(before.pairs), return_indices=True)
        numbers[now], counts[now] = before.numbers[earlier], before.counts[earlier]
        is_waiting[now] = newly_seen[now]
    waiting = np.flatnonzero(is_waiting)
    for rows in batches(waiting.tolist() if model.vocabulary else [], ASSIGNED_AT_ONCE):
        numbers[rows], counts[rows] = largest_topics(documents.written, seen, model, rows)
    return Assignments(documents.pairs, numbers, counts)


def largest_topics(
    written: Sequence[list[str]], seen: SeenWords, model: TopicModel, rows: Iterable[int]
) -> tuple[Integers, Floats]:
    """The largest topics of these documents, with their counts, as in `Assignments`."""
    numbered = [
        _numbered([written[row]], model.columns)[0] or _numbered([seen_document(seen, row)], model.columns)[0]
        for row in rows
    ]
    found = lda.topic_counts(numbered, model.words)
    numbers = largest(found, min(KEPT_TOPICS, len(model.words)))
    return numbers.astype(np.int16), np.take_along_axis(found, numbers, axis=1)


def is_stale(model: TopicModel, documents: Documents) -> bool:
    """Whether so much has changed since the fit that it must be repeated."""
    fitted_on = model.fitted_on
    now = documents.pairs
    before, after = _joined(fitted_on), _joined(now)
    is_new = ~np.isin(after, before)
    changed = max(int(is_new.sum()), int((~np.isin(before, after)).sum()))
    new_captions = int(np.count_nonzero(now[is_new, 1]))
    return (
        changed > min(max(FEW_PHOTOS, STALE_SHARE * len(before)), len(before))
        or new_captions > max(FEW_CAPTIONS, STALE_SHARE * int(np.count_nonzero(fitted_on[:, 1])))
        or bool(fitted_on[:, 1].any() != now[:, 1].any() and changed > FEW_FIRST_CAPTIONS)
    )


def _joined(pairs: Integers) -> Integers:
    """One number for each picture and text."""
    return pairs[:, 0] << 32 | pairs[:, 1]


def _numbered(texts: list[list[str]], numbers: Mapping[str, int]) -> list[list[int]]:
    return [[numbers[word] for word in text if word in numbers] for text in texts]
