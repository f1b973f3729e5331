"""Finding videos by their frames, through the product's own decoding, indexing and search.

python -m tests.benchmarks.clips [PART...] [--engine fast] [--dev]

Some photos are taken out of a library and put back in three forms, one at a time: as files, as clips of five,
and as long videos of forty. A video shows each for two seconds, with black bars, as H.264 at 640 x 480.
A rank counts only the photos that stayed, so that no form gains by having fewer rivals.
"""

import random
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from photobrowser import Library
from photobrowser.networks import engines
from photobrowser.training import trials
from tests.benchmarks.personal import photos
from tests.benchmarks.reporting import SHARED, run, show, with_interval
from tests.clips import make_clip

SIZE = 640, 480
SECONDS = 2
FORMS = {"files": 1, "clips": 5, "long": 40}  # the photos in each
OTHER_QUERIES = 200


@dataclass(frozen=True)
class Collection:
    name: str
    staying: list[Path]
    joined: dict[Path, str]  # with a caption of each
    others: dict[Path, str]  # some of the staying ones, likewise


@dataclass(frozen=True)
class Outcome:
    ranks: np.ndarray  # of each joined photo, by its caption
    is_right_time: np.ndarray
    is_match: np.ndarray
    # By the other photos' captions: how often one file of this form is a match, or ahead of the right photo.
    false_matches: float
    ahead: float


def flickr8k(given):
    """320 photos of the split are joined. As many of the other split fill the library up to 1,000."""
    name, other = ("dev", "test") if given.dev else ("test", "dev")
    split, filling = (trials.flickr8k(SHARED / "data/flickr8k", each) for each in (name, other))
    queries = [(split.folder / file, captions[2]) for file, captions in split.captions.items()]
    random.Random(0).shuffle(queries)
    joined, staying = dict(queries[:320]), dict(queries[320:])
    files = [*staying, *(filling.folder / file for file in filling.first(len(joined)).captions)]
    measure(given, Collection(f"clips-{name}", files, joined, dict(queries[-OTHER_QUERIES:])))


def personal(given):
    """160 photos are joined. The queries are their owners' captions, where no other photo has the same."""
    every = photos()
    captions = [each.english for each in every]
    queries = [
        (each.file, each.english)
        for each in every
        if each.is_for_tuning == given.dev and each.english and captions.count(each.english) == 1
    ]
    random.Random(0).shuffle(queries)
    joined = dict(queries[:160])
    staying = [each.file for each in every if each.file not in joined]
    name = "clips-personal-dev" if given.dev else "clips-personal"
    measure(given, Collection(name, staying, joined, dict(queries[160:])))


def measure(given, collection):
    folder = given.work / collection.name
    folder.mkdir(parents=True, exist_ok=True)
    for file in collection.staying:
        if not (folder / file.name).exists():
            shutil.copyfile(file, folder / file.name)
    library = Library(folder)
    alone = {}
    for form, length in FORMS.items():
        source = given.work / f"{collection.name}-{form}"
        paths = made(list(collection.joined), length, source)
        shutil.rmtree(folder / "joined", ignore_errors=True)
        shutil.copytree(source, folder / "joined")
        for engine in sorted(given.engine, key=engines.names().index, reverse=True):
            library.index(engine=engine, videos=True)
            found = outcome(library, collection, paths, length)
            report(f"{engine}, {form}", found, alone.setdefault(engine, found))


def made(files, length, folder):
    """The path in the library that shows each photo."""
    folder.mkdir(exist_ok=True)
    paths = []
    for start in range(0, len(files), length):
        target = folder / f"{start:04}{'.jpg' if length == 1 else '.mp4'}"
        if length == 1:
            shutil.copyfile(files[start], target)
        elif not target.exists():
            pictures = [with_bars(file) for file in files[start : start + length]]
            make_clip(target, pictures, SECONDS, size=SIZE, rate=10)
        paths += [f"joined/{target.name}"] * length
    return paths


def with_bars(file):
    with Image.open(file) as image:
        return ImageOps.pad(ImageOps.exif_transpose(image).convert("RGB"), SIZE)


def outcome(library, collection, paths, length):
    ranks = []
    is_right_time = []
    is_match = []
    for number, (path, query) in enumerate(zip(paths, collection.joined.values(), strict=True)):
        before, sought, _ = parted(library, query, path)
        ranks.append(1 + len(before) - count_joined(before))
        is_right_time.append(length == 1 or sought.time // SECONDS == number % length)
        is_match.append(sought.match)
    counts = []
    for file, query in collection.others.items():
        before, _, matches = parted(library, query, file.name)
        counts.append((count_joined(matches), count_joined(before)))
    shares = np.mean(counts, axis=0) / len(set(paths))
    return Outcome(np.array(ranks), np.array(is_right_time), np.array(is_match), *shares)


def parted(library, query, path):
    """The results before that of this file, its own, and all the matches."""
    results = library.search(query, all=True).results
    at = next(at for at, each in enumerate(results) if path in (each.path, *each.copies))
    return results[:at], results[at], [each for each in results if each.match]


def count_joined(results):
    return sum(each.path.startswith("joined/") for each in results)


def report(label, found, alone):
    is_found = found.ranks <= 10
    show(
        f"{label}, {len(is_found)} queries",
        **{"R@1": 100 * np.mean(found.ranks == 1), "R@10": 100 * is_found.mean()},
        difference=with_interval(100.0 * is_found - 100 * (alone.ranks <= 10)),
        with_right_time=100 * np.mean(is_found & found.is_right_time),
        match=100 * found.is_match.mean(),
    )
    show(
        "  for other photos' captions, in per cent and in photos",
        false_match=f"{100 * found.false_matches:.2f}, {found.false_matches / alone.false_matches:.1f}",
        ahead=f"{100 * found.ahead:.2f}, {found.ahead / alone.ahead:.1f}",
    )


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (flickr8k, personal)},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--dev", {"action": "store_true"}),
    )
