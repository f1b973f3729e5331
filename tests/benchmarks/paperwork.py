"""The order of the pass that reads text, and which photos are taken for screenshots and documents.

python -m tests.benchmarks.paperwork [PART...] [--dev] [--more FOLDER]

It reports on the odd-numbered pictures. With --dev it runs on the even-numbered ones, which are for tuning.
FOLDER holds further pictures in the folders screenshot, document and other. They get names that say nothing.
"""

import json
import shutil
import time
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

import numpy as np

from photobrowser import Library
from photobrowser.indexing import paperwork
from photobrowser.indexing.picture_text import tasks
from photobrowser.indexing.picture_text.order import likeliest_first
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, lettering, ocr
from photobrowser.search.facets import paperwork as facet
from photobrowser.store import database, photos, picture_texts, vectors
from photobrowser.store import paperwork as stored
from photobrowser.training import personal
from photobrowser.training.lettering_fit import word_count
from tests.benchmarks import scale
from tests.benchmarks.reporting import SHARED, run, show

DATA = SHARED / "data"
DOCUMENTS = "e019 e041 e137 e138 e139".split()  # of the personal photos; model-labelled
CAPPED_WORDS = 10  # so that one page cannot decide the share


def sets(given):
    """By name, the files and whether each is for tuning."""
    own = personal.photos(DATA / "personal")
    found = {
        "personal documents": {each.file: each.is_for_tuning for each in own if each.name in DOCUMENTS},
        "personal photos": {each.file: each.is_for_tuning for each in own if each.name not in DOCUMENTS},
    }
    for name in ("receipt", "street"):
        found[name] = {file: file.stem[-1] in "02468" for file in sorted(DATA.glob(f"text/{name}*"))}
    for folder in sorted(given.more.iterdir()) if given.more else ():
        found[f"more: {folder.name}"] = {
            file: at % 2 == 0 for at, file in enumerate(sorted(folder.iterdir()))
        }
    return found


def indexed(given):
    """The library, and by set the paths that are reported on."""
    folder = given.work / "paperwork"
    paths = {}
    for number, (name, files) in enumerate(sets(given).items()):
        (folder / str(number)).mkdir(parents=True, exist_ok=True)
        for file in files:
            if not (folder / str(number) / file.name).exists():
                shutil.copyfile(file, folder / str(number) / file.name)
        paths[name] = [f"{number}/{file.name}" for file, is_dev in files.items() if is_dev == given.dev]
    if not (folder / "real-files").exists():
        shutil.copytree(DATA / "real-files", folder / "real-files", copy_function=shutil.copyfile)
    Library(folder).index(engine=engines.BEST.name, text=False)
    library = OpenLibrary.of(folder)
    paths["all real files"] = [each.path for each in library.photos() if each.path.startswith("real-files/")]
    return library, paths


@contextmanager
def as_with(library, engine):
    """The index without what better engines have stored. Nothing is committed."""
    with database.open_for_writing(library.directory) as db:
        database.begin(db)
        for analyser in set(engines.BEST.analysers) - set(engine.analysers):
            vectors.remove(db, analyser.space)
        db.execute("DELETE FROM properties WHERE name = ?", (stored.SCORES,))
        db.execute("DELETE FROM analyses WHERE maker = ?", (ocr.ANALYSER.maker,))
        paperwork.update(db)
        yield db
        db.rollback()


def reading(given, library, record):
    """Its lines, and the processor's seconds that they took. They are kept for the next run."""
    file = given.work / "paperwork-readings" / f"{record.key}.json"
    if not file.exists():
        tasks.prepare()
        started = time.process_time()
        lines = tasks.read(library.folder, [(record.path, None)], record.key)
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps([[astuple(line) for line in lines], time.process_time() - started]))
    lines, seconds = json.loads(file.read_text())
    return [ocr.TextLine(*line) for line in lines], seconds


