"""Topics on two people's own collections in one library, on the sample, and on COCO.

python -m tests.benchmarks.topics [PART...] [--engine fast] [--dev]

It draws contact sheets into the work folder, for grading by eye: a row of random members for each topic.
Of the personal photos they show the odd-numbered ones, or with --dev the even-numbered ones, which are for
tuning, and on which the fast engine learned to see words.
"""

import csv
import itertools
import random
import re
import shutil
import time
from argparse import Namespace
from collections import Counter

from PIL import Image, ImageDraw, ImageFont, ImageOps

from photobrowser import Library, locations
from photobrowser.networks import engines
from tests.benchmarks import noise, personal
from tests.benchmarks.reporting import SHARED, run, show

MEMBERS = 12
ROWS = 12  # topics on a sheet
SIDE = 104
NAME_WIDTH = 120
COCO_SUBJECTS = "cat", "bathroom", "kitchen", "bus", "pizza", "tennis"


def draw(topics, folder, stem):
    """`topics` maps each name to its photos."""
    stem.parent.mkdir(exist_ok=True)
    font = ImageFont.load_default(16)
    listed = list(topics.items())
    for first in range(0, len(listed), ROWS):
        rows = listed[first : first + ROWS]
        sheet = Image.new("RGB", (NAME_WIDTH + MEMBERS * SIDE, len(rows) * SIDE), "white")
        for row, (name, paths) in enumerate(rows):
            label = "\n".join([*name.split(), str(len(paths))])
            ImageDraw.Draw(sheet).text((2, row * SIDE + 8), label, "black", font)
            for column, path in enumerate(random.Random(0).sample(sorted(paths), min(MEMBERS, len(paths)))):
                with Image.open(folder / path) as picture:
                    tile = ImageOps.fit(picture.convert("RGB"), (SIDE - 2, SIDE - 4))
                sheet.paste(tile, (NAME_WIDTH + column * SIDE, row * SIDE))
        sheet.save(f"{stem}-{first // ROWS + 1}.png")


def report(label, library):
    found = library.topics()
    topics = {each.label: set(each.photos) for each in found}
    pairs = itertools.combinations(topics.values(), 2)
    show(
        label,
        topics=len(found),
        in_a_topic=100 * len(set().union(*topics.values())) / len(library.photos()),
        repeated_names=len(found) - len({name.casefold() for name in topics}),
        sharing_half=sum(2 * len(a & b) >= min(len(a), len(b)) for a, b in pairs),
    )
    print("   ", ", ".join(f"{name} {len(paths)}" for name, paths in topics.items()))
    return topics


def conditions():
    every = {personal.path_of(each): each.english for each in personal.photos()}
    captioned = {path: caption for path, caption in every.items() if caption}
    return {
        "all": captioned,
        "fifth": dict(random.Random(0).sample(sorted(captioned.items()), len(captioned) // 5)),
        "none": {},
        "noisy": {path: caption for path, caption in noise.added(every).items() if caption},
    }


def collections(given):
    shown = {personal.path_of(each) for each in personal.photos() if each.is_for_tuning == given.dev}
    for engine in given.engine:
        # A library for each engine, as topics use the best network that has ever seen the photos.
        own = Namespace(work=given.work / f"topics-{engine}")
        for condition, captions in conditions().items():
            topics = report(f"{engine}, captions: {condition}", personal.indexed(own, engine, captions))
            topics = {name: paths & shown for name, paths in topics.items()}
            draw(topics, own.work / "personal", given.work / "sheets" / f"{engine}-{condition}")


def sample(given):
    folder = given.work / f"topics-sample-{time.time_ns()}"  # a new library, so that it is fitted again
    shutil.copytree(locations.shipped("resources/sample"), folder)
    library = Library(folder)
    library.index(engine=engines.DEFAULT.name)
    draw(report("the sample", library), folder, given.work / "sheets" / "sample")


def coco(given):
    """One caption a photo is stored. A photo shows a subject if any of its captions names it."""
    captions = {}
    for line in (SHARED / "data/coco/captions.tsv").read_text("utf-8").splitlines():
        name, caption = line.split("\t", 1)
        captions.setdefault(name, []).append(caption)
    for engine in given.engine:
        folder = given.work / f"topics-{engine}" / "coco"
        if not folder.exists():
            shutil.copytree(SHARED / "data/coco/images", folder)
        with (folder / "captions.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("file_name", "caption"), *((n, c[0]) for n, c in captions.items())])
        library = Library(folder)
        library.index(engine=engine)
        topics = report(f"{engine}, COCO", library)
        for subject in COCO_SUBJECTS:
            showing = {
                n for n, c in captions.items() if re.search(rf"\b{subject}(e?s)?\b", " ".join(c), re.I)
            }
            ((name, count),) = Counter({n: len(p & showing) for n, p in topics.items()}).most_common(1)
            show(f"  {subject}, {len(showing)} photos", topic=name, of_them=count, members=len(topics[name]))
        draw(topics, folder, given.work / "sheets" / f"{engine}-coco")


if __name__ == "__main__":
    run(
        __doc__,
        {"personal": collections, "sample": sample, "coco": coco},
        ("--engine", {"nargs": "+", "default": engines.names()}),
        ("--dev", {"action": "store_true"}),
    )
