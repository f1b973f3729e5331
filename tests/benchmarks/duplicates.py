"""Finding duplicates: how many are found, how many groups are false, and what it costs.

python -m tests.benchmarks.duplicates [PART...] [--dev] [--photos 100000]

Copies and look-alikes are made of the odd-numbered personal photos, or with --dev of the even-numbered ones,
on which the limits were chosen. All the personal photos are in each library. No network is run, as none has
a part in this. Each part leaves a sheet of its false groups in the work folder.
"""

import io
import os
import shutil
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from photobrowser.indexing import duplicates, files, tasks
from photobrowser.indexing.job import Job, pool_size
from photobrowser.indexing.thumbnails import QUALITY
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.photos.duplicates.groups import Kind
from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.photos.metadata.description import Description
from photobrowser.store import database, photos, pictures, properties, roots
from photobrowser.workers import Pool
from tests import copies
from tests.benchmarks import personal
from tests.benchmarks.reporting import SHARED, run, show
from tests.copies import COPIES, LOOK_ALIKES, saved, scaled

START = datetime(2020, 1, 1, 12)
SHEET_SIDE = 200


@contextmanager
def job_of(library):
    with database.open_for_writing(library.directory) as db, Pool(pool_size()) as pool:
        yield Job(library.folder, library.directory, db, pool, ignore, Control())


def new_library(folder):
    folder.mkdir(parents=True, exist_ok=True)
    OpenLibrary.of(folder, create=True).forget()
    return OpenLibrary.of(folder, create=True)


def link(db, path, key, size, thumbnail):
    record = photos.record(db, path)
    pictures.link(db, record.id, record.state[:3], pictures.put(db, key, *size, thumbnail), key)


def groups_of(library):
    with library.reading() as snapshot:
        return library.duplicates.groups(snapshot)


def found_among(given, name, made):
    """`made` has paths and bytes. Those in one folder are the same photo."""
    folder = given.work / f"duplicates-{name}"
    shutil.rmtree(folder, ignore_errors=True)
    library = new_library(folder)
    for path, data in made:
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(data)
    with job_of(library) as job:
        files.update(job, library.settings)
        for path in photos.ids(job.db):
            seen = tasks.analyse(folder / path, None, [])
            if small := seen.thumbnail:
                link(job.db, path, seen.key, (small.width, small.height), small.jpeg)
        duplicates.update(job)
        files.stack(job)
    groups = groups_of(library)
    false = [group for group in groups if len({photo_of(path) for path in group.paths}) > 1]
    sheet(library, false, given.work / f"duplicates-{name}.jpg")
    return library, groups, false


def photo_of(path):
    return path.partition("/")[0]


