"""Which pictures have what a sentence asks for, and whether that tells them apart."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from photobrowser.language import runs
from photobrowser.language.lemmas import ENGLISH, is_english_name, is_in_dictionary, lemma
from photobrowser.language.words import fold, is_unspaced, tokens, words
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search import evidence, ranker, reading, word_parts
from photobrowser.search.facets import paperwork
from photobrowser.search.in_pictures import asking, library
from photobrowser.search.in_pictures.asking import Asked
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.query import Query
from photobrowser.search.snapshot import Phrase, Snapshot

# These were chosen, not fitted, and checked on the even-numbered pictures and on rendered menus.
FEW = 12  # pictures; an ordinary word that more of them have tells none apart
MAX_STRAYS = 3  # pictures that match only by naming what is to be seen
MIN_DIGITS = 3  # of a number that tells a picture apart
MIN_QUOTATION = 3  # words in sequence that do so, whichever they are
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
    strays: Flags  # they only name a thing to be seen, or lack one of the words
    merit: Floats  # the order within each group, before the picture's own score
    words: frozenset[str]  # folded: those of the sentence that were read, or served in finding these


def bearers_of(snapshot: Snapshot, query: Query, asked: Asked, eligible: Flags, is_seen: Flags) -> Bearers:
    """`is_seen` are the pictures that match without their text."""
    every = [_word(snapshot, each) for each in asked.words]
    verbatim = _verbatim(snapshot, query, asked) & eligible
    complete = verbatim | (_with_all(every) & eligible) if every else verbatim
    has_sights = not asked.is_quoted and any(each.is_sight for each in every)
    telling = _telling(asked, every, complete, verbatim, has_sights)
    is_carried = np.zeros_like(eligible)
    if asked.carriers and complete.any():
        is_carried = complete & _is_on(snapshot, asked.carriers, has_sights)
        if is_carried.any():
            telling = is_carried | (telling & verbatim)
    first = telling | _with_rest_seen(snapshot, asked, every, eligible & ~complete)
    others = complete & ~telling
    are_strays = has_sights and not any(each.is_rare and each.is_read.any() for each in every)
    last = others & (not are_strays)
    strays = (others & are_strays) | _with_all_but_one(every, eligible & ~is_seen & ~first & ~last)
    is_any = bool((first | last | strays).any())
    wanted = ~_shows_unwanted(snapshot, query) if is_any else eligible
    whole = sum(each.is_whole for each in every) / max(len(every), 1)
    served = [each.text for each in every if each.is_read.any()]
    if is_any and (asked.is_quoted or verbatim.any()):
        served += [each for each in words(query.sentence) if not asking.is_carrier(each)]
    if is_any:
        served += [each for each in asked.carriers if _is_known_carrier(snapshot, each)]
    return Bearers(
        first & wanted,
        last & wanted,
        strays & wanted,
        merit=(np.sum([complete, is_carried, verbatim], axis=0) + whole).astype(np.float32),
        words=frozenset(fold(part) for each in served for part in words(each)),
    )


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


def _verbatim(snapshot: Snapshot, query: Query, asked: Asked) -> Flags:
    """All the words in sequence, also where some were taken for a filter, as in "Life without limits"."""
    forms = dict.fromkeys([asked.phrase, query.sentence, query.text] if asked.words else [query.text])
    found = np.zeros(len(snapshot), bool)
    for each in forms:
        if len(words(each)) > 1:
            found |= library.stands(snapshot, each)
    return found


def _with_all(every: list[Word]) -> Flags:
    """Some may be in its caption instead."""
    has_all = np.all([each.is_read | each.is_written for each in every], axis=0)
    found: Flags = has_all & np.any([each.is_read for each in every], axis=0)
    return found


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


def _is_known_carrier(snapshot: Snapshot, word: str) -> bool:
    return lemma(word, ENGLISH) in _PAPERWORK or bool(library.stands(snapshot, word).any())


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


def _with_all_but_one(every: list[Word], among: Flags) -> Flags:
    """The reader misses words, and `samsung store` should find the name where no engine sees a store."""
    if len(every) < 2:
        return np.zeros_like(among)
    lacks = [~(each.is_read | each.is_written) for each in every]
    # A rare word says as much as two ordinary ones, and so it may not be the one that is lacking.
    missed = np.sum([lack * (1 + each.is_rare) for each, lack in zip(every, lacks, strict=True)], axis=0)
    told = np.sum([each.is_whole * (0 if each.is_sight else 1 + each.is_rare) for each in every], axis=0)
    found: Flags = among & (missed == 1) & (told >= 2)
    return found if np.count_nonzero(found) <= FEW else np.zeros_like(among)


def _shows_unwanted(snapshot: Snapshot, query: Query) -> Flags:
    shows = np.zeros(len(snapshot), bool)
    for each in query.filters:
        if each.facet.lowers:
            shows |= _seen(snapshot, each.value) > 0
    return shows & ~library.stands(snapshot, query.text) if shows.any() else shows


def _seen(snapshot: Snapshot, text: str) -> Floats:
    return ranker.picture(evidence.of_pictures(snapshot, text))
