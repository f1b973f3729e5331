"""The small models that ship for one space of vectors, each as models/KIND-MAKER.safetensors."""

from pathlib import Path

import numpy as np
import safetensors.numpy

from photobrowser import locations
from photobrowser.learning.arrays import Floats
from photobrowser.networks.analyser import Space


def file_of(kind: str, space: Space) -> Path:
    return locations.shipped(f"models/{kind}-{space.maker}.safetensors")


def arrays_in(file: Path) -> dict[str, Floats]:
    return {name: array.astype(np.float32) for name, array in safetensors.numpy.load_file(file).items()}
