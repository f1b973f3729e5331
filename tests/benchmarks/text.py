"""Search by the text in pictures, in one library with the personal collections and the pictures of text.

python -m tests.benchmarks.text [PART...] [--engine fast] [--dev]

It reports on the odd-numbered pictures. With --dev it runs on the even-numbered ones, which are for tuning.
"""

import random
import re
import shutil
import textwrap
import time
from itertools import accumulate
from pathlib import Path

import numpy as np

from photobrowser import Library
from photobrowser.language import frequencies
from photobrowser.language.lemmas import ENGLISH
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.search import request
from photobrowser.store import database, picture_words
from photobrowser.training import personal
from tests import lettering
from tests.benchmarks import scale
from tests.benchmarks.personal import owners_queries, path_of, photos, ranks, searching
from tests.benchmarks.reporting import SHARED, run, show, with_interval
from tests.benchmarks.short_queries import QUERIES
from tests.folders import found, write_table

MENUS = 24
PAGE_WORDS = 250
DISHES = ("dog", "cat", "bridge", "flower", "mountain", "train", "boat", "bird")


def indexed(given, engine, captions=None, text=True, menus=0):
    """With these captions and no others."""
    folder = given.work / "text"
    sources = {each: SHARED / "data/personal" / each / "images" for each in personal.COLLECTIONS}
    for name, source in {**sources, "more": SHARED / "data/text"}.items():
        if not (folder / name).exists():
            shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("*.tsv"))
            for file in (folder / name).glob("*-*.jpg") if name == "more" else ():
                file.rename(folder / path_of_text(file.name))
    if not menus:
        shutil.rmtree(folder / "made", ignore_errors=True)
    for number in range(menus):
        if not (file := folder / f"made/m{number}.png").exists():
            lettering.menu(file, DISHES, number)
    write_table(folder, captions or {})
    library = Library(folder)
    library.index(engine=engine, text=text)
    return library


def path_of_text(name):
    """Under a name that no word finds."""
    return f"more/{name[0]}{name.partition('-')[2]}"


def transcribed(given):
    """Each picture's different words of four letters or more."""
    for line in (SHARED / "data/text/words.tsv").read_text("utf-8").splitlines():
        name, _, text = line.partition("\t")
        kind, _, number = Path(name).stem.partition("-")
        if given.all or (int(number) % 2 == 0) == given.dev:
            for word in dict.fromkeys(re.findall(r"[^\W\d_]{4,}", text.lower())):
                yield kind, path_of_text(name), word


def words(given):
    """The share of the transcribed words whose picture is a match, and is among the first ten."""
    for engine in given.engine:
        library = indexed(given, engine)
        asked = list(transcribed(given))
        for prefix in ("", "text:"):
            matches = {word: found(library, prefix + word) for word in {word for *_, word in asked}}
            for kind in ("receipt", "street"):
                sought = [(path, word) for each, path, word in asked if each == kind]
                show(
                    f"{engine}, {prefix or 'plain'}, {kind}, {len(sought)} words",
                    match=with_interval([100 * (path in matches[word]) for path, word in sought]),
                    first_ten=with_interval([100 * (path in matches[word][:10]) for path, word in sought]),
                )
                if given.verbose:
                    print("missed:", *(word for path, word in sought if path not in matches[word]))


def _captions(given):
    """A stored caption is never the query, so the photos that are judged have theirs only in Japanese."""
    written = {path_of(p): p.japanese if p.is_for_tuning == given.dev else p.english for p in photos()}
    return {path: caption for path, caption in written.items() if caption}


def _short(given, library):
    """For each short query: its right, wrong and sought photos among those judged, and all of its matches."""
    judged = [path_of(each) for each in photos() if each.is_for_tuning == given.dev]
    counts = []
    for query in QUERIES:
        paths = found(library, query.text)
        relevant, irrelevant = query.judged(judged)
        matches = np.isin(judged, paths)
        counts.append(((matches & relevant).sum(), (matches & irrelevant).sum(), relevant.sum(), len(paths)))
    return np.array(counts).T


