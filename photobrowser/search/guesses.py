"""Finding uncaptioned photos by the user's own words: names, and things that no network was taught."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold, words
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search.matrices import MatrixView
from photobrowser.search.references import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.terms import Hits
from photobrowser.store import spaces
from photobrowser.store.own_words import OwnWords

# These were all chosen, not fitted.
MAX_WORDS = 3  # own words in one query
# How far, in log-odds, one such word can move a photo within a longer query.
MAX_AGAINST = -6.0
MAX_FOR = 2.0
UNANALYSED = -12.0
# The engine knows a word as the user means it if it has this share of the photos that bear the word
# above its cut-off, or above this quantile of the library.
AGREEING_SHARE = 0.5
AGREEING_QUANTILE = 0.95


@dataclass(frozen=True)
class Guess:
    words: list[str]
    picture: Floats  # log-odds for the whole query, in place of the engine's


def guess(snapshot: Snapshot, sentence: str, hits: Hits, engine: Callable[[str], Floats]) -> Guess | None:
    """`engine` gives the pretrained networks' log-odds for any text."""
    own = snapshot.own_words
    if own is None:
        return None
    found: dict[str, Floats] = {}
    for term, written in zip(hits.terms, hits.written, strict=True):
        row = next((own.rows[each] for each in term.lemmas or [fold(term.word)] if each in own.rows), None)
        if row is None or not written.any() or len(found) == MAX_WORDS:
            continue
        is_name = not own.spellings[row].islower() or own.lemmas[row] not in snapshot.model.space.bag.columns
        if len(hits.terms) > 1 and not is_name:
            continue
        learned = log_odds(snapshot, own, row)
        if learned is None:
            continue
        pretrained = engine(term.word)
        if not _picks_out(pretrained, written):
            found[term.word] = learned
        elif len(hits.terms) == 1:
            found[term.word] = np.maximum(learned, pretrained)
    if not found:
        return None
    if len(found) == len(hits.terms):
        return Guess(list(found), np.min(list(found.values()), axis=0))
    rest = " ".join(word for word in words(sentence) if not any(each in word for each in found))
    return Guess(list(found), engine(rest) + np.clip(list(found.values()), MAX_AGAINST, MAX_FOR).sum(axis=0))


def log_odds(snapshot: Snapshot, own: OwnWords, word: int) -> Floats | None:
    """For every photo, by the best engine that it has had. None where no engine has learned the word."""
    codes = snapshot.vectors(spaces.codes(snapshot.model))
    projections = snapshot.vectors(spaces.projections(snapshot.model))
    z = None
    for engine in snapshot.engines:
        weights = own.weights_for([each.space.maker for each in engine.direct])
        has_had = snapshot.has_had(engine)
        if weights is not None and weights[word].any() and has_had.any():
            views = [codes, projections, *(snapshot.vectors(each.space) for each in engine.direct)]
            z = np.where(has_had, _weighed(views, weights[word]), MAX_AGAINST if z is None else z)
    return None if z is None else np.where(codes.present, z, UNANALYSED).astype(np.float32)


def likely_words(own: OwnWords, reference: Reference) -> Integers:
    """The own words that fit one picture, best first, by the best engine that it has had."""
    for each in reversed(own.classifiers):
        if each.weights.any() and all(maker in reference.vectors for maker in each.makers):
            direct = [reference.vectors[maker] for maker in each.makers]
            z = each.weights @ np.concatenate([reference.code, reference.projection, *direct, [1]])
            return np.argsort(-z, kind="stable")[: np.count_nonzero(z > 0)]
    return np.zeros(0, np.int64)


def _picks_out(log_odds: Floats, photos: Flags) -> bool:
    level = min(float(np.quantile(log_odds, AGREEING_QUANTILE)), 0)
    return bool(np.mean(log_odds[photos] > level) >= AGREEING_SHARE)


def _weighed(views: Sequence[MatrixView], weights: Floats) -> Floats:
    """The joined vectors times the weights, plus the last weight."""
    *parts, constant = np.split(weights, np.cumsum([view.size for view in views]))
    return sum((view @ part for view, part in zip(views, parts, strict=True)), constant[-1])
