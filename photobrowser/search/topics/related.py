"""Which topics look like a topic or a photo. It goes by their photos, so it holds for any kind of topic."""

from collections.abc import Sequence

import numpy as np

from photobrowser.learning.arrays import Integers, largest, thinned, unit
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.search.vectors.matrices import MatrixView
from photobrowser.store import spaces

MAX_LOOKED_AT = 100  # photos of each topic; chosen


def nearest(snapshot: Snapshot, rows: Integers, topics: Sequence[Topic]) -> list[Topic]:
    """By the cosine of mean picture vectors, less the topics' own mean: what all of them share says nothing.

    Empty where none of the photos is analysed.
    """
    vectors = best_vectors(snapshot)
    groups = [each[vectors.present[each]] for each in (rows, *(topic.rows for topic in topics))]
    if not topics or not len(groups[0]):
        return []
    samples = [thinned(each, MAX_LOOKED_AT) for each in groups]
    by_group = np.split(vectors[np.concatenate(samples)], np.cumsum([len(each) for each in samples[:-1]]))
    means = unit(np.array([each.sum(axis=0) for each in by_group]))
    means = unit(means - means.mean(axis=0))
    return [topics[at] for at in largest(means[1:] @ means[0], len(topics))]


def best_vectors(snapshot: Snapshot) -> MatrixView:
    """Those of the best network that has seen most of the library."""
    codes = snapshot.vectors(spaces.codes(snapshot.model))
    for analyser in snapshot.best_engine.with_text_encoder:
        vectors = snapshot.vectors(analyser.space)
        if 2 * vectors.present.sum() > codes.present.sum():
            return vectors
    return codes
