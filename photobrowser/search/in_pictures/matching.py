"""Which pictures have the words of a query, in three groups by how much that says about them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma
from photobrowser.language.words import fold, words
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search.facets import paperwork
from photobrowser.search.in_pictures import asking, lookup, query_words
from photobrowser.search.in_pictures.asking import TextQuery
from photobrowser.search.in_pictures.query_words import QueryWord
from photobrowser.search.query import Query
from photobrowser.search.ranking import ranker
from photobrowser.search.snapshot import Snapshot

# These were chosen, not fitted, and checked on the even-numbered pictures and on rendered menus.
FEW = 12  # pictures, about as many as the window shows at once
MAX_WITH_A_PAIR = 3  # pictures; two words in sequence that more have, such as "hot dog", single none out
MIN_QUOTATION = 3  # words in sequence that single a picture out, however many have them
# The fast engine knows none of these words, but the library knows which of its photos are such things.
_PAPERWORK = {
    "screenshot": paperwork.SCREENSHOT,
    **dict.fromkeys(("document", "invoice", "receipt"), paperwork.DOCUMENT),
}


@dataclass(frozen=True)
class TextMatches:
    """By row. No picture is in two groups."""

    strong: Flags  # the words single them out
    weak: Flags  # many others have the words too, or they lack one
    mentions: Flags  # they only name what a photo could show, as a menu of hot dogs does
    quality: Floats  # the order within each group, before the picture's own score
    words: frozenset[str]  # folded: those of the sentence that served in finding these


def match(snapshot: Snapshot, query: Query, asked: TextQuery, eligible: Flags, is_seen: Flags) -> TextMatches:
    """`is_seen` are the pictures that match without their text."""
    every = [query_words.look_up(snapshot, each) for each in asked.words]
    is_for_a_thing = not asked.is_explicit and any(each.is_visible for each in every)
    verbatim = eligible & _has_phrase(snapshot, query, asked)
    complete = verbatim | _with_all_words(every, eligible)
    on_surface = _on_surface(snapshot, asked, complete, is_for_a_thing)

    strong = _singled_out(asked, every, complete, verbatim, is_for_a_thing)
    if on_surface.any():
        strong = on_surface | (strong & verbatim)
    strong = strong | _with_rest_seen(snapshot, asked, every, eligible & ~complete)
    has_rare_word = any(each.is_rare and each.is_read.any() for each in every)
    mentions = complete & ~strong & (is_for_a_thing and not has_rare_word)
    nearly = _with_all_but_one(every, eligible & ~is_seen)
    weak = (complete | nearly) & ~strong & ~mentions

    served = [each.text for each in every if each.is_read.any()]
    wanted = eligible
    if (strong | weak | mentions).any():
        wanted = ~_has_unwanted(snapshot, query)
        served += [each for each in asked.surfaces if _is_known_surface(snapshot, each)]
        if asked.is_explicit or verbatim.any():
            served += [each for each in words(query.sentence) if not asking.is_surface(each)]
    whole_share = _count(each.is_whole for each in every) / np.float32(max(len(every), 1))
    return TextMatches(
        strong & wanted,
        weak & wanted,
        mentions & wanted,
        quality=_count([complete, on_surface, verbatim]) + whole_share,
        words=frozenset(fold(part) for each in served for part in words(each)),
    )


def _has_phrase(snapshot: Snapshot, query: Query, asked: TextQuery) -> Flags:
    """All the words in sequence, also where some were taken for a filter, as in "Life without limits"."""
    found = np.zeros(len(snapshot), bool)
    for each in {asked.phrase, query.sentence, query.text} if asked.words else {query.text}:
        if len(words(each)) > 1:
            found |= lookup.has_whole(snapshot, each)
    return found


def _with_all_words(every: list[QueryWord], among: Flags) -> Flags:
    """Some may be in its caption instead."""
    has_all = np.all([each.is_present for each in every], axis=0)
    found: Flags = among & has_all & np.any([each.is_read for each in every], axis=0)
    return found


def _singled_out(
    asked: TextQuery, every: list[QueryWord], complete: Flags, verbatim: Flags, is_for_a_thing: bool
) -> Flags:
    """By ordinary words that few pictures have, by a rare word, or by a phrase."""
    if asked.is_explicit or (not is_for_a_thing and np.count_nonzero(complete) <= FEW):
        return complete
    found = np.zeros_like(complete)
    for each in every:
        if each.is_rare:
            found |= complete & (each.is_read if np.count_nonzero(each.is_read) <= FEW else each.is_whole)
    length = len(asked.words) + len(asked.surfaces)
    if length >= MIN_QUOTATION or (length > 1 and np.count_nonzero(verbatim) <= MAX_WITH_A_PAIR):
        found |= verbatim
    return found


def _on_surface(snapshot: Snapshot, asked: TextQuery, among: Flags, is_for_a_thing: bool) -> Flags:
    """A receipt looks like one, or says that it is. But a chat with both words is no "birthday card"."""
    if not asked.surfaces or not among.any():
        return np.zeros_like(among)
    surface = " ".join(asked.surfaces)
    found = _shows(snapshot, surface)
    if not is_for_a_thing:
        found |= np.all([lookup.has_whole(snapshot, each) for each in asked.surfaces], axis=0)
    if kind := _PAPERWORK.get(lemma(surface, ENGLISH)):
        found |= paperwork.FACET.rows(snapshot, kind)
    return found & among


def _is_known_surface(snapshot: Snapshot, word: str) -> bool:
    return lemma(word, ENGLISH) in _PAPERWORK or bool(lookup.has_whole(snapshot, word).any())


def _with_rest_seen(snapshot: Snapshot, asked: TextQuery, every: list[QueryWord], among: Flags) -> Flags:
    """For `bus 197` or `adidas shirt`: the rare words were read, and the picture shows the rest."""
    rare = [each for each in every if each.is_rare]
    found = _with_all_words(rare, among) & np.any([each.is_whole for each in rare], axis=0)
    if asked.is_explicit or not found.any():
        return np.zeros_like(among)
    rest = [each.text for each in every if not each.is_rare]
    return found & _shows(snapshot, " ".join([*rest, *asked.surfaces]))


def _with_all_but_one(every: list[QueryWord], among: Flags) -> Flags:
    """The reader misses words, and `samsung store` should find the name where no engine sees a store.

    The picture must have a rare word or two ordinary ones, and the word that it lacks may not be rare.
    """
    rare = [each for each in every if each.is_rare]
    ordinary = [each for each in every if not (each.is_rare or each.is_visible)]
    has_enough = _count(each.is_whole for each in rare) >= 1
    has_enough = has_enough | (_count(each.is_whole for each in ordinary) >= 2)
    lacks_one = _count(~each.is_present for each in every) == 1
    found: Flags = among & has_enough & lacks_one & np.all([each.is_present for each in rare], axis=0)
    return found if np.count_nonzero(found) <= FEW else np.zeros_like(among)


def _count(flags: Iterable[Flags]) -> Integers:
    """By row, how many of the flags are set."""
    return sum((each.view(np.uint8) for each in flags), np.zeros((), np.uint8))


def _has_unwanted(snapshot: Snapshot, query: Query) -> Flags:
    """What follows a minus or "without" is seen or read there, unless all of the query is a quotation."""
    found = np.zeros(len(snapshot), bool)
    for each in query.filters:
        if each.facet.lowers:
            found |= _shows(snapshot, each.value) | lookup.has_whole(snapshot, each.value)
    return found & ~lookup.has_whole(snapshot, query.text) if found.any() else found


def _shows(snapshot: Snapshot, text: str) -> Flags:
    return ranker.for_text(snapshot, text) > 0
