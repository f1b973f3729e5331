"""Learning what the user's own words look like: a KCCA between the library's pictures and captions.

This runs in a worker process. Uncaptioned photos take part with no words, as the background that a word's
photos must stand out from. A handful of photos say little, so an engine that has only the KCCA model
also asks which of its pretrained words they show.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_expit, softmax

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing import documents
from photobrowser.learning.arrays import Flags, Floats, largest
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.kcca import KCCA
from photobrowser.networks import engines, kcca_model
from photobrowser.networks.analyser import Space
from photobrowser.store import database, spaces, vectors
from photobrowser.store.database import Database
from photobrowser.store.own_words import Classifiers, OwnWords

GAINS_FILE = "models/ranker.json"
# These were all chosen, not fitted.
MIN_PHOTOS = 3  # that bear a word
MAX_PHOTO_SHARE = 0.6  # a word on more of the photos describes none
MAX_WORDS = 1000
ENOUGH_PHOTOS = 40  # of one word, in a large library
MAX_CAPTIONED = 6000
MAX_BACKGROUND = 2000
MIN_COVERAGE = 0.5  # an engine learns once more than this share of the photos has had it
PARTS = 5  # of the cross-validation
KAPPA = 0.005  # KCCA's regularisation, for each photo
CORRELATION_POWER = 0.5
KINDRED_WORDS = 3
KINDRED_SHARPNESS = 2  # of the softmax by which the kindred words share their say
# A word is learned if its photos, each left out of the fit, lie this many deviations above the others.
SEPARATION = 1.0
CUT_OFF = 0.6  # as a share of that distance
CUT_OFF_RANGE = 2.0, 7.0  # in deviations; a burst of near copies would put it beyond any other photo
GAIN = 3.0  # log-odds for each deviation
# From pictures and the words that they bear to a direction for each word.
Learner = Callable[[Floats, Flags], Floats]


def fit(directory: str) -> dict[str, Any] | None:
    """For every engine, chosen or not, so that going from one to another calls for no new fit."""
    model = kcca_model.current()
    code = spaces.codes(model)
    projection = spaces.projections(model)
    with database.read_transaction(Path(directory)) as db:
        found = documents.read(db)
        words = _worth_learning(found.written, model.words.columns)
        rows = _sample([set(document) & words for document in found.written])
        pictures = np.array(found.pictures, int)[rows]
        by_engine = list(dict.fromkeys(_direct_spaces(db, engine) for engine in engines.ENGINES))
        needed = {code, projection}.union(*by_engine)
        loaded = {space: vectors.load(db, space, pictures) for space in needed}
    written = [list(set(found.written[row]) & words) for row in rows]
    bag = BagOfWords.fit(written, MIN_PHOTOS) if words else None
    if bag is None or not bag.words:
        return None
    bears = BagOfWords(bag.words, np.ones(len(bag.words), np.float32))(written) > 0
    fitted = []
    for direct in by_engine:
        has_had = np.ones(len(rows), bool)
        for space in direct:
            has_had &= loaded[space].present
        if has_had.mean() <= MIN_COVERAGE:
            continue
        used = [code, projection, *direct]
        gains = [gain_of(spaces.FEATURES.maker), 1, *(gain_of(space.maker) for space in direct)]
        scales = np.repeat(np.array(gains, np.float32), [space.size for space in used])
        learners: list[Learner] = [partial(_by_kcca, scales)]
        if not direct:
            learners.append(partial(_by_kindred_words, model.words))
        x = np.hstack([loaded[space].rows[has_had] for space in used])
        makers = tuple(space.maker for space in direct)
        fitted.append(Classifiers(makers, _classifiers(x, bears[has_had], learners)))
    return _learned(model.name, bag.words, found, fitted).fields()


def gain_of(maker: str) -> float:
    """How much a network's vectors count, against the picture's projection in the KCCA model's space."""
    networks = json.loads(locations.shipped(GAINS_FILE).read_bytes())["networks"]
    if maker not in networks:
        raise PhotobrowserError(
            f"{GAINS_FILE} has no gains for the network {maker}. "
            "Fit the ranker again, as models/ranker.md describes."
        )
    return float(networks[maker]["own_words"])


