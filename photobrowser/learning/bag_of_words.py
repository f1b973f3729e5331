"""The text side of the kernel BoW5' (Yan and Mikolajczyk, eq. 4)."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from photobrowser.learning.arrays import Floats


def with_pairs(words: Sequence[str]) -> list[str]:
    """The words, then each two neighbours as one term: "black dog" says more than "black" and "dog"."""
    return [*words, *map(" ".join, pairwise(words))]


@dataclass(frozen=True)
class BagOfWords:
    """yʳ = tʳ · log(D / (dʳ + 1)), for a word used tʳ times here and in dʳ of the D training documents."""

    words: Sequence[str]
    idf: Floats

    @classmethod
    def fit(cls, documents: Sequence[Collection[str]], min_documents: int = 1) -> Self:
        counts = Counter(word for document in documents for word in set(document))
        words = sorted(word for word, count in counts.items() if count >= min_documents)
        return cls(words, np.log(len(documents) / np.array([counts[word] + 1 for word in words], np.float32)))

    @cached_property
    def columns(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.words)}

    def __call__(self, documents: Sequence[Sequence[str]]) -> Floats:
        return self.counts(documents) * self.idf

    def counts(self, documents: Sequence[Sequence[str]]) -> Floats:
        """The term frequencies t alone."""
        counts = np.zeros((len(documents), len(self.words)), np.float32)
        for row, document in enumerate(documents):
            for word in document:
                if word in self.columns:
                    counts[row, self.columns[word]] += 1
        return counts


def kurtosis_weights(bags: Floats) -> Floats:
    """log(m₄ / m₂²) of each word's values over the documents: high where few documents hold much of it."""
    squares = (bags - bags.mean(axis=0)) ** 2
    kurtosis = (squares**2).mean(axis=0) / np.maximum(squares.mean(axis=0) ** 2, 1e-20)
    return np.log(np.maximum(kurtosis, 1))
