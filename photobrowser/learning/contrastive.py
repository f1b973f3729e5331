"""Linear maps of pictures and sentences, learned so that each sentence picks its own picture out of many."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from photobrowser.learning.arrays import Floats, Integers, unit

Sparse = Any  # a scipy.sparse.csr_array
BATCH = 512  # pictures, each with all of its sentences
TEMPERATURE = 0.08
PICTURE_DROPOUT, SENTENCE_DROPOUT = 0.25, 0.1
RATE, DECAY = 0.002, 0.1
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
        (x, x_scale), (vectors, vector_scale) = _standardised(x), _standardised(vectors)
        bags = WORD_SCALE * bags
        bag_mean = np.asarray(bags.mean(axis=0), np.float32)
        a, e, v = (
            random.standard_normal((rows, self.dimensions), np.float32) * deviation
            for rows, deviation in ((x.shape[1], 0.02), (bags.shape[1], 0.01), (vectors.shape[1], 0.03))
        )
        batches = -(-len(x) // BATCH)
        optimiser = _AdamW([a, e, v], self.epochs * batches)
        for epoch in range(self.epochs):
            for rows in map(np.sort, np.array_split(random.permutation(len(x)), batches)):
                lines = np.flatnonzero(np.isin(owners, rows))
                pictures, words = _dropped(x[rows], PICTURE_DROPOUT, random), bags[lines]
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
    """Updates the weights in place, at a rate that rises for a tenth of the steps and then falls to zero."""

    def __init__(self, weights: Sequence[Floats], steps: int) -> None:
        self._weights, self._steps, self._done = weights, steps, 0
        self._means = [np.zeros_like(each) for each in weights]
        self._squares = [np.zeros_like(each) for each in weights]

    def step(self, slopes: Sequence[Floats]) -> None:
        self._done += 1
        progress = self._done / (self._steps + 1)
        rate = RATE * min(progress / 0.1, (1 - progress) / 0.9)
        unbiased = rate * (1 - 0.999**self._done) ** 0.5 / (1 - 0.9**self._done)
        for weights, mean, square, slope in zip(
            self._weights, self._means, self._squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            weights *= 1 - rate * DECAY
            weights -= unbiased * mean / (np.sqrt(square) + 1e-10)
