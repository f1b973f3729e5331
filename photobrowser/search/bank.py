"""Hubness: some pictures lie close to every sentence in SigLIP 2's space, and would top every search."""

from functools import cache

import numpy as np
import safetensors.numpy

from photobrowser import locations
from photobrowser.learning.arrays import Floats

FILE = "models/sentence-bank.safetensors"
NEAREST = 8


def hubness(pictures: Floats) -> Floats:
    """The mean cosine of each picture with its nearest entries in a bank of typical sentences."""
    return np.partition(pictures @ _bank().T, -NEAREST, axis=1)[:, -NEAREST:].mean(axis=1)


@cache
def _bank() -> Floats:
    return safetensors.numpy.load_file(locations.shipped(FILE))["sentences"].astype(np.float32)
