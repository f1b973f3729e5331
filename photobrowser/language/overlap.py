"""How alike two ranked lists of words are."""

from collections.abc import Sequence
from math import hypot

from photobrowser.language.words import fold


def overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """Their cosine, in which the word of rank r weighs 1 / √r."""
    a = _weighted(one)
    b = _weighted(other)
    lengths = hypot(*a.values()) * hypot(*b.values())
    return sum(weight * b.get(word, 0) for word, weight in a.items()) / (lengths or 1)


def _weighted(words: Sequence[str]) -> dict[str, float]:
    return {fold(word): rank**-0.5 for rank, word in enumerate(words, 1)}
