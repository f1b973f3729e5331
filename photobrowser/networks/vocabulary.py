"""Everyday words as a text-reading network sees them, and what they tell about a query, picture or caption.

models/vocabulary.md says how the files were made.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from photobrowser.learning.arrays import Floats, unit
from photobrowser.networks import shipped
from photobrowser.networks.analyser import Space
from photobrowser.networks.themes import words

# These were chosen on the tuning photos. The ranker was fitted with them, so a change calls for a refit.
HUBNESS_STEP = 2  # every second word serves as well as all
HUBNESS_SHARE = 0.25  # of those, the ones nearest to a picture
SAME_WORD_COSINE = 0.55  # from which a foreign word is taken for one of the vocabulary
TRANSLATION_COSINE = 0.7  # and from which that word is simply searched for in its place
NONSENSE_COSINE = 0.25

COLOURS = "red orange yellow green blue purple pink brown turquoise".split()


@dataclass(frozen=True)
class Vocabulary:
    vectors: Floats  # of `themes.words()`
    nonsense: Floats  # the mean vector of random letters
    languages: Floats  # for each language, the mean vector of the same few captions
    colours: Floats  # for each of COLOURS, what things of that colour have in common

    def hubness(self, pictures: Floats) -> Floats:
        """Each picture's mean cosine with its nearest words. Some pictures lie close to every text."""
        cosines = pictures @ self.vectors[::HUBNESS_STEP].T
        count = int(HUBNESS_SHARE * cosines.shape[1])
        return np.partition(cosines, -count, axis=1)[:, -count:].mean(axis=1)

    def nearest(self, text: Floats, min_cosine: float = SAME_WORD_COSINE) -> int | None:
        """The row of the word that is most like the text, if it is alike enough."""
        cosines = self._centred_words @ self._centred(text)
        return int(cosines.argmax()) if cosines.max() >= min_cosine else None

    def is_nonsense(self, text: Floats) -> bool:
        """To the network it is like random letters, and not the same as any word."""
        nonsense = float(self._centred(text) @ self._centred(self.nonsense))
        return nonsense > NONSENSE_COSINE and self.nearest(text, max(nonsense, SAME_WORD_COSINE)) is None

    def translation(self, word: Floats) -> str | None:
        """The English word that clearly means the same."""
        row = self.nearest(word, TRANSLATION_COSINE)
        return None if row is None else words()[row]

    def translated(self, word: Floats) -> Floats:
        """Halfway to the English word that means much the same, if any. The network knows that better."""
        row = self.nearest(word)
        return word if row is None else unit(word + self.vectors[row])

    def meaning(self, text: Floats) -> Floats:
        """A unit vector without the directions that all texts share, or all texts of one language."""
        return unit(text - self._shared @ (text @ self._shared))

    def meaning_lengths(self, texts: Floats) -> Floats:
        """What is left of each unit vector: cos(meaning(a), meaning(b)) = meaning(a) · b / length(b)."""
        return np.sqrt(np.maximum(1 - np.square(texts @ self._shared).sum(axis=1), 1e-4))

    def _centred(self, texts: Floats) -> Floats:
        return unit(texts - self._mean)

    @cached_property
    def _mean(self) -> Floats:
        mean: Floats = self.vectors.mean(axis=0)
        return mean

    @cached_property
    def _centred_words(self) -> Floats:
        return self._centred(self.vectors)

    @cached_property
    def _shared(self) -> Floats:
        """Orthonormal columns."""
        return np.linalg.qr(np.vstack([self._mean, self.nonsense, self.languages]).T)[0]


def file_of(space: Space) -> Path:
    return shipped.file_of("vocabulary", space)


@cache
def of(space: Space) -> Vocabulary | None:
    """The one that ships for this space of pictures, if one does."""
    file = file_of(space)
    return Vocabulary(**shipped.arrays_in(file)) if file.exists() else None
