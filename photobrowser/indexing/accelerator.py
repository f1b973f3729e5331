"""Running a pass's network on a GPU, in a process of its own, for as long as that works."""

import os
import threading
from importlib.util import find_spec
from typing import Self

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.learning.arrays import Floats
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.runtime import Pixels
from photobrowser.system.machine import may_have_gpu
from photobrowser.workers import Worker

VARIABLE = "PHOTOBROWSER_TORCH_DEVICE"  # "off", or a device as torch names it
BATCH = 16
BATCH_TIMEOUT = 180  # seconds for a batch, the first of which also loads torch and the network


class Accelerator:
    """Safe to use from several threads."""

    def __init__(self, analyser: Analyser, photos: int) -> None:
        self._maker = analyser.space.maker
        self._device = os.environ.get(VARIABLE) or None
        self._worker, self._lock = Worker(), threading.Lock()
        self.failures: list[Failure] = []
        if self._device:
            self.is_on = self._device != "off"
        else:
            self.is_on = photos >= analyser.min_device_photos and bool(find_spec("torch")) and may_have_gpu()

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
                    rows = self._worker.call(task, self._maker, pixels, self._device, timeout=BATCH_TIMEOUT)
            except PhotobrowserError as error:
                self.failures.append(Failure("GPU", f"it failed, so the CPU took over: {error}"))
            if rows is None:
                self.is_on = False
                self._worker.end()
            return rows
