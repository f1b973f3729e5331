"""Words and captions that would suit a photo: the annotation task of Yan and Mikolajczyk."""

from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Floats, Integers, largest
from photobrowser.search import guesses, tuning
from photobrowser.search.references import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces

MAX_OWN_WORDS = 4
MAX_WORDS = 10
MAX_CAPTIONS = 5
# Both were chosen, not fitted.
CANDIDATES = 300  # captions, from the photos that look most alike
LIKENESS_GAIN = 0.5  # of how alike a caption's own photo looks, against how well the caption fits


@dataclass(frozen=True)
class Suggestions:
    """Best first. The captions are those of other photos in the library."""

    words: tuple[str, ...]
    captions: tuple[str, ...]


def suggest(snapshot: Snapshot, reference: Reference) -> Suggestions:
    words = []
    if own := snapshot.own_words:
        words += [own.spellings[row] for row in guesses.likely_words(own, reference)[:MAX_OWN_WORDS]]
    visual = snapshot.model.words
    words += [visual.spellings[column] for column in visual.infer(reference.code[np.newaxis])[0]]
    distinct = {fold(word): word for word in words}
    return Suggestions(tuple(distinct.values())[:MAX_WORDS], _captions(snapshot, reference))


def _captions(snapshot: Snapshot, reference: Reference) -> tuple[str, ...]:
    """By KCCA's cosine between caption and picture, and by how alike the caption's own photo looks."""
    sentences = snapshot.vectors(spaces.SENTENCES)
    rows = np.flatnonzero(snapshot.catalogue.is_captioned & sentences.present)
    likeness = _likeness(snapshot, reference, rows)
    nearest = largest(likeness, CANDIDATES)
    if not len(nearest):
        return ()
    rows = rows[nearest]
    texts = [lines[0] if lines else "" for lines in snapshot.lines(rows.tolist())]
    fit = snapshot.model.space.project_texts(texts, sentences[rows]) @ reference.projection
    best = (texts[at] for at in largest(fit + LIKENESS_GAIN * likeness[nearest], len(texts)))
    return tuple(dict.fromkeys(text for text in best if text and text not in reference.lines))[:MAX_CAPTIONS]


def _likeness(snapshot: Snapshot, reference: Reference, rows: Integers) -> Floats:
    """By the best engine that the reference and all these photos have had: Σ gain · cosine."""
    by_code = (snapshot.vectors(spaces.codes(snapshot.model)) @ reference.code)[rows]
    for engine in reversed(snapshot.engines):
        is_seen = all(each.space.maker in reference.vectors for each in engine.direct)
        if engine.direct and is_seen and snapshot.has_had(engine)[rows].all():
            gains = tuning.shipped().gains
            likeness = gains(spaces.FEATURES.maker).suggestions * by_code
            for space in (each.space for each in engine.direct):
                cosines = snapshot.vectors(space) @ reference.vectors[space.maker]
                likeness += gains(space.maker).suggestions * cosines[rows]
            return likeness
    return by_code
