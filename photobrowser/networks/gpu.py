"""Whether the picture networks are to run on a GPU. Asking this loads no torch."""

import os
from importlib.util import find_spec

from photobrowser.system.machine import may_have_gpu

VARIABLE = "PHOTOBROWSER_TORCH_DEVICE"  # "off", or a device as torch names it


def named_device() -> str | None:
    """The one that the user has chosen."""
    name = os.environ.get(VARIABLE)
    return name if name and name != "off" else None


def is_wanted() -> bool:
    if os.environ.get(VARIABLE):
        return named_device() is not None
    return find_spec("torch") is not None and may_have_gpu()
