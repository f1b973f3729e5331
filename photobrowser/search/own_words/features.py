"""What a look is learned from: pictures' features, against the background of the library."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from photobrowser.learning.arrays import TINY, Floats, sigmoid, unit
from photobrowser.learning.few_examples import Background
from photobrowser.networks import vocabulary
from photobrowser.networks.analyser import Space
from photobrowser.networks.kcca_model import VisualWords

# These were chosen on the tuning photos, not fitted. A gain is the length of a part of the features.
CODE_GAIN = 0.35
PROJECTION_GAIN = 0.5
VISUAL_WORDS_GAIN = 0.6
DIRECT_GAIN = 0.5
VOCABULARY_GAIN = 1.0
VOCABULARY_SHARPNESS = 60  # of the softmax over a picture's cosines with everyday words

Vectors = Sequence[Floats]  # some pictures' codes, projections and direct vectors


class Features:
    """Centred on a sample of the library."""

    def __init__(self, visual: VisualWords, direct: Sequence[Space], sample: Vectors) -> None:
        self._visual = visual
        self._gains = [CODE_GAIN, PROJECTION_GAIN, *[DIRECT_GAIN] * len(direct)]
        self._vocabularies = [vocabulary.of(space) for space in direct]
        self._sample = sample
        parts = self._parts(sample)
        self._means = [part.mean(axis=0) for _, part in parts]
        self.background = Background.fit(self._centred(parts))

    def of(self, vectors: Vectors) -> Floats:
        return self._centred(self._parts(vectors))

    def rough_probes(self, examples: Vectors) -> list[Floats]:
        """One for each space. Their products add up to a score that takes one pass over a large library."""
        mean, background = self._rough_background
        direction = background.whitened(self._joined(examples).mean(axis=0) - mean)
        parts = np.split(direction, np.cumsum([each.shape[1] for each in examples[:-1]]))
        return [gain * part for gain, part in zip(self._gains, parts, strict=True)]

    def _parts(self, vectors: Vectors) -> list[tuple[float, Floats]]:
        """The vectors, and √P(word | picture) for every word that a network knows, each with its gain.

        The words hold what a picture is of, and leave out how it was taken.
        """
        codes, _, *direct = vectors
        parts = list(zip(self._gains, vectors, strict=True))
        log_odds = codes @ self._visual.weights + self._visual.bias
        parts.append((VISUAL_WORDS_GAIN, np.sqrt(sigmoid(log_odds))))
        for known, pictures in zip(self._vocabularies, direct, strict=True):
            if known:
                cosines = pictures @ known.vectors.T
                parts.append((VOCABULARY_GAIN, unit(np.exp(VOCABULARY_SHARPNESS / 2 * cosines))))
        return parts

    def _centred(self, parts: Sequence[tuple[float, Floats]]) -> Floats:
        """gain · unit(part - mean), side by side."""
        ends = np.cumsum([len(mean) for mean in self._means])
        x = np.empty((len(parts[0][1]), ends[-1]), np.float32)
        for (gain, part), mean, columns in zip(parts, self._means, np.hsplit(x, ends[:-1]), strict=True):
            np.subtract(part, mean, out=columns)
            columns *= gain / np.maximum(np.sqrt(np.vecdot(columns, columns)), TINY)[:, np.newaxis]
        return x

    def _joined(self, vectors: Vectors) -> Floats:
        return np.hstack([gain * each for gain, each in zip(self._gains, vectors, strict=True)])

    @cached_property
    def _rough_background(self) -> tuple[Floats, Background]:
        joined = self._joined(self._sample)
        mean = joined.mean(axis=0)
        return mean, Background.fit(joined - mean)
