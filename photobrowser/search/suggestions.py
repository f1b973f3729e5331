"""Words and captions that would suit a photo: the annotation task of Yan and Mikolajczyk."""

from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import largest
from photobrowser.search import guesses
from photobrowser.search.similar import Reference
from photobrowser.search.snapshot import Snapshot

MAX_OWN_WORDS, MAX_WORDS, MAX_CAPTIONS = 4, 10, 5
CANDIDATES = 300  # captions, from the photos that look most alike


@dataclass(frozen=True)
class Suggestions:
    """Best first. The captions are those of other photos in the library."""

    words: tuple[str, ...]
    captions: tuple[str, ...]


def suggest(snapshot: Snapshot, reference: Reference) -> Suggestions:
    words = []
    if own := snapshot.own_words:
        vectors = [
            each for each in (reference.code, reference.projection, reference.detailed) if each is not None
        ]
        words += [own.spellings[row] for row in guesses.likely_words(own, vectors)[:MAX_OWN_WORDS]]
    visual = snapshot.model.words
    words += [visual.spellings[column] for column in visual.infer(reference.code[np.newaxis])[0]]
    distinct = {fold(word): word for word in words}
    return Suggestions(tuple(distinct.values())[:MAX_WORDS], _captions(snapshot, reference))


def _captions(snapshot: Snapshot, reference: Reference) -> tuple[str, ...]:
    """By KCCA's cosine between caption and picture, and by how alike the caption's own photo looks."""
    rows = np.flatnonzero(snapshot.catalogue.is_captioned & snapshot.sentences.present)
    likeness = (snapshot.codes @ reference.code)[rows]
    if snapshot.detailed and reference.detailed is not None and snapshot.detailed.present[rows].all():
        likeness = likeness / 2 + 2 * (snapshot.detailed @ reference.detailed)[rows]
    nearest = largest(likeness, CANDIDATES)
    if not len(nearest):
        return ()
    rows = rows[nearest]
    texts = [lines[0] if lines else "" for lines in snapshot.lines(rows.tolist())]
    fit = snapshot.model.space.project_texts(texts, snapshot.sentences[rows]) @ reference.projection
    best = (texts[place] for place in largest(fit + likeness[nearest] / 2, len(texts)))
    return tuple(dict.fromkeys(text for text in best if text and text not in reference.lines))[:MAX_CAPTIONS]
