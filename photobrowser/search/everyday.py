"""Whether a word is one that the engine sees for itself. Own words are for what it cannot know."""

from functools import cache

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma
from photobrowser.learning.arrays import Floats, Integers, sigmoid, unit
from photobrowser.networks import vocabulary
from photobrowser.networks.analyser import Space
from photobrowser.search import evidence
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces


def rank(snapshot: Snapshot, word: str, rows: Integers) -> int | None:
    """How many everyday words fit the photos better. None if it is no such word, nor a translation of one.

    "Dog" and "Hund" come first for photos of a dog. "Bear" comes late, and "Rex" is none.
    """
    if not len(rows):
        return None
    for reader in reversed(evidence.text_readers(snapshot.engines[-1])):
        pictures = snapshot.vectors(reader.space)
        known = vocabulary.of(reader.space)
        seen = rows[pictures.present[rows]]
        if known and len(seen) and (text := snapshot.encoders.for_pictures(reader, word)) is not None:
            mean, centred = _centred(reader.space)
            likeness = centred @ unit(text - mean)
            if likeness.max() < vocabulary.SAME_WORD_COSINE:
                return None
            return _better(pictures[seen].mean(axis=0) @ known.vectors.T, int(likeness.argmax()))
    visual = snapshot.model.words
    if (column := visual.columns.get(lemma(word, ENGLISH))) is None:
        return None
    likely = (
        sigmoid(visual.log_odds(snapshot.vectors(spaces.codes(snapshot.model))[rows])).mean(axis=0) + 1e-9
    )
    return _better(likely * np.log(likely / visual.shares), column)


def _better(fits: Floats, column: int) -> int:
    return int(np.count_nonzero(fits > fits[column]))


@cache
def _centred(space: Space) -> tuple[Floats, Floats]:
    known = vocabulary.of(space)
    assert known
    mean = known.vectors.mean(axis=0)
    return mean, unit(known.vectors - mean)
