"""Measuring ResNet-50's activation ranges, from which every machine builds the same 8-bit network.

python -m photobrowser.training.calibration OUT.json PHOTO...
"""

import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
import torchvision
from PIL import Image

from photobrowser.jobs import ignore
from photobrowser.networks import resnet
from photobrowser.networks.downloads import fetch
from photobrowser.networks.resnet import in_torch
from photobrowser.networks.runtime import SIDE
from photobrowser.photos.formats.decoding import decode, read_photo

# Each photo's extremes are noisy; this quantile of them wastes fewer of the 256 levels than the largest.
QUANTILE = 0.5


def measure_ranges(images: Sequence[Image.Image], quantile: float = QUANTILE) -> dict[str, list[float]]:
    fetch([resnet.WEIGHTS], ignore)
    network = in_torch.original()
    extremes: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def note(name: str, _module: object, _inputs: object, output: torch.Tensor) -> None:
        followed_by_relu = name.endswith(("bn1", "bn2"))
        extremes[name].append((0 if followed_by_relu else -output.min().item(), output.max().item()))

    for name, module in network.named_modules():
        if isinstance(module, torch.nn.BatchNorm2d | torchvision.models.resnet.Bottleneck):
            module.register_forward_hook(partial(note, name))
    with torch.inference_mode():
        for image in images:
            pixels = in_torch.normalised(torch.tensor(resnet.pixels_of(image))[None])
            note("input", None, None, pixels)
            network(pixels)
    reach = {name: np.quantile(seen, quantile, axis=0) for name, seen in extremes.items()}
    return {name: [round(0 - below, 4), round(above, 4)] for name, (below, above) in reach.items()}


if __name__ == "__main__":
    pictures = [decode(read_photo(Path(name)), None, SIDE).image for name in sys.argv[2:]]
    lines = [f"{json.dumps(name)}: {json.dumps(pair)}" for name, pair in measure_ranges(pictures).items()]
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(lines) + "\n}\n")
