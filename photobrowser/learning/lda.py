"""Latent Dirichlet allocation by Gibbs sampling, and comparing topic mixtures (Boon et al., section 4.3)."""

from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

import numpy as np

from photobrowser.learning.arrays import Floats, Integers, largest

ALPHA = 0.1  # the prior on a document's topics: a caption is about few things
BETA = 0.01  # the prior on a topic's words, at its lowest
MAX_BETA = 0.1
INFERENCE_ALPHA = 0.5  # at ALPHA a short caption falls wholly into one topic, and neighbours are worse
PRIOR_SHARE = 0.2  # what the prior on words weighs against the words of an average topic
AVERAGED_SAMPLES = 10  # of φ, as one sample is noisy
SWEEPS_BETWEEN_SAMPLES = 2
UNSEEN_WORD = 1e-9  # the weight of a word that no document uses, so that no φ is zero
INFERENCE_STEPS = 12  # towards the fixed point
INFERENCE_BATCH = 512  # documents at once, to bound memory
EVEN_SMOOTHING = 0.2  # the weight that all topics share, beside a document's own of less than 1
T = TypeVar("T")
Document = Sequence[int]  # word numbers


class LDA:
    """With `idf_weighted`, each use of a word counts as much as its IDF, so a document is its TF-IDF.

    Without a `beta`, it follows from the number of words, from `BETA` to `MAX_BETA`.
    """

    def __init__(
        self,
        topics: int,
        alpha: float = ALPHA,
        beta: float | None = None,
        sweeps: int = 400,
        idf_weighted: bool = False,
    ) -> None:
        self.topics = topics
        self.alpha = alpha
        self.beta = beta
        self.sweeps = sweeps
        self.idf_weighted = idf_weighted

    def fit(self, documents: Sequence[Document], vocabulary_size: int) -> Self:
        """Learns `words_`, φ[k, w] = P(word w | topic k), averaged over the last sweeps."""
        import tomotopy

        weighting = tomotopy.TermWeight.IDF if self.idf_weighted else tomotopy.TermWeight.ONE
        suited = PRIOR_SHARE * sum(map(len, documents)) / self.topics / vocabulary_size
        beta = self.beta or min(max(suited, BETA), MAX_BETA)
        sampler = tomotopy.LDAModel(tw=weighting, k=self.topics, alpha=self.alpha, eta=beta, seed=0)
        sampler.optim_interval = 0  # the priors stay as given
        for document in filter(None, documents):
            sampler.add_doc([str(word) for word in document])
        sampler.train(self.sweeps, workers=1)  # more workers would make the result vary from run to run
        columns = [int(word) for word in sampler.used_vocabs]
        words = np.full((self.topics, vocabulary_size), UNSEEN_WORD, np.float32)
        for _ in range(AVERAGED_SAMPLES):
            sampler.train(SWEEPS_BETWEEN_SAMPLES, workers=1)
            words[:, columns] += [sampler.get_topic_word_dist(topic) for topic in range(self.topics)]
        self.words_: Floats = words / words.sum(axis=1, keepdims=True)
        return self


def once(document: Iterable[T]) -> list[T]:
    """A photo's captions repeat each other. Topics fitted without the repeats are far more coherent."""
    return list(dict.fromkeys(document))


def topic_counts(
    documents: Sequence[Document],
    words: Floats,
    alpha: float = INFERENCE_ALPHA,
    weights: Floats | None = None,
) -> Floats:
    """n[d, k], how many words of document d belong to topic k, in expectation and so without sampling.

    It is the fixed point of r[i, k] ∝ φ[k, wᵢ] · (n[d, k] - r[i, k] + α), where n[d] sums r over its words.
    With `weights`, one for each word of the vocabulary, r[i] sums to its word's weight instead of to 1.
    """
    counts = np.zeros((len(documents), len(words)), np.float32)
    filled = np.flatnonzero([len(document) for document in documents])
    for rows in np.array_split(filled, 1 + len(filled) // INFERENCE_BATCH) if len(filled) else []:
        lengths = np.array([len(documents[row]) for row in rows])
        starts = np.cumsum(lengths) - lengths
        used = np.concatenate([documents[row] for row in rows])
        likelihood = words.T[used]
        mass = 1 if weights is None else weights[used, np.newaxis]
        r = likelihood * (mass / likelihood.sum(axis=1, keepdims=True))
        for _ in range(INFERENCE_STEPS):
            others = np.maximum(np.repeat(np.add.reduceat(r, starts), lengths, axis=0) - r, 0)
            step = likelihood * (others + alpha)
            # Half a step: with whole ones, the two words of a short caption swap topics for ever.
            r = (r + step * (mass / step.sum(axis=1, keepdims=True))) / 2
        counts[rows] = np.add.reduceat(r, starts)
    return counts


def mixtures(counts: Floats, smoothing: float = ALPHA) -> Floats:
    """θ[k] = (n[k] + s) / Σ (n + s): Laplace smoothing, so that no topic has probability zero."""
    smoothed = counts + smoothing
    return smoothed / smoothed.sum(axis=-1, keepdims=True)


def even_mixtures(counts: Floats) -> Floats:
    """Smoothed in proportion to the number of words, or a long caption would lie far from everything."""
    return mixtures(counts / (counts.sum(axis=1, keepdims=True) + 1), EVEN_SMOOTHING / counts.shape[1])


def symmetric_kl(p: Floats, q: Floats) -> Floats:
    """KL(p ‖ q) + KL(q ‖ p) = Σ (p - q) · (log p - log q), along the last axis."""
    return ((p - q) * (np.log(p) - np.log(q))).sum(axis=-1)


def even_divergences(p: Floats, numbers: Integers, counts: Floats) -> Floats:
    """`symmetric_kl` between p and the `even_mixtures` of rows that have counts only for these few topics.

    Such a mixture is q = floor · (1 + e), with e = 0 for all other topics. The divergence is then
    Σ (p - floor) · log p + Σ ((q - p) · log(1 + e) - floor · e · log p), and the second sum is over the few.
    """
    smoothing = EVEN_SMOOTHING / len(p)
    words = np.einsum("ij->i", counts)[:, np.newaxis]
    floor = smoothing / (words / (words + 1) + EVEN_SMOOTHING)
    e = counts / (smoothing * (words + 1))
    logs = np.log(p)
    few = (floor * (1 + e) - p.take(numbers)) * np.log(1 + e) - floor * e * logs.take(numbers)
    divergences: Floats = p @ logs - floor[:, 0] * logs.sum() + np.einsum("ij->i", few)
    return divergences


def topic_wise(mixtures: Floats, query: int, topics: int, photos: int) -> tuple[Integers, Integers]:
    """The query's likeliest topics, and for each the other rows that are most typical of it (Fig. 8)."""
    likeliest = largest(mixtures[query], topics)
    shares = mixtures[:, likeliest].T
    shares[:, query] = -1
    return likeliest, largest(shares, min(photos, len(mixtures) - 1))
