"""What a query's scores owe to where the photos were taken. It all counts on the caption's side."""

from dataclasses import replace

import numpy as np

from photobrowser.language.words import words
from photobrowser.learning.arrays import Flags
from photobrowser.search import sentences
from photobrowser.search.ranking import adjusting, ranker
from photobrowser.search.scores import DEFAULT_BLEND, MARGIN, Scores
from photobrowser.search.sentences import Found
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import by_name, known
from photobrowser.search.where.interpreting import Interpretation, probably_in, taken_in, verbatim
from photobrowser.search.where.known import Level
from photobrowser.search.where.mentions import Mention, Sureness

# These were chosen, not fitted. Each is in log-odds, for a photo that was taken in a place that is asked for.
TAKEN_THERE = 6.0  # its caption score at least, where the query is only the place's name
PERHAPS_MEANT = 1.0  # the same, where that is an ordinary word too
WITH_OTHER_WORDS = 0.5  # added to it in a longer query; less than any caption needs to match by itself


def for_places(snapshot: Snapshot, meant: Interpretation, found: Found) -> Found:
    if not meant.mentions or not meant.query.sentence:
        return found
    if meant.is_alone:
        found = _alone(snapshot, meant.mentions, found)
    else:
        found = _among_words(snapshot, meant, found)
    typed = [word for each in meant.mentions for word in words(each.typed)]
    scores = found.scores
    place_words = len(typed) + 1 if meant.is_alone else len(typed)  # alone, it may have a preposition
    if len(words(meant.query.text)) > place_words:  # it may be some photo's caption
        exact = verbatim(snapshot, meant.query) & scores.allowed
        scores = adjusting.before(scores, exact, scores.allowed & ~exact)
    unknown = [] if meant.is_alone else [word for word in found.unknown if word not in typed]
    return replace(found, scores=scores, unknown=unknown)


def _alone(snapshot: Snapshot, asked: tuple[Mention, ...], found: Found) -> Found:
    places = known.of(snapshot)
    scores = found.scores
    there = found.without_refused(taken_in(snapshot, asked))
    probable = found.without_refused(probably_in(snapshot, asked)) & ~there
    if any(each.is_ordinary and each.sureness < Sureness.SURELY for each in asked):
        scores = _with_probable(_matching(scores, there, PERHAPS_MEANT), there, probable)
        return _unguessed(found, scores, there | probable)
    said = np.any([by_name.rows_naming(snapshot, each) for each in asked], axis=0)
    is_sure = all(each.sureness == Sureness.SURELY for each in asked)
    if scores.literal is not None and not any(each.is_ordinary for each in asked):
        said |= scores.literal
    scores = _matching(scores, said, MARGIN)
    scores = _matching(scores, there, max(TAKEN_THERE, float(scores.caption[said].max(initial=0))))
    scores = _with_probable(scores, there | said, probable & ~said)
    named = there | said | probable
    scores = replace(scores, literal=named)
    # A landmark is seen from other places too, and its photos need not all have it written.
    towns = [place for each in asked for place in each.places]
    is_landmark = not is_sure or any(each.level == Level.LOCATION for each in towns)
    ruled_out = np.zeros(len(snapshot), bool) if is_landmark else places.elsewhere(towns) & ~named
    if is_sure and not towns and any(each.trips for each in asked):
        ruled_out = ~named  # a trip's photos are all known
    scores = adjusting.without(scores, ruled_out)
    if found.own_words:
        return _unguessed(found, scores, named | ruled_out)
    if not named.any() or np.median(scores.picture[named]) < adjusting.RECOGNISED:
        scores = adjusting.without_pictures(scores, ~named)  # to an engine, any fjord is Norway
    return replace(found, scores=scores)


def _among_words(snapshot: Snapshot, meant: Interpretation, found: Found) -> Found:
    scores = found.scores
    for each in meant.mentions:
        # With still other words, or some that lower, the landmark is not all that a picture must show.
        is_all = set(words(meant.query.sentence)) <= set(words(each.landmark))
        if is_all and each not in meant.doubtful and not any(f.facet.lowers for f in meant.query.filters):
            scores = _with_landmark(snapshot, each, scores)
    if not meant.rest and (of_trips := [each for each in meant.doubtful if each.trips]):
        scores = _matching(scores, taken_in(snapshot, of_trips), PERHAPS_MEANT)
    if meant.doubtful and meant.rest:
        there = taken_in(snapshot, meant.doubtful) | probably_in(snapshot, meant.doubtful)
        lowering = tuple(each for each in meant.query.filters if each.facet.lowers)
        other = sentences.search(
            snapshot,
            replace(meant.query, sentence=meant.rest, filters=lowering),
            allowed=there & scores.allowed,
        ).scores
        is_better = there & (other.mix(DEFAULT_BLEND) > scores.mix(DEFAULT_BLEND))
        assert scores.literal is not None and other.literal is not None
        scores = replace(
            scores,
            picture=np.where(is_better, other.picture, scores.picture),
            caption=np.where(
                is_better, other.caption + np.float32(other.neutral - scores.neutral), scores.caption
            ),
            literal=scores.literal | (there & other.literal),
        )
    there = taken_in(snapshot, meant.mentions)
    scores = replace(
        scores, caption=scores.caption + np.float32(WITH_OTHER_WORDS) * there, written=scores.written | there
    )
    return replace(found, scores=scores)


def _with_landmark(snapshot: Snapshot, mention: Mention, scores: Scores) -> Scores:
    """No photo of London shows an eye, but some look more like the "London Eye" than like London."""

    if adjusting.time_named(mention.landmark.replace(mention.parts[-1], "").strip()):
        return scores
    whole = ranker.for_text(snapshot, mention.landmark)
    is_landmark = whole > np.maximum(ranker.for_text(snapshot, mention.parts[-1]), adjusting.RECOGNISED)
    return replace(scores, picture=np.where(is_landmark, np.maximum(whole, scores.picture), scores.picture))


def _with_probable(scores: Scores, sure: Flags, probable: Flags) -> Scores:
    return adjusting.before(_matching(scores, probable, MARGIN), sure, probable)


def _matching(scores: Scores, rows: Flags, floor: float) -> Scores:
    """These rows match by their caption score, which is at least the floor."""
    return replace(
        scores,
        caption=np.where(rows, np.maximum(scores.caption, np.float32(floor)), scores.caption),
        written=scores.written | rows,
        literal=rows if scores.literal is None else scores.literal | rows,
    )


def _unguessed(found: Found, scores: Scores, certain: Flags) -> Found:
    return replace(found, scores=scores, guessed=None if found.guessed is None else found.guessed & ~certain)
