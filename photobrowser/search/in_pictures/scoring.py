"""What a query's scores owe to the words that were read in pictures. It all counts on the picture's side.

Strong matches go first. Weak ones go last among the matches, and so do a few of the mentions.
All stay behind a caption that has the words.
"""

from dataclasses import replace

import numpy as np

from photobrowser.language.words import fold, is_unspaced
from photobrowser.learning.arrays import Flags, Floats, largest
from photobrowser.search import word_filters
from photobrowser.search.facets import paperwork
from photobrowser.search.in_pictures import asking, lookup
from photobrowser.search.in_pictures.asking import TextQuery
from photobrowser.search.in_pictures.matching import TextMatches, match
from photobrowser.search.query import Query
from photobrowser.search.ranking.adjusting import RECOGNISED
from photobrowser.search.scores import DEFAULT_BLEND, MARGIN, Scores, shown
from photobrowser.search.sentences import Found
from photobrowser.search.snapshot import Snapshot

# These were chosen, not fitted, and checked on the even-numbered pictures and on rendered menus.
STRONG_MATCH = 4.0  # log-odds, at least
MAX_MENTIONS = 3  # among the matches
MIN_PAGE_LETTERS = 150  # from which a picture is of its text rather than of what the text names


def for_words_read(snapshot: Snapshot, query: Query, found: Found) -> Found:
    if not query.sentence or not lookup.has_text(snapshot):
        return found
    asked = asking.asked_by(query.sentence)
    if _is_only_for_text(snapshot, query, asked, found.scores.allowed):
        asked = replace(asked, is_explicit=True)
    eligible = found.without_refused(found.scores.allowed)
    matches = match(snapshot, query, asked, eligible, is_seen=found.scores.picture > 0)
    return replace(
        found,
        scores=_with_matches(snapshot, found.scores, asked, matches),
        unknown=[each for each in found.unknown if not _is_among(each, matches.words)],
        guessed=None if found.guessed is None else found.guessed & ~(matches.strong | matches.weak),
    )


def _with_matches(snapshot: Snapshot, scores: Scores, asked: TextQuery, matches: TextMatches) -> Scores:
    every = matches.strong | matches.weak | matches.mentions
    if not every.any():
        return scores
    order = matches.quality + shown(scores.picture).astype(np.float32)
    unseen = matches.weak & (scores.picture <= 0)
    scores = _put_first(scores, matches.strong, order)
    kept, dropped = _judge_mentions(snapshot, scores, asked, matches.mentions, order)
    scores = _put_below_cut_off(scores, dropped)
    scores = _put_last(scores, unseen | kept, order)
    return _behind_captions(scores, every)


def _is_only_for_text(snapshot: Snapshot, query: Query, asked: TextQuery, allowed: Flags) -> bool:
    """Its words are all in quotes, or it keeps to screenshots or the like. Then no photo can be drowned."""
    quoted = " ".join(each.value for each in query.filters if each.facet is word_filters.PHRASE)
    if quoted and all(word in quoted for word in asked.words):
        return True
    if allowed.all():
        return False
    is_text = (lookup.lengths(snapshot) > 0) | paperwork.FACET.rows(snapshot, paperwork.EITHER)
    return bool(is_text[allowed].all())


def _is_among(word: str, read: frozenset[str]) -> bool:
    return fold(word) in read or (is_unspaced(word) and any(word in each for each in read))


def _put_first(scores: Scores, rows: Flags, order: Floats) -> Scores:
    if not rows.any():
        return scores
    others = scores.allowed & ~rows
    mixed = scores.mix(DEFAULT_BLEND)
    best = max(scores.picture[others].max(initial=0), mixed[others & ~_literal(scores)].max(initial=0))
    picture = max(STRONG_MATCH, best + MARGIN) + order
    return _with_scores(scores, rows, picture, picture + np.maximum(mixed - scores.picture, 0))


def _judge_mentions(
    snapshot: Snapshot, scores: Scores, asked: TextQuery, mentions: Flags, order: Floats
) -> tuple[Flags, Flags]:
    """Those that go last, and those that are no matches. The others stay as they are.

    SigLIP 2 reads too, and may take a menu of hot dogs for a dog. So a mention that matches without its text
    keeps its rank only if it is no page and is clearly recognised, or if pages are what is searched for.
    """
    is_paperwork = paperwork.FACET.rows(snapshot, paperwork.EITHER)
    is_page = is_paperwork | (lookup.lengths(snapshot) >= MIN_PAGE_LETTERS)
    is_seen = scores.picture > 0
    asks_for_pages = bool(asked.surfaces) or any(map(asking.is_surface, asked.words))
    doubted = mentions & is_seen & ~_literal(scores) & (not asks_for_pages)
    last = doubted & ~is_page & (scores.picture < RECOGNISED)

    rows = np.flatnonzero((mentions & ~is_seen) | (doubted & is_page))
    signs_first = order[rows] - order.max() * is_page[rows]  # a page is seldom about one of its words
    last[rows[largest(signs_first, min(len(rows), MAX_MENTIONS))]] = True
    return last, doubted & is_page & ~last


def _put_last(scores: Scores, rows: Flags, order: Floats) -> Scores:
    """Between the cut-off and the lowest of the other matches, unless their captions lift them."""
    if not rows.any():
        return scores
    mixed = scores.mix(DEFAULT_BLEND)
    others = scores.allowed & ~rows
    ceiling = min(z[others & (z > 0)].min(initial=MARGIN) for z in (scores.picture, mixed))
    picture = ceiling * (1 + order) / (2 + order.max())
    by_caption = np.maximum(mixed - np.maximum(scores.picture, 0), 0)
    return _with_scores(scores, rows, picture, np.maximum(picture, by_caption))


def _put_below_cut_off(scores: Scores, rows: Flags) -> Scores:
    if not rows.any():
        return scores
    mixed = scores.mix(DEFAULT_BLEND)
    return _with_scores(scores, rows, np.minimum(scores.picture, -MARGIN), np.minimum(mixed, -MARGIN))


def _with_scores(scores: Scores, rows: Flags, picture: Floats, mixed: Floats) -> Scores:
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
