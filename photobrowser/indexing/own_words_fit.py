"""Learning what the user's own words look like: a KCCA between the library's pictures and captions.

This runs in a worker process. Uncaptioned photos take part with no words, as the background that a word's
photos must stand out from. A handful of photos say little, so the fast engine also asks which of its
pretrained words they show.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_expit, softmax

from photobrowser.indexing import corpus
from photobrowser.learning.arrays import Flags, Floats, largest
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.kcca import KCCA
from photobrowser.networks import kcca_model
from photobrowser.store import database, spaces, vectors
from photobrowser.store.own_words import OwnWords

MIN_PHOTOS = 3  # that bear a word
MAX_WORDS = 1000
MAX_CAPTIONED, MAX_BACKGROUND = 6000, 2000
FOLDS = 5
KAPPA = 0.005  # for each photo
CODE_WEIGHT, DETAILED_WEIGHT = 0.5, 3.0  # against the picture's place in the shipped model's space
KINDRED_WORDS = 3
# A word is learned if its photos, each left out of the fit, lie this many deviations above the others.
SEPARATION = 1.0
CUT_OFF = 0.6  # as a share of that distance
CUT_OFF_RANGE = 2.0, 7.0  # in deviations; a burst of near copies would put it beyond any other photo
GAIN = 3.0  # log-odds for each deviation
# From pictures and the words that they bear to a direction for each word.
Learner = Callable[[Floats, Flags], Floats]


def fit(directory: str) -> dict[str, Any] | None:
    model = kcca_model.current()
    with database.read_transaction(Path(directory)) as db:
        found = corpus.read(db)
        words = _worth_learning(found.written, model.words.columns)
        rows = _sample([set(document) & words for document in found.written])
        pictures = np.array(found.pictures, int)[rows]
        codes, projections, detailed = (
            vectors.load(db, space, pictures)
            for space in (spaces.codes(model), spaces.projections(model), spaces.DETAILED)
        )
    documents = [list(set(found.written[row]) & words) for row in rows]
    bag = BagOfWords.fit(documents, MIN_PHOTOS) if words else None
    if bag is None or not bag.words:
        return None
    bears = BagOfWords(bag.words, np.ones(len(bag.words), np.float32))(documents) > 0
    x = np.hstack([codes.rows, projections.rows, detailed.rows])
    scales = np.repeat(
        np.array([CODE_WEIGHT, 1, DETAILED_WEIGHT], np.float32),
        [each.shape[1] for each in (codes.rows, projections.rows, detailed.rows)],
    )
    size = x.shape[1] - spaces.DETAILED.size
    by_kcca, by_kin = partial(_by_kcca, scales), partial(_by_kindred_words, model.words)
    fast = _classifiers(x[:, :size], bears, [by_kcca, by_kin])
    in_detail = np.zeros((len(bag.words), x.shape[1] + 1), np.float32)
    if detailed.present.mean() > 0.5:
        in_detail = _classifiers(x[detailed.present], bears[detailed.present], [by_kcca])
    kept = np.flatnonzero(fast.any(axis=1) | in_detail.any(axis=1))
    lemmas = [bag.words[column] for column in kept.tolist()]
    return vars(
        OwnWords(model.name, lemmas, [found.spelling(each) for each in lemmas], fast[kept], in_detail[kept])
    )


def _worth_learning(documents: list[list[str]], pretrained: dict[str, int]) -> set[str]:
    """Those that the shipped model lacks come first. A word on most photos describes none."""
    counts = Counter(word for document in documents for word in set(document))
    words = [word for word, count in counts.items() if MIN_PHOTOS <= count <= 0.6 * len(documents)]
    return set(sorted(words, key=lambda word: (word in pretrained, -counts[word], word))[:MAX_WORDS])


def _sample(documents: list[set[str]]) -> list[int]:
    """In a large library, enough photos of every word, and an even share of the rest."""
    seen: Counter[str] = Counter()
    taken, rest = list[int](), list[int]()
    for row, document in enumerate(documents):
        if len(taken) < MAX_CAPTIONED and any(seen[word] < 40 for word in document):
            taken.append(row)
            seen.update(document)
        else:
            rest.append(row)
    return sorted(taken + rest[:: 1 + len(rest) // MAX_BACKGROUND])


def _classifiers(x: Floats, bears: Flags, learners: list[Learner]) -> Floats:
    """For each word, weights and a constant that give log-odds; zeros if it could not be learned."""
    if len(x) < 2 * FOLDS:
        return np.zeros((bears.shape[1], x.shape[1] + 1), np.float32)
    held_out = np.zeros(bears.shape, np.float32)
    # Sorting by their rarest word deals each word's photos out among the folds.
    rarest = np.where(bears, bears.sum(axis=0) + np.linspace(0, 0.9, bears.shape[1]), np.inf).min(axis=1)
    folds = np.argsort(np.argsort(rarest, kind="stable")) % FOLDS
    for fold in range(FOLDS):
        weights = _scorers(x[folds != fold], bears[folds != fold], x, learners)
        held_out[folds == fold] = x[folds == fold] @ weights[:, :-1].T + weights[:, -1]
    weights = _scorers(x, bears, x, learners)
    distance = (held_out * bears).sum(axis=0) / np.maximum(bears.sum(axis=0), 1)
    weights[:, -1] -= np.clip(CUT_OFF * distance, *CUT_OFF_RANGE)
    return (GAIN * weights * (distance >= SEPARATION)[:, np.newaxis]).astype(np.float32)


def _scorers(x: Floats, bears: Flags, every: Floats, learners: list[Learner]) -> Floats:
    """For each word, weights and a constant that give deviations from the common one of `every` picture."""
    directions = np.sum([_standardised(learn(x, bears), every)[:-1] for learn in learners], axis=0)
    return _standardised(directions, every).T


def _standardised(directions: Floats, every: Floats) -> Floats:
    scores = every @ directions
    # Medians, because a word's own photos, captioned or not, may be a good part of the library.
    middle = np.median(scores, axis=0)
    deviation = np.maximum(np.sqrt(np.mean(np.minimum(scores - middle, 0) ** 2, axis=0) * 2), 1e-9)
    return np.vstack([directions, -middle]) / deviation


def _by_kcca(scales: Floats, x: Floats, bears: Flags) -> Floats:
    """Eq. 2's product between a picture and each single word."""
    scales = scales[: x.shape[1]]
    # A last column that no photo has keeps the correlation kernel defined where there is only one word.
    y = np.pad(bears, ((0, 0), (0, 1))).astype(np.float32)
    kcca = KCCA(KAPPA * len(x), min(y.shape[1], x.shape[1]), 0.5).fit(x * scales, y)
    directions = kcca.x_.weights @ kcca.y_(np.eye(y.shape[1], dtype=np.float32)[:-1]).T
    return (directions - directions.mean(axis=0)) * scales[:, np.newaxis]


def _by_kindred_words(visual: kcca_model.VisualWords, x: Floats, bears: Flags) -> Floats:
    """The classifiers of the pretrained words that all of a word's photos show, and few others."""
    size = len(visual.weights)
    log_odds = visual.log_odds(x[:, :size])
    likely = log_expit(log_odds)
    lift = bears.T @ likely / np.maximum(bears.sum(axis=0), 1)[:, np.newaxis] - np.log(
        np.exp(likely).mean(axis=0)
    )
    kin = largest(lift, KINDRED_WORDS)
    shares = softmax(2 * np.take_along_axis(lift, kin, axis=1), axis=1) / (log_odds.std(axis=0)[kin] + 1e-9)
    return np.pad((visual.weights[:, kin] * shares).sum(axis=2), ((0, x.shape[1] - size), (0, 0)))
