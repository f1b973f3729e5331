"""Hubness: in a space shared with text, some pictures lie close to every sentence and top every search."""

from functools import cache

import numpy as np
import safetensors.numpy

from photobrowser import locations
from photobrowser.learning.arrays import Floats
from photobrowser.networks.analyser import Space
from photobrowser.search import tuning

NEAREST = 8  # chosen, not fitted; the ranker's weights for hubness were fitted with it


def of(space: Space) -> Floats | None:
    """The bank of typical sentences that ships for this space, if one does."""
    gains = tuning.shipped().networks.get(space.maker)
    return _load(gains.bank) if gains and gains.bank else None


def hubness(pictures: Floats, bank: Floats) -> Floats:
    """The mean cosine of each picture with its nearest entries in the bank."""
    return np.partition(pictures @ bank.T, -NEAREST, axis=1)[:, -NEAREST:].mean(axis=1)


@cache
def _load(name: str) -> Floats:
    return safetensors.numpy.load_file(locations.shipped(f"models/{name}"))["sentences"].astype(np.float32)
