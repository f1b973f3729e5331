"""Which everyday words describe a few photos. Own words are for what the engine cannot know."""

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma
from photobrowser.learning.arrays import TINY, Floats, Integers, sigmoid
from photobrowser.networks import themes, vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces


def best(snapshot: Snapshot, rows: Integers) -> str:
    """The everyday word that fits the photos best."""
    analyser, fits = _fits(snapshot, rows)
    return (themes.words() if analyser else snapshot.model.words.spellings)[int(fits.argmax())]


def rank(snapshot: Snapshot, word: str, rows: Integers) -> int | None:
    """How many everyday words fit the photos better. None if it is no such word, nor a translation of one.

    "Dog" and "Hund" come first for photos of a dog. "Bear" comes late, and "Rex" is none.
    """
    if not len(rows):
        return None
    analyser, fits = _fits(snapshot, rows)
    if analyser:
        column = _meant(snapshot, analyser, word)
    else:
        column = snapshot.model.words.columns.get(lemma(word, ENGLISH))
    return None if column is None else int(np.count_nonzero(fits > fits[column]))


def _fits(snapshot: Snapshot, rows: Integers) -> tuple[Analyser | None, Floats]:
    """For each word of the best text encoder, its cosine. Else for each of KCCA's, p · log(p / share)."""
    for analyser in reversed(snapshot.best_engine.with_text_encoder):
        pictures = snapshot.vectors(analyser.space)
        known = vocabulary.of(analyser.space)
        if known and analyser.is_ready() and pictures.present[rows].any():
            return analyser, known.vectors @ pictures[rows].sum(axis=0)
    visual = snapshot.model.words
    p = sigmoid(visual.log_odds(snapshot.vectors(spaces.codes(snapshot.model))[rows])).mean(axis=0) + TINY
    return None, p * np.log(p / visual.shares)


def _meant(snapshot: Snapshot, analyser: Analyser, word: str) -> int | None:
    text = snapshot.encoders.for_pictures(analyser, word)
    known = vocabulary.of(analyser.space)
    return None if text is None or known is None else known.nearest(text)
