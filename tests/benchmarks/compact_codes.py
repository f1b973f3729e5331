"""Search through compact codes, against the exact scan of the same library.

python -m tests.benchmarks.compact_codes [PART...] [--engine fast] [--dev] [--photos 100000] [--queries 60]

`recall` forces the codes on small libraries, which would not use them. `large` needs the library that
`tests.benchmarks.scale build` makes. "4 bits" treats a library as one of a million photos is treated: the
same spaces are scanned in 4 bits, and the same share is refined. "4 bits alone" refines nothing.
"""

import math
import sys
from contextlib import contextmanager
from unittest import mock

import numpy as np

from photobrowser.jobs import ignore
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.search import request
from photobrowser.search.request import SearchRequest
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.snapshots import Snapshots
from photobrowser.search.vectors import matrices
from photobrowser.search.vectors.encoders import Encoders
from photobrowser.store import vector_cache
from photobrowser.training import personal as collections
from photobrowser.training import trials
from tests.benchmarks import personal, scale
from tests.benchmarks.reporting import SHARED, run, show, with_interval

EXACT = "exact"
WAYS = "8 bits", "4 bits", "4 bits alone"
FIRST = 100  # results that are compared
ENCODERS = Encoders()


@contextmanager
def scanning(library, way):
    """Gives the snapshot, and a function from a request to its ranking."""
    snapshots = Snapshots(library.directory, library.typed)
    snapshots.encoders = ENCODERS
    references = library.references()
    with snapshots.reading() as snapshot:
        is_exact = way == EXACT
        share = len(snapshot) / 1e6
        with (
            mock.patch.multiple(
                vector_cache,
                SLACK=sys.maxsize if is_exact else 0,
                entries=(lambda *_: []) if is_exact else vector_cache.entries,
            ),
            mock.patch.multiple(
                matrices,
                MAX_SCANNED_BYTES=matrices.MAX_SCANNED_BYTES * share if way.startswith("4") else sys.maxsize,
                REFINED=0 if way.endswith("alone") else math.ceil(matrices.REFINED * share),
            ),
        ):
            yield (
                snapshot,
                lambda asked: request.answer(snapshot, asked, references).found.scores.rank(DEFAULT_BLEND),
            )


def compare_recalls(label, library, queries, ways):
    found = {}
    for way in (EXACT, *ways):
        with scanning(library, way) as (snapshot, ranking):
            ranks, counts = [], []
            for text, sought in queries:
                ranked = ranking(SearchRequest(text))
                rows = [snapshot.catalogue.rows[path] for path in sought]
                ranks.append(1 + np.count_nonzero(ranked.mixed > ranked.mixed[rows].max()))
                counts.append(ranked.matches)
        found[way] = np.array(ranks)
        figures = {f"R@{n}": 100 * np.mean(found[way] <= n) for n in (1, 10)}
        for n in (1, 10) if way != EXACT else ():
            figures[f"change@{n}"] = with_interval(100.0 * (found[way] <= n) - 100 * (found[EXACT] <= n))
        if way != EXACT:
            figures["rose"] = np.count_nonzero(found[way] < found[EXACT])
            figures["fell"] = np.count_nonzero(found[way] > found[EXACT])
        show(f"{label}, {len(ranks)} queries, {way}", matches=sum(counts), **figures)


def recall(given):
    """The odd-numbered personal photos and Flickr8k's test split, or with --dev the others. No captions."""
    owners = [
        each for name in collections.COLLECTIONS for each in personal.owners_queries(given, name).items()
    ]
    split = trials.flickr8k(SHARED / "data/flickr8k", "dev" if given.dev else "test")
    flickr = trials.Trial(split, given.work, ignore)
    captions = [(each[0], [name]) for name, each in split.captions.items()]
    for engine in given.engine:
        personal.indexed(given, engine)
        compare_recalls(f"{engine}, personal", OpenLibrary.of(given.work / "personal"), owners, given.way)
        flickr.index(engine, {})
        compare_recalls(f"{engine}, Flickr8k", flickr.library, captions, given.way)


def large(given):
    """The share of the exact scan's first results that are kept, and how far the count of matches is off."""
    library = OpenLibrary.of(scale.folder_of(given))
    before = library.settings.engine
    paths = library.snapshot().catalogue.paths
    kinds = {
        "sentences": [SearchRequest(text) for text in scale.queries(given.queries)],
        "words": [SearchRequest(word) for word in trials.REPORTED_WORDS[: given.queries]],
        "similar": [SearchRequest(like=paths[row]) for row in range(0, len(paths), len(paths) // 8)],
    }
    try:
        for engine in given.engine:
            library.change(engine=engine)
            exact = _answers(library, EXACT, kinds)
            for way in given.way:
                for kind, answers in _answers(library, way, kinds).items():
                    _show_differences(f"{engine}, {way}, {len(answers)} {kind}", answers, exact[kind])
    finally:
        library.change(engine=before)


def _answers(library, way, kinds):
    with scanning(library, way) as (_, ranking):
        return {
            kind: [(each.first(FIRST), np.count_nonzero(each.mixed > 0)) for each in map(ranking, asked)]
            for kind, asked in kinds.items()
        }


def _show_differences(label, answers, exact):
    pairs = list(zip(answers, exact, strict=True))
    kept = {
        f"first_{n}": 100
        * np.mean([np.isin(theirs[:n], ours[:n]).mean() for (ours, _), (theirs, _) in pairs])
        for n in (10, FIRST)
    }
    counts = np.array([(ours, theirs) for (_, ours), (_, theirs) in pairs])
    off = 100 * np.abs(counts[:, 0] - counts[:, 1]) / np.maximum(counts[:, 1], 1)
    show(label, **kept, median_count=int(np.median(counts[:, 1])), off_percent=off.mean(), most=off.max())


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (recall, large)},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--way", {"nargs": "+", "choices": WAYS, "default": WAYS}),
        ("--dev", {"action": "store_true"}),
        ("--photos", {"type": int, "default": 100_000}),
        ("--queries", {"type": int, "default": 60}),
    )
