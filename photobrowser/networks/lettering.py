"""What a network's vector says of the writing in a picture. See models/lettering.md."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import safetensors.numpy

from photobrowser import locations
from photobrowser.learning.arrays import Floats
from photobrowser.networks import resnet
from photobrowser.networks.analyser import Space
from photobrowser.networks.kcca_model import picture_side

# The columns of the scores. The first guesses log(1 + words). The others are log-odds against a photo.
WORDS, SCREENSHOT, DOCUMENT = COLUMNS = range(3)


def scores(space: Space, vectors: Floats) -> Floats:
    weights, bias = _model(space)
    return inputs(space, vectors) @ weights + bias


def inputs(space: Space, vectors: Floats) -> Floats:
    return picture_side(vectors) if space == resnet.ANALYSER.space else vectors


def file_of(space: Space) -> Path:
    return locations.shipped(f"models/lettering-{space.maker}.safetensors")


@cache
def method(space: Space) -> str | None:
    """A name that changes with the weights. None where none ship for the space."""
    file = file_of(space)
    return f"{space.maker}-{hashlib.sha256(file.read_bytes()).hexdigest()[:12]}" if file.exists() else None


@cache
def _model(space: Space) -> tuple[Floats, Floats]:
    stored = safetensors.numpy.load_file(file_of(space))
    return stored["weights"].astype(np.float32), stored["bias"].astype(np.float32)
