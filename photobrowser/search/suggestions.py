"""Words and captions that would suit a photo: the annotation task of Yan and Mikolajczyk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from photobrowser.language.lemmas import language_of, subject_words
from photobrowser.language.words import fold
from photobrowser.learning.arrays import Floats, Integers, largest
from photobrowser.search import stills
from photobrowser.search.own_words import looks, names
from photobrowser.search.ranking import tuning
from photobrowser.search.references import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces

MAX_OWN_WORDS = 4
MAX_WORDS = 10
MAX_CAPTIONS = 5
# These were chosen, not fitted.
NEIGHBOURS = 12  # photos with a text, whose words may be suggested
MIN_NEIGHBOURS = 2  # that must have a word
MAX_TRIED_WORDS = 8
CANDIDATES = 300  # captions, from the photos that look most alike
LIKENESS_GAIN = 0.5  # of how alike a caption's own photo looks, against how well the caption fits


@dataclass(frozen=True)
class Suggestions:
    """Best first. The captions are those of other photos in the library."""

    words: tuple[str, ...]
    captions: tuple[str, ...]


class _Likeness:
    """How alike photos are to one reference. Each space is scanned once, when it is first needed."""

    def __init__(self, snapshot: Snapshot, reference: Reference) -> None:
        self._snapshot = snapshot
        self._codes = spaces.codes(snapshot.model)
        self._own = own = {self._codes.maker: reference.code, **reference.vectors}
        self._cosines = cache(
            lambda space: stills.vectors(snapshot, space, snapshot.is_written) @ own[space.maker]
        )

    def of(self, rows: Integers) -> Floats:
        """By the best engine that has analysed the reference and all these photos: Σ gain · cosine."""
        if not len(rows):
            return np.zeros(0, np.float32)
        by_code = self._cosines(self._codes)[rows]
        for engine in reversed(self._snapshot.engines):
            direct = [each.space for each in engine.direct]
            is_seen = all(space.maker in self._own for space in direct)
            if direct and is_seen and stills.analysed_by(self._snapshot, engine)[rows].all():
                gains = tuning.shipped().gains
                likeness = gains(spaces.FEATURES.maker).suggestions * by_code
                for space in direct:
                    likeness += gains(space.maker).suggestions * self._cosines(space)[rows]
                return likeness
        return by_code


def suggest(snapshot: Snapshot, reference: Reference) -> Suggestions:
    likeness = _Likeness(snapshot, reference)
    words = _own_words(snapshot, reference, likeness)[:MAX_OWN_WORDS]
    visual = snapshot.model.words
    words += [visual.spellings[column] for column in visual.infer(reference.code[np.newaxis])[0]]
    distinct = {fold(word): word for word in words}
    return Suggestions(tuple(distinct.values())[:MAX_WORDS], _captions(snapshot, reference, likeness))


def _own_words(snapshot: Snapshot, reference: Reference, likeness: _Likeness) -> list[str]:
    """Of the words on the photos that look most alike, those that a search would guess for it. Best first."""
    rows = np.flatnonzero(snapshot.is_written)
    nearest = rows[largest(likeness.of(rows), NEIGHBOURS)]
    counts = Counter(
        word for lines in snapshot.lines(nearest.tolist()) for word in _subjects(snapshot, lines)
    )
    tried = [word for word, count in counts.most_common(MAX_TRIED_WORDS) if count >= MIN_NEIGHBOURS]
    found = [name for name in names.of_words(snapshot, tried) if reference.row not in name.refused]
    log_odds = looks.fits(snapshot, [name.examples for name in found], reference)
    return [found[at].text for at in largest(np.array(log_odds), len(found)) if log_odds[at] > 0]


def _subjects(snapshot: Snapshot, lines: Sequence[str]) -> list[str]:
    every = (word for line in lines for word in subject_words(line, language_of(line, snapshot.languages)))
    return list(dict.fromkeys(word.lower() for word in every))


def _captions(snapshot: Snapshot, reference: Reference, likeness: _Likeness) -> tuple[str, ...]:
    """By KCCA's cosine between caption and picture, and by how alike the caption's own photo looks."""
    sentences = snapshot.vectors(spaces.SENTENCES)
    rows = np.flatnonzero(snapshot.catalogue.is_captioned & sentences.present)
    alike = likeness.of(rows)
    nearest = largest(alike, CANDIDATES)
    if not len(nearest):
        return ()
    rows = rows[nearest]
    texts = [lines[0] if lines else "" for lines in snapshot.lines(rows.tolist())]
    fit = snapshot.model.space.project_texts(texts, sentences[rows]) @ reference.projection
    best = (texts[at] for at in largest(fit + LIKENESS_GAIN * alike[nearest], len(texts)))
    return tuple(dict.fromkeys(text for text in best if text and text not in reference.lines))[:MAX_CAPTIONS]
