"""Holding back hubs: pictures that lie near many sentences, and so crowd the results of every search."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from photobrowser.learning.arrays import Floats, unit

SHARPNESS = 18.0  # τ; the higher, the more only the nearest centres count
ROUNDS = 5  # of k-means: the centres need only cover the sentences, not converge
BATCH = 4096  # sentences compared with the centres at once, to bound memory
MIN_MEMBERS = 5  # so that no centre is a training sentence, or nearly one
SPARE = 0.2  # the share of a vector's squared length that carries the penalty
EXTRA = 2  # values added to each vector


@dataclass(frozen=True)
class Hubs:
    """A picture p loses h(p) = strength · (log Σ exp(τ p · c) / τ - usual), over sentence centres c."""

    centres: Floats
    usual: float
    strength: float

    @classmethod
    def fit(cls, pictures: Floats, sentences: Floats, count: int, strength: float) -> Self:
        """Unit rows: `sentences` are clustered by spherical k-means, and `pictures` set the usual level."""
        from scipy.sparse import csr_array

        count = max(1, min(count, len(sentences) // (2 * MIN_MEMBERS)))
        centres = sentences[np.random.default_rng(0).choice(len(sentences), count, replace=False)]
        for _ in range(ROUNDS):
            parts = np.array_split(sentences, 1 + len(sentences) // BATCH)
            nearest = np.concatenate([(part @ centres.T).argmax(axis=1) for part in parts])
            members = csr_array((np.ones(len(nearest), np.float32), (nearest, np.arange(len(nearest)))))
            sizes = np.bincount(nearest)
            centres = unit(members @ sentences)[sizes >= min(MIN_MEMBERS, sizes.max())]
        return cls(centres, float(_crowding(pictures, centres).mean()), strength)

    def penalties(self, pictures: Floats) -> Floats:
        return self.strength * (_crowding(pictures, self.centres) - self.usual)

    def extend_pictures(self, pictures: Floats) -> Floats:
        """Unit vectors whose dot product with an extended sentence t is (1 - SPARE) · (p · t - h(p))."""
        carried = np.clip(-self.penalties(pictures) * (1 - SPARE) / SPARE, -1, 1)
        return _joined(pictures, np.column_stack([carried, np.sqrt(1 - carried**2)]))

    def extend_sentences(self, sentences: Floats) -> Floats:
        return _joined(sentences, np.tile(np.array([1, 0], sentences.dtype), (len(sentences), 1)))


def _crowding(pictures: Floats, centres: Floats) -> Floats:
    return np.log(np.exp(SHARPNESS * pictures @ centres.T).sum(axis=1)) / SHARPNESS


def _joined(vectors: Floats, extra: Floats) -> Floats:
    return np.hstack([(1 - SPARE) ** 0.5 * vectors, SPARE**0.5 * extra])
