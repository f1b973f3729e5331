"""Finding uncaptioned photos by the user's own words: names, and things that no network was taught."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold, words
from photobrowser.learning.arrays import Floats, Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.terms import Hits
from photobrowser.store.own_words import OwnWords

MAX_WORDS = 3
AGAINST, FOR = -6.0, 2.0  # how far one such word can move a photo within a longer query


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
        learned, pretrained = log_odds(snapshot, own, row), engine(term.word)
        if learned is None:
            continue
        # The engine knows the word as the user means it if it, too, picks out the photos that bear it.
        agrees = np.mean(pretrained[written] > min(float(np.quantile(pretrained, 0.95)), 0)) >= 0.5
        if not agrees:
            found[term.word] = learned
        elif len(hits.terms) == 1:
            found[term.word] = np.maximum(learned, pretrained)
    if not found:
        return None
    if len(found) == len(hits.terms):
        return Guess(list(found), np.min(list(found.values()), axis=0))
    rest = " ".join(word for word in words(sentence) if not any(each in word for each in found))
    return Guess(list(found), engine(rest) + np.clip(list(found.values()), AGAINST, FOR).sum(axis=0))


def log_odds(snapshot: Snapshot, own: OwnWords, word: int) -> Floats | None:
    """For every photo, by the best engine that it has had. None where no engine has learned the word."""
    scans = [snapshot.codes, snapshot.projections]

    def by(weights: Floats) -> Floats:
        *parts, rest = np.split(weights, np.cumsum([scan.size for scan in scans]))
        return sum((scan @ part for scan, part in zip(scans, parts, strict=True)), rest[-1])

    z = by(own.fast[word]) if own.fast[word].any() else None
    if snapshot.detailed and own.detailed[word].any():
        scans.append(snapshot.detailed)
        z = np.where(snapshot.detailed.present, by(own.detailed[word]), AGAINST if z is None else z)
    return None if z is None else np.where(snapshot.codes.present, z, 2 * AGAINST).astype(np.float32)


def likely_words(own: OwnWords, vectors: list[Floats]) -> Integers:
    """The own words that fit one picture, best first, from its code, projection and any SigLIP 2 vector."""
    weights = own.detailed if len(vectors) == 3 and own.detailed.any() else own.fast
    z = weights @ np.append(np.concatenate(vectors)[: weights.shape[1] - 1], 1)
    return np.argsort(-z, kind="stable")[: np.count_nonzero(z > 0)]
