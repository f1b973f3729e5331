"""Search on two people's own collections, both in one library.

python -m tests.benchmarks.personal [PART...] [--engine fast] [--dev]

It reports on the odd-numbered photos. With --dev it runs on the even-numbered ones, which are for tuning.
"""

import csv
import shutil
from pathlib import Path

import numpy as np

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, siglip
from photobrowser.training import personal
from tests.benchmarks.reporting import SHARED, run, show, with_interval
from tests.benchmarks.short_queries import QUERIES


def photos():
    return personal.photos(SHARED / "data/personal")


def indexed(given, engine, captions=None):
    """With these captions and no others."""
    folder = given.work / "personal"
    for collection in personal.COLLECTIONS:
        if not (folder / collection).exists():
            shutil.copytree(SHARED / "data/personal" / collection / "images", folder / collection)
    with (folder / "captions.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("file_name", "caption"), *(captions or {}).items()])
    library = Library(folder)
    library.index(engine=engine)
    return library


def path_of(photo):
    return f"{photo.collection}/{photo.file.name}"


def owners_queries(given, collection):
    """Each caption of a judged photo, with all the photos that have it."""
    every = [each for each in photos() if each.collection == collection and each.english]
    asked = sorted({each.english for each in every if each.is_for_tuning == given.dev})
    return {text: {path_of(each) for each in every if each.english == text} for text in asked}


def ranks(queries, ranked):
    return np.array(
        [
            next((rank for rank, path in enumerate(ranked(text), 1) if path in sought), np.inf)
            for text, sought in queries.items()
        ]
    )


def searching(library, **options):
    return lambda text: [each.path for each in library.search(text, all=True, **options).results]


def by_cosine(snapshot):
    pictures = snapshot.vectors(siglip.ANALYSER.space)

    def ranked(text):
        cosines = pictures @ snapshot.encoders.for_pictures(siglip.ANALYSER, text)
        return [snapshot.catalogue.paths[row] for row in np.argsort(-cosines)]

    return ranked


def show_recalls(label, found):
    show(f"{label}, {len(found)} queries", **{f"R@{n}": with_interval(100 * (found <= n)) for n in (1, 10)})


def recall(given):
    """The owner's caption as the query, with no caption stored."""
    for engine in given.engine:
        systems = {engine: searching(indexed(given, engine))}
        if engine == engines.BEST.name:
            systems["SigLIP 2 alone"] = by_cosine(OpenLibrary.of(given.work / "personal").snapshot())
        pooled = {}
        for name, ranked in systems.items():
            found = {each: ranks(owners_queries(given, each), ranked) for each in personal.COLLECTIONS}
            found["both"] = pooled[name] = np.concatenate(list(found.values()))
            for collection, each in found.items():
                show_recalls(f"{name}, {collection}", each)
        if len(pooled) == 2:
            ours, alone = pooled.values()
            gains = {f"R@{n}": with_interval(100.0 * (ours <= n) - 100 * (alone <= n)) for n in (1, 10)}
            show("the gain over SigLIP 2 alone", **gains)


def cut_off(given):
    """Means over the short queries that have a relevant photo among those judged."""
    judged = [path_of(each) for each in photos() if each.is_for_tuning == given.dev]
    for engine in given.engine:
        library = indexed(given, engine)
        counts = {}
        unanswered = {}
        for query in QUERIES:
            paths = [each.path for each in library.search(query.text).results]
            relevant, irrelevant = query.judged(judged)
            matches = np.isin(judged, paths)
            if relevant.any():
                counts[query] = (matches & relevant).sum(), (matches & irrelevant).sum(), relevant.sum()
            elif not query.relevant:
                anywhere = {Path(path).stem for path in paths} - query.unsure
                unanswered[query] = not (matches & irrelevant).any(), not anywhere
        for kind in [None, *dict.fromkeys(each.kind for each in counts)]:
            right, wrong, sought = np.array([v for q, v in counts.items() if kind in (None, q.kind)]).T
            found = right + wrong
            show(
                f"{engine}, {kind or 'all'}, {len(right)} queries",
                precision=with_interval(right[found > 0] / found[found > 0]),
                recall=with_interval(right / sought),
                pooled=f"{right.sum() / max(found.sum(), 1):.2f}, {right.sum() / sought.sum():.2f}",
            )
        for kind in (personal.ABSENT, personal.NONSENSE):
            empty = np.array([v for q, v in unanswered.items() if q.kind == kind])
            show(
                f"{engine}, {kind}, {len(empty)} queries",
                no_match=with_interval(100 * empty[:, 0]),
                among_all_photos=with_interval(100 * empty[:, 1]),
            )


def languages(given):
    """The Japanese captions stored, and the owner's English as the query."""
    stored = {path_of(each): each.japanese for each in photos() if each.japanese}
    for engine in given.engine:
        library = indexed(given, engine, stored)
        for name, blend in (("caption end", 1), ("middle", 0.5)):
            found = ranks(owners_queries(given, "japan"), searching(library, blend=blend))
            show_recalls(f"{engine}, {name}", found)


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (recall, cut_off, languages)},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--dev", {"action": "store_true"}),
    )
