"""The picture networks on one of torch's devices. Only the accelerator's worker process imports this."""

from functools import cache

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.networks.analyser import DeviceNetwork
from photobrowser.networks.runtime import Pixels


def encode(maker: str, pixels: Pixels, device: str | None) -> Floats | None:
    """On the named device, or else on the GPU that torch finds. None if it finds none."""
    try:
        import torch

        if not (device := device or _found_gpu()):
            return None
        with torch.inference_mode():
            rows = _network(maker, device)(torch.tensor(pixels, device=device)).cpu().numpy()
    except Exception as error:  # a driver, a build without it, and lack of memory each raise their own kind
        raise PhotobrowserError((str(error) or type(error).__name__).splitlines()[0]) from error
    if not np.isfinite(rows).all():
        raise PhotobrowserError("its results were not numbers")
    return rows.astype(np.float16)


def _found_gpu() -> str | None:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else None


@cache
def _network(maker: str, device: str) -> DeviceNetwork:
    on_device = engines.analyser_of(maker).on_device
    assert on_device
    if not on_device.weights.is_sound():
        raise PhotobrowserError(f"{on_device.weights.path} is missing or was damaged")
    return on_device.load(device)
