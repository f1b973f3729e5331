"""ResNet-50: a picture's CNN features."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photobrowser import locations
from photobrowser.atomic import write_atomically
from photobrowser.networks.downloads import Download
from photobrowser.networks.runtime import Pixels, open_session, squashed

# Stored features carry this name. Change it with the weights, the ranges, the graph or the pixels fed in.
NAME = "resnet50-int8-1"
WEIGHTS = Download(
    "timm/resnet50.a1_in1k",
    "767268603ca0cb0bfe326fa87277f19c419566ef",
    "model.safetensors",
    102_469_840,
    "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb",
)
RANGES = "models/resnet50-ranges.json"
STAGES = (slice(0, 1024), slice(1024, 3072))


def prepared_path() -> Path:
    return locations.cache() / f"{NAME}.onnx"


def prepare() -> None:
    """Build the 8-bit network from the downloaded weights and the shipped calibration ranges."""
    from safetensors.numpy import load_file

    from photobrowser.networks.resnet_graph import build

    write_atomically(prepared_path(), build(load_file(WEIGHTS.path), ranges()))


def ranges() -> dict[str, list[float]]:
    return json.loads(locations.shipped(RANGES).read_bytes())


def pixels_of(image: Image.Image) -> Pixels:
    return squashed(image, Image.Resampling.BICUBIC)


class ResNet:
    def __init__(self) -> None:
        self._session = open_session(prepared_path())

    def encode(self, pixels: Pixels) -> NDArray[np.float32]:
        """The pooled outputs of the last two stages, which `STAGES` tells apart."""
        return self._session.run(None, {"pixels": pixels[np.newaxis]})[0][0]
