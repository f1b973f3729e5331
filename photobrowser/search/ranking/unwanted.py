"""Lowering the photos that have what a query excludes, as with `-cat` or `without people`."""

from dataclasses import replace
from functools import partial

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma
from photobrowser.learning.arrays import Floats
from photobrowser.search import stills
from photobrowser.search.own_words import guesses, names
from photobrowser.search.own_words.guesses import CONFIRMED, REFUSED
from photobrowser.search.ranking import ranker
from photobrowser.search.scores import Scores
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import terms

# These were all chosen, not fitted.
# A photo that shows an unwanted thing with log-odds z loses GAIN · log(1 + exp(z + SHIFT)).
UNWANTED_GAIN = 3
UNWANTED_SHIFT = 1
UNWANTED_WRITTEN = 10  # what a caption loses that names it
ANY_PERSON_GAIN = 2  # from the word classifiers' log-odds to the ranker's, which are steeper

_MAX_EXPONENT = 20  # keeps exp() finite; a photo is certain long before
_MIN_ODDS = 1e-9  # keeps log() finite
_PEOPLE = {"people", "person", "anyone", "someone", "everyone", "human"}
_KINDS_OF_PEOPLE = "people person man woman boy girl child".split()


def lowered(snapshot: Snapshot, scores: Scores, phrase: str) -> Scores:
    """Lower the photos that show the phrase, and those whose caption has it.

    A video shows it if a search would find it, as nearly every video of a dog has a frame without the dog.
    """
    by_row = stills.stills_of(snapshot).by_row
    if lemma(phrase, ENGLISH) in _PEOPLE:
        shown = by_row(_any_person(snapshot))
        said = np.any([terms.hits(snapshot, kind).literal for kind in _KINDS_OF_PEOPLE], axis=0)
    else:
        hits = terms.hits(snapshot, phrase)
        engine = partial(ranker.for_text_by_still, snapshot)
        by_still = engine(phrase)
        shown = by_row(by_still)
        said = hits.literal
        own = names.in_sentence(snapshot, phrase, hits.terms)
        if guess := guesses.guess(snapshot, phrase, hits, own, by_still, engine):
            said = (said | guess.confirmed) & ~guess.refused
            shown = np.where(guess.confirmed, CONFIRMED, by_row(guess.picture))
            shown = np.where(guess.refused, REFUSED, shown)
    return replace(
        scores,
        picture=scores.picture - UNWANTED_GAIN * _softplus(shown + UNWANTED_SHIFT),
        caption=scores.caption - np.float32(UNWANTED_WRITTEN) * said,
        literal=None if scores.literal is None else scores.literal & ~said & (shown < 0),
    )


def _softplus(z: Floats) -> Floats:
    """log(1 + exp(z)), several times faster than by `np.logaddexp`."""
    z = z.astype(np.float32, copy=False)
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def _any_person(snapshot: Snapshot) -> Floats:
    """Captions call a person many things, and "people" only a crowd: P(any) = 1 - Π (1 - P(kind))."""
    visual = snapshot.model.words
    columns = [visual.columns[kind] for kind in _KINDS_OF_PEOPLE if kind in visual.columns]
    minus_log_nobody = stills.by_words(snapshot, columns, lambda x: _softplus(x).sum(axis=1))
    return ANY_PERSON_GAIN * np.log(np.expm1(np.minimum(minus_log_nobody, _MAX_EXPONENT)) + _MIN_ODDS)
