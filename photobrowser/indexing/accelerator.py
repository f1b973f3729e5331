"""Running a pass's network on a GPU, in a process of its own, for as long as that works."""

import ctypes
import os
import platform
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from typing import Self

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.learning.arrays import Floats
from photobrowser.networks.engines import Engine
from photobrowser.networks.runtime import Pixels
from photobrowser.workers import Worker

VARIABLE = "PHOTOBROWSER_TORCH_DEVICE"  # "off", or a device as torch names it
BATCH = 16
WORTH_STARTING = {"fast": 500, "detailed": 100}  # photos; with fewer, the CPU is done before torch has loaded
PATIENCE = 180  # seconds for a batch, the first of which also loads torch and the network


class Accelerator:
    """Safe to use from several threads."""

    def __init__(self, engine: Engine, photos: int) -> None:
        self._engine, self._device = engine, os.environ.get(VARIABLE) or None
        self._worker, self._lock = Worker(), threading.Lock()
        self.failures: list[Failure] = []
        if self._device:
            self.is_on = self._device != "off"
        else:
            self.is_on = photos >= WORTH_STARTING[engine] and bool(find_spec("torch")) and _may_have_gpu()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    @property
    def batch(self) -> int:
        return BATCH if self.is_on else 1

    def encode(self, pixels: Pixels) -> Floats | None:
        """None where the CPU must do it instead."""
        with self._lock:
            rows = None
            try:
                if self.is_on:
                    task = "photobrowser.networks.device:encode"
                    rows = self._worker.call(task, self._engine, pixels, self._device, timeout=PATIENCE)
            except PhotobrowserError as error:
                self.failures.append(Failure("GPU", f"it failed, so the CPU took over: {error}"))
            if rows is None:
                self.is_on = False
                self._worker.end()
            return rows


def _may_have_gpu() -> bool:
    """Asking torch takes seconds and half a gigabyte, so it is asked only where a driver is installed."""
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    with suppress(OSError):
        return bool(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
    return os.path.exists("/dev/kfd")  # AMD's, which torch also calls CUDA
