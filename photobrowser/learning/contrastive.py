"""Linear maps of pictures and sentences, learned so that each sentence picks its own picture out of many."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from photobrowser.learning.arrays import Floats, Integers, unit

Sparse = Any  # a scipy.sparse.csr_array
BATCH = 512  # pictures, each with all of its sentences
TEMPERATURE = 0.08  # T; the lower, the more the nearest wrong pictures count
# The shares of inputs left out at each step, so that the maps do not learn the training photos by heart
PICTURE_DROPOUT = 0.25
SENTENCE_DROPOUT = 0.1
FIRST_DEVIATIONS = (0.02, 0.01, 0.03)  # of the random A, E and L that learning starts from
RATE = 0.002  # at its peak
WARM_UP = 0.1  # the share of the steps over which the rate rises
DECAY = 0.1  # of the weights, relative to the rate
MEAN_MEMORY = 0.9  # Adam's usual β₁
SQUARE_MEMORY = 0.999  # and β₂
WORD_SCALE = 10  # a word is seen far less often than a dense value, so each sight must teach more


class Contrastive:
    """Minimises InfoNCE, -log softmax(cos(t, p) / T)[own picture], over the pictures p of a batch.

    p = (x - mean) · A and t = (bag - mean) · E + (vector - mean) · L, for the arguments of `fit`.
    The columns of E and of L sum to zero, so the centring in a correlation kernel's φ changes nothing.
    """

    def __init__(self, dimensions: int, epochs: int = 12) -> None:
        self.dimensions = dimensions
        self.epochs = epochs

    def fit(
        self,
        x: Floats,
        bags: Sparse,
        vectors: Floats,
        owners: Integers,
        after_epoch: Callable[[int], None] = lambda done: None,
    ) -> Self:
        """Sentence i describes picture `owners[i]`. Learns `x_`, which is A, and `y_`, which is E above L."""
        random = np.random.default_rng(0)
        x, x_scale = _standardised(x)
        vectors, vector_scale = _standardised(vectors)
        bags = WORD_SCALE * bags
        bag_mean = np.asarray(bags.mean(axis=0), np.float32)
        sizes = x.shape[1], bags.shape[1], vectors.shape[1]
        a, e, v = (  # A, E and L
            random.standard_normal((size, self.dimensions), np.float32) * deviation
            for size, deviation in zip(sizes, FIRST_DEVIATIONS, strict=True)
        )
        batches = math.ceil(len(x) / BATCH)
        optimiser = _AdamW([a, e, v], self.epochs * batches)
        for epoch in range(self.epochs):
            for rows in map(np.sort, np.array_split(random.permutation(len(x)), batches)):
                lines = np.flatnonzero(np.isin(owners, rows))
                pictures = _dropped(x[rows], PICTURE_DROPOUT, random)
                words = bags[lines]
                words.data = _dropped(words.data, SENTENCE_DROPOUT, random)
                dense = _dropped(vectors[lines], SENTENCE_DROPOUT, random)
                by_p, by_t = gradients(
                    pictures @ a, words @ e - bag_mean @ e + dense @ v, np.searchsorted(rows, owners[lines])
                )
                by_e = words.T @ by_t - np.outer(bag_mean, by_t.sum(axis=0))
                optimiser.step([pictures.T @ by_p, by_e, dense.T @ by_t])
                for weights in (e, v):
                    weights -= weights.sum(axis=0) / max(1, len(weights))
            after_epoch(epoch + 1)
        self.x_: Floats = a * x_scale
        self.y_: Floats = np.vstack([e * WORD_SCALE, v * vector_scale])
        return self


def gradients(p: Floats, t: Floats, owners: Integers) -> tuple[Floats, Floats]:
    """The mean loss's derivatives by the pictures p and by the sentences t, before either is normalised."""
    p_unit, t_unit = unit(p), unit(t)
    chances = np.exp(t_unit @ p_unit.T / TEMPERATURE)
    chances /= chances.sum(axis=1, keepdims=True)
    chances[np.arange(len(t)), owners] -= 1
    chances /= TEMPERATURE * len(t)
    return _through_unit(chances.T @ t_unit, p), _through_unit(chances @ p_unit, t)


def _through_unit(gradient: Floats, z: Floats) -> Floats:
    length = np.maximum(np.linalg.norm(z, axis=1, keepdims=True), 1e-6)
    return (gradient - z * (gradient * z).sum(axis=1, keepdims=True) / length**2) / length


def _standardised(z: Floats) -> tuple[Floats, float]:
    centred = z - z.mean(axis=0)
    scale = 1 / max(float(centred.std()), 1e-6)
    return centred * scale, scale


def _dropped(z: Floats, share: float, random: np.random.Generator) -> Floats:
    return z * (random.random(z.shape, np.float32) >= share) / (1 - share)


class _AdamW:
    """Updates the weights in place, at a rate that rises over `WARM_UP` and then falls to zero."""

    def __init__(self, weights: Sequence[Floats], steps: int) -> None:
        self._weights = weights
        self._steps = steps
        self._done = 0
        self._means = [np.zeros_like(each) for each in weights]
        self._squares = [np.zeros_like(each) for each in weights]

    def step(self, slopes: Sequence[Floats]) -> None:
        self._done += 1
        progress = self._done / (self._steps + 1)
        rate = RATE * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        unbiased = rate * (1 - SQUARE_MEMORY**self._done) ** 0.5 / (1 - MEAN_MEMORY**self._done)
        for weights, mean, square, slope in zip(
            self._weights, self._means, self._squares, slopes, strict=True
        ):
            mean += (1 - MEAN_MEMORY) * (slope - mean)
            square += (1 - SQUARE_MEMORY) * (slope**2 - square)
            weights *= 1 - rate * DECAY
            weights -= unbiased * mean / (np.sqrt(square) + 1e-10)