def order(given):
    """The share of the personal collections' words that the first quarter of the pass reads."""
    library, paths = indexed(given)
    with database.read_transaction(library.directory) as db:
        records = [photos.record(db, path) for path in paths["personal documents"] + paths["personal photos"]]
    read = {record.picture: reading(given, library, record) for record in records}
    for engine in engines.ENGINES:
        with as_with(library, engine) as db:
            ordered = [read[picture] for picture in likeliest_first(db, read)]
        words = np.array([word_count(ocr.plain_text(lines)) for lines, _ in ordered])
        seconds = np.cumsum([each for _, each in ordered])
        first = np.arange(len(words)) < len(words) / 4
        capped = np.minimum(words, CAPPED_WORDS)
        samples = np.random.default_rng(0).integers(len(words), size=(2000, len(words)))
        low, high = np.quantile((words * first)[samples].sum(1) / words[samples].sum(1), [0.025, 0.975])
        show(
            f"{engine.name}, {words.sum()} words in {np.count_nonzero(words)} of {len(words)} photos",
            by_photos=f"{words[first].sum() / words.sum():.3f} ({low:.2f} to {high:.2f})",
            by_time=words[seconds <= seconds[-1] / 4].sum() / words.sum(),
            capped=capped[first].sum() / capped.sum(),
            in_first_half=words[: len(words) // 2].sum() / words.sum(),
        )


def kinds(given):
    """How many of each set are taken for screenshots and for documents, before and after text is read."""
    library, paths = indexed(given)
    for engine in engines.ENGINES:
        with as_with(library, engine) as db:
            records = {name: [photos.record(db, path) for path in each] for name, each in paths.items()}
            show_kinds(engine.name, records, stored.load(db))
            for record in in_doubt(db, [record for each in records.values() for record in each]):
                picture_texts.put(db, record.picture, reading(given, library, record)[0])
            paperwork.update(db)
            show_kinds(f"{engine.name} with text", records, stored.load(db))


def in_doubt(db, records):
    """The text of no other can change its kind."""
    analysed = [record for record in records if record.picture]
    pictures = np.array([record.picture for record in analysed])
    values = paperwork.scores_of(db, pictures)[0].values[pictures].astype(float)
    screenshot, document = values[:, lettering.SCREENSHOT], values[:, lettering.DOCUMENT]
    most = np.maximum(screenshot + paperwork.PNG + paperwork.SIZE_OF_SCREEN, document)
    is_open = (most > -paperwork.MUCH_TEXT) & (np.maximum(screenshot, document) <= -paperwork.NO_TEXT)
    return [record for record, flag in zip(analysed, is_open, strict=True) if flag]


def show_kinds(label, records, found):
    for name, each in records.items():
        screenshots = [record.path for record in each if record.id in found.screenshots]
        documents = [record.path for record in each if record.id in found.documents]
        taken = screenshots + documents
        fewer = min(taken, [record.path for record in each if record.path not in taken], key=len)
        show(
            f"{label}, {name}, {len(each)}",
            screenshots=len(screenshots),
            documents=len(documents),
            **{"taken" if fewer is taken else "left": [Path(path).name for path in fewer]},
        )


def cost(given):
    """The processor's seconds in the large library of tests.benchmarks.scale."""

    def timed(label, work):
        started = time.process_time()
        work()
        show(f"{given.photos:,} photos, {label}", seconds=time.process_time() - started)

    scale.build(given)
    library = OpenLibrary.of(scale.folder_of(given))
    snapshot = library.snapshot()
    with database.open_for_writing(library.directory) as db:
        db.execute("DELETE FROM properties WHERE name = ?", (stored.SCORES,))
        timed("the first sorting", lambda: paperwork.update(db))
        timed("a later one", lambda: paperwork.update(db))
        timed("the order", lambda: likeliest_first(db, snapshot.catalogue.pictures))
        database.commit(db)
    snapshot = library.snapshot()
    timed("the sidebar's count", lambda: facet.count(snapshot))


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (order, kinds, cost)},
        ("--dev", {"action": "store_true"}),
        ("--photos", {"type": int, "default": 100_000}),
        ("--more", {"type": Path}),
    )
