"""The picture networks on one of torch's devices. Only the accelerator's worker process imports this."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Floats
from photobrowser.networks.engines import Engine
from photobrowser.networks.runtime import Pixels

if TYPE_CHECKING:
    from torch import Tensor


def encode(engine: Engine, pixels: Pixels, device: str | None) -> Floats | None:
    """On the named device, or else on the GPU that torch finds. None if it finds none."""
    try:
        import torch

        found = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else None
        if not (device := device or found):
            return None
        with torch.inference_mode():
            rows = _network(engine, device)(torch.tensor(pixels, device=device)).cpu().numpy()
    except Exception as error:  # a driver, a build without it, and lack of memory each raise their own kind
        raise PhotobrowserError((str(error) or type(error).__name__).splitlines()[0]) from error
    if not np.isfinite(rows).all():
        raise PhotobrowserError("its results were not numbers")
    return rows.astype(np.float16)


@cache
def _network(engine: Engine, device: str) -> Callable[["Tensor"], "Tensor"]:
    from photobrowser.networks import resnet_torch, siglip_torch

    return (resnet_torch if engine == "fast" else siglip_torch).load(device)
