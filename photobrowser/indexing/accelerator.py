"""Running a pass's network on a GPU, in a process of its own, for as long as that works."""

import threading
from typing import Self

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing.job import TASKS, Job
from photobrowser.learning.arrays import Floats
from photobrowser.networks import gpu
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.runtime import Pixels
from photobrowser.workers import Worker

BATCH = 16
BATCH_TIMEOUT = 180  # seconds for a batch, the first of which also loads torch and the network
MIN_PHOTOS_TO_DOWNLOAD = 2000  # with fewer, the CPU is done about as soon as the weights would have arrived


class Accelerator:
    """Safe to use from several threads."""

    def __init__(self, job: Job, analyser: Analyser, photos: int) -> None:
        assert analyser.on_device
        self._maker = analyser.space.maker
        self._device = gpu.named_device()
        self._worker = Worker()
        self._lock = threading.Lock()
        self.failures: list[Failure] = []
        has_weights = analyser.on_device.weights.present  # they were removed if there was no GPU then
        min_photos = analyser.on_device.min_photos if has_weights else MIN_PHOTOS_TO_DOWNLOAD
        self.is_on = (self._device is not None or photos >= min_photos) and gpu.is_wanted()
        if self.is_on and not has_weights:
            try:
                job.call_alone(f"{TASKS}:fetch_device_weights", self._maker)
            except PhotobrowserError as error:
                self._note_failure(str(error).splitlines()[0])
                self.is_on = False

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
                self._note_failure(str(error))
            if rows is None:
                self.is_on = False
                self._worker.end()
            return rows

    def _note_failure(self, cause: str) -> None:
        self.failures.append(Failure("GPU", f"it failed, so the CPU took over: {cause}"))
