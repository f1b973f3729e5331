"""ResNet-50: a picture's CNN features."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photobrowser import locations
from photobrowser.networks.analyser import Analyser, DeviceNetwork, OnDevice
from photobrowser.networks.downloads import Download
from photobrowser.networks.prepared import PreparedFile
from photobrowser.networks.runtime import SIDE, Pixels, open_session, squashed

WEIGHTS = Download(
    "timm/resnet50.a1_in1k",
    "767268603ca0cb0bfe326fa87277f19c419566ef",
    "model.safetensors",
    102_469_840,
    "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb",
)
RANGES = "models/resnet50-ranges.json"
STAGES = (slice(0, 1024), slice(1024, 3072))


def _build(weights: Path) -> bytes:
    """The 8-bit network, from the published weights and the shipped calibration ranges."""
    from safetensors.numpy import load_file

    from photobrowser.networks.resnet.graph import build

    return build(load_file(weights), ranges())


NETWORK = PreparedFile("resnet50-int8-1.onnx", WEIGHTS, 24_000_000, _build)


def ranges() -> dict[str, list[float]]:
    return json.loads(locations.shipped(RANGES).read_bytes())


def pixels_of(image: Image.Image) -> Pixels:
    return squashed(image, Image.Resampling.BICUBIC)


def encode(pixels: Pixels) -> NDArray[np.float32]:
    """The pooled outputs of the last two stages, which `STAGES` tells apart."""
    return _session().run(None, {"pixels": pixels[np.newaxis]})[0][0]


@cache
def _session() -> Any:
    return NETWORK.load(open_session)


def _load_on_device(device: str) -> DeviceNetwork:
    from photobrowser.networks.resnet import in_torch

    return in_torch.load(device)


ANALYSER = Analyser(
    name="resnet50-int8",
    version=1,
    size=STAGES[-1].stop,
    side=SIDE,
    files=(NETWORK,),
    pixels_of=pixels_of,
    run=encode,
    on_device=OnDevice(WEIGHTS, _load_on_device, min_photos=500),
)
NAME = ANALYSER.maker
