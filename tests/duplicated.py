"""A small library with one group of duplicates of each sort."""

from datetime import datetime

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tests.copies import COPIES, cropped, moved, saved
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE, copy_with_library
from tests.quick import quickly_indexed


def sample(path):
    return Image.open(SAMPLE / path).convert("RGB")


def write(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def with_duplicates(folder):
    """The groups of `GROUPS`, among look-alikes that are no duplicates."""
    random = np.random.default_rng(0)
    cat, dogs, coffee, jetty, flower = map(sample, (CAT, DOGS, COFFEE, JETTY, FLOWER))
    shot = saved(cat, taken=datetime(2024, 5, 1, 9))
    frames = [moved(jetty.filter(ImageFilter.GaussianBlur(blur)), random, 0.01) for blur in (1.5, 0, 0.8)]
    return write(
        folder,
        {
            "cat.jpg": shot,
            "backup/cat.jpg": shot,
            "holiday/dogs.jpg": saved(dogs, taken=datetime(2024, 4, 1, 9)),
            "sent.jpg": COPIES["75%, quality 85"](dogs),
            "coffee.jpg": saved(coffee, taken=datetime(2024, 3, 1, 9)),
            "coffee.png": COPIES["as PNG"](coffee),
            **{
                f"burst/{second}.jpg": saved(frame, taken=datetime(2024, 2, 1, 9, 0, second))
                for second, frame in enumerate(frames)
            },
            "flower.jpg": saved(flower, taken=datetime(2024, 2, 1, 9, 0, 4)),
            "flower-edited.jpg": saved(flower, quality=80),
            "flower, cropped.jpg": saved(cropped(flower, 0.05)),
        },
    )


IDENTICAL = "identical", ("cat.jpg", "backup/cat.jpg")
CERTAIN = "resized", ("holiday/dogs.jpg", "sent.jpg")
LIKELY = "resized", ("coffee.jpg", "coffee.png")
BURST = "burst", ("burst/1.jpg", "burst/0.jpg", "burst/2.jpg")
GROUPS = [IDENTICAL, CERTAIN, LIKELY, BURST]


@pytest.fixture(scope="session")
def indexed_copies(tmp_path_factory, networks):
    folder = with_duplicates(tmp_path_factory.mktemp("copies") / "photos")
    return quickly_indexed(folder)


@pytest.fixture
def copied(indexed_copies, tmp_path):
    """A folder of its own `with_duplicates`, which has a library already."""
    return copy_with_library(indexed_copies, tmp_path, "copies")
