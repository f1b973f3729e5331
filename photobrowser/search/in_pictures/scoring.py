"""What a query's scores owe to the words that were read in pictures. It all counts on the picture's side.

A picture that has the query's words stands in one of two places, and always behind a caption that has them.

- First, where the words tell it apart: a name, a number, a rare word, or words that few pictures have.
- Else last among the matches. Where the words name something to be seen, as `dog` does, only a few do.
"""

from dataclasses import replace

import numpy as np

from photobrowser.language.words import fold, is_unspaced
from photobrowser.learning.arrays import Flags, Floats, largest
from photobrowser.search import word_filters
from photobrowser.search.adjusting import RECOGNISED
from photobrowser.search.facets import paperwork
from photobrowser.search.in_pictures import asking, library
from photobrowser.search.in_pictures.asking import Asked
from photobrowser.search.in_pictures.bearers import MAX_STRAYS, Bearers, bearers_of
from photobrowser.search.query import Query
from photobrowser.search.scores import DEFAULT_BLEND, MARGIN, Scores, shown
from photobrowser.search.sentences import Found
from photobrowser.search.snapshot import Snapshot

# Both were chosen, not fitted; the second after a look at the shared photos that name what they show.
READ = 4.0  # log-odds, at least, of a picture that goes first
PAGE = 150  # letters, from which a picture is of its text rather than of what the text names


def for_words_read(snapshot: Snapshot, query: Query, found: Found) -> Found:
    if not query.sentence or not library.has_text(snapshot):
        return found
    asked = asking.asked_by(query.sentence)
    if _is_only_for_text(snapshot, query, asked, found.scores.allowed):
        asked = replace(asked, is_quoted=True)
    eligible = found.scores.allowed.copy()
    for name in found.names:
        eligible[name.refused] = False
    bearers = bearers_of(snapshot, query, asked, eligible, is_seen=found.scores.picture > 0)
    scores = _with_last(snapshot, _with_first(found.scores, bearers), bearers, asked)
    return replace(
        found,
        scores=_behind_captions(scores, bearers.first | bearers.last | bearers.strays),
        unknown=[each for each in found.unknown if not _is_among(each, bearers.words)],
        guessed=None if found.guessed is None else found.guessed & ~(bearers.first | bearers.last),
    )


def _is_only_for_text(snapshot: Snapshot, query: Query, asked: Asked, allowed: Flags) -> bool:
    """Its words are all in quotes, or it keeps to screenshots or the like. Then no photo can be drowned."""
    quoted = " ".join(each.value for each in query.filters if each.facet is word_filters.PHRASE)
    if quoted and all(word in quoted for word in asked.words):
        return True
    is_text = (library.lengths(snapshot) > 0) | paperwork.FACET.rows(snapshot, paperwork.EITHER)
    return not allowed.all() and bool(is_text[allowed].all())


def _is_among(word: str, read: frozenset[str]) -> bool:
    return fold(word) in read or (is_unspaced(word) and any(word in each for each in read))


def _with_first(scores: Scores, bearers: Bearers) -> Scores:
    rows = bearers.first
    if not rows.any():
        return scores
    others = scores.allowed & ~rows
    mixed = scores.mix(DEFAULT_BLEND)
    best = max(scores.picture[others].max(initial=0), mixed[others & ~_literal(scores)].max(initial=0))
    picture = max(READ, best + MARGIN) + _order(scores, bearers)
    return _placed(scores, rows, picture, picture + np.maximum(mixed - scores.picture, 0))


def _with_last(snapshot: Snapshot, scores: Scores, bearers: Bearers, asked: Asked) -> Scores:
    """SigLIP 2 reads too, and may take a menu of hot dogs for a dog.

    So a stray that matches without its text keeps its place only if it is no page and is clearly recognised.
    """
    if not (bearers.last | bearers.strays).any():
        return scores
    is_page = (library.lengths(snapshot) >= PAGE) | paperwork.FACET.rows(snapshot, paperwork.EITHER)
    asks_for_pages = bool(asked.carriers) or any(map(asking.is_carrier, asked.words))
    doubted = bearers.strays & ~_literal(scores) & (not asks_for_pages)
    is_seen = scores.picture > 0
    rows = (bearers.last & ~is_seen) | (doubted & ~is_page & is_seen & (scores.picture < RECOGNISED))
    order = _order(scores, bearers)
    pages = doubted & is_page
    rivals = np.flatnonzero(pages | (bearers.strays & ~is_seen))
    # A sign is more likely to be about its word than a page is.
    rows[rivals[largest(order[rivals] - order.max() * is_page[rivals], min(MAX_STRAYS, len(rivals)))]] = True
    dropped = pages & ~rows
    mixed = scores.mix(DEFAULT_BLEND)
    others = scores.allowed & ~rows & ~dropped
    ceiling = min(z[others & (z > 0)].min(initial=MARGIN) for z in (scores.picture, mixed))
    picture = ceiling * (1 + order) / (2 + order.max())
    by_caption = np.maximum(mixed - np.maximum(scores.picture, 0), 0)
    scores = _placed(scores, rows, picture, np.maximum(picture, by_caption))
    return _placed(scores, dropped, np.minimum(scores.picture, -MARGIN), np.minimum(mixed, -MARGIN))


def _order(scores: Scores, bearers: Bearers) -> Floats:
    return bearers.merit + shown(scores.picture).astype(np.float32)


def _placed(scores: Scores, rows: Flags, picture: Floats, mixed: Floats) -> Scores:
    """The rows get these scores at blend 0 and at the default. Their caption scores stay."""
    scores = replace(scores, picture=np.where(rows, picture, scores.picture).astype(np.float32))
    if not scores.written.any():
        return scores
    shift = np.zeros(len(rows), np.float32) if scores.shift is None else scores.shift
    unshifted = scores.picture + scores.caption + np.float32(scores.neutral)
    return replace(scores, shift=np.where(rows, mixed - unshifted, shift).astype(np.float32))


def _behind_captions(scores: Scores, rows: Flags) -> Scores:
    literal = _literal(scores) & scores.allowed
    if not literal.any() or not (rows & ~literal).any():
        return scores
    mixed = replace(scores, literal=None).mix(DEFAULT_BLEND)
    best = mixed[rows & ~literal].max()
    lift = best + MARGIN - mixed[literal].min()
    if lift <= 0 or best < scores.mix(DEFAULT_BLEND)[literal].min():
        return scores
    return replace(scores, caption=(scores.caption + lift * literal).astype(np.float32))


def _literal(scores: Scores) -> Flags:
    return np.zeros(len(scores.picture), bool) if scores.literal is None else scores.literal
