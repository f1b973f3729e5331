"""A large library: searching it, rescanning it, and the window on it.

xvfb-run python -m tests.benchmarks.scale [PART...] [--photos 100000] [--engine fast]

It is stored in the real format. Each photo takes the vectors of one of 1,000 real ones with noise added, and
15% have one of their real captions with a name and a place. 70% have a position: half of those at
home, and the others in or near a town that changes every 25 photos. The files are empty stand-ins.
To spare the disk in a library of over 100,000, only 10,000 (or --whole) have a thumbnail and the
CNN's features, which search does not read.
"""

import random
import subprocess
import sys
import time

import numpy as np

from photobrowser import Library
from photobrowser.jobs import ignore
from photobrowser.learning.arrays import unit
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, kcca_model, siglip, vocabulary
from photobrowser.photos.finding import scan
from photobrowser.photos.metadata.description import Description, Kind, Line, Origin, Position
from photobrowser.places import table
from photobrowser.store import analyses, database, photos, pictures, roots, spaces, texts, vectors
from photobrowser.training import features, trials
from tests.benchmarks.indexing import peak_memory, timed_index
from tests.benchmarks.reporting import SHARED, run, show

CAPTIONED = 0.15
WITH_POSITION = 0.7
HOME = 51.5, -0.1
AROUND = 0.03  # degrees


def split():
    return trials.flickr8k(SHARED / "data/flickr8k", "test")


def queries(count):
    return [captions[2] for captions in split().captions.values()][:count]


def folder_of(given):
    return given.work / f"scale-{given.photos}"


def put_photo(db, file, key, caption, taken, thumbnail, position=None):
    """As indexing stores it. Returns its picture."""
    lines = (Line(Origin.DESCRIPTION, Kind.CAPTION, "EXIF", caption),) if caption else ()
    photos.put(db, file, Description(lines, taken=taken, position=position), key)
    record = photos.record(db, file.stamp.path)
    picture = pictures.put(db, key, 4032, 3024, thumbnail)
    pictures.link(db, record.id, record.state[:3], picture, key)
    texts.update(db, [record.id])
    return picture


def position_of(number, towns):
    chance = random.Random(number)
    if chance.random() >= WITH_POSITION:
        return None
    visit = number // 25
    centre = HOME if visit % 2 else towns[visit % len(towns)]
    return Position(*(float(degrees) + chance.gauss(0, AROUND) for degrees in centre))


def put_caption_vectors(db, bases):
    """Stand-ins, as the real ones of a million photos would take hours."""
    lacking = vectors.lacking(db, spaces.SENTENCES)
    real = sorted(set(bases.values()))
    sentences = dict(zip(real, features.of_sentences(real, ignore), strict=True))
    words = unit(vocabulary.of(siglip.ANALYSER.space).vectors)
    for text in lacking:
        base = bases.get(texts.lines(db, text)[0], real[0])
        vectors.put(db, spaces.SENTENCES, [text], sentences[base][None])
        vectors.put(db, spaces.meanings(siglip.ANALYSER), [text], words[text % len(words)][None])


def build(given, whole=None):
    """Unless it is there. One that was left half made would give times that are far too good."""
    folder = folder_of(given)
    finished = folder.with_suffix(".built")
    if not finished.exists():
        if folder.exists():
            OpenLibrary.of(folder, create=True).forget()
        fill(given, whole or (given.photos if given.photos <= 100_000 else 10_000))
        finished.touch()


def fill(given, whole):
    folder = folder_of(given)
    real = trials.Trial(split(), given.work, ignore)
    catalogue = real.index(engines.BEST.name, {}).catalogue
    model = kcca_model.current()
    analysed = [analyser.space for analyser in engines.BEST.analysers]
    with database.read_transaction(real.library.directory) as db:
        sources = {
            space: vectors.load(db, space, catalogue.pictures).rows
            for space in (*analysed, spaces.projections(model), spaces.codes(model))
        }
        thumbnails = [pictures.thumbnail(db, each) for each in catalogue.pictures.tolist()]
    for number in range(given.photos):
        path = folder / f"{2005 + number * 20 // given.photos}/roll {number // 250}/IMG_{number:07}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    known = table.load()
    towns = np.random.default_rng(0).permutation(np.column_stack([known.latitudes, known.longitudes]))
    chance = random.Random(0)
    noise = np.random.default_rng(0).standard_normal((4096, spaces.FEATURES.size), np.float32)
    spreads = {space: 0.3 * rows.std(axis=1) for space, rows in sources.items()}
    bases = {}  # the real caption that each was made from
    library = OpenLibrary.of(folder, create=True)
    with database.open_for_writing(library.directory) as db:
        roots.put(db, library.settings.roots[0])
        for number, file in enumerate(scan(folder).photos):
            row = chance.randrange(len(catalogue))
            real_caption = chance.choice(real.split.captions[catalogue.paths[row]])
            text = f"{real_caption} {trials.shortened('', chance)}"
            taken = f"{file.stamp.path[:4]}-{1 + number // 250 % 12:02}-{1 + number % 28:02}T12:00:00"
            is_whole = number >= given.photos - whole
            thumbnail = thumbnails[row] if is_whole else thumbnails[row][:20]
            caption = text if chance.random() < CAPTIONED else None
            position = position_of(number, towns)
            picture = put_photo(db, file, f"{number:032x}", caption, taken, thumbnail, position)
            if caption:
                bases.setdefault(caption, real_caption)
            for space, rows in sources.items():
                vector = rows[row] + spreads[space][row] * noise[chance.randrange(len(noise)), : space.size]
                if space == spaces.FEATURES:
                    analyses.put(db, picture, space, abs(vector) if is_whole else None)
                elif space in analysed:
                    analyses.put(db, picture, space, unit(vector))
                else:
                    vectors.put(db, space, [picture], unit(vector)[None])
            if number % 5000 == 0:
                database.commit(db)
        put_caption_vectors(db, bases)
        database.commit(db)
    stages = {}
    with peak_memory() as peak:
        Library(folder).index(
            progress=lambda progress: stages.setdefault(progress.stage, time.perf_counter())
        )
    seconds = np.diff([*stages.values(), time.perf_counter()]).round(1).tolist()
    show("the passes after analysis, in seconds", peak_mb=peak[0], **dict(zip(stages, seconds, strict=True)))


def commands(given):
    folder = folder_of(given)
    Library(folder).index(engine="fast")
    show("rescan with nothing changed", seconds=min(timed_index(folder)[0] for _ in range(2)))
    times = []
    for text in queries(5):
        began = time.perf_counter()
        command = [sys.executable, "-m", "photobrowser", "search", folder, text, "--limit", "50"]
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    show("photobrowser search, whole process, median", seconds=np.median(times))
    show("disk", kb_a_photo=OpenLibrary.of(folder).bytes_used() / given.photos / 1000)


def window(given):
    for engine in given.engine:
        OpenLibrary.of(folder_of(given)).change(engine=engine)
        Library(folder_of(given)).index()
        script = [sys.executable, "-m", "tests.benchmarks.window", folder_of(given)]
        subprocess.run(script, input="\n".join(queries(60)), text=True, check=True)


if __name__ == "__main__":
    run(
        __doc__,
        {"build": lambda given: build(given, given.whole), "commands": commands, "window": window},
        ("--photos", {"type": int, "default": 100_000}),
        ("--whole", {"type": int}),
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
    )
