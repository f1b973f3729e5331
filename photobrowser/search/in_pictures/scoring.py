"""What a query's scores owe to the words that were read in pictures. It all counts on the picture's side.

A picture that has the query's words stands in one of two places, and always behind a caption that has them.

- First, where the words tell it apart: a name, a number, a rare word, or words that few pictures have.
- Else last among the matches. Where the words name something to be seen, as `dog` does, only a few do.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from photobrowser.language import runs
from photobrowser.language.lemmas import ENGLISH, is_english_name, is_in_dictionary, lemma
from photobrowser.language.words import fold, is_unspaced, tokens, words
from photobrowser.learning.arrays import Flags, Floats, largest
from photobrowser.search import evidence, ranker, reading, word_filters, word_parts
from photobrowser.search.adjusting import RECOGNISED
from photobrowser.search.facets import paperwork
from photobrowser.search.in_pictures import asking, library
from photobrowser.search.in_pictures.asking import Asked
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.query import Query
from photobrowser.search.scores import DEFAULT_BLEND, MARGIN, Scores, shown
from photobrowser.search.sentences import Found
from photobrowser.search.snapshot import Phrase, Snapshot

# These were chosen on the even-numbered personal photos and pictures with text, and on rendered menus.
FEW = 12  # pictures; an ordinary word that more of them have tells none apart
MAX_STRAYS = 3  # pictures that match only by naming what is to be seen
MIN_DIGITS = 3  # of a number that tells a picture apart
MIN_QUOTATION = 3  # words in sequence that do so, whichever they are
READ = 4.0  # log-odds, at least, of a picture that goes first
PAGE = 150  # letters, from which a picture is of its text rather than of what the text names
MAX_RESTS = 2  # parts of a sentence that are searched for again; each costs a scan of all pictures
# The fast engine knows none of these words, but the library knows which of its photos are such things.
_PAPERWORK = {
    "screenshot": paperwork.SCREENSHOT,
    **dict.fromkeys(("document", "invoice", "receipt"), paperwork.DOCUMENT),
}


@dataclass(frozen=True)
class Word:
    """One of those that are asked for. The arrays are by row."""

    text: str
    is_read: Flags
    is_whole: Flags  # neither misread nor a fragment
    is_written: Flags  # in a caption or a name
    is_sight: bool
    is_rare: bool


@dataclass(frozen=True)
class Bearers:
    """The pictures that have what is asked for. None is in two groups."""

    first: Flags
    last: Flags
    strays: Flags  # they only name a thing to be seen
    merit: Floats  # the order within each group, before the picture's own score


def for_words_read(snapshot: Snapshot, query: Query, found: Found) -> Found:
    if not query.sentence or not library.has_text(snapshot):
        return found
    asked = asking.asked_by(query.sentence)
    if _is_only_for_text(snapshot, query, asked, found.scores.allowed):
        asked = replace(asked, is_quoted=True)
    every = [_word(snapshot, each) for each in asked.words]
    read = {fold(part) for each in every if each.is_read.any() for part in words(each.text)}
    verbatim = _verbatim(snapshot, query, asked)
    if not read and not verbatim.any():
        return found
    eligible = found.scores.allowed.copy()
    for name in found.names:
        eligible[name.refused] = False
    bearers = _bearers(snapshot, query, asked, every, verbatim & eligible, eligible)
    scores = _with_last(snapshot, _with_first(found.scores, bearers), bearers, asked)
    placed = bearers.first | bearers.last | bearers.strays
    if placed.any() and (asked.is_quoted or verbatim.any()):
        read |= {fold(each) for each in words(query.sentence) if not asking.is_carrier(each)}
    return replace(
        found,
        scores=_behind_captions(scores, placed),
        unknown=[each for each in found.unknown if not _is_among(each, read)],
        guessed=None if found.guessed is None else found.guessed & ~(bearers.first | bearers.last),
    )


def _is_only_for_text(snapshot: Snapshot, query: Query, asked: Asked, allowed: Flags) -> bool:
    """Its words are all in quotes, or it keeps to screenshots or the like. Then no photo can be drowned."""
    quoted = " ".join(each.value for each in query.filters if each.facet is word_filters.PHRASE)
    if quoted and all(word in quoted for word in asked.words):
        return True
    is_text = (library.lengths(snapshot) > 0) | paperwork.FACET.rows(snapshot, paperwork.EITHER)
    return not allowed.all() and bool(is_text[allowed].all())


def _word(snapshot: Snapshot, text: str) -> Word:
    fits = np.max([library.fits(snapshot, form) for form in asking.forms(text)], axis=0)
    is_read = fits >= Fit.NEAR
    is_sight = _is_sight(snapshot, text, may_translate=bool(is_read.any()))
    (written,) = snapshot.find([Phrase(tokens(words(text)))])
    is_rare = not is_sight and _is_rare(snapshot, text)
    return Word(text, is_read, fits == Fit.WHOLE, written.anywhere, is_sight, is_rare)


def _is_sight(snapshot: Snapshot, word: str, may_translate: bool) -> bool:
    """With the detailed engine, `Hund` and `犬` are too."""
    engine = snapshot.engines[-1]
    readers = evidence.text_readers(engine)
    if may_translate and readers and snapshot.has_had(engine).any():
        word = reading.in_english(snapshot.encoders, readers[-1], word)
    return word_parts.is_sight(snapshot, word)


def _is_rare(snapshot: Snapshot, word: str) -> bool:
    if digits := sum(map(str.isdigit, word)):
        return digits >= MIN_DIGITS or not word.isdigit()
    if is_unspaced(word) or runs.zipf(fold(word)) >= runs.GRAMMAR:
        return False
    if is_in_dictionary(word, ENGLISH):
        return is_english_name(word) or not runs.zipf(fold(word))
    return not any(is_in_dictionary(word, each) for each in snapshot.languages)


def _is_among(word: str, read: set[str]) -> bool:
    return fold(word) in read or (is_unspaced(word) and any(word in each for each in read))


def _verbatim(snapshot: Snapshot, query: Query, asked: Asked) -> Flags:
    """All the words in sequence, also where some were taken for a filter, as in "Life without limits"."""
    forms = dict.fromkeys([asked.phrase, query.sentence, query.text] if asked.words else [query.text])
    found = np.zeros(len(snapshot), bool)
    for each in forms:
        if len(words(each)) > 1:
            found |= library.stands(snapshot, each)
    return found


def _bearers(
    snapshot: Snapshot, query: Query, asked: Asked, every: list[Word], verbatim: Flags, eligible: Flags
) -> Bearers:
    nowhere = np.zeros(len(snapshot), bool)
    complete = verbatim.copy()
    if every:
        has_all = np.all([each.is_read | each.is_written for each in every], axis=0)
        complete |= has_all & np.any([each.is_read for each in every], axis=0) & eligible
    is_about_sights = not asked.is_quoted and any(each.is_sight for each in every)
    telling = _telling(asked, every, complete, verbatim, is_about_sights)
    is_carried = nowhere
    if asked.carriers and complete.any():
        is_carried = complete & _is_on(snapshot, asked.carriers, is_about_sights)
        if is_carried.any():
            telling = is_carried | (telling & verbatim)
    partly = _with_rest_seen(snapshot, asked, every, eligible & ~complete)
    wanted = ~_shows_unwanted(snapshot, query) if (complete | partly).any() else nowhere
    others = complete & wanted & ~telling
    is_stray = is_about_sights and not any(each.is_rare and each.is_read.any() for each in every)
    whole = np.mean([each.is_whole for each in every], axis=0) if every else nowhere
    return Bearers(
        first=(telling | partly) & wanted,
        last=nowhere if is_stray else others,
        strays=others if is_stray else nowhere,
        merit=np.sum([complete, is_carried, verbatim, whole], axis=0, dtype=np.float32),
    )


def _telling(asked: Asked, every: list[Word], complete: Flags, verbatim: Flags, has_sights: bool) -> Flags:
    """Those of the pictures with all the words that are told apart by them."""
    if asked.is_quoted or (not has_sights and np.count_nonzero(complete) <= FEW):
        return complete
    telling = np.zeros_like(complete)
    for each in every:
        if each.is_rare:
            telling |= complete & (each.is_read if np.count_nonzero(each.is_read) <= FEW else each.is_whole)
    count = len(asked.words) + len(asked.carriers)
    if count >= MIN_QUOTATION or (count > 1 and np.count_nonzero(verbatim) <= MAX_STRAYS):
        telling |= verbatim
    return telling


def _is_on(snapshot: Snapshot, carriers: tuple[str, ...], has_sights: bool) -> Flags:
    """A receipt looks like one, or says that it is. But a chat with both words is no "birthday card"."""
    found = _seen(snapshot, " ".join(carriers)) > 0
    if not has_sights:
        found |= np.all([library.stands(snapshot, each) for each in carriers], axis=0)
    if kind := _PAPERWORK.get(lemma(" ".join(carriers), ENGLISH)):
        found |= paperwork.FACET.rows(snapshot, kind)
    return found


def _with_rest_seen(snapshot: Snapshot, asked: Asked, every: list[Word], among: Flags) -> Flags:
    """For `bus 197` or `adidas shirt`: a rare word was read, and the picture shows what the others say."""
    found = np.zeros(len(snapshot), bool)
    rare = [each.is_whole for each in every if each.is_rare]
    if asked.is_quoted or not rare:
        return found
    rows = np.flatnonzero(among & np.any(rare, axis=0))
    is_left = np.array([(each.is_sight | ~(each.is_read | each.is_written))[rows] for each in every]).T
    counts = Counter(map(tuple, is_left.tolist()))
    for left in sorted(counts, key=lambda each: (sum(each), -counts[each]))[:MAX_RESTS]:
        rest = [each for each, is_in in zip(every, left, strict=True) if is_in]
        if not any(each.is_rare for each in rest):  # no picture shows a name or a number
            alike = rows[(is_left == left).all(axis=1)]
            found[alike] = (
                _seen(snapshot, " ".join([*(each.text for each in rest), *asked.carriers]))[alike] > 0
            )
    return found


def _shows_unwanted(snapshot: Snapshot, query: Query) -> Flags:
    shows = np.zeros(len(snapshot), bool)
    for each in query.filters:
        if each.facet.lowers:
            shows |= _seen(snapshot, each.value) > 0
    return shows & ~library.stands(snapshot, query.text) if shows.any() else shows


def _seen(snapshot: Snapshot, text: str) -> Floats:
    return ranker.picture(evidence.of_pictures(snapshot, text))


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
