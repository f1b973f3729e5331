"""What a query's scores owe to how it was typed, beyond what the ranker weighs."""

from dataclasses import replace

import numpy as np

from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search.scores import MARGIN, Scores
from photobrowser.search.sentences import Found


def for_parts_of_words(found: Found) -> Found:
    """Whole words go before parts of words, and a mere part brings no matches by picture."""
    hits = found.hits
    if hits is None:
        return found
    scores = _whole_words_first(found.scores, hits.whole, hits.literal & ~hits.whole)
    unknown = [word for word in found.unknown if word not in hits.fragments]
    if hits.literal.any() and (hits.fragments or hits.is_file_name):
        return replace(found, scores=_only(scores, hits.literal), unknown=[], guessed=None)
    return replace(found, scores=scores, unknown=unknown)


def _whole_words_first(scores: Scores, whole: Flags, partly: Flags) -> Scores:
    """From the default blend to the caption's end."""
    if not whole.any() or not partly.any():
        return scores
    sides = (scores.caption, scores.caption + scores.picture)
    lift = max(_excess(z[partly], z[whole].min() - MARGIN) for z in sides)
    return replace(scores, caption=scores.caption + lift * whole)


def _only(scores: Scores, rows: Flags) -> Scores:
    """No other photo matches at any blend. They keep their order on each side."""
    others = ~rows
    return replace(
        scores,
        picture=scores.picture - others * _excess(scores.picture[others], -MARGIN),
        caption=scores.caption - others * _excess(scores.caption[others], -max(scores.neutral, MARGIN)),
    )


def _excess(values: Floats, ceiling: float) -> np.float32:
    """What all the values must be lowered by for the highest to be at the ceiling."""
    return np.float32(values.max(initial=ceiling) - ceiling)
