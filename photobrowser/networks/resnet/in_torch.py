"""ResNet-50 in torch: for GPUs, for calibration, and as the original that the 8-bit network is held to."""

from collections.abc import Callable

import torch
import torchvision
from safetensors.torch import load_file

from photobrowser.networks import resnet
from photobrowser.networks.resnet.graph import DEVIATION, MEAN, POOLED


def original() -> torch.nn.Module:
    network = torchvision.models.resnet50()
    network.load_state_dict(load_file(resnet.WEIGHTS.path))
    return network.eval()


def normalised(pixels: torch.Tensor) -> torch.Tensor:
    """From a batch of RGB bytes to the network's input."""
    mean, deviation = (torch.tensor(each, device=pixels.device) for each in (MEAN, DEVIATION))
    return ((pixels / 255 - mean) / deviation).permute(0, 3, 1, 2)


def load(device: str, *, clipped: bool = True) -> Callable[[torch.Tensor], torch.Tensor]:
    """From pixels to features. Clipped to the 8-bit network's ranges, they can share a library with its."""
    network = original().to(device)
    modules = dict(network.named_modules())
    for name, (low, high) in resnet.ranges().items():
        if clipped and name in modules:
            modules[name].register_forward_hook(lambda _, __, x, low=low, high=high: x.clamp(low, high))
    stages: list[torch.Tensor] = []
    for name in POOLED:
        modules[name].register_forward_hook(lambda _, __, x: stages.append(x.mean(dim=(2, 3))))

    def features(pixels: torch.Tensor) -> torch.Tensor:
        stages.clear()
        network(normalised(pixels))
        return torch.cat(stages, dim=1)

    return features
