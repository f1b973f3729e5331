"""What a network's vector says of the writing in a picture. See models/lettering.md."""

import hashlib
from functools import cache
from pathlib import Path

from photobrowser.learning.arrays import Floats
from photobrowser.networks import resnet, shipped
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
    return shipped.file_of("lettering", space)


@cache
def method(space: Space) -> str | None:
    """A name that changes with the weights. None where none ship for the space."""
    file = file_of(space)
    return f"{space.maker}-{hashlib.sha256(file.read_bytes()).hexdigest()[:12]}" if file.exists() else None


@cache
def _model(space: Space) -> tuple[Floats, Floats]:
    stored = shipped.arrays_in(file_of(space))
    return stored["weights"], stored["bias"]
