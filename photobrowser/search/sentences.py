"""Search by sentence: from a query to every photo's two scores."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from photobrowser.jobs import Control
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search import filters, stills
from photobrowser.search.own_words import guesses, names
from photobrowser.search.own_words.guesses import CONFIRMED, REFUSED, Guess
from photobrowser.search.own_words.names import Name
from photobrowser.search.query import Query
from photobrowser.search.ranking import evidence, ranker, unwanted
from photobrowser.search.scores import MARGIN, Scores
from photobrowser.search.similar import Likeness
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import Frame
from photobrowser.search.written import terms
from photobrowser.store import spaces

# These were all chosen, not fitted. Unless it says otherwise, each is in log-odds.
NOTHING_ASKED = 2.0  # for every photo, where a query has filters alone
STEEPNESS = 2.5  # so that the slider changes the order about as much on its way to "caption" as near that end
# Words beside a reference photo can lift a photo only a little, or they would drown the likeness.
JOINED_PICTURE_GAIN = 1.5  # a factor
JOINED_PICTURE_MAX = 1
JOINED_CAPTION_RANGE = -3, 4


@dataclass(frozen=True)
class Found:
    """A query's scores, with what the window needs to explain them."""

    scores: Scores
    hits: terms.Hits | None = None
    unknown: list[str] = field(default_factory=list)  # words that the engine cannot see in pictures
    own_words: list[str] = field(default_factory=list)  # words that were learned from the user's captions
    guessed: Flags | None = None  # the photos that match only by those
    names: list[Name] = field(default_factory=list)  # of which the user can say whether a photo shows them
    frames: Mapping[int, Frame] = field(default_factory=dict)  # by row: the best one of each video

    def without_refused(self, rows: Flags) -> Flags:
        """These rows, less those of which the user has said that they do not show one of the names."""
        left = rows.copy()
        for name in self.names:
            left[name.refused] = False
        return left


def search(
    snapshot: Snapshot,
    query: Query,
    like: Likeness | None = None,
    allowed: Flags | None = None,
    control: Control | None = None,
) -> Found:
    """With `like`, the likeness to a reference photo, the query's words count beside those.

    `allowed` are the rows that pass the query's filters and the caller's own, if the caller has either.
    """
    has_filters = bool(query.filters) or allowed is not None
    if allowed is None:
        allowed = filters.allowed(snapshot, query.filters)
    if query.sentence:
        found, by_still = _by_sentence(snapshot, query.sentence, allowed, control or Control())
        if like:
            found = _joined(snapshot, like, found, by_still)
    elif like:
        found = Found(like.scores, frames=like.frames)
    else:
        level = np.full(len(snapshot), NOTHING_ASKED if has_filters else -NOTHING_ASKED, np.float32)
        found = Found(Scores(level, level, np.zeros(len(snapshot), bool), allowed))
    scores = found.scores
    for each in query.filters:
        if each.facet.lowers:
            scores = unwanted.lowered(snapshot, scores, each.value)
    return replace(found, scores=replace(scores, allowed=scores.allowed & allowed))


def _by_sentence(snapshot: Snapshot, sentence: str, allowed: Flags, control: Control) -> tuple[Found, Floats]:
    """Also returns the picture's log-odds by still."""
    _load_pictures(snapshot)
    with ThreadPoolExecutor(2) as threads:  # the networks and the scans let go of the GIL
        for analyser in snapshot.best_engine.with_text_encoder:
            if stills.analysed_by(snapshot, snapshot.best_engine).any():
                threads.submit(snapshot.encoders.for_pictures, analyser, sentence)
        looking = threads.submit(evidence.of_pictures, snapshot, sentence, allowed)
        hits = terms.hits(snapshot, sentence)
        own = names.in_sentence(snapshot, sentence, hits.terms)
    seen = looking.result()
    control.check()
    by_still = ranker.by_still(seen)
    scores = _with_captions(snapshot, sentence, hits, seen, seen.stills.by_row(by_still))
    control.check()
    guess = guesses.guess(
        snapshot,
        sentence,
        hits,
        own,
        by_still,
        lambda text: ranker.for_text_by_still(snapshot, text, allowed),
    )
    if guess:
        by_still = guess.picture
        scores = replace(scores, picture=seen.stills.by_row(by_still))
    # A video that is found only by what is written has no moment that matched.
    frames = seen.stills.best_frames(by_still, but_for=hits.literal & (scores.picture <= 0))
    if guess is None:
        return Found(scores, hits, seen.unseen, frames=frames), by_still
    found = Found(
        _with_guess(scores, hits.literal, guess),
        hits,
        unknown=[word for word in seen.unseen if not any(word in name.typed for name in guess.learned)],
        own_words=[name.text for name in guess.learned],
        guessed=guess.guessed & ~hits.literal,
        names=guess.names,
        frames=frames,
    )
    return found, by_still


