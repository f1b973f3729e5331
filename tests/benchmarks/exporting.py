"""Times the export of twenty 12-megapixel photos, and of one with 200.

    python -m tests.benchmarks.exporting

They are sample photos, enlarged and given grain so that their files are as large as a phone's.
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from photobrowser import Library
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.library.export.photos import ExportOptions, export_photos
from tests.folders import SAMPLE, SAMPLE_PHOTOS

BOOK = [f"{number}.jpg" for number in range(20)]
CASES = {
    "20 JPEGs at full size": (BOOK, ExportOptions()),
    "20 JPEGs at 2048 pixels": (BOOK, ExportOptions(longest=2048)),
    "20 originals": (BOOK, ExportOptions(as_originals=True)),
    "one of 200 megapixels, at full size": (["huge.jpg"], ExportOptions()),
}


def make_photos(folder):
    folder.mkdir()
    grain = np.random.default_rng(0).integers(-6, 7, (3024, 4032, 1), np.int16)
    for name, sample in zip(BOOK, SAMPLE_PHOTOS, strict=False):
        image = Image.open(SAMPLE / sample).convert("RGB")
        pixels = np.asarray(image.resize((4032, 3024))) + grain
        Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(folder / name, quality=92)
    image.resize((16320, 12240), Image.Resampling.NEAREST).save(folder / "huge.jpg")


def main():
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        os.environ["PHOTOBROWSER_HOME"] = str(work / "home")
        make_photos(work / "photos")
        Library(work / "photos").index()
        library = OpenLibrary.of(work / "photos")
        for case, (paths, options) in CASES.items():
            start, processor = time.perf_counter(), sum(os.times()[:4])
            exported = export_photos(library, paths, work / case, options, ignore, Control())
            assert len(exported.files) == len(paths), exported.failures
            elapsed, used = time.perf_counter() - start, sum(os.times()[:4]) - processor
            print(f"{case}: {elapsed:.1f} s, {used:.1f} s of processor time")


if __name__ == "__main__":
    main()
