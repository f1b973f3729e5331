"""How much each quarter of the slider's travel changes, on the personal collections, all captioned.

python -m tests.benchmarks.slider [--engine fast] [--dev]

Sentences are the owners' captions, and references the photos themselves: the odd-numbered ones, or with --dev
the even-numbered ones. The short queries are halved in the same way.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from sklearn.metrics import average_precision_score

from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.search import request, topics
from photobrowser.search.ranking.pacing import FIRST
from photobrowser.search.ranking.ranker import SENTENCE_WORDS
from photobrowser.search.request import SearchRequest
from photobrowser.search.scores import DEFAULT_BLEND, Pace
from photobrowser.search.sides import matching
from photobrowser.search.topics import scoring as topic_scores
from tests.benchmarks.personal import indexed, path_of, photos
from tests.benchmarks.reporting import run, show, with_interval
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


def among_matches(scores):
    """For each quarter: how many matches enter, how many leave, and how many of the first change places."""
    matches = [scores.rank(blend).rows[: np.count_nonzero(matching(scores, blend))] for blend in QUARTERS]
    counts = []
    for before, after in pairwise(matches):
        stayed = [one[np.isin(one, other)][:FIRST] for one, other in ((before, after), (after, before))]
        moved = np.count_nonzero(stayed[0] != stayed[1])
        counts.append([len(np.setdiff1d(after, before)), len(np.setdiff1d(before, after)), moved])
    return np.transpose(counts)


def measure(label, every):
    every = [each for each in every if np.count_nonzero(each.allowed) > FIRST]  # a date in a caption filters
    counts = np.array([replaced(each) for each in every])
    has_caption = np.array([matching(each, 1).any() for each in every])
    matches = np.array([among_matches(each) for each in every])
    print(f"{label}, {len(every)}")
    for name, values in {
        f"replaced of the first {FIRST}": counts,
        f"  in the {has_caption.sum()} where a caption matches": counts[has_caption],
        "  at an even pace": [replaced(replace(each, pace=Pace())) for each in every],
        f"share with {TARGET} or more replaced": counts >= TARGET,
        "share with any replaced": counts > 0,
        "matches that enter": matches[:, 0],
        "matches that leave": matches[:, 1],
        "matches that move": matches[:, 2],
        "share with any of those": matches.any(axis=1),
    }.items():
        show(f"  {name}", mean=np.mean(values, axis=0).round(2))


def cost(label, paths, asked, every, is_dev):
    """What the captions' say among the weaker matches does to the short queries' order at the default."""
    judged = np.isin(paths, [path_of(each) for each in photos() if each.is_for_tuning == is_dev])
    queries = {each.text: each for each in QUERIES}
    precisions = []
    for each, scores in zip(asked, every, strict=True):
        relevant, irrelevant = queries[each.text].judged(paths)
        rows = judged & (relevant | irrelevant)
        if relevant[rows].any():
            mixes = (one.mix(DEFAULT_BLEND)[rows] for one in (scores, replace(scores, shift=None)))
            precisions.append([average_precision_score(relevant[rows], mixed) for mixed in mixes])
    with_say, without = np.transpose(precisions)
    show(label, mAP=with_say.mean(), without=without.mean(), change=with_interval(with_say - without))


def quarters(given):
    for engine in given.engine:
        indexed(given, engine, {path_of(each): each.english for each in photos() if each.english})
        library = OpenLibrary.of(given.work / "personal")
        references = library.references()
        with library.reading() as snapshot:
            for kind, asked in requests(given.dev).items():
                every = [request.answer(snapshot, each, references).found.scores for each in asked]
                measure(f"{engine}, {kind}", every)
                if kind == "short searches":
                    cost("  at the default", snapshot.catalogue.paths, asked, every, given.dev)
            found = [topic_scores.of_topic(snapshot, each) for each in topics.of_library(snapshot)]
            measure(f"{engine}, topics", [each.scores for each in found])


if __name__ == "__main__":
    run(
        __doc__,
        {"quarters": quarters},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--dev", {"action": "store_true"}),
    )
