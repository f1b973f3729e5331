"""Search by sentence: from a query to every photo's two scores."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search import evidence, filters, guesses, ranker, terms
from photobrowser.search.query import Query
from photobrowser.search.scores import MARGIN, Scores
from photobrowser.search.snapshot import Snapshot

NOTHING_ASKED = 2.0  # every photo's log-odds where a query has filters alone
STEEPNESS = 2.5  # so that the slider changes the order about as much on its way to "caption" as near that end
_PEOPLE = {"people", "person", "anyone", "someone", "everyone", "human"}
_KINDS_OF_PEOPLE = "people person man woman boy girl child".split()


@dataclass(frozen=True)
class Found:
    scores: Scores
    hits: terms.Hits | None = None
    unknown: list[str] = field(default_factory=list)  # words that the engine cannot see in pictures
    own_words: list[str] = field(default_factory=list)  # words that were learned from the user's captions
    guessed: Flags | None = None  # the photos that match only by those


def search(snapshot: Snapshot, query: Query, like: Scores | None = None) -> Found:
    """With `like`, the scores of a reference photo, the query's words count beside those."""
    allowed = filters.allowed(snapshot, query)
    if query.sentence:
        found = _by_sentence(snapshot, query.sentence)
    else:
        level = np.full(len(snapshot), NOTHING_ASKED if query.filters else -NOTHING_ASKED, np.float32)
        found = Found(Scores(level, level, np.zeros(len(snapshot), bool), allowed))
    scores = found.scores
    if like:
        scores = _joined(like, scores) if query.sentence else like
    for each in query.filters:
        if each.kind in ("without", "not"):
            scores = _lowered(snapshot, scores, each.value)
    return replace(found, scores=replace(scores, allowed=scores.allowed & allowed))


def _by_sentence(snapshot: Snapshot, sentence: str) -> Found:
    with ThreadPoolExecutor(1) as thread:  # the vector is remembered, and takes as long as the words
        thread.submit(snapshot.encoders.sentence, sentence)
        hits = terms.hits(snapshot, sentence)
    seen = evidence.of_pictures(snapshot, sentence)
    picture = engine = ranker.shipped().picture(seen)
    said = evidence.of_captions(snapshot, sentence, hits, seen.unknown)
    added, needed = ranker.shipped().caption(seen, said)
    added = np.where(
        hits.literal, np.maximum(added, 0) + _lacking(added[hits.literal], needed + MARGIN), added
    )
    guess = guesses.guess(snapshot, sentence, hits, lambda text: _seen(snapshot, text))
    guessed = None
    if guess:
        picture = guess.picture
        guessed = ~hits.literal & (picture > 0) & (engine <= 0)
        if hits.literal.any() and guessed.any():  # what is written goes before what is guessed
            z = picture + added
            added = added + hits.literal * _lacking(z[hits.literal], z[~hits.literal].max() + MARGIN)
    written = snapshot.is_written | (hits.share > 0)
    everything = np.ones(len(snapshot), bool)
    scores = Scores(
        picture,
        (added - needed).astype(np.float32),
        written,
        everything,
        needed,
        hits.literal,
        steepness=STEEPNESS,
    )
    own = guess.words if guess else []
    unknown = [word for word in seen.unknown if word not in own] if seen.detailed is None else []
    return Found(scores, hits, unknown, own, guessed)


def _lacking(values: Floats, floor: float) -> np.float32:
    """What all the values must be raised by for the lowest to reach the floor."""
    return np.float32(max(floor - values.min(initial=floor), 0))


def _seen(snapshot: Snapshot, text: str) -> Floats:
    return ranker.shipped().picture(evidence.of_pictures(snapshot, text))


def _joined(like: Scores, words: Scores) -> Scores:
    """Words that fit can lift a photo only a little, or they would drown the likeness."""
    said = np.clip(words.caption + words.neutral, -3, 4)
    picture = like.picture + 1.5 * np.minimum(words.picture, 1)
    return replace(like, picture=picture, caption=like.caption + said, written=like.written | words.written)


def _lowered(snapshot: Snapshot, scores: Scores, phrase: str) -> Scores:
    """Lower the photos that show the phrase, and those whose caption has it."""
    shown, said = _seen(snapshot, phrase), terms.hits(snapshot, phrase).literal
    visual = snapshot.model.words
    if lemma(phrase, ENGLISH) in _PEOPLE:
        # Captions call a person many things, and "people" only a crowd: P(any) = 1 - Π (1 - P(kind)).
        columns = [visual.columns[kind] for kind in _KINDS_OF_PEOPLE if kind in visual.columns]
        nobody = snapshot.codes.apply(
            lambda codes: np.logaddexp(0, visual.log_odds(codes, columns)).sum(axis=1)
        )
        shown = 2 * np.log(np.expm1(np.minimum(nobody, 20)) + 1e-9)
        said = np.any([terms.hits(snapshot, kind).literal for kind in _KINDS_OF_PEOPLE], axis=0)
    picture = scores.picture - (3 * np.logaddexp(0, shown + 1)).astype(np.float32)
    literal = None if scores.literal is None else scores.literal & ~said & (shown < 0)
    return replace(scores, picture=picture, caption=scores.caption - np.float32(10) * said, literal=literal)
