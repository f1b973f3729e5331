"""Which everyday words describe a few photos. Own words are for what the engine cannot know."""

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma
from photobrowser.learning.arrays import TINY, Floats, Integers, sigmoid
from photobrowser.networks import themes, vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.search.ranking import evidence
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces


def best(snapshot: Snapshot, rows: Integers) -> str:
    reader, fits = _fits(snapshot, rows)
    return (themes.words() if reader else snapshot.model.words.spellings)[int(fits.argmax())]


def rank(snapshot: Snapshot, word: str, rows: Integers) -> int | None:
    """How many everyday words fit the photos better. None if it is no such word, nor a translation of one.

    "Dog" and "Hund" come first for photos of a dog. "Bear" comes late, and "Rex" is none.
    """
    if not len(rows):
        return None
    reader, fits = _fits(snapshot, rows)
    column = (
        _meant(snapshot, reader, word) if reader else snapshot.model.words.columns.get(lemma(word, ENGLISH))
    )
    return None if column is None else int(np.count_nonzero(fits > fits[column]))


def _fits(snapshot: Snapshot, rows: Integers) -> tuple[Analyser | None, Floats]:
    """For each word of the best network that reads text, or else of the KCCA model: p · log(p / share)."""
    for reader in reversed(evidence.text_readers(snapshot.engines[-1])):
        pictures = snapshot.vectors(reader.space)
        known = vocabulary.of(reader.space)
        if known and reader.is_prepared() and pictures.present[rows].any():
            return reader, known.vectors @ pictures[rows].sum(axis=0)
    visual = snapshot.model.words
    p = sigmoid(visual.log_odds(snapshot.vectors(spaces.codes(snapshot.model))[rows])).mean(axis=0) + TINY
    return None, p * np.log(p / visual.shares)


def _meant(snapshot: Snapshot, reader: Analyser, word: str) -> int | None:
    text = snapshot.encoders.for_pictures(reader, word)
    known = vocabulary.of(reader.space)
    return None if text is None or known is None else known.nearest(text)
