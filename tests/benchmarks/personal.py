"""Search, and knowing an edited photo again, on two people's own collections.

python -m tests.benchmarks.personal [PART...] [--dev]

It reports on the odd-numbered photos. With --dev it runs on the even-numbered ones, which are for tuning.
"""

import csv
import io
import shutil
from itertools import pairwise

import numpy as np
from PIL import Image, ImageEnhance, ImageOps

from photobrowser import Library
from tests.benchmarks.reporting import SHARED, run, show

COLLECTIONS = "japan", "everyday"


def cropped(image, left, top, right, bottom):
    width, height = image.size
    return image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))


EDITS = {
    "brighter": lambda image: ImageEnhance.Brightness(image).enhance(1.3),
    "more contrast": lambda image: ImageEnhance.Contrast(image).enhance(1.4),
    "black and white": lambda image: ImageOps.grayscale(image).convert("RGB"),
    "half the size": lambda image: image.reduce(2),
    "turned": lambda image: image.rotate(90, expand=True),
    "mirrored": ImageOps.mirror,
    "a tenth off each side": lambda image: cropped(image, 0.1, 0.1, 0.1, 0.1),
    "a quarter off two sides": lambda image: cropped(image, 0.25, 0, 0, 0.25),
    "square": lambda image: ImageOps.fit(image, (min(image.size),) * 2),
    "straightened by 2 degrees": lambda image: cropped(
        image.rotate(2, Image.Resampling.BICUBIC), 0.04, 0.04, 0.04, 0.04
    ),
}


def rows(collection):
    with (SHARED / "data/personal" / collection / "photos.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def judged(given, collection):
    return [row for row in rows(collection) if int(row["file"][1:4]) % 2 == (0 if given.dev else 1)]


def file_of(collection, row):
    return SHARED / "data/personal" / collection / "images" / row["file"]


def recall(given):
    """Both collections in one library without captions. Any photo whose caption is the query counts."""
    folder = given.work / "personal"
    for collection in COLLECTIONS:
        if not (folder / collection).exists():
            shutil.copytree(SHARED / "data/personal" / collection / "images", folder / collection)
    for engine in given.engine:
        library = Library(folder)
        library.index(engine=engine)
        for collection in COLLECTIONS:
            every = rows(collection)
            ranks = []
            for query in sorted({row["english"] for row in judged(given, collection)} - {""}):
                sought = {f"{collection}/{row['file']}" for row in every if row["english"] == query}
                paths = [each.path for each in library.search(query, all=True).results]
                ranks.append(next((rank for rank, path in enumerate(paths, 1) if path in sought), np.inf))
            figures = {f"R@{first}": 100 * np.mean(np.array(ranks) <= first) for first in (1, 10)}
            show(f"{engine}, {collection}, {len(ranks)} queries", **figures)


def edits(given):
    """How many edits of every fourth photo are known as such, and how many strangers pass for one."""
    from photobrowser.annotations import likeness

    def thumbnail(image):
        buffer = io.BytesIO()
        image = ImageOps.cover(image, (256, 256)) if min(image.size) > 256 else image
        image.save(buffer, "JPEG", quality=80)
        return buffer.getvalue()

    def looks_the_same(old, new):
        return likeness.looks_the_same(likeness.preview_of(thumbnail(old)), thumbnail(new))

    files = [file_of(collection, row) for collection in COLLECTIONS for row in judged(given, collection)]
    images = {file.name: Image.open(file).convert("RGB") for file in files}
    edited = list(images.values())[::4]
    for name, edit in EDITS.items():
        show(name, known=sum(looks_the_same(image, edit(image)) for image in edited), of=len(edited))
    pairs = [(one, other) for one, other in pairwise(images) if looks_the_same(images[one], images[other])]
    show(f"{len(images) - 1} pairs of neighbours", taken_for_edits=pairs)


if __name__ == "__main__":
    engine = "--engine", {"nargs": "+", "default": ["fast", "detailed"]}
    run(__doc__, {"recall": recall, "edits": edits}, engine, ("--dev", {"action": "store_true"}))
