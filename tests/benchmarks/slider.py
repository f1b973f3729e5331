"""How much each quarter of the slider's travel changes, on the personal collections, all captioned.

python -m tests.benchmarks.slider [--engine fast] [--dev]

Sentences are the owners' captions, and references the photos themselves: the odd-numbered ones, or with --dev
the even-numbered ones. The short queries are halved in the same way.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.search import request, topic_scores, topics
from photobrowser.search.pacing import FIRST
from photobrowser.search.ranker import SENTENCE_WORDS
from photobrowser.search.request import SearchRequest
from photobrowser.search.scores import Pace
from photobrowser.search.sides import matching
from tests.benchmarks.personal import indexed, path_of, photos
from tests.benchmarks.reporting import run, show
from tests.benchmarks.short_queries import QUERIES

QUARTERS = 0, 0.25, 0.5, 0.75, 1
TARGET = 3  # photos replaced among the first


def requests(is_dev):
    judged = [each for each in photos() if each.is_for_tuning == is_dev]
    sentences = sorted({each.english for each in judged if len(each.english.split()) >= SENTENCE_WORDS})
    short = [each.text for each in QUERIES if each.relevant][0 if is_dev else 1 :: 2]
    return {
        "sentences": [SearchRequest(text) for text in sentences],
        "short searches": [SearchRequest(text) for text in short],
        "similar photos": [SearchRequest(like=path_of(each)) for each in judged],
    }


def replaced(scores, blends=QUARTERS):
    firsts = [scores.best(blend, FIRST) for blend in blends]
    return [len(np.setdiff1d(after, before)) for before, after in pairwise(firsts)]


def changed(scores, *, only_matches):
    """Whether other photos come first, or in another order."""
    firsts = [scores.best(blend, FIRST) for blend in QUARTERS]
    if only_matches:
        firsts = [rows[matching(scores, blend)[rows]] for blend, rows in zip(QUARTERS, firsts, strict=True)]
    return [not np.array_equal(before, after) for before, after in pairwise(firsts)]


def measure(label, every):
    every = [each for each in every if np.count_nonzero(each.allowed) > FIRST]  # a date in a caption filters
    counts = np.array([replaced(each) for each in every])
    print(f"{label}, {len(every)}")
    for name, values in {
        f"replaced of the first {FIRST}": counts,
        "  at an even pace": [replaced(replace(each, pace=Pace())) for each in every],
        "  from the middle to each end": [replaced(each, (0, 0.5, 1)) for each in every],
        f"share with {TARGET} or more replaced": counts >= TARGET,
        "share whose first photos change": [changed(each, only_matches=False) for each in every],
        "share whose matches change": [changed(each, only_matches=True) for each in every],
    }.items():
        show(f"  {name}", mean=np.mean(values, axis=0).round(2))


def quarters(given):
    for engine in given.engine:
        indexed(given, engine, {path_of(each): each.english for each in photos() if each.english})
        library = OpenLibrary.of(given.work / "personal")
        references = library.references()
        with library.reading() as snapshot:
            for kind, asked in requests(given.dev).items():
                found = [request.answer(snapshot, each, references).found for each in asked]
                measure(f"{engine}, {kind}", [each.scores for each in found])
            found = [topic_scores.of_topic(snapshot, each) for each in topics.of_library(snapshot)]
            measure(f"{engine}, topics", [each.scores for each in found])


if __name__ == "__main__":
    run(
        __doc__,
        {"quarters": quarters},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--dev", {"action": "store_true"}),
    )