def sheet(library, groups, file):
    image = Image.new("RGB", (8 * SHEET_SIDE, -(-max(len(groups), 1) // 2) * SHEET_SIDE), "white")
    for number, group in enumerate(groups):
        shown = sorted(group.files, key=lambda each: photo_of(each.path) == photo_of(group.paths[0]))[:2]
        stored = library.thumbnails([(each.picture, 0) for each in (group.files[0], *shown)])
        for column, (jpeg, _) in enumerate(stored):
            at = (number % 2 * 4 + column) * SHEET_SIDE, number // 2 * SHEET_SIDE
            image.paste(ImageOps.contain(Image.open(io.BytesIO(jpeg)), (SHEET_SIDE,) * 2), at)
    image.save(file)


def originals():
    return [(f"{each.file.stem}/original.jpg", each.file.read_bytes()) for each in personal.photos()]


def judged(given):
    for each in personal.photos():
        if each.is_for_tuning == given.dev:
            yield each.file.stem, Image.open(each.file).convert("RGB")


def file_name(kind):
    return f"{kind}.{'png' if 'PNG' in kind else 'webp' if 'WebP' in kind else 'jpg'}"


def report_copies(library, groups, false, made):
    with_original = {
        path
        for group in groups
        for path in group.paths
        if any(each.startswith(f"{photo_of(path)}/original") for each in group.paths)
    }
    catalogue = library.snapshot().catalogue
    under = {path: catalogue.paths[row] for row, paths in catalogue.copies.items() for path in paths}
    by_kind = defaultdict(list)
    for path, _ in made:
        if not (name := path.partition("/")[2]).startswith("original"):
            by_kind[name].append(path)
            by_kind["all copies"].append(path)
    for kind, paths in sorted(by_kind.items()):
        found, stacked = (np.mean([path in each for path in paths]) for each in (with_original, under))
        show(kind, copies=len(paths), found=found, stacked=stacked)
    true = [group for group in groups if group not in false and group.kind == Kind.RESIZED]
    wrong = [path for path, cover in under.items() if photo_of(path) != photo_of(cover)]
    best = np.mean(["/original" in group.paths[0] for group in true])
    show("groups", count=len(groups), false=len(false), wrongly_stacked=len(wrong), original_first=best)
    if wrong:
        print("wrongly stacked:", *wrong, sep="\n  ")


def three_copies(given):
    kinds = cycle(COPIES)
    for name, image in judged(given):
        for kind in (next(kinds) for _ in range(3)):
            yield f"{name}/{file_name(kind)}", COPIES[kind](image)


def resized(given):
    made = [*originals(), *three_copies(given)]
    report_copies(*found_among(given, "resized", made), made)


def documents(random):
    """Pairs that differ in a few words, or in nothing but noise."""
    for number in range(20):
        size = (1080, 2340) if number % 2 else (1920, 1080)
        yield "screenshot", *(copies.screenshot(number, size, changed) for changed in (0, 1))
        yield "plain sky", copies.sky(random), copies.sky(random)
    for file in sorted((SHARED / "data/text").glob("receipt-*")):
        receipt = Image.open(file).convert("RGB")
        width, height = receipt.size
        changed = receipt.copy()
        words = receipt.crop((width // 2, height // 2, width * 3 // 4, height // 2 + height // 25))
        changed.paste(words, (width // 2, height // 3))
        yield "receipt", receipt, changed


def look_alikes(given):
    """The hardest case: no file has metadata, and half of the look-alikes are smaller too."""
    random = np.random.default_rng(given.dev)
    kinds, scales = cycle(LOOK_ALIKES), cycle([1, 0.7])
    made = [*originals(), *three_copies(given)]
    others = []
    for name, image in judged(given):
        kind = next(kinds)
        others.append((kind, name, scaled(LOOK_ALIKES[kind](image, random), next(scales))))
    for number, (kind, one, other) in enumerate(documents(random)):
        made.append((f"{number}/original.jpg", saved(one)))
        others.append((kind, number, scaled(other, 1 if number % 3 else 0.6)))
    alike = [(f"{kind}; {name}/original.jpg", saved(image, quality=85)) for kind, name, image in others]
    library, groups, false = found_among(given, "look-alikes", [*made, *alike])
    report_copies(library, groups, false, made)
    taken = Counter(path.partition(";")[0] for group in false for path in group.paths if ";" in path)
    for kind, count in Counter(kind for kind, _, _ in others).items():
        show(kind, made=count, taken_for_a_copy=taken[kind])


def from_cameras(given):
    """Files of full size, sent as a messenger does: upright, smaller, and without metadata or profile."""
    made = []
    for number, file in enumerate(sorted((SHARED / "data/real-files").rglob("*.[jJ][pP][gG]"))):
        try:
            image = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
        except OSError:  # some are cut short on purpose
            continue
        if max(image.size) < 1000:
            continue
        made.append((f"{number}/original.jpg", file.read_bytes()))
        for side in (800, 480):
            made.append(
                (f"{number}/{side} pixels.jpg", saved(scaled(image, side / max(image.size)), quality=75))
            )
    report_copies(*found_among(given, "cameras", made), made)


def large(given):
    """The personal photos are too small to be decoded at a reduced size, so sixteen make one picture here."""
    random = np.random.default_rng(given.dev)
    images = [ImageOps.fit(image, (448, 336)) for _, image in judged(given)]
    made = []
    for number in range(60):
        whole = Image.new("RGB", tuple(random.integers((1650, 1100), (1792, 1344)).tolist()))
        for cell, chosen in enumerate(random.choice(len(images), 16, replace=False)):
            whole.paste(images[chosen], (cell % 4 * 448, cell // 4 * 336))
        made.append((f"{number}/original.jpg", saved(whole)))
        side = (1600, 1280, 1024, 800)[number % 4]
        made.append((f"{number}/{side} pixels.jpg", saved(scaled(whole, side / whole.width), quality=75)))
    report_copies(*found_among(given, "large", made), made)


def bursts(given):
    """Each photo is taken five seconds after the one before, and every other has two more frames."""
    random = np.random.default_rng(given.dev)
    shifts = cycle([0, 0.01, 0.03, 0.06])
    made, sharpest = [], {}
    for number, (name, image) in enumerate(judged(given)):
        taken = START + timedelta(seconds=5 * number)
        if number % 2:
            made.append((f"{name}/0.jpg", saved(image, taken=taken)))
            continue
        shift = next(shifts)
        name = f"moved by {shift:.0%}; {name}"
        blurs = random.permutation([0, 0.7, 1.2])
        sharpest[name] = f"{name}/{blurs.argmin()}.jpg"
        for frame, blur in enumerate(blurs):
            shaken = copies.moved(
                image.filter(ImageFilter.GaussianBlur(float(blur))),
                random,
                shift / 2,
                30 * shift * random.uniform(-1, 1),
            )
            exposed = ImageEnhance.Brightness(shaken).enhance(random.uniform(0.95, 1.05))
            made.append((f"{name}/{frame}.jpg", saved(exposed, taken=taken + timedelta(seconds=frame))))
    _, groups, false = found_among(given, "bursts", made)
    whole = {
        photo_of(group.paths[0]): group for group in groups if len(group.files) == 3 and group not in false
    }
    by_shift = defaultdict(list)
    for name in sharpest:
        by_shift[name.partition(";")[0]].append(name in whole and whole[name].kind == Kind.BURST)
    for shift, found in by_shift.items():
        show(shift, bursts=len(found), found=np.mean(found))
    best = np.mean([group.paths[0] == sharpest[name] for name, group in whole.items()])
    show("groups", count=len(groups), false=len(false), sharpest_first=best)


def thumbnails(count):
    """Yields a key, a size, a thumbnail and the second at which it was taken, if any.

    A tenth are resized copies, and as many are second frames of bursts. 3% each are black frames,
    screenshots that differ in a few words, identical copies of one file and re-saved copies of another.
    """
    random = np.random.default_rng(0)
    sources = sorted([*(SHARED / "data/flickr8k").rglob("*.jpg"), *(SHARED / "data/coco").rglob("*.jpg")])
    grain = Image.fromarray(random.integers(0, 256, (256, 341), np.uint8)).convert("RGB")

    def scene(number):
        left, top, right, bottom = random.uniform(0, 0.25, 4)
        image = Image.open(sources[number % len(sources)]).convert("RGB")
        box = image.width * left, image.height * top, image.width * (1 - right), image.height * (1 - bottom)
        return Image.blend(image.resize(grain.size, Image.Resampling.BILINEAR, box), grain, 0.06)

    def thumbnail(image):
        return saved(image, quality=QUALITY)

    def again(image):
        return thumbnail(Image.open(io.BytesIO(saved(image, quality=int(random.integers(60, 95))))))

    full, small = (4032, 3024), (1600, 1200)
    identical, resaved = thumbnail(scene(0)), scene(1)
    screen = scaled(copies.screenshot(0), 512 / 2340)
    for number in range(count):
        share = number % 100
        if share < 3:
            yield number, full, thumbnail(Image.eval(grain, lambda level: level // 64)), 2 * number
        elif share < 6:
            changed = screen.copy()
            changed.paste(screen.crop((10, 36, 60, 48)), tuple(random.integers(30, (180, 490)).tolist()))
            yield number, (1080, 2340), thumbnail(changed), None
        elif share < 9:
            yield "identical", full, identical, None
        elif share < 12:
            yield number, (1600 + 4 * (number % 500), 1200 + 3 * (number % 500)), again(resaved), None
        elif share >= 52 or share % 2 == 0:
            last = scene(number)
            yield number, full, thumbnail(last), 60 * number
        elif share < 32:
            yield number, small, again(last), None
        else:
            yield number, full, thumbnail(last.rotate(0.5, translate=(3, 2))), 60 * number - 59


def processor_time():
    return sum(os.times()[:4])


def large_library(given):
    folder = given.work / f"duplicates-{given.photos}"
    folder.mkdir(parents=True, exist_ok=True)
    library = OpenLibrary.of(folder, create=True)
    with database.write_transaction(library.directory) as db:
        if photos.count(db):
            return library
        roots.put(db, library.settings.roots[0])
        for number, (key, size, thumbnail, second) in enumerate(thumbnails(given.photos)):
            path = f"{number // 500}/IMG_{number}.jpg"
            taken = second and (START + timedelta(seconds=second)).isoformat()
            described = Description(taken=taken, camera_time=taken, camera=taken and "Canon EOS R6")
            photos.put(db, PhotoFile(Stamp(path, len(thumbnail), 0, 0), ()), described, str(key))
            link(db, path, str(key), size, thumbnail)
    return library


def scale(given):
    library = large_library(given)
    with database.write_transaction(library.directory) as db:
        properties.put(db, "duplicates method", None)
    for label in ("first run", "after a photo has gone"):
        before, started = processor_time(), time.monotonic()
        with job_of(library) as job:
            duplicates.update(job)
            files.stack(job)
            (compared,) = job.db.execute("SELECT count(*) FROM comparisons").fetchone()
            photos.remove(job.db, [max(photos.ids(job.db))])
            database.commit(job.db)
        show(label, processor=processor_time() - before, wall=time.monotonic() - started, pairs=compared)
    library.snapshot()
    before = processor_time()
    groups = groups_of(library)
    show("listing the groups", processor=processor_time() - before, **Counter(each.kind for each in groups))
    show("largest groups", files=sorted(len(group.files) for group in groups)[-4:])
    before = processor_time()
    edit, tally = library.duplicates.hide_rest([(each, each.paths[:1]) for each in groups if each.is_certain])
    show("hiding all certain copies", processor=processor_time() - before, hidden=tally.hidden)
    library.typed.undo(edit.id)
    before = processor_time()
    edit = library.duplicates.dismiss(
        next(each for each in groups[2:] if each.is_certain), are_different=True
    )
    show("not the same", processor=processor_time() - before)
    library.typed.undo(edit.id)


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (resized, look_alikes, from_cameras, large, bursts, scale)},
        ("--dev", {"action": "store_true"}),
        ("--photos", {"type": int, "default": 100_000}),
    )
