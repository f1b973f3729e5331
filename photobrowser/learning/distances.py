"""Distances between every two photos, and the two ways in which Boon et al. combine them."""

import numpy as np
from sklearn.metrics import euclidean_distances

from photobrowser.learning.arrays import Floats
from photobrowser.learning.lda import symmetric_kl


def euclidean(x: Floats) -> Floats:
    """‖a - b‖₂."""
    return euclidean_distances(x.astype(np.float64))


def divergences(mixtures: Floats) -> Floats:
    """KL(a ‖ b) + KL(b ‖ a)."""
    return np.array([symmetric_kl(mixture, mixtures) for mixture in mixtures])


def joined(picture: Floats, caption: Floats, weight: float) -> Floats:
    """The L2 distance of the joined features [(1 - w) · p, w · c], from that of each part (section 4.4)."""
    return np.hypot((1 - weight) * picture, weight * caption)


def summed(picture: Floats, caption: Floats, weight: float) -> Floats:
    """fp · ‖p₁ - p₂‖₂ + fc · KL(c₁, c₂), with fc = w and fp = 1 - w (section 5.3)."""
    return (1 - weight) * picture + weight * caption
