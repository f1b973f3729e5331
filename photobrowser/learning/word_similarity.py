"""Vision-based similarity of words (Yan and Mikolajczyk, section 6)."""

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.learning.kcca import correlation_similarity


def visual_correlations(probabilities: Floats) -> Floats:
    """c(t, t') = corr(xᵗ, xᵗ'), where the column xᵗ is classifier t's answer on each training photo."""
    return correlation_similarity(probabilities.T, probabilities.T)


def with_partial_matches(counts: Floats, columns: Integers, correlations: Floats, gamma: float) -> Floats:
    """tʳ + γ Σ tˢ · c(r, s) over s ≠ r: eq. 7 before its IDF weight.

    `columns` are the words that have a classifier, in the order of `correlations`. Others stay as they are.
    """
    spread = counts.copy()
    spread[:, columns] += gamma * (counts[:, columns] @ (correlations - np.diag(np.diag(correlations))))
    return spread
