"""Upgrading a large library of format 1: the time, the longest silence, and the disk that it needs.

python -m tests.benchmarks.migration [--photos 100000]

The library has both engines' vectors and thumbnails of real size, 4 GB for 100,000 photos. Half of the photos
have a caption and a tenth a typed one. It is made for each run, and read from the disk where the system lets
us empty its cache.
"""

import os
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from photobrowser.library import OpenLibrary
from tests.benchmarks.reporting import run, show
from tests.store import format_1


def megabytes(directory):
    total = 0
    for file in directory.rglob("*"):
        with suppress(FileNotFoundError):  # a journal comes and goes
            total += file.stat().st_size
    return total / 1e6


@contextmanager
def peak_megabytes(directory):
    peak = [0.0]
    done = threading.Event()

    def watch():
        while not done.wait(0.05):
            peak[0] = max(peak[0], megabytes(directory))

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()


def drop_from_cache(file):
    if hasattr(os, "posix_fadvise"):
        with file.open("rb") as opened:
            os.fsync(opened.fileno())
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def upgrade(given):
    given.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=given.work) as home:
        os.environ["PHOTOBROWSER_HOME"] = home
        directory = format_1.install(Path(home), Path(home) / "photos")
        format_1.add_photos(directory, given.photos - format_1.PHOTOS, with_bulk=True)
        drop_from_cache(directory / "index.sqlite")
        before = megabytes(directory)
        with peak_megabytes(directory) as peak:
            times = [time.perf_counter()]
            library = OpenLibrary(directory, lambda _: times.append(time.perf_counter()))
            times.append(time.perf_counter())
        show(
            f"{len(library.photos()):,} photos, {len(library.typed.captions()):,} typed captions",
            seconds=times[-1] - times[0],
            reports=len(times) - 2,
            longest_gap_seconds=np.diff(times).max(),
        )
        after = megabytes(directory)
        show(
            "disk in MB",
            before=before,
            extra_at_most=max(peak[0], after) - before,
            extra_after=after - before,
        )


if __name__ == "__main__":
    run(__doc__, {"upgrade": upgrade}, ("--photos", {"type": int, "default": 100_000}))
