"""What a query's scores owe to how it was typed, beyond what the ranker weighs."""

from dataclasses import replace

import numpy as np

from photobrowser.language.lemmas import ENGLISH, content_words
from photobrowser.learning.arrays import Flags, Floats, evenly_spaced
from photobrowser.search.facets import times_of_year
from photobrowser.search.facets.times_of_year import TimeOfYear
from photobrowser.search.own_words import everyday, looks
from photobrowser.search.scores import MARGIN, Scores
from photobrowser.search.sentences import Found
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import word_parts

# These were chosen, not fitted.
TAKEN_THEN = 1.0  # log-odds, for a photo of the season or feast that is searched for
MAX_OF_A_SEASON = 24  # photos; a quarter of a larger library would drown those that look like the season
RECOGNISED = 2.5  # log-odds of the median photo that bears a name, from which the engine knows its look


def time_named(sentence: str) -> TimeOfYear | None:
    """The season or feast that is all that the sentence asks for. A month is not: "June" may be a name."""
    time = times_of_year.named(" ".join(content_words(sentence, ENGLISH))) or times_of_year.named(sentence)
    return time if time and time.kind != "month" else None


def season_left_out(snapshot: Snapshot, sentence: str, allowed: Flags) -> str | None:
    """The season that is searched for, where too many photos were taken in it for all to be matches."""
    time = time_named(sentence)
    if time is None or time.kind != "season":
        return None
    count = np.count_nonzero(times_of_year.taken_in(snapshot, time) & allowed)
    return time.name if count > MAX_OF_A_SEASON else None


def for_time_of_year(snapshot: Snapshot, sentence: str, found: Found) -> Found:
    """A bare `Christmas` or `summer` can be seen or written, and also finds photos that were taken then."""
    time = time_named(sentence)
    scores = found.scores
    if time is None or scores.literal is None:
        return found
    taken = times_of_year.taken_in(snapshot, time) & scores.allowed
    taken = found.without_refused(taken)  # a dog may be called Summer
    if not taken.any():
        return found
    all_match = season_left_out(snapshot, sentence, scores.allowed) is None
    scores = replace(
        scores,
        caption=scores.caption + np.float32(TAKEN_THEN) * taken,
        written=scores.written | taken,
        literal=scores.literal | taken if all_match else scores.literal,
    )
    return replace(found, scores=scores, unknown=[] if all_match else found.unknown)


def for_parts_of_words(found: Found) -> Found:
    """Whole words go before parts of words, and a mere part brings no matches by picture."""
    hits = found.hits
    if hits is None:
        return found
    scores = before(found.scores, hits.whole, hits.literal & ~hits.whole)
    unknown = [word for word in found.unknown if word not in hits.fragments]
    if hits.is_file_name or (hits.fragments and hits.literal.any()):
        return replace(found, scores=without(scores, ~hits.literal), unknown=[], guessed=None)
    return replace(found, scores=scores, unknown=unknown)


def for_names(snapshot: Snapshot, found: Found) -> Found:
    """To an engine any peak is Annapurna, and any street Islington. So pictures alone do not match a name of
    the library's, unless the engine recognises the photos that bear it, as it does Mount Fuji.
    """
    hits = found.hits
    scores = found.scores
    if hits is None or scores.literal is None or found.own_words or not hits.whole.any():
        return found
    others = ~scores.literal
    if not (scores.picture[others] > 0).any() or np.median(scores.picture[hits.whole]) >= RECOGNISED:
        return found
    if not all(word_parts.is_name(snapshot, term.word) for term in hits.terms):
        return found
    examples = evenly_spaced(np.flatnonzero(hits.whole), looks.MAX_EXAMPLES)
    if everyday.rank(snapshot, " ".join(term.word for term in hits.terms), examples) is not None:
        return found  # an everyday word of another language
    return replace(found, scores=without_pictures(scores, others))


def before(scores: Scores, first: Flags, later: Flags) -> Scores:
    """Ranks the `first` rows above the `later` ones, from the default blend to the caption's end."""
    if not first.any() or not later.any():
        return scores
    sides = (scores.caption, scores.caption + scores.picture)
    lift = max(_excess(z[later], z[first].min() - MARGIN) for z in sides)
    return replace(scores, caption=scores.caption + lift * first)


def without(scores: Scores, rows: Flags) -> Scores:
    """Lowers the rows until they match at no blend. They keep their order on each side."""
    excess = _excess(scores.caption[rows], -max(scores.neutral, MARGIN))
    return replace(without_pictures(scores, rows), caption=scores.caption - rows * excess)


def without_pictures(scores: Scores, rows: Flags) -> Scores:
    """Lowers the rows until none matches by its picture."""
    return replace(scores, picture=scores.picture - rows * _excess(scores.picture[rows], -MARGIN))


def _excess(values: Floats, ceiling: float) -> np.float32:
    """What all the values must be lowered by for the highest to be at the ceiling."""
    return np.float32(values.max(initial=ceiling) - ceiling)
