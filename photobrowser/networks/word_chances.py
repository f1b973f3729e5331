"""Which everyday words a picture shows, by any network's vector of it. See models/vocabulary.md."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from photobrowser.learning.arrays import Floats
from photobrowser.networks import shipped, themes, vocabulary
from photobrowser.networks.analyser import Space
from photobrowser.networks.kcca_model import picture_side

SHARPNESS = 100  # from cosines to log-odds; near the scale that SigLIP 2 was trained with


@dataclass(frozen=True)
class Imitation:
    """A linear guess, from CNN features, at the log-odds that a network which reads text gives each word."""

    inward: Floats
    outward: Floats
    bias: Floats

    def log_odds(self, features: Floats) -> Floats:
        return picture_side(features) @ self.inward @ self.outward + self.bias


def chances(space: Space, vectors: Floats) -> Floats:
    """For each picture, the chance that each of `themes.words()` is the best word for it."""
    from scipy.special import softmax

    found: Floats = softmax(log_odds(space, vectors), axis=1)
    return found


def log_odds(space: Space, vectors: Floats) -> Floats:
    if known := vocabulary.of(space):
        return SHARPNESS * vectors @ known.vectors.T
    return _imitation(space).log_odds(vectors)


@cache
def method(space: Space) -> str | None:
    """A name that changes with all that `chances` depends on. None where nothing ships for the space."""
    for file in (vocabulary.file_of(space), imitation_file(space)):
        if file.exists():
            digest = hashlib.sha256(file.read_bytes() + "\n".join(themes.words()).encode())
            return f"{space.maker}-{digest.hexdigest()[:12]}"
    return None


def imitation_file(space: Space) -> Path:
    return shipped.file_of("imitation", space)


@cache
def _imitation(space: Space) -> Imitation:
    return Imitation(**shipped.arrays_in(imitation_file(space)))
