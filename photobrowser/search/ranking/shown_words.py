"""Which everyday words the photos show. It estimates a search for each word, and needs no text network."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks import themes, vocabulary
from photobrowser.search.ranking import evidence, ranker, tuning
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces

CLEAR = 0.5  # chosen: the log-odds that some photo must reach for a word to be named unasked


@dataclass(frozen=True)
class _Words:
    """The words of the best engine that has analysed most of the library."""

    spellings: list[str]
    of_rows: Callable[[Integers], Flags]  # a column for each word
    of_word: Callable[[int], Flags]  # for every row


def shown(snapshot: Snapshot, rows: Integers) -> dict[str, Flags]:
    """For each word that some of the rows show, which do. Each row costs a thousand dot products."""
    if not len(rows):
        return {}
    words = _by_text_encoder(snapshot) or _by_classifiers(snapshot)
    flags = words.of_rows(rows)
    return {words.spellings[column]: flags[:, column] for column in np.flatnonzero(flags.any(axis=0))}


def shows(snapshot: Snapshot, word: str) -> Flags | None:
    """For every row. None for a word outside the vocabulary.

    The cut-off follows the best photo, so this can differ a little from `shown` among fewer rows.
    """
    words = _by_text_encoder(snapshot) or _by_classifiers(snapshot)
    folded = [fold(each) for each in words.spellings]
    return words.of_word(folded.index(fold(word))) if fold(word) in folded else None


def _by_text_encoder(snapshot: Snapshot) -> _Words | None:
    engine = snapshot.best_engine
    analysers = engine.with_text_encoder
    known = vocabulary.of(analysers[0].space) if len(analysers) == 1 else None
    if known is None:
        return None
    pictures = snapshot.vectors(analysers[0].space)
    analysed = np.count_nonzero(snapshot.vectors(spaces.codes(snapshot.model)).present)
    if np.count_nonzero(pictures.present) <= analysed / 2:
        return None
    fitted = tuning.shipped().weights(engine.name, engine.analysers)
    weights = fitted.word.unknown  # those that need no other evidence

    def matches(cosines: Floats, rows: Integers | slice, least_best: float = -np.inf) -> Flags:
        levels = weights["constant"] + weights[evidence.hubness_column(analysers[0])] * pictures.hubness[rows]
        z = weights[analysers[0].name] * cosines + levels[:, np.newaxis]
        cuts = np.full(z.shape[1], np.inf, np.float32)
        for column in np.flatnonzero(z.max(axis=0) > least_best):
            cuts[column] = ranker.cut_off(fitted.cut_off, ranker.Peak.of(z[:, column]))
        flags: Flags = (z > cuts) & pictures.present[rows, np.newaxis]
        return flags

    return _Words(
        themes.words(),
        lambda rows: matches(pictures[rows] @ known.vectors.T, rows, CLEAR),
        lambda column: matches((pictures @ known.vectors[column])[:, np.newaxis], slice(None))[:, 0],
    )


def _by_classifiers(snapshot: Snapshot) -> _Words:
    visual = snapshot.model.words
    codes = snapshot.vectors(spaces.codes(snapshot.model))
    return _Words(
        list(visual.spellings),
        lambda rows: (visual.log_odds(codes[rows]) > 0) & codes.present[rows, np.newaxis],
        lambda column: (codes @ visual.weights[:, column] > -visual.bias[column]) & codes.present,
    )