def loss(given):
    """The owners' captions and the short queries, with text off and on."""
    queries = {
        text: sought for each in personal.COLLECTIONS for text, sought in owners_queries(given, each).items()
    }
    is_absent = np.array([not each.relevant for each in QUERIES])
    for engine in given.engine:
        for name, captions in (("uncaptioned", {}), ("captioned", _captions(given))):
            measured = []
            for text in (False, True):
                library = indexed(given, engine, captions, text)
                found_at = ranks(queries, searching(library))
                right, wrong, sought, matches = _short(given, library)
                measured.append((found_at, right, wrong))
                has = sought > 0
                show(
                    f"{engine}, {name}, text {'on' if text else 'off'}",
                    **{f"R@{n}": 100 * np.mean(found_at <= n) for n in (1, 10)},
                    precision=right[has].sum() / (right + wrong)[has].sum(),
                    recall=right.sum() / sought.sum(),
                    absent_without_match=100 * np.mean(matches[is_absent] == 0),
                )
            (off, *_), (on, *_) = measured
            gains = {f"R@{n}": with_interval(100.0 * (on <= n) - 100 * (off <= n)) for n in (1, 10)}
            show(f"the gain, on {len(queries)} captions and {len(QUERIES)} short queries", **gains)
            if given.verbose:
                print(
                    [
                        (text, a, b)
                        for text, a, b in zip(queries, off, on, strict=True)
                        if a != b and min(a, b) <= 10
                    ]
                )
                change = np.array(measured[1][1:]) - measured[0][1:]
                print(
                    [
                        (each.text, *map(int, by))
                        for each, by in zip(QUERIES, change.T, strict=True)
                        if by.any()
                    ]
                )


def menus(given):
    """Rendered menus and screenshots that name things which the photos show."""
    for engine in given.engine:
        for text in (False, True):
            library = indexed(given, engine, text=text, menus=MENUS)
            is_made = [[path.startswith("made/") for path in found(library, each)] for each in DISHES]
            show(
                f"{engine}, text {'on' if text else 'off'}, {len(DISHES)} words, {MENUS} pages",
                photos=sum(each.count(False) for each in is_made),
                pages=sum(map(sum, is_made)),
                most_pages=max(map(sum, is_made)),
                pages_before_a_photo=sum(sum(each[: each.count(False)]) for each in is_made),
            )


def _page(chance, vocabulary, weights):
    """Lines of English words as often as they occur, and prices. One space in ten is dropped."""
    found = chance.choices(vocabulary, cum_weights=weights, k=PAGE_WORDS)
    text = "".join(word + " " * (chance.random() > 0.1) for word in found)
    return [f"{line} {chance.randrange(10_000) / 100:.2f}" for line in textwrap.wrap(text, 60)]


def large(given):
    """Processor time in the library of `scale`, a tenth of whose pictures are pages of text."""
    scale.build(given)
    library = OpenLibrary.of(scale.folder_of(given))
    zipfs = frequencies.every_zipf(ENGLISH)
    vocabulary = list(zipfs)
    weights = list(accumulate(10**each for each in zipfs.values()))
    pictures = library.snapshot().catalogue.pictures[::10].tolist()
    with database.write_transaction(library.directory) as db:
        for picture in pictures if len(picture_words.load(db).pictures) < len(pictures) else ():
            picture_words.put(db, picture, _page(random.Random(picture), vocabulary, weights))
    kinds = {
        "sentences": scale.queries(20),
        "words": "dog cat beach the total invoice ikea 12.50 birthday car art man red water 東京".split(),
        "text:": [f"text:{each}" for each in "e the cat invoice 12.50 restaurant".split()],
    }
    for engine in given.engine:
        for text in (False, True):
            library = OpenLibrary.of(library.folder)  # which remembers nothing of the last searches
            library.change(engine=engine, text=text)
            with library.reading() as snapshot:
                request.warm_up(snapshot)
                for kind, asked in kinds.items():
                    times = []
                    for each in asked:
                        snapshot.encoders.sentence(each)
                        start = time.process_time()
                        request.answer(snapshot, request.SearchRequest(each), library.references())
                        times.append(1000 * (time.process_time() - start))
                    label = f"{engine}, text {'on' if text else 'off'}, {kind}"
                    show(
                        label,
                        median_ms=np.median(times),
                        most_ms=max(times),
                        slowest=asked[np.argmax(times)][:20],
                    )
    library.change(text=False)


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (words, loss, menus, large)},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--photos", {"type": int, "default": 100_000}),
        ("--dev", {"action": "store_true"}),
        ("--all", {"action": "store_true", "help": "the words of all pictures, as there are few receipts"}),
        ("--verbose", {"action": "store_true", "help": "name what was missed or changed"}),
    )