def _direct_spaces(db: Database, engine: engines.Engine) -> tuple[Space, ...]:
    """Those of the engine's analysers, except the one whose features the KCCA model takes."""
    pairs = zip(engine.analysers, spaces.in_use(db, engine), strict=True)
    return tuple(used.space for listed, used in pairs if listed.space != spaces.FEATURES)


def _learned(
    model: str, lemmas: Sequence[str], found: documents.Documents, fitted: Sequence[Classifiers]
) -> OwnWords:
    """Without the words that no engine could learn."""
    is_learned = np.zeros(len(lemmas), bool)
    for each in fitted:
        is_learned |= each.weights.any(axis=1)
    kept = [lemmas[row] for row in np.flatnonzero(is_learned).tolist()]
    classifiers = [Classifiers(each.makers, each.weights[is_learned]) for each in fitted]
    return OwnWords(model, kept, [found.spelling(each) for each in kept], classifiers)


def _worth_learning(written: list[list[str]], pretrained: dict[str, int]) -> set[str]:
    """Those that the shipped model lacks come first."""
    counts = Counter(word for document in written for word in set(document))
    words = [word for word, count in counts.items() if MIN_PHOTOS <= count <= MAX_PHOTO_SHARE * len(written)]
    return set(sorted(words, key=lambda word: (word in pretrained, -counts[word], word))[:MAX_WORDS])


def _sample(written: list[set[str]]) -> list[int]:
    """In a large library, enough photos of every word, and an even share of the rest."""
    seen: Counter[str] = Counter()
    taken: list[int] = []
    rest: list[int] = []
    for row, document in enumerate(written):
        if len(taken) < MAX_CAPTIONED and any(seen[word] < ENOUGH_PHOTOS for word in document):
            taken.append(row)
            seen.update(document)
        else:
            rest.append(row)
    return sorted(taken + rest[:: 1 + len(rest) // MAX_BACKGROUND])


def _classifiers(x: Floats, bears: Flags, learners: list[Learner]) -> Floats:
    """For each word, weights and a constant that give log-odds; zeros if it could not be learned."""
    if len(x) < 2 * PARTS:
        return np.zeros((bears.shape[1], x.shape[1] + 1), np.float32)
    held_out = np.zeros(bears.shape, np.float32)
    # Sorting by their rarest word deals each word's photos out among the parts. The fraction, which
    # stays below 1, keeps equally rare words apart.
    rarest = np.where(bears, bears.sum(axis=0) + np.linspace(0, 0.9, bears.shape[1]), np.inf).min(axis=1)
    parts = np.argsort(np.argsort(rarest, kind="stable")) % PARTS
    for part in range(PARTS):
        is_out = parts == part
        weights = _scorers(x[~is_out], bears[~is_out], x, learners)
        held_out[is_out] = x[is_out] @ weights[:, :-1].T + weights[:, -1]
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
    # A last column that no photo has keeps the correlation kernel defined where there is only one word.
    y = np.pad(bears, ((0, 0), (0, 1))).astype(np.float32)
    kcca = KCCA(KAPPA * len(x), min(y.shape[1], x.shape[1]), CORRELATION_POWER).fit(x * scales, y)
    directions = kcca.x_.weights @ kcca.y_(np.eye(y.shape[1], dtype=np.float32)[:-1]).T
    return (directions - directions.mean(axis=0)) * scales[:, np.newaxis]


def _by_kindred_words(visual: kcca_model.VisualWords, x: Floats, bears: Flags) -> Floats:
    """The classifiers of the pretrained words that all of a word's photos show, and few others."""
    size = len(visual.weights)
    log_odds = visual.log_odds(x[:, :size])
    likely = log_expit(log_odds)
    among_own = bears.T @ likely / np.maximum(bears.sum(axis=0), 1)[:, np.newaxis]
    lift = among_own - np.log(np.exp(likely).mean(axis=0))
    kin = largest(lift, KINDRED_WORDS)
    shares = softmax(KINDRED_SHARPNESS * np.take_along_axis(lift, kin, axis=1), axis=1) / (
        log_odds.std(axis=0)[kin] + 1e-9
    )
    return np.pad((visual.weights[:, kin] * shares).sum(axis=2), ((0, x.shape[1] - size), (0, 0)))
