"""Similar photos, and their cut-off in the window, on the personal collections.

python -m tests.benchmarks.similar [--dev]

Two photos count as alike when both are relevant to one short query for a thing or a scene, and as unlike
when no such query has both even among its unsure photos. The references are the odd-numbered photos, or with
--dev the even-numbered ones.
"""

import numpy as np
from sklearn.metrics import average_precision_score

from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.search import references, similar
from tests.benchmarks.personal import indexed, path_of, photos
from tests.benchmarks.reporting import run, show, with_interval
from tests.benchmarks.short_queries import QUERIES

MAX_RELEVANT = 40  # a query with more, such as "sky", says too little of its photos
BLENDS = {"picture end": 0, "middle": 0.5, "caption end": 1}


def pairs(paths):
    """Which photos are alike, and which are judged at all."""
    alike = np.zeros((len(paths), len(paths)), bool)
    perhaps = alike.copy()
    for query in QUERIES:
        if query.kind in ("thing", "scene") and len(query.relevant) <= MAX_RELEVANT:
            relevant, irrelevant = query.judged(paths)
            alike |= np.outer(relevant, relevant)
            perhaps |= np.outer(~irrelevant, ~irrelevant)
    return alike, (alike | ~perhaps) & ~np.eye(len(paths), dtype=bool)


def measure(label, snapshot, asked):
    alike, judged = pairs(snapshot.catalogue.paths)
    rows = [snapshot.catalogue.rows[path] for path in asked]
    likenesses = [similar.like(snapshot, references.in_library(snapshot, row, "")).scores for row in rows]
    for name, blend in BLENDS.items():
        averages, precisions, counts = [], [], []
        for row, scores in zip(rows, likenesses, strict=True):
            mixed = scores.mix(blend)
            counts.append(np.count_nonzero((mixed > 0) & scores.allowed))
            truth = alike[row, judged[row]]
            if truth.any():
                averages.append(average_precision_score(truth, mixed[judged[row]]))
            if len(shown := truth[mixed[judged[row]] > 0]):
                precisions.append(shown.mean())
        show(
            f"{label}, {name}",
            mAP=with_interval(averages),
            precision=with_interval(precisions),
            median_shown=np.median(counts),
            none_shown=np.mean(np.equal(counts, 0)),
        )


def cut_off(given):
    asked = [path_of(each) for each in photos() if each.is_for_tuning == given.dev]
    stored = {path_of(each): each.english for each in photos() if each.english}
    for label, captions in (("captioned", stored), ("no captions", None)):
        for engine in engines.names():
            indexed(given, engine, captions)
            with OpenLibrary.of(given.work / "personal").reading() as snapshot:
                measure(f"{engine}, {label}", snapshot, asked)


if __name__ == "__main__":
    run(__doc__, {"cut_off": cut_off}, ("--dev", {"action": "store_true"}))