def _load_pictures(snapshot: Snapshot) -> None:
    """Only this thread can read the index at the search's revision."""
    direct = [analyser.space for analyser in snapshot.best_engine.direct]
    for space in spaces.projections(snapshot.model), spaces.codes(snapshot.model), *direct:
        stills.vectors(snapshot, space)


def _with_captions(
    snapshot: Snapshot, sentence: str, hits: terms.Hits, seen: evidence.PictureEvidence, picture: Floats
) -> Scores:
    written = snapshot.is_written | (hits.share > 0)
    rows = np.flatnonzero(written)
    columns = evidence.of_captions(snapshot, sentence, hits, seen.unknown, rows, ranker.unweighted(seen))
    odds = ranker.caption(seen, columns, picture[rows])
    # A caption that has every word matches by itself.
    added = odds.added
    literal = np.flatnonzero(hits.literal[rows])
    added[literal] = np.maximum(added[literal], 0) + _lacking(added[literal], odds.needed + MARGIN)
    caption = np.full(len(snapshot), -odds.needed, np.float32)
    caption[rows] = added - odds.needed
    allowed = np.ones(len(snapshot), bool)
    return Scores(picture, caption, written, allowed, odds.needed, hits.literal, steepness=STEEPNESS)


def _with_guess(scores: Scores, literal: Flags, guess: Guess) -> Scores:
    """What is written goes first, then what is confirmed, and then what is guessed."""
    literal = literal & ~guess.refused
    confirmed = guess.confirmed & ~literal
    added = scores.caption + scores.neutral
    added = np.where(confirmed, np.maximum(added, 0), np.where(guess.refused, REFUSED, added))
    picture = np.where(guess.refused, np.minimum(scores.picture, REFUSED), scores.picture)
    best = float((picture + added)[~literal & ~confirmed].max(initial=0))
    picture = picture + confirmed * _lacking(picture[confirmed], max(best + MARGIN, CONFIRMED))
    if confirmed.any() or guess.guessed.any():
        z = picture + added
        added = added + literal * _lacking(z[literal], z[~literal].max(initial=0) + MARGIN)
    return replace(
        scores,
        picture=picture.astype(np.float32),
        caption=(added - scores.neutral).astype(np.float32),
        literal=literal | confirmed,
    )


def _lacking(values: Floats, floor: float) -> np.float32:
    """What all the values must be raised by for the lowest to reach the floor."""
    return np.float32(max(floor - values.min(initial=floor), 0))


def _joined(snapshot: Snapshot, like: Likeness, found: Found, by_still: Floats) -> Found:
    """In a video, the same frame must be alike and fit the words."""
    every = stills.stills_of(snapshot)
    words = found.scores
    corrections = words.picture - every.by_row(by_still)  # what the user has confirmed or refused
    by_words = np.concatenate([words.picture, (by_still + every.spread(corrections))[len(snapshot) :]])
    z = like.by_still + JOINED_PICTURE_GAIN * np.minimum(by_words, JOINED_PICTURE_MAX)
    scores = replace(
        like.scores,
        picture=every.by_row(z),
        caption=like.scores.caption + np.clip(words.caption + words.neutral, *JOINED_CAPTION_RANGE),
        written=like.scores.written | words.written,
    )
    return replace(found, scores=scores, frames=every.best_frames(z))
